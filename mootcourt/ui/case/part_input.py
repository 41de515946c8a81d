"""The part of the case that a model is given."""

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
from mootcourt.ui.case.passage_input import passage_input, pieces_of
from mootcourt.ui.shared.keeping import kept
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.shared.tasks import forget_tasks

_FACTS, _WHOLE, _PASSAGE = "The facts", "The whole text", "A passage"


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
        choice = st.segmented_control(literal(label), options, on_change=forget_tasks, **kept(key))
        part.chosen = {_FACTS: part.facts, _WHOLE: Span(0, len(text))}.get(choice or "")
        if choice == _PASSAGE:
            part.chosen = passage_input(document, _usual_passage(part), key, forget_tasks)
        if shown := part.chosen or part.facts:
            words = document[shown]
            st.caption(literal(f"{count(len(words.split()), 'word')}: “{ends_of(words, 10)}”"))
        limit = part.facts.end if part.facts else part.outcome.start if part.outcome else len(text)
        if part.chosen and part.chosen.end > limit:
            st.warning("This goes beyond the facts, so the model may simply read the outcome.")
    return part


def _usual_passage(part: Part) -> list[Span]:
    """All that comes before the outcome."""
    pieces, outcome = pieces_of(part.whole), part.outcome
    start, end = part.facts or (0, outcome.start if outcome else len(part.whole.text))
    inside = [piece for piece in pieces if piece.end > start and piece.start < end] or pieces[:1]
    return inside[:-1] if outcome and inside[1:] and inside[-1].end > outcome.start else inside
