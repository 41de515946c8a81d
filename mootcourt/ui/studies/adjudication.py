"""A researcher's verdict on an example on which annotators differ."""

import streamlit as st

from core.annotation.answers import MEANINGS
from core.annotation.results import Results
from core.text.document import Document
from mootcourt.presentation import markup
from mootcourt.presentation.attack_wording import describe_swap
from mootcourt.presentation.data_wording import ends_of
from mootcourt.presentation.markup import parts
from mootcourt.presentation.wording import count
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.studies import studies, study_results
from mootcourt.ui.shared import access
from mootcourt.ui.shared.keeping import kept

_VERDICTS = {True: "A fair rewording", False: "Not fair"}


def show_disagreement(actor: Actor, results: Results) -> None:
    if not (disputed := results.disputed()):
        st.caption("No disagreement is waiting.")
        return
    st.caption(
        f"Annotators differ on {count(len(disputed), 'example')}. Your verdict replaces "
        "theirs, and their ratings are kept. The model, the recipe and the names are hidden."
    )
    _show_example(actor, results, disputed[0])


def show_verdicts(actor: Actor, study_id: int, results: Results) -> None:
    if not results.adjudicated:
        st.caption("No example has been adjudicated.")
        return

    def describe(item: int) -> str:
        return f"{item} · {ends_of(describe_swap(results.contents[item].changes[0]))}"

    label, latest_first = "Adjudicated example", list(results.adjudicated)[::-1]
    item = st.selectbox(label, latest_first, format_func=describe, **kept(f"verdict in {study_id}"))
    st.markdown(f"The verdict is: **{_VERDICTS[results.adjudicated[item]].lower()}**.")
    _show_example(actor, results, item)


def _show_example(actor: Actor, results: Results, item: int) -> None:
    example = study_results.example(actor, item)
    edits, changes = example.content.edits, example.content.changes
    with st.container(border=True, height=420 if len(changes) > 5 else "content"):
        passages = "".join(markup.passage(example.text, change, edits) for change in changes)
        st.html(f'<div tabindex="0">{passages}</div>')  # The keyboard can then scroll it.
    with st.container(horizontal=True):
        for is_valid, label in _VERDICTS.items():
            is_so = results.adjudicated.get(item) == is_valid
            access.action(label, None, studies.adjudicate, item, is_valid, disabled=is_so)
    with st.expander("The ratings, and the whole case"):
        rows = [
            {"Meaning": MEANINGS[a.meaning], "Grammatical": "yes" if a.is_grammatical else "no"}
            | {"Legal effect": a.legal_effect, "Comment": a.comment}
            | {"Flagged": "; ".join(describe_swap(changes[place]) for place in a.flagged)}
            for a in sorted((rating.answer for rating in results.counted[item]), key=repr)
        ]
        st.html(parts.table(rows) + markup.redline(Document(example.text), edits))
