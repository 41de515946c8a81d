"""Summaries in columns, in their source, and as scores."""

import json
from functools import partial

import streamlit as st

from core.errors import MootcourtError
from core.summaries.comparison import Comparison
from core.text.readers import DOCUMENT_SUFFIXES, read_document
from mootcourt.presentation import markup, summary_wording, word
from mootcourt.presentation.figures.case import sentence_scores
from mootcourt.presentation.markup import parts
from mootcourt.presentation.wording import count
from mootcourt.services.models import summarizers
from mootcourt.ui.shared.charts import show_chart
from mootcourt.ui.shared.files import offer_file, uploaded
from mootcourt.ui.shared.keeping import in_address, kept_text_box
from mootcourt.ui.shared.literal import literal, show_error


def reference_input() -> str:
    """It stays while the case is edited, and goes when another is opened."""
    key = f"reference of case {st.session_state.get('cases_opened', 0)}"

    def open_file() -> None:
        if upload := st.session_state[f"{key} as a file"]:
            try:
                st.session_state[key] = read_document(uploaded(upload))[0]
            except MootcourtError as error:
                st.session_state.reference_error = error

    with st.popover("Reference summary", icon=":material/rule:"):
        label = "A headnote or other summary, to score them against"
        reference = kept_text_box(label, key, height=180, width=520)
        st.file_uploader(
            "Or its file", list(DOCUMENT_SUFFIXES), key=f"{key} as a file", on_change=open_file
        )
        if error := st.session_state.pop("reference_error", None):
            show_error(error)
    return reference.strip()


def show_comparison(found: Comparison) -> None:
    _downloads(found)
    st.html(parts.outcome(found))
    if found.reference:
        if verdict := summary_wording.verdict(found):
            st.html(parts.banner(verdict))
        st.html(parts.table(summary_wording.metric_rows(found)))
        st.caption(summary_wording.ROUGE_KEY)
        with st.expander("The paper's reward, and its parts"):
            st.html(parts.table(summary_wording.metric_rows(found, summary_wording.REWARD_PARTS)))
            st.caption(summary_wording.REWARD_KEY)
    st.caption(
        literal(f"{summary_wording.describe_sources(found)} {summary_wording.OUT_OF_CONTEXT}")
    )
    columns_tab, source_tab, scores_tab, cards_tab = st.tabs(
        ["Side by side", "In the source", "Sentence scores", "How far can they be trusted?"],
        **in_address("view"),
    )
    with columns_tab:
        _columns(found)
    with source_tab, st.container(height=620, border=True):
        st.html(markup.in_place(found))
    with scores_tab:
        show_chart(sentence_scores(found))
        st.caption("Each summarizer's scores, scaled to its highest. Dots are chosen sentences.")
    with cards_tab:
        for summary in found.summaries:
            if card := summarizers.find_card(summary.name):
                st.subheader(literal(summary.name), anchor=False)
                st.html(parts.summary_card(card))


def _downloads(found: Comparison) -> None:
    with st.container(horizontal=True):
        offer_file("summaries.docx", partial(word.summaries_document, found), "Word")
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
