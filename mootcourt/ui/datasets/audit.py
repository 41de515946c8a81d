"""An audit's findings."""

import streamlit as st

from core.datasets.audit.report import Audit
from mootcourt.presentation import data_wording
from mootcourt.presentation.figures.many_cases import lengths
from mootcourt.presentation.markup import parts
from mootcourt.ui.shared.charts import show_chart
from mootcourt.ui.shared.literal import literal


def show_audit(audit: Audit) -> None:
    for alarm in audit.alarms:
        st.warning(f"**Possible leak.** {literal(alarm.message)}", icon=":material/water_drop:")
    if audit.probes and not audit.alarms:
        st.success(data_wording.NO_ALARM, icon=":material/check:")
    for note in audit.notes:
        st.info(literal(note))

    left, right = st.columns(2, gap="large")
    with left:
        if audit.probes:
            st.subheader("How little it takes to tell the label", anchor=False)
            st.html(parts.table(data_wording.probe_rows(audit)))
            st.caption(data_wording.PROBES_KEY)
        st.subheader("Labels", anchor=False)
        st.html(parts.table(data_wording.balance_rows(audit)))
        st.subheader("Lengths", anchor=False)
        show_chart(lengths(audit.lengths))
        st.caption(data_wording.describe_lengths(audit))
    with right:
        if audit.phrases:
            st.subheader("The most telling phrases", anchor=False)
            st.html(parts.table(data_wording.phrase_rows(audit)))
        if groups := audit.duplicates.across_splits:
            with st.expander("Texts in more than one split"):
                st.dataframe([{"Cases with one text": ", ".join(group)} for group in groups])
