"""An audit's findings."""

from itertools import cycle

import plotly.graph_objects as go
import streamlit as st

from core.datasets.audit.report import Audit, Lengths
from mootcourt.presentation import data_wording
from mootcourt.presentation.markup import SERIES, parts
from mootcourt.ui.shared import charts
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
        _lengths(audit.lengths)
        st.caption(data_wording.describe_lengths(audit))
    with right:
        if audit.phrases:
            st.subheader("The most telling phrases", anchor=False)
            st.html(parts.table(data_wording.phrase_rows(audit)))
        if groups := audit.duplicates.across_splits:
            with st.expander("Texts in more than one split"):
                st.dataframe([{"Cases with one text": ", ".join(group)} for group in groups])


def _lengths(lengths: Lengths) -> None:
    figure, starts = go.Figure(), lengths.bin_edges[:-1]
    for (label, counts), colour in zip(lengths.counts.items(), cycle(SERIES)):
        figure.add_bar(
            x=starts,
            y=counts,
            offset=0,
            width=0.92 * starts[1],
            name=charts.plain(label),
            marker_color=colour,
            hovertemplate="from %{x:,} words: %{y:,} cases",
        )
    figure.update_xaxes(title="words (the last bar holds all longer cases)").update_yaxes(
        title="cases"
    )
    charts.show(figure.update_layout(barmode="stack"), 280, legend=True)
