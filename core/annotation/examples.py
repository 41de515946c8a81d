"""The examples of a study, and the attacks that they stand for."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest
from typing import NamedTuple

from pydantic import BaseModel

from core.annotation.settings import MARKED_EDIT, KnownItem, StudySettings
from core.attacks.recipes import Recipe
from core.attacks.result import (
    AttackResult,
    ReportedChange,
    ReportedEdit,
    ReportedEdits,
    changes_in,
    undo_edits,
)
from core.errors import MootcourtError

Attack = tuple[str, AttackResult]
"""With its case's id."""

# An assumption, not a measurement. A study's results give its annotators' own times.
_SECONDS_AN_ITEM, _SECONDS_A_CHANGE = 20, 8


class Content(BaseModel, frozen=True):
    """An item without its text."""

    edits: ReportedEdits
    """In the text's order."""
    case_id: str = ""
    stratum: int | None = None
    label: str | None = None
    """The case's own or, failing that, the model's answer to the unedited case."""
    is_true_label: bool = False
    known_valid: bool | None = None
    explanation: str = ""

    @cached_property
    def changes(self) -> list[ReportedChange]:
        """In the text's order, which is how annotators number them."""
        return changes_in(self.edits)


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
    """There is one list for each stratum."""

    def sample(self, settings: StudySettings) -> list[Example]:
        """Equally from each stratum, as far as its flips go, and in a random order."""
        rng = random.Random(settings.seed)
        in_turn = zip_longest(*(rng.sample(flips, len(flips)) for flips in self.flips))
        chosen = [example for example in chain(*in_turn) if example][: settings.examples]
        return rng.sample(chosen, len(chosen))

    def hours(self, settings: StudySettings) -> float:
        """Of all annotators together."""
        sizes = [len(example.content.changes) for example in self.sample(settings)]
        sizes += [1] * min(len(settings.known_items), 3 + len(sizes) // settings.check_every)
        seconds = sum(_SECONDS_AN_ITEM + _SECONDS_A_CHANGE * changes for changes in sizes)
        return settings.annotators * seconds / 3600


class _Series(NamedTuple):
    """Attacks are pooled only if they agree in all of this."""

    model: str
    recipe: str
    model_sha256: str
    version: str
    word_lists_sha256: str
    is_picked: bool


def pool_of(
    attacks: Iterable[Attack], sources: Sequence[str], picked: Iterable[Attack] = ()
) -> Pool:
    """A case counts once in a series. Attacks that were `picked` one by one give no rate."""
    groups: dict[_Series, dict[tuple[str, str], list[Example]]] = defaultdict(dict)
    for is_picked, some in [(False, attacks), (True, picked)]:
        for case_id, result in some:
            if not (made := result.made_with):
                raise MootcourtError(f"The result for {case_id} does not say how it was made.")
            if result.status != "already_wrong":
                makers = made.model_sha256, made.mootcourt, made.word_lists_sha256
                # A sensitivity test's change is judged whether or not it flipped the case.
                is_a_test = bool(made.sensitivity_test)
                has_no_rate = is_picked or is_a_test or bool(result.revision)
                series = _Series(made.model, _recipe_name(result), *makers, has_no_rate)
                found = groups[series].setdefault((case_id, made.text_sha256), [])
                if is_a_test or result.status == "flipped":
                    found.append(_example(case_id, result))
    strata, flips = list[Stratum](), []
    for series, cases in sorted(groups.items()):
        # A time limit can end one attack in two ways. The best counts, whatever their order.
        best = [min(found, key=_cost) for _, found in sorted(cases.items()) if found]
        place = {"stratum": len(strata)}
        flips.append([Example(e.text, e.content.model_copy(update=place)) for e in best])
        model, recipe = _distinct_names(series, groups)
        attacked = None if series.is_picked else len(cases)
        strata.append(Stratum(model=model, recipe=recipe, attacked=attacked, flipped=len(best)))
    if not any(flips):
        raise MootcourtError("None of these attacks flipped its case, so there is nothing to rate.")
    return Pool(Origin(sources=tuple(sources), strata=tuple(strata)), flips)


def _cost(example: Example) -> tuple[int, str]:
    return len(example.content.changes), example.content.model_dump_json()


def _distinct_names(series: _Series, every: Iterable[_Series]) -> tuple[str, str]:
    """The model's and the recipe's, with whatever else tells this series from its namesakes."""
    model, recipe = series.model, series.recipe
    of_the_model = [other for other in every if other.model == model]
    alike = [other for other in of_the_model if other.recipe == recipe]
    if any(other.model_sha256 != series.model_sha256 for other in of_the_model):
        model += f" ({series.model_sha256[:8]})"
    if any(other.version != series.version for other in alike):
        recipe += f", mootcourt {series.version}"
    if any(other.word_lists_sha256 != series.word_lists_sha256 for other in alike):
        recipe += f", word lists {series.word_lists_sha256[:8]}"
    return model, recipe


def known_example(item: KnownItem) -> Example:
    text, edits, done = "", list[ReportedEdit](), 0
    for mark in MARKED_EDIT.finditer(item.passage):
        start = len(text := text + item.passage[done : mark.start()])
        text, done = text + mark[1], mark.end()
        edits.append(
            ReportedEdit(
                start=start, end=len(text), original=mark[1], replacement=mark[2], change=len(edits)
            )
        )
    content = Content(edits=edits, known_valid=item.is_valid, explanation=item.explanation)
    return Example(text + item.passage[done:], content)


def _recipe_name(result: AttackResult) -> str:
    """Attacks with different names are never pooled."""
    made, facts = result.made_with, ["revised by hand"] * bool(result.revision)
    if made and made.sensitivity_test:
        facts.insert(0, f"sensitivity to {made.sensitivity_test}")
    if made and (recipe := made.recipe) and made.settings:
        given = made.settings.model_dump(
            exclude_defaults=True, exclude={"recipe", "guard", "changes"}
        )
        guard = "guard on" if isinstance(recipe, Recipe) and recipe.guard else "guard off"
        level = (
            f"{recipe.changes} changes" if isinstance(recipe, Recipe) and recipe.changes else guard
        )
        facts = [recipe.name, level, *(f"{name} {value}" for name, value in given.items()), *facts]
    return ", ".join(facts)


def _example(case_id: str, result: AttackResult) -> Example:
    edits = sorted(result.edits, key=lambda edit: edit.start)
    if not edits or (text := undo_edits(result.adversarial_text, edits)) is None:
        raise MootcourtError(f"The edits of the result for {case_id} do not fit its text.")
    label = result.before.label if result.true_label is None else result.true_label
    content = Content(
        edits=[edit.model_copy(update={"probabilities": None}) for edit in edits],
        case_id=case_id,
        label=result.labels[label],
        is_true_label=result.true_label is not None,
    )
    return Example(text, content)
