"""Attacks on one case: a recipe's parts are put together, and the result says how it was made."""

import hashlib
from collections.abc import Callable
from functools import cache

from core.assets import ASSETS
from core.attacks.attack import reported_edits, run_attack, trace
from core.attacks.constraints import Constraint, SentenceEncoder, SentenceSimilarity
from core.attacks.recipes import find_recipe
from core.attacks.result import AttackResult, Provenance, ReportedEdit
from core.attacks.settings import AttackSettings
from core.attacks.substitutes import SynonymSource
from core.attacks.synonyms import SHIPPED_TABLE, shipped_synonyms
from core.judgment.outcome import Outcome
from core.progress import Progress, ignore_progress
from core.text.document import Document
from mootcourt import __version__
from mootcourt.services.loading import load_once
from mootcourt.services.models import Model

OnEdits = Callable[[list[ReportedEdit], Outcome], None]


def attack(
    model: Model,
    document: Document,
    settings: AttackSettings,
    label: str | None = None,
    traced: bool = False,
    progress: Progress = ignore_progress,
    on_edits: OnEdits = lambda edits, outcome: None,
) -> AttackResult:
    """`label` is the case's true label. A `traced` result has the probabilities after each edit."""
    recipe = find_recipe(settings.recipe)
    constraints: list[Constraint] = []
    if recipe.similarity:
        constraints.append(SentenceSimilarity(_sentence_encoder(progress), recipe.similarity))
    result = run_attack(
        model.classifier,
        document,
        None if label is None else model.card.label_index(label),
        recipe,
        SynonymSource(shipped_synonyms(), recipe.substitutes),
        constraints,
        settings,
        progress,
        lambda draft, scores: on_edits(
            reported_edits(draft), Outcome.of(scores, model.card.labels)
        ),
    )
    if traced:
        result = trace(model.classifier, document, result, progress)
    provenance = Provenance(
        mootcourt=__version__,
        model=model.name,
        model_sha256=model.sha256,
        text_sha256=hashlib.sha256(document.text.encode()).hexdigest(),
        word_lists_sha256=_word_lists_digest(),
        recipe=recipe,
        settings=settings,
    )
    return result.model_copy(update={"made_with": provenance})


def _sentence_encoder(progress: Progress) -> SentenceEncoder:
    from core.attacks.sentence_encoder import MiniLMEncoder  # Imports PyTorch.

    return load_once("sentence encoder", MiniLMEncoder, progress)


@cache
def _word_lists_digest() -> str:
    files = [SHIPPED_TABLE, *sorted(ASSETS.glob("*.txt"))]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
