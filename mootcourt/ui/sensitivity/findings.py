"""A sensitivity report: its findings, its forest plot, and the cases that moved most."""

from collections.abc import Sequence

import streamlit as st

from core.sensitivity.report import SENSITIVITY_REPORT, Finding, ModelFindings, SensitivityReport
from core.text.document import Document
from core.text.files import load
from mootcourt.presentation import markup, sensitivity_wording
from mootcourt.presentation.figures.many_cases import forest_plot
from mootcourt.presentation.markup import parts
from mootcourt.presentation.wording import describe_outcome
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.attacks.result_log import RESULTS, results_in
from mootcourt.ui.menu import open_page
from mootcourt.ui.shared.charts import show_chart
from mootcourt.ui.shared.keeping import in_address, kept
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.shared.reports import download_report, report_input
from mootcourt.ui.studies.form import keep_for_a_study

_ALL = "All cases"


def show_findings(actor: Actor | None) -> None:
    file = report_input(SENSITIVITY_REPORT)
    report = SensitivityReport.read(file, "report")
    st.html("".join(parts.banner(sensitivity_wording.headline(found)) for found in report.models))
    groups = list(dict.fromkeys(name for found in report.models for name in found.groups))
    group = (
        st.selectbox("Cases", [_ALL, *groups], width=300, **in_address("cases")) if groups else _ALL
    )
    shown = {m.model: m.tests if group == _ALL else m.groups.get(group, []) for m in report.models}
    show_chart(forest_plot(shown))
    st.caption(literal(f"{report.data}. {sensitivity_wording.METHOD_NOTE}"))
    for tab, found in zip(st.tabs([literal(name) for name in shown]), report.models, strict=False):
        with tab:
            _show_model(found, shown[found.model])
    download_report(report)
    if actor and actor.has("researcher"):
        with st.container(horizontal=True):
            if st.button("Test a data set of your own"):
                open_page("training", section="New job", job="Sensitivity tests")
            if (file.parent / RESULTS).exists() and st.button(
                "Have a sample of its changes judged"
            ):
                for _, result in results_in(load(file.parent / RESULTS)):
                    keep_for_a_study(result)
                open_page("studies")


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
            "The cases that moved most", moved, width=300, **kept(f"moved {model.model}")
        )
        for case in moved[name]:
            before, changed, control = map(
                describe_outcome, (case.before, case.changed, case.control)
            )
            st.caption(literal(f"{case.id}: from {before} to {changed}; control: {control}"))
            st.html(markup.redline(Document(case.passage), case.edits))
