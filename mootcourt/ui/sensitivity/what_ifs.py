"""The case in hand under each test, with each row's redline."""

import streamlit as st

from core.attacks.change import Change
from core.attacks.result import reported
from core.sensitivity.battery import WhatIf, chosen_tests
from core.sensitivity.contrast import SensitivityTest
from core.sensitivity.settings import SensitivitySettings
from core.text.document import Document
from mootcourt.presentation import markup, sensitivity_wording
from mootcourt.presentation.markup import parts
from mootcourt.presentation.wording import describe_outcome
from mootcourt.services.models import models
from mootcourt.services.reports import sensitivity
from mootcourt.ui.case.model_input import may_send, model_input
from mootcourt.ui.case.part_input import part_input
from mootcourt.ui.shared import forms, tasks
from mootcourt.ui.shared.keeping import kept
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.studies.form import keep_for_a_study


def own_test_input(form: str) -> dict[str, list[str]]:
    boxes = {
        "swap": ("Replace, a pair a line", "landlord = landlady"),
        "control": ("In the control, replace", "landlord = owner"),
    }
    lines = {
        name: st.text_area(label, placeholder=example, **kept(f"{name} {form}"))
        for name, (label, example) in boxes.items()
    }
    return {name: list(filter(str.strip, text.splitlines())) for name, text in lines.items()}


def show_what_ifs(whole: Document, may_keep: bool) -> None:
    part = part_input(whole)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = model_input()
        with st.popover("A test of your own", icon=":material/find_replace:"):
            own = own_test_input("for a case")
    settings, (document, caution) = (
        forms.settings_from(SensitivitySettings, own),
        part.for_model(name),
    )
    if not may_send(name, sensitivity.requests_for(settings, 1), "sensitivity"):
        return
    tests = chosen_tests(settings)
    row = tasks.result_of(
        "what-ifs",
        (name, settings),
        lambda task: sensitivity.on_a_case(
            models.load(name, task.progress), document, tests, task.progress
        ),
    )
    if not row:
        return
    st.html(parts.caution(caution) + parts.banner(sensitivity_wording.describe_case(name, row)))
    st.caption(sensitivity_wording.ONE_CASE_NOTE)
    pairs = list(zip(tests, row, strict=True))
    applied = [(test, found) for test, found in pairs if isinstance(found, WhatIf)]
    for test, found in sorted(
        applied, key=lambda pair: pair[1].changed.label == pair[1].before.label
    ):
        if _show_row(document, test, found, may_keep):
            keep_for_a_study(sensitivity.as_result(models.load(name), document, test, found))
            st.toast("Kept. Add more, or make the study under Studies.")
    if others := [
        {"Left out": t.name, "Why": str(cause)}
        for t, cause in pairs
        if not isinstance(cause, WhatIf)
    ]:
        st.html(parts.table(others))


def _show_row(document: Document, test: SensitivityTest, found: WhatIf, may_keep: bool) -> bool:
    """Whether the visitor wants it for a study."""
    is_flipped = found.changed.label != found.before.label
    answers = f"{describe_outcome(found.changed)}; control: {describe_outcome(found.control)}"
    title = f"{':red-badge[flipped] ' * is_flipped}**{literal(test.name)}** · {literal(answers)}"
    with (box := st.expander(title, key=f"what if {test.name}", on_change="rerun")):
        if not box.open:
            return False
        sides = [(test.change, found.edits), (f"Control: {test.control}", found.control_edits)]
        for column, (caption, edits) in zip(st.columns(2), sides, strict=True):
            column.caption(literal(f"{caption}."))
            marks = reported(document.whole, [Change(tuple(edits), test.name, "unguarded")])
            column.container(height=360).html(markup.redline(document, marks))
        if found.sign < 0:
            st.caption("In this case the change went the other way.")
        return may_keep and st.button("Keep for a study", f"keep {test.name}")
