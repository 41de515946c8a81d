"""Summaries in columns, in their source, and as scores."""

import json
from functools import partial

import streamlit as st

from core.errors import MootcourtError
from core.summaries.comparison import Comparison
from core.text.readers import DOCUMENT_SUFFIXES, read_document
from mootcourt.presentation import markup, summary_wording
from mootcourt.presentation.markup import parts
from mootcourt.presentation.wording import count
from mootcourt.services.models import summarizers
from mootcourt.ui.shared import charts
from mootcourt.ui.shared.files import offer_file, uploaded
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.shared.text_box import kept_text_box


def reference_input() -> str:
    """It belongs to one case, so another case starts without it."""
    key = f"reference of case {st.session_state.case_number}"

    def open_file() -> None:
        if upload := st.session_state[f"{key} as a file"]:
            try:
                st.session_state[key] = read_document(uploaded(upload))[0]
            except MootcourtError as error:
                st.session_state.file_error = error

    with st.popover("Reference summary", icon=":material/rule:"):
        label = "A headnote or other summary, to score them against"
        reference = kept_text_box(label, key, height=180, width=520)
        st.file_uploader(
            "Or its file", list(DOCUMENT_SUFFIXES), key=f"{key} as a file", on_change=open_file
        )
    return reference.strip()


def show_comparison(found: Comparison) -> None:
    st.caption(f"{summary_wording.overlap(found)} {summary_wording.OUT_OF_CONTEXT}")
    if found.reference:
        st.html(parts.table(summary_wording.metric_rows(found)))
        st.caption(f"{summary_wording.ROUGE_KEY} {summary_wording.REWARD_KEY}")
    columns_tab, source_tab, scores_tab, cards_tab = st.tabs(
        ["Side by side", "In the source", "Sentence scores", "How far can they be trusted?"]
    )
    with columns_tab:
        _columns(found)
    with source_tab, st.container(height=620, border=True):
        st.html(markup.in_place(found))
    with scores_tab:
        charts.sentence_scores(found)
        st.caption("Each summarizer's scores, scaled to its highest. Dots are chosen sentences.")
    with cards_tab:
        for summary in found.summaries:
            if card := summarizers.find_card(summary.name):
                st.subheader(literal(summary.name), anchor=False)
                st.html(parts.summary_card(card))
    with st.container(horizontal=True):
        page = partial(markup.summaries_page, found)
        offer_file("summaries.html", page, "All, with the source (HTML)")
        offer_file("summaries.json", lambda: json.dumps(found.as_json(), indent=2), "Data (JSON)")
        for summary in found.summaries:
            label = literal(f"{summary.name} (text)")
            offer_file(f"{summary.name}.txt", partial(found.text_of, summary), label)


def _columns(found: Comparison) -> None:
    columns = st.columns(len(found.summaries) + bool(found.reference), border=True)
    for place, summary in enumerate(found.summaries):
        with columns[place]:
            words = int(found.source.lengths[summary.picks].sum())
            about = summary_wording.describe(summary.name, summarizers.find_card(summary.name))
            _heading(summary.name, f"{about} {count(words, 'word')}.", summary.keywords)
            st.html(parts.extract(found, place))
    if found.reference:
        with columns[-1]:
            words = int(found.reference.lengths.sum())
            _heading("Reference", f"Yours. {count(words, 'word')}.", found.reference_keywords)
            st.html(parts.reference(found))


def _heading(name: str, about: str, keywords: list[str]) -> None:
    st.subheader(literal(name), anchor=False)
    st.caption(f"{literal(about)}  \nKeywords, in bold: {literal(', '.join(keywords) or 'none')}")
