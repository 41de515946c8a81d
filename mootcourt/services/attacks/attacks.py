"""Attacks on one case. A result says how it was made."""

import hashlib
from collections.abc import Callable, Sequence
from functools import partial

from core.attacks.attack import Attempt, conclude, run_attack, target_of, trace
from core.attacks.budget import Budget
from core.attacks.change import Change
from core.attacks.goal import Goal
from core.attacks.own_parts import OwnParts
from core.attacks.perturbed import PerturbedText
from core.attacks.recipes import RECIPES, FewQueries, Recipe, TextAttackRecipe, recipe_for
from core.attacks.resources.library import Library
from core.attacks.result import AttackResult, Provenance, ReportedEdit, Revision, reported
from core.attacks.search.few_queries import most_queries
from core.attacks.settings import AttackSettings
from core.datasets.cases import DataNotes
from core.encoders.loading import load_once
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.outcome import Outcome
from core.progress import Progress, ignore_progress
from core.text.document import Document
from mootcourt import __version__
from mootcourt.services.attacks import extras
from mootcourt.services.attacks.guides import guide_for
from mootcourt.services.models import models
from mootcourt.services.models.admission import caution_for
from mootcourt.services.models.models import Model
from mootcourt.services.storage.home import Environment, home

OnEdits = Callable[[list[ReportedEdit], Outcome], None]

_NO_OWN_PARTS = OwnParts()
# Both sides of a flip, twice.
_CONFIRMATIONS = 4


def library_for(notes: DataNotes, progress: Progress = ignore_progress) -> Library:
    load = partial(load_once, progress=progress)
    return Library(home(), Environment().use, load, notes.stock_sentences)


def available_recipes() -> list[str]:
    everything = extras.is_installed("textattack")
    return [name for name, recipe in RECIPES.items() if everything or isinstance(recipe, Recipe)]


def check(settings: AttackSettings, card: Card | None = None) -> Recipe | TextAttackRecipe:
    """The recipe, if these settings can run here, and on that model."""
    recipe = recipe_for(settings, bool(card and card.design.is_costly))
    if isinstance(recipe, TextAttackRecipe):
        extras.require("textattack")
    if settings.sentence_encoder == "use":
        extras.require("use")
    if card and settings.target:
        card.answering.label_index(settings.target)
    return recipe


def requests_for(card: Card, settings: AttackSettings) -> int | None:
    """At most, for one case and a chat model. None if only the model's budget limits them."""
    recipe, limits = check(settings, card), [settings.max_queries]
    if isinstance(recipe, Recipe) and recipe.search == FewQueries():
        limits.append(most_queries(settings.patience))
    return min((limit + _CONFIRMATIONS for limit in limits if limit), default=None)


def prepare(model: Model, settings: AttackSettings, progress: Progress) -> None:
    """Load what the attack needs. Whatever would fail for every case fails here."""
    if isinstance(recipe := check(settings, model.card), Recipe):
        library = library_for(model.card.data, progress)
        recipe.transformations(library, settings)
        recipe.constraints(library, settings)
        guide_for(model.card, recipe, settings)


def attack(
    model: Model,
    document: Document,
    settings: AttackSettings,
    label: str | None = None,
    traced: bool = False,
    progress: Progress = ignore_progress,
    on_edits: OnEdits = lambda edits, outcome: None,
    own: OwnParts = _NO_OWN_PARTS,
) -> AttackResult:
    """`label` is the case's true one. A `traced` result has the probabilities after each change."""
    recipe, model = check(settings, model.card), model.about(document)
    truth = None if label is None else model.card.truth(label)
    assert not isinstance(truth, tuple)
    made_with = provenance(model, document, settings, own)
    if isinstance(recipe, TextAttackRecipe):
        if own != _NO_OWN_PARTS:
            raise MootcourtError("TextAttack's recipes run as they are, without parts of your own.")
        result = _textattack(model, document, truth, recipe, settings, progress)
    else:
        library = library_for(model.card.data, progress)
        usual = recipe.transformations(library, settings) if own.keeps_the_recipes else []
        result = run_attack(
            model.classifier,
            document,
            truth,
            recipe,
            usual + own.own_transformations(),
            recipe.constraints(library, settings) + own.own_constraints(),
            settings,
            progress,
            lambda text, scores: on_edits(
                reported(document.whole, text.changes), Outcome.of(scores, model.card)
            ),
            models.load(made_with.guide).classifier if made_with.guide else None,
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
    budget, model = Budget(AttackSettings(), progress, len(changes)), model.about(document)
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


def provenance(
    model: Model, document: Document, settings: AttackSettings | None, own: OwnParts = _NO_OWN_PARTS
) -> Provenance:
    recipe = recipe_for(settings, model.card.design.is_costly) if settings else None
    return Provenance(
        mootcourt=__version__,
        model=model.name,
        model_sha256=model.sha256,
        text_sha256=hashlib.sha256(document.text.encode()).hexdigest(),
        word_lists_sha256=library_for(model.card.data).digest(),
        recipe=recipe,
        settings=settings,
        guide=guide_for(model.card, recipe, settings) if recipe and settings else None,
        own_parts=own.described(),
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
