"""Running a recipe on one case."""

from collections.abc import Sequence

import numpy as np

from core.attacks.arena import Arena, Watcher
from core.attacks.constraints import Constraint
from core.attacks.draft import Draft
from core.attacks.greedy import greedy_search
from core.attacks.guided import guided_search
from core.attacks.recipes import Greedy, Recipe
from core.attacks.result import AttackResult, ReportedEdit, Status
from core.attacks.settings import AttackSettings
from core.attacks.substitutes import Source
from core.judgment.outcome import Outcome
from core.judgment.protocol import Classifier
from core.progress import Progress, Stopped, ignore_progress
from core.text.document import Document


def reported_edits(draft: Draft) -> list[ReportedEdit]:
    return [
        ReportedEdit(start=start, end=end, original=draft.document.text[start:end], replacement=new)
        for start, end, new in draft.edits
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
    """Without a `label`, the attack is away from the model's own prediction."""
    arena = Arena(model, document, label, source, constraints, settings, progress, watch)
    before = Outcome.of(arena.reading.scores, model.card.labels)
    status = "already_wrong" if before.label != arena.goal.label else _search(arena, recipe)
    return AttackResult(
        status=status,
        labels=model.card.labels,
        attacked_label=arena.goal.label,
        before=before,
        after=Outcome.of(arena.reading.scores, model.card.labels),
        edits=reported_edits(arena.draft),
        adversarial_text=arena.draft.text,
        seconds=arena.seconds,
        queries=arena.queries,
        forward_passes=arena.passes,
    )


def _search(arena: Arena, recipe: Recipe) -> Status:
    try:
        if isinstance(recipe.search, Greedy):
            greedy_search(arena, recipe.search)
        else:
            guided_search(arena, recipe.search)
    except Stopped:
        return "flipped" if arena.is_won else "out_of_budget"
    return "flipped" if arena.is_won else "held"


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
