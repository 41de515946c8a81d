"""Whether a model may answer on a case, which part it is given, and how far it knows such text."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from core.datasets.cases import Case, select
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.folder import BASELINE, CARD, load_model, read_card
from core.judgment.linear import LinearClassifier
from core.text.language import foreign_language
from core.text.outcome import own_outcome
from mootcourt.services.models import models
from mootcourt.services.models.models import Named

UNLIKE = "This text is unlike the cases that the model learned from, so its answer means little."

_CHOOSE = "Choose the part to read (--part on the command line)."
# For a baseline whose card has no bound of its own.
_LEAST_FAMILIARITY = 0.25
_FEWEST_WORDS_COMPARED = 20


def admit(cases: Sequence[Case], model: Named, part: str | None = None) -> list[Case]:
    """Each with its selection, and with its problem or its caution if it has one."""
    card, folder = models.find_card(model), models.folder_of(model)
    return [
        examine(case, folder, card, is_chosen=part not in (None, "facts"))
        for case in select(cases, card.data.rule, part)
    ]


def examine(case: Case, model: Path | None, card: Card, is_chosen: bool) -> Case:
    """A user who has chosen the part to read has also decided whether it may hold the outcome."""
    try:
        text = case.given(card.data.rule)
        if (caution := caution_for(model, text)) and (language := foreign_language(text)):
            raise MootcourtError(f"The text is in {language}, which this model has not learned.")
        if not is_chosen:
            _check_for_the_outcome(case, text, card)
    except MootcourtError as error:
        return replace(case, problem=str(error))
    return replace(case, caution=caution)


def caution_for(model: Path | None, text: str) -> str | None:
    """Nothing is known of the cases behind a model that came without a baseline."""
    if not (model and (model / CARD).exists()):
        return None
    folder = model / BASELINE if (model / BASELINE).is_dir() else model
    baseline = _baseline(folder, (folder / CARD).stat().st_mtime_ns)
    # A few words say too little, unless they are in a script without spaces.
    is_short = len(text.split(maxsplit=_FEWEST_WORDS_COMPARED)) <= _FEWEST_WORDS_COMPARED
    if not baseline or (is_short and not foreign_language(text)):
        return None
    least = baseline.card.least_familiarity or _LEAST_FAMILIARITY
    return UNLIKE if baseline.familiarity(text) < least else None


def _check_for_the_outcome(case: Case, given: str, card: Card) -> None:
    if misfit := case.misfit(card.data.rule):
        raise MootcourtError(f"The case {misfit}, so the model might read its outcome. {_CHOOSE}")
    if card.predicts_outcomes and own_outcome(given):
        raise MootcourtError(
            f"This judgment states its own outcome, which the model might simply read. {_CHOOSE}"
        )


@lru_cache(maxsize=8)
def _baseline(folder: Path, changed_at: int) -> LinearClassifier | None:
    model = load_model(folder) if read_card(folder).design.is_baseline else None
    return model if isinstance(model, LinearClassifier) else None
