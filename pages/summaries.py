"""Extractive summaries side by side, and how the summarizers score."""

from functools import partial

import streamlit as st

from core.summaries.comparison import Comparison
from core.summaries.report import SUMMARY_REPORT, SummaryReport
from core.text.document import Document
from mootcourt.presentation import summary_wording
from mootcourt.presentation.glossary import GLOSSARY
from mootcourt.presentation.markup import parts
from mootcourt.services.models import summarizers
from mootcourt.services.summaries import summaries
from mootcourt.ui.case.case_input import case_input
from mootcourt.ui.case.summaries import reference_input, show_comparison
from mootcourt.ui.menu import lead_on
from mootcourt.ui.shared import access, tasks
from mootcourt.ui.shared.keeping import in_address, kept
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.shared.reports import download_report, report_input


def compare(
    document: Document,
    names: list[str],
    count: int,
    reference: str,
    separate: bool,
    task: tasks.Task[Comparison],
) -> Comparison:
    systems = [summarizers.load(name, task.progress) for name in names]
    return summaries.compare(document, systems, count, reference, task.progress, separate)


def show_document() -> None:
    if not (document := case_input("Summarize", whole=True)):
        return
    st.session_state.setdefault("summarizers", list(summarizers.STARTERS))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = st.multiselect(
            "Summarizers and baselines to compare",
            summarizers.names(),
            max_selections=4,
            width=440,
            help=GLOSSARY["SL and RL"],
            **kept("summarizers"),
        )
        count = st.number_input("Sentences", 1, 200, 8, width=150, **kept("summary_length"))
        reference = reference_input()
        separate = st.toggle("Include separate opinions", **kept("separate"))
    work = partial(compare, document, names, count, reference, separate)
    if not names:
        st.info("Choose a summarizer.")
        return
    # Most documents take one to two seconds, to which polling would add half of one.
    with st.spinner("Summarizing"):
        found = tasks.result_of("summaries", (*names, count, reference, separate), work, patience=2)
    if found:
        show_comparison(found)
        lead_on("summaries")


def show_results() -> None:
    report = SummaryReport.read(report_input(SUMMARY_REPORT), "report")
    for caution in summary_wording.cautions([line.score for line in report.lines]):
        st.warning(literal(caution), icon=":material/warning:")
    for title, rows in summary_wording.tables(report).items():
        st.subheader(literal(title), anchor=False)
        st.html(parts.table(rows))
    st.caption(summary_wording.METHOD_NOTE)
    download_report(report)


access.require_explorer()
st.title("Which sentences matter most?", anchor=False)
document_tab, results_tab = st.tabs(
    ["Summarize a document", "How the summarizers score"], **in_address("tab")
)
with results_tab:
    show_results()
with document_tab:
    show_document()
