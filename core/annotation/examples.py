"""The examples of a study, and the attacks that they stand for."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from pydantic import BaseModel

from core.annotation.settings import MARKED_EDIT, KnownItem, StudySettings
from core.attacks.recipes import Recipe
from core.attacks.result import AttackResult, Provenance, ReportedEdit, undo_edits
from core.errors import MootcourtError

Attack = tuple[str, AttackResult]
"""With its case's id."""

# An assumption, not a measurement. A study's results give its annotators' own times.
_SECONDS_AN_ITEM, _SECONDS_AN_EDIT = 20, 8


class Content(BaseModel, frozen=True):
    """An item without its text."""

    edits: tuple[ReportedEdit, ...]
    """In the text's order."""
    case_id: str = ""
    stratum: int | None = None
    label: str | None = None
    """The case's own or, failing that, the model's answer to the unedited case."""
    is_true_label: bool = False
    known_valid: bool | None = None
    explanation: str = ""


class Stratum(BaseModel, frozen=True):
    model: str
    recipe: str
    attacked: int | None
    """None if its attacks were picked for having succeeded, so that they give no rate."""
    flipped: int


class Origin(BaseModel, frozen=True):
    sources: tuple[str, ...]
    strata: tuple[Stratum, ...]


@dataclass(frozen=True)
class Example:
    text: str
    content: Content


@dataclass(frozen=True)
class Pool:
    origin: Origin
    flips: list[list[Example]]
    """By stratum."""

    def sample(self, settings: StudySettings) -> list[Example]:
        """Equally from each stratum, as far as its flips go, and in a random order."""
        chance = random.Random(settings.seed)
        in_turn = zip_longest(*(chance.sample(flips, len(flips)) for flips in self.flips))
        chosen = [example for example in chain(*in_turn) if example][: settings.examples]
        return chance.sample(chosen, len(chosen))

    def hours(self, settings: StudySettings) -> float:
        """Of all annotators together."""
        edits = [len(example.content.edits) for example in self.sample(settings)]
        edits += [1] * min(len(settings.known_items), 3 + len(edits) // settings.check_every)
        return (
            settings.annotators * sum(_SECONDS_AN_ITEM + _SECONDS_AN_EDIT * n for n in edits) / 3600
        )


def pool_of(
    attacks: Iterable[Attack], sources: Sequence[str], picked: Iterable[Attack] = ()
) -> Pool:
    """An attack that is there twice counts once. Those `picked` one by one give no rate."""
    groups: dict[tuple[str, str, str, bool], dict[object, Example | None]] = defaultdict(dict)
    for is_picked, some in [(False, attacks), (True, picked)]:
        for case_id, result in some:
            if not (made := result.made_with):
                raise MootcourtError(f"The result for {case_id} does not say how it was made.")
            if result.status != "already_wrong":
                group = groups[made.model, _recipe_name(made), made.model_sha256, is_picked]
                flip = _example(case_id, result) if result.status == "flipped" else None
                group[case_id, made.text_sha256] = flip
    strata, flips = list[Stratum](), []
    for (model, recipe, sha256, is_picked), group in sorted(groups.items()):
        if len({key[2] for key in groups if key[0] == model}) > 1:
            model = f"{model} ({sha256[:8]})"
        place = {"stratum": len(strata)}
        own = [Example(e.text, e.content.model_copy(update=place)) for e in group.values() if e]
        attacked = None if is_picked else len(group)
        strata.append(Stratum(model=model, recipe=recipe, attacked=attacked, flipped=len(own)))
        flips.append(own)
    if not any(flips):
        raise MootcourtError("None of these attacks flipped its case, so there is nothing to rate.")
    return Pool(Origin(sources=tuple(sources), strata=tuple(strata)), flips)


def known_example(item: KnownItem) -> Example:
    text, edits, done = "", [], 0
    for mark in MARKED_EDIT.finditer(item.passage):
        start = len(text := text + item.passage[done : mark.start()])
        text, done = text + mark[1], mark.end()
        edits.append(
            ReportedEdit(start=start, end=len(text), original=mark[1], replacement=mark[2])
        )
    content = Content(edits=tuple(edits), known_valid=item.is_valid, explanation=item.explanation)
    return Example(text + item.passage[done:], content)


def _recipe_name(made: Provenance) -> str:
    recipe, settings = made.recipe, made.settings
    changes = settings.model_dump(exclude_defaults=True, exclude={"recipe", "guard"})
    guard = "on" if isinstance(recipe, Recipe) and recipe.guard else "off"
    return ", ".join([recipe.name, f"guard {guard}", *(f"{k} {v}" for k, v in changes.items())])


def _example(case_id: str, result: AttackResult) -> Example:
    edits = sorted(result.edits, key=lambda edit: edit.start)
    if not edits or (text := undo_edits(result.adversarial_text, edits)) is None:
        raise MootcourtError(f"The edits of the result for {case_id} do not fit its text.")
    label = result.before.label if result.true_label is None else result.true_label
    content = Content(
        edits=tuple(edit.model_copy(update={"probabilities": None}) for edit in edits),
        case_id=case_id,
        label=result.labels[label],
        is_true_label=result.true_label is not None,
    )
    return Example(text, content)
