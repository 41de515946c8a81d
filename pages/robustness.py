"""How much accuracy survives an attack, before and after hardening."""

import streamlit as st

from core.robustness.report import Report
from mootcourt.presentation import robustness_tables
from mootcourt.presentation.figures.many_cases import accuracy_curves
from mootcourt.presentation.markup import parts
from mootcourt.presentation.wording import CONDITION_MEANINGS, CONDITION_NAMES, LEVEL_NAMES
from mootcourt.services.reports import reports
from mootcourt.ui.menu import lead_on
from mootcourt.ui.shared import access
from mootcourt.ui.shared.charts import show_chart
from mootcourt.ui.shared.keeping import in_address, kept
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.shared.reports import download_report, report_input

access.require_explorer()
st.title("How much accuracy survives an attack?", anchor=False)
report = Report.read(report_input(reports.REPORT), "report")

for headline in robustness_tables.headlines(report):
    st.html(parts.banner(headline))
overview, paper_tables = st.tabs(["Overview", "The paper's five tables"], **in_address("tab"))
with overview:
    if rows := robustness_tables.overview_rows(report):
        st.subheader(robustness_tables.OVERVIEW, anchor=False)
        st.html(parts.table(rows))
    for caution in robustness_tables.cautions(report):
        st.html(parts.caution(caution))
    st.caption(
        "A case counts as right only if every attack on it failed. Balanced accuracy gives each "
        "label the same weight, so a constant answer gains nothing. "
        + " ".join(
            f"{CONDITION_NAMES[name]}: {meaning}" for name, meaning in CONDITION_MEANINGS.items()
        )
    )
    curves = robustness_tables.curves(report)
    if levels := list(dict.fromkeys(level for _, level in curves)):
        shown = st.segmented_control(
            "Accuracy by the changes allowed",
            levels,
            default=levels[0],
            required=True,
            format_func=LEVEL_NAMES.__getitem__,
            **kept("level of the curves"),
        )
        for data in (data for data, level in curves if level == shown):
            st.markdown(f"**{literal(data)}**")
            show_chart(
                accuracy_curves(curves[data, shown], robustness_tables.majority(report, data)), data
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
lead_on("robustness")
