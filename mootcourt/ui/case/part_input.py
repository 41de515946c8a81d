"""The part of the case that a model is given."""

import re
from dataclasses import dataclass, field

import streamlit as st

from core.datasets.cases import Case
from core.text.document import Document
from core.text.edits import Span
from core.text.outcome import own_outcome
from core.text.sections import facts_section
from mootcourt.presentation.data_wording import ends_of
from mootcourt.presentation.wording import count
from mootcourt.services.models import admission, models
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.shared.tasks import forget_tasks

_FACTS, _WHOLE, _PASSAGE = "The facts", "The whole text", "A passage"
_FEWEST_LINES = 3


@dataclass
class Part:
    """What is known of one case, which is found once because a long one takes seconds."""

    whole: Document
    facts: Span | None
    outcome: Span | None
    chosen: Span | None = None
    _admitted: dict[object, tuple[Document, str | None]] = field(default_factory=dict)

    def for_model(self, name: str) -> tuple[Document, str | None]:
        """What it reads, and any caution. Raises if it may not answer."""
        folder, card = models.find_folder(name), models.find_card(name)
        if (key := (name, self.chosen, card.model_dump_json())) not in self._admitted:
            case = Case("", self.whole.text, selection=self.chosen)
            case = (
                admission.examine(case, folder, card, True)
                if self.chosen
                else admission.admit([case], name)[0]
            )
            self._admitted[key] = case.document(), case.caution
        return self._admitted[key]


def part_input(document: Document) -> Part:
    """A judgment gets the choice in full view. Any other text has it behind a button."""
    state, text = st.session_state, document.text
    if "part" not in state or state.part.whole is not document:
        state.part = Part(document, facts_section(text), own_outcome(text))
    part: Part = state.part
    if part.facts:
        label = "This is a full judgment, so a model of outcomes reads only its facts. Or give it:"
    elif part.outcome:
        stated = ends_of(document[part.outcome])
        label = f"This judgment states its own outcome (“{stated}”). Give the model:"
    else:
        label = "Give the model:"
    key = f"part of case {state.case_number}"
    if part.facts or part.outcome or state.get(key):
        box = st.container(border=True)
    else:
        box = st.popover(
            "Give the model only a passage", type="tertiary", icon=":material/content_cut:"
        )
    with box:
        options = [_FACTS] * bool(part.facts) + [_WHOLE, _PASSAGE]
        choice = st.segmented_control(
            literal(label), options, key=key, on_change=forget_tasks, persist_state="session"
        )
        part.chosen = {_FACTS: part.facts, _WHOLE: Span(0, len(text))}.get(choice or "")
        if choice == _PASSAGE:
            part.chosen = _passage_input(part, key)
        if shown := part.chosen or part.facts:
            words = document[shown]
            st.caption(literal(f"{count(len(words.split()), 'word')}: “{ends_of(words, 10)}”"))
        limit = part.facts.end if part.facts else part.outcome.start if part.outcome else len(text)
        if part.chosen and part.chosen.end > limit:
            st.warning("This goes beyond the facts, so the model may simply read the outcome.")
    return part


def _passage_input(part: Part, key: str) -> Span:
    text = part.whole.text
    pieces = [Span(*line.span()) for line in re.finditer(r"\S[^\n]*", text)]
    if len(pieces) < _FEWEST_LINES:
        pieces = part.whole.sentences
    usual = part.facts or Span(0, part.outcome.start if part.outcome else len(text))
    inside = [i for i, p in enumerate(pieces) if p.end > usual.start and p.start < usual.end] or [0]
    if part.outcome and len(inside) > 1 and pieces[inside[-1]].end > part.outcome.start:
        inside.pop()
    ends = {"From": inside[0], "To": inside[-1]}
    first, last = sorted(
        column.selectbox(
            label,
            range(len(pieces)),
            default,
            format_func=lambda index: f"{index + 1} · {text[slice(*pieces[index])][:90]}",
            key=f"{label} of {key}",
            on_change=forget_tasks,
            persist_state="session",
        )
        for column, (label, default) in zip(st.columns(2), ends.items(), strict=True)
    )
    return Span(pieces[first].start, pieces[last].end)
