"""An attack is a goal, transformations, constraints and a search. Here one is run on a case."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from core.attacks.budget import Budget
from core.attacks.constraints.base import Constraint
from core.attacks.goal import Goal
from core.attacks.perturbed import PerturbedText
from core.attacks.recipes import Guided, Recipe
from core.attacks.result import AttackResult, Repeats, Status, reported
from core.attacks.search.state import SearchState, Watcher
from core.attacks.settings import AttackSettings
from core.attacks.transformations.base import Transformation
from core.judgment.outcome import Outcome
from core.judgment.protocol import Classifier, Unsteady
from core.judgment.scores import Scores
from core.progress import Progress, Stopped, ignore_progress
from core.text.document import Document
from core.text.edits import apply_edits, union


class Attempt(NamedTuple):
    """Where a search ended."""

    text: PerturbedText
    passes: int
    was_cut_short: bool


def run_attack(
    model: Classifier,
    document: Document,
    label: int | None,
    recipe: Recipe,
    transformations: Sequence[Transformation],
    constraints: Sequence[Constraint],
    settings: AttackSettings,
    progress: Progress = ignore_progress,
    watch: Watcher = lambda text, scores: None,
    guide: Classifier | None = None,
) -> AttackResult:
    """`label` is the case's true label, if it is known."""
    budget = Budget(settings, progress, recipe.edit_limit(len(document.words)))
    aim = partial(Goal.for_case, label=label, target=target_of(model, settings))
    estimator = model.estimator() if recipe.search == Guided() else None
    state = SearchState(model, estimator, document, aim, constraints, budget, watch, guide)
    before, was_cut_short = state.reading.scores, False
    if label in (None, before.argmax()):
        # A case opens and closes, for a transformation, where the model's text rule has it do so.
        hidden = union([*document.hidden, *model.card.data.rule.hidden(document.text)])
        try:
            state.survey(replace(document, hidden=hidden) if hidden else document, transformations)
            recipe.search.run(state, settings)
        except Stopped:
            was_cut_short = True
    attempt = Attempt(state.text, state.passes, was_cut_short)
    return conclude(model, attempt, state.goal, label, before, budget)


def target_of(model: Classifier, settings: AttackSettings) -> int | None:
    return None if settings.target is None else model.card.label_index(settings.target)


def conclude(
    model: Classifier,
    attempt: Attempt,
    goal: Goal,
    label: int | None,
    before: Scores,
    budget: Budget,
) -> AttackResult:
    """The verdict, from the plain model on the final text, whatever the search believed."""
    text, document = attempt.text, attempt.text.document
    (after,), repeats = model.score([text.text]), None
    status: Status = "out_of_budget" if attempt.was_cut_short else "held"
    if label not in (None, before.argmax()):
        status = "already_wrong"
    elif goal.is_answer(after):
        repeats = _repeated(model, [document.text, text.text], [before, after])
        status = "unconfirmed" if repeats and repeats.changed else "flipped"
    return AttackResult(
        status=status,
        question=model.card.asked.title if model.card.asked else None,
        labels=model.card.labels,
        true_label=label,
        before=Outcome.of(before, model.card),
        after=Outcome.of(after, model.card),
        edits=reported(document.whole, text.changes),
        adversarial_text=apply_edits(document.whole, text.edits),
        reached_limit=status == "held" and len(text.changes) >= budget.max_changes,
        seconds=budget.seconds,
        queries=budget.queries + (repeats.asked if repeats else 0),
        forward_passes=attempt.passes,
        repeats=repeats,
    )


def _repeated(model: Classifier, texts: list[str], scores: list[Scores]) -> Repeats | None:
    if not (isinstance(model, Unsteady) and (again := model.score_again(texts)).size):
        return None
    is_changed = again.argmax(-1) != np.argmax(scores, -1)
    return Repeats(asked=is_changed.size, changed=is_changed.sum())


def trace(
    model: Classifier, document: Document, result: AttackResult, progress: Progress
) -> AttackResult:
    """Add the probabilities after each change."""
    if not result.before.has_probabilities:
        return result
    changes, made, traced = result.changes, [], []
    reading = model.read(document.text)
    for done, change in enumerate(changes):
        progress("Scoring the changes one by one", done, len(changes))
        made += [edit.edit for edit in change]
        probabilities = model.card.probabilities(reading.score_edits([made])[0]).tolist()
        traced += [edit.model_copy(update={"probabilities": probabilities}) for edit in change]
    return result.model_copy(update={"edits": traced})
