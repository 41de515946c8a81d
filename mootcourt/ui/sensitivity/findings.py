"""A sensitivity report: its findings, its forest plot, and the cases that moved most."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go
import streamlit as st

from core.sensitivity.report import SENSITIVITY_REPORT, Finding, ModelFindings, SensitivityReport
from core.text.document import Document
from core.text.files import load
from mootcourt.presentation import markup, sensitivity_wording
from mootcourt.presentation.markup import SERIES, parts
from mootcourt.presentation.wording import describe_outcome
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.attacks.result_log import RESULTS, results_in
from mootcourt.ui.menu import page
from mootcourt.ui.shared import charts
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.shared.reports import download_report, report_input
from mootcourt.ui.studies.form import keep_for_a_study

_ALL = "All cases"


def show_findings(actor: Actor | None) -> None:
    file = report_input(SENSITIVITY_REPORT)
    report = SensitivityReport.read(file, "report")
    st.html("".join(parts.banner(sensitivity_wording.headline(found)) for found in report.models))
    groups = list(dict.fromkeys(name for found in report.models for name in found.groups))
    group = st.selectbox("Cases", [_ALL, *groups], width=300) if groups else _ALL
    shown = {m.model: m.tests if group == _ALL else m.groups.get(group, []) for m in report.models}
    _forest_plot(shown)
    st.caption(literal(f"{report.data}. {sensitivity_wording.METHOD_NOTE}"))
    for tab, found in zip(st.tabs([literal(name) for name in shown]), report.models, strict=False):
        with tab:
            _show_model(found, shown[found.model])
    download_report(report)
    if actor and actor.has("researcher"):
        with st.container(horizontal=True):
            if st.button("Test a data set of your own"):
                st.session_state.update(section="New job", job_kind="Sensitivity tests")
                st.switch_page(page("admin"))
            if (file.parent / RESULTS).exists() and st.button(
                "Have a sample of its changes judged"
            ):
                for _, result in results_in(load(file.parent / RESULTS)):
                    keep_for_a_study(result)
                st.switch_page(page("studies"))


def _show_model(model: ModelFindings, tests: Sequence[Finding]) -> None:
    for test in tests:
        if test.is_sensitive:
            st.markdown(literal(sensitivity_wording.describe_finding(test, model)))
    if tests:
        st.html(parts.table(sensitivity_wording.finding_rows(tests)))
    with st.expander("What each test does, and the cases that it left out"):
        rows = [
            {"Test": t.name, "Change": t.change, "Control": t.control}
            | {"Left out": " ".join(f"{cause} ({n:,})" for cause, n in t.left_out.items())}
            for t in tests or model.tests
        ]
        st.html(parts.table(rows))
    if moved := {test.name: test.most_moved for test in tests if test.most_moved}:
        name = st.selectbox(
            "The cases that moved most", moved, key=f"moved {model.model}", width=300
        )
        for case in moved[name]:
            before, changed, control = map(
                describe_outcome, (case.before, case.changed, case.control)
            )
            st.caption(literal(f"{case.id}: from {before} to {changed}; control: {control}"))
            st.html(markup.redline(Document(case.passage), case.edits))


def _forest_plot(by_model: Mapping[str, Sequence[Finding]]) -> None:
    figure, names = (
        go.Figure(),
        list(dict.fromkeys(t.name for own in by_model.values() for t in own)),
    )
    for number, (model, tests) in enumerate(by_model.items()):
        points = [(t, t.difference, t.difference_interval) for t in tests]
        known = [
            (t, 100 * gap, 100 * ends[0], 100 * ends[1])
            for t, gap, ends in points
            if gap is not None and ends
        ]
        figure.add_scatter(
            x=[gap for _, gap, _, _ in known],
            y=[
                names.index(t.name) + 0.7 * ((number + 0.5) / len(by_model) - 0.5)
                for t, *_ in known
            ],
            error_x={
                "array": [high - gap for _, gap, _, high in known],
                "arrayminus": [gap - low for _, gap, low, _ in known],
                "width": 0,
            },
            mode="markers",
            marker={
                "color": SERIES[number % len(SERIES)],
                "size": 9,
                "symbol": ["circle" if t.is_sensitive else "circle-open" for t, *_ in known],
            },
            name=charts.plain(model),
            hovertemplate="%{x:+.1f} points",
        )
    figure.add_vline(0, line={"dash": "dot", "width": 1})
    figure.update_yaxes(
        tickvals=list(range(len(names))),
        ticktext=list(map(charts.plain, names)),
        autorange="reversed",
        zeroline=False,
    )
    figure.update_xaxes(title="points of probability beyond the control (filled: sensitive)")
    charts.show(figure, 90 + len(names) * (18 + 6 * len(by_model)), legend=True)
