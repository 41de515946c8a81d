"""Attacks on one case. A result says how it was made."""

import hashlib
from collections.abc import Callable, Sequence
from functools import partial

from core.attacks.attack import Attempt, conclude, run_attack, target_of, trace
from core.attacks.budget import Budget
from core.attacks.change import Change
from core.attacks.goal import Goal
from core.attacks.perturbed import PerturbedText
from core.attacks.recipes import RECIPES, Recipe, TextAttackRecipe, recipe_for
from core.attacks.resources.library import Library
from core.attacks.result import AttackResult, Provenance, ReportedEdit, Revision, reported
from core.attacks.settings import AttackSettings
from core.encoders.loading import load_once
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.outcome import Outcome
from core.progress import Progress, ignore_progress
from core.text.document import Document
from mootcourt import __version__
from mootcourt.services.attacks import extras
from mootcourt.services.models.admission import caution_for
from mootcourt.services.models.models import Model
from mootcourt.services.storage.home import Environment, home

OnEdits = Callable[[list[ReportedEdit], Outcome], None]


def library_for(card: Card, progress: Progress = ignore_progress) -> Library:
    load = partial(load_once, progress=progress)
    return Library(home(), Environment().use, load, card.data.stock_sentences)


def available_recipes() -> list[str]:
    everything = extras.is_installed("textattack")
    return [name for name, recipe in RECIPES.items() if everything or isinstance(recipe, Recipe)]


def check(settings: AttackSettings) -> Recipe | TextAttackRecipe:
    """The recipe, if these settings can run here."""
    recipe = recipe_for(settings)
    if isinstance(recipe, TextAttackRecipe):
        extras.require("textattack")
    if settings.sentence_encoder == "use":
        extras.require("use")
    return recipe


def prepare(model: Model, settings: AttackSettings, progress: Progress) -> None:
    """Load what the attack needs. Whatever would fail for every case fails here."""
    recipe = check(settings)
    target_of(model.classifier, settings)
    if isinstance(recipe, Recipe):
        library = library_for(model.card, progress)
        recipe.transformations(library, settings)
        recipe.constraints(library, settings)


def attack(
    model: Model,
    document: Document,
    settings: AttackSettings,
    label: str | None = None,
    traced: bool = False,
    progress: Progress = ignore_progress,
    on_edits: OnEdits = lambda edits, outcome: None,
) -> AttackResult:
    """`label` is the case's true one. A `traced` result has the probabilities after each change."""
    recipe, truth = check(settings), None if label is None else model.card.label_index(label)
    made_with = provenance(model, document, settings)
    if isinstance(recipe, TextAttackRecipe):
        result = _textattack(model, document, truth, recipe, settings, progress)
    else:
        library = library_for(model.card, progress)
        result = run_attack(
            model.classifier,
            document,
            truth,
            recipe,
            recipe.transformations(library, settings),
            recipe.constraints(library, settings),
            settings,
            progress,
            lambda text, scores: on_edits(
                reported(document.whole, text.changes), Outcome.of(scores, model.card.labels)
            ),
        )
    if traced:
        result = trace(model.classifier, document, result, progress)
    return result.model_copy(update={"made_with": made_with, "caution": _caution(model, document)})


def revise(
    model: Model,
    document: Document,
    changes: Sequence[Change],
    revision: Revision,
    settings: AttackSettings | None = None,
    progress: Progress = ignore_progress,
) -> AttackResult:
    """The model's answer to some given changes. `settings` are those of the search behind them."""
    budget = Budget(AttackSettings(), progress, len(changes))
    before = model.classifier.read(document.text, progress)
    # Another model may have other labels, or give the one that was aimed at from the start.
    target = (
        None if revision.replayed_from or not settings else target_of(model.classifier, settings)
    )
    attempt = Attempt(PerturbedText(document, tuple(changes)), before.passes, False)
    goal = Goal.for_case(before.scores, None, target)
    result = conclude(model.classifier, attempt, goal, None, before.scores, budget)
    made_with = provenance(model, document, settings)
    return result.model_copy(
        update={
            "made_with": made_with,
            "revision": revision,
            "reached_limit": False,
            "caution": _caution(model, document),
        }
    )


def provenance(model: Model, document: Document, settings: AttackSettings | None) -> Provenance:
    return Provenance(
        mootcourt=__version__,
        model=model.name,
        model_sha256=model.sha256,
        text_sha256=hashlib.sha256(document.text.encode()).hexdigest(),
        word_lists_sha256=library_for(model.card).digest(),
        recipe=settings and recipe_for(settings),
        settings=settings,
    )


def _caution(model: Model, document: Document) -> str | None:
    return caution_for(model.folder, model.card.data.rule.apply(document.text))


def _textattack(
    model: Model,
    document: Document,
    label: int | None,
    recipe: TextAttackRecipe,
    settings: AttackSettings,
    progress: Progress,
) -> AttackResult:
    progress("Loading TextAttack", 0, 1)
    try:
        from core.attacks.textattack import recipe_builder, run_textattack

        build = recipe_builder(recipe.builder)
        return run_textattack(model.classifier, document, label, build, settings, progress)
    except (LookupError, OSError) as error:
        raise MootcourtError(
            f"TextAttack could not get the data that {recipe.name} needs; it downloads NLTK's "
            "lists, its own word vectors and the Universal Sentence Encoder on first use."
        ) from error
