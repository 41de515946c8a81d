"""Ticking the recurring sentences of a data set that bear on no outcome."""

from collections.abc import Sequence

import streamlit as st

from core.datasets.audit.report import Audit
from mootcourt.presentation import data_wording
from mootcourt.services.datasets import datasets
from mootcourt.ui.shared import access
from mootcourt.ui.shared.keeping import kept
from mootcourt.ui.shared.literal import literal


def show_sentence_form(name: str, audit: Audit, saved: Sequence[str]) -> None:
    remarks = dict.fromkeys(saved, "") | {
        found.words: "In " + ", ".join(f"{s:.0%} of “{x}”" for x, s in found.share_by_label.items())
        for found in audit.sentences
    }
    if not remarks:
        st.caption("No sentence recurs in enough of these cases.")
        return
    st.markdown(data_wording.SENTENCES_KEY)
    ticked = []
    with st.container(height=460 if len(remarks) > 10 else "content", border=True, gap="xsmall"):
        for words, remark in remarks.items():
            label = (
                f"{literal(words)} :small[:gray[{literal(remark)}]]" if remark else literal(words)
            )
            ticked += [words] * st.checkbox(label, words in saved, **kept(f"stock {name} {words}"))
    is_saved = set(ticked) == set(saved)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Save the sentences",
            type="primary",
            disabled=is_saved,
            on_click=access.act,
            args=(None, datasets.set_stock_sentences, name, ticked),
        )
        st.caption("These ticks are saved." if is_saved else "Not saved yet.")
