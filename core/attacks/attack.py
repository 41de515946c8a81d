"""Running a recipe on one case."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from core.attacks.budget import Budget
from core.attacks.constraints.base import Constraint
from core.attacks.goal import Goal
from core.attacks.recipes import Greedy, Guided, Random, Recipe
from core.attacks.result import AttackResult, ReportedEdit, Status
from core.attacks.search.greedy import greedy_search
from core.attacks.search.guided import guided_search
from core.attacks.search.random import random_search
from core.attacks.search.state import Arena, Watcher
from core.attacks.settings import AttackSettings
from core.attacks.transformations.words import Source
from core.judgment.outcome import Outcome
from core.judgment.protocol import Classifier, Scores, Screen
from core.progress import Progress, Stopped, ignore_progress
from core.text.document import Document
from core.text.edits import Edit, apply_edits


def reported_edits(document: Document, edits: Sequence[Edit]) -> list[ReportedEdit]:
    return [
        ReportedEdit(start=start, end=end, original=document.text[start:end], replacement=new)
        for start, end, new in edits
    ]


def run_attack(
    model: Classifier,
    document: Document,
    label: int | None,
    recipe: Recipe,
    source: Source,
    constraints: Sequence[Constraint],
    settings: AttackSettings,
    progress: Progress = ignore_progress,
    watch: Watcher = lambda draft, scores: None,
) -> AttackResult:
    """`label` is the case's true label, if it is known."""
    budget = Budget(settings, progress, recipe.edit_limit(len(document.words)))
    aim = partial(Goal.for_case, label=label, target=target_of(model, settings))
    screen = model.screen() if isinstance(recipe.search, Guided) else None
    arena = Arena((screen or model).read, document, aim, source, constraints, budget, watch)
    before, cut_short = arena.reading.scores, False
    if label in (None, before.argmax()):
        try:
            _search(arena, screen, recipe, settings)
        except Stopped:
            cut_short = True
    return conclude(
        model,
        document,
        arena.goal,
        label,
        before,
        arena.draft.edits,
        budget,
        arena.passes,
        cut_short,
    )


def target_of(model: Classifier, settings: AttackSettings) -> int | None:
    return None if settings.target is None else model.card.label_index(settings.target)


def _search(arena: Arena, screen: Screen | None, recipe: Recipe, settings: AttackSettings) -> None:
    match recipe.search:
        case Greedy():
            greedy_search(arena, recipe.search)
        case Guided():
            guided_search(arena, screen, settings.patience)
        case Random():
            random_search(arena, settings.seed)


def conclude(
    model: Classifier,
    document: Document,
    goal: Goal,
    label: int | None,
    before: Scores,
    edits: Sequence[Edit],
    budget: Budget,
    passes: int,
    cut_short: bool,
) -> AttackResult:
    """The verdict, from the plain model on the final text, whatever the search believed."""
    text = apply_edits(document.text, edits)
    (after,) = model.score([text])
    status: Status = "out_of_budget" if cut_short else "held"
    if label not in (None, before.argmax()):
        status = "already_wrong"
    elif goal.is_met(after):
        status = "flipped"
    return AttackResult(
        status=status,
        labels=model.card.labels,
        true_label=label,
        before=Outcome.of(before, model.card.labels),
        after=Outcome.of(after, model.card.labels),
        edits=reported_edits(document, edits),
        adversarial_text=text,
        seconds=budget.seconds,
        queries=budget.queries,
        forward_passes=passes,
    )


def trace(
    model: Classifier, document: Document, result: AttackResult, progress: Progress
) -> AttackResult:
    """Add the probabilities after each edit."""
    edits, traced = [reported.edit for reported in result.edits], []
    reading = model.read(document.text)
    for count, reported in enumerate(result.edits, 1):
        progress("Scoring the edits one by one", count - 1, len(edits))
        probabilities = np.exp(reading.score_edits([edits[:count]])[0]).tolist()
        traced.append(reported.model_copy(update={"probabilities": probabilities}))
    return result.model_copy(update={"edits": traced})
