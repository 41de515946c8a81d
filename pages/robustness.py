"""How much accuracy survives an attack, before and after hardening."""

import streamlit as st

from core.robustness.report import Report
from mootcourt.services import reports, robustness_tables
from mootcourt.services.markup import parts
from mootcourt.ui import access, charts
from mootcourt.ui.literal import literal
from mootcourt.ui.reports import download_report, report_input

access.require_explorer()
st.title("How much accuracy survives an attack?", anchor=False)
report = Report.read(report_input(reports.REPORT), "report")

for caution in robustness_tables.cautions(report):
    st.warning(literal(caution), icon=":material/warning:")
overview, paper_tables = st.tabs(["Overview", "The paper's five tables"])
with overview:
    for data, lines in robustness_tables.curves(report).items():
        st.subheader(literal(f"{data}: accuracy by the edits allowed"), anchor=False)
        floor = robustness_tables.majority(report, data)
        charts.curves({robustness_tables.name_of(line): line.curve for line in lines}, floor)
    if rows := robustness_tables.overview_rows(report):
        st.html(parts.table(rows))
    st.caption(
        "The attack swaps words for near-synonyms, fair or not. A model that holds against it can "
        "still fall to other changes."
    )
with paper_tables:
    st.caption(robustness_tables.method_note(report))
    for table in robustness_tables.tables(report):
        st.subheader(f"Table {table.number}. {table.title}", anchor=False)
        if table.rows:
            st.html(parts.table(table.rows))
        with st.expander(
            "Beside all of the paper's table" if table.rows else "Not run. The paper's table"
        ):
            st.html(parts.table(table.grid))
    if rows := robustness_tables.model_rows(report):
        st.subheader("The models", anchor=False)
        st.html(parts.table(rows))
download_report(report)
