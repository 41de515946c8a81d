"""Training a model and its baseline into a folder, with test scores in their cards."""

import shlex
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from core.attacks.recipes import find_recipe
from core.datasets.audit.run import audit
from core.datasets.audit.verdict import leaked_phrases
from core.datasets.cases import Case
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.config import ModelConfig
from core.judgment.folder import (
    BASELINE,
    CARD,
    fingerprint,
    read_card,
    read_seen,
    weights_digest,
    write_linear,
    write_seen,
)
from core.progress import Progress, within
from core.text.outcome import are_outcomes
from mootcourt.presentation.wording import count, listed
from mootcourt.services.classification import hardening
from mootcourt.services.classification.evaluation import evaluate
from mootcourt.services.classification.examples import Ready, read_examples
from mootcourt.services.datasets.datasets import Data
from mootcourt.services.models import models
from mootcourt.services.storage.artifacts import check_free
from mootcourt.services.storage.kinds import Artifact
from mootcourt.services.storage.runs import digest, resumable
from trainers.classifiers.combination import with_the_best
from trainers.classifiers.data import TrainingData, prepare, sample
from trainers.classifiers.linear import LinearTraining
from trainers.classifiers.settings import TrainingSettings

_LEAKS_NAMED, _CASES_NAMED = 3, 10


@dataclass(frozen=True)
class Plan:
    source: Data
    design: ModelConfig
    settings: TrainingSettings
    start_from: Path | None = None
    """A model to go on from, whose design is then used."""
    examples: Path | None = None
    """A ready file of adversarial examples."""


def check(
    design: ModelConfig, settings: TrainingSettings, start: Path | None, has_examples: bool
) -> None:
    if start and design.model_fields_set:
        raise MootcourtError("A model that is trained on keeps its design: do not give one.")
    if not (read_card(start).config if start else design).has_encoder:
        if start or settings.method == "backtranslation":
            raise MootcourtError("A linear model is trained from the start, without translation.")
        if settings.method == "adversarial" and not settings.learns_changes:
            raise MootcourtError("To harden a linear model against synonyms, use algorithm-2.")
    if has_examples and settings.method != "algorithm-2":
        raise MootcourtError("A file of adversarial examples needs the method algorithm-2.")
    if settings.method == "algorithm-2":
        find_recipe(settings.recipe)


def train(plan: Plan, destination: Path, overwrite: bool, progress: Progress) -> Card:
    """Train, or go on with an unfinished training of the same data and settings."""
    check_free(destination, CARD, Artifact.MODEL, overwrite)
    every, plan = plan.source, _settled(plan)
    source, start = plan.source, plan.start_from
    data = prepare(source.cases, source.notes, source.labels, plan.settings.seed)
    if start and not _fits(read_card(start), data):
        raise MootcourtError(f"The model {start.name} has other labels than these cases.")
    ready = []
    if plan.examples:
        ready = read_examples(plan.examples, every, data)
    data = _audited(data, source, plan.settings, progress)
    identity = digest(
        data.sha256, plan.design, plan.settings, start and weights_digest(start), ready
    )
    with resumable(identity, data.notes.name, destination, CARD, overwrite) as finished:
        folders = _fit(plan, data, ready, finished, progress)
        seen = {fingerprint(text) for text in data.train.texts}
        for folder in folders:
            write_seen(folder, seen | read_seen(start) if start and folder == finished else seen)
            _record_scores(folder, [c for c in source.cases if c.split == "test"], progress)
    return read_card(destination)


def _audited(
    data: TrainingData, source: Data, settings: TrainingSettings, progress: Progress
) -> TrainingData:
    """A leaked verdict stops the training. Any other alarm goes on the card."""
    notes = data.notes
    found = audit(source.cases, source.labels, notes.rule, within("Auditing", progress))
    leaks = leaked_phrases(found, data.train.texts, are_outcomes(data.labels, notes.question))
    limits = [f"Its data's audit warned: {alarm.message}" for alarm in found.alarms]
    if leaks:
        phrases = leaks[:_LEAKS_NAMED]
        leak = f"The cases state their own outcome, as in {listed([f'“{p}”' for p in phrases])}"
        if not settings.despite_leaks:
            rule = " ".join(f"--drop-phrase {shlex.quote(phrase)}" for phrase in phrases)
            raise MootcourtError(
                f"{leak}, so a model would only learn to read it. Hide it with a text rule, "
                f"such as {rule}, or --stop-before a heading; or insist with --despite-leaks."
            )
        limits.insert(0, f"{leak}, so its scores do not show that it can predict one.")
    return replace(data, notes=notes.limited_by(*limits))


def _settled(plan: Plan) -> Plan:
    """With the design and the cases that will really be used. The card tells of those left out."""
    settings, design, notes = plan.settings, plan.design, plan.source.notes
    check(design, settings, plan.start_from, bool(plan.examples))
    if plan.start_from:
        design = read_card(plan.start_from).config
    elif settings.preset == "paper" and "lora_rank" not in design.model_fields_set:
        design = design.model_copy(update={"lora_rank": 0})

    cases, unfit = [], defaultdict(list)
    for case in plan.source.cases:
        if misfit := case.misfit(notes.rule):
            unfit[misfit].append(case.id)
        else:
            cases.append(case)
    limits = [
        f"{count(len(ids), 'case')} went unused, because each {misfit}: "
        f"{', '.join(ids[:_CASES_NAMED])}{', …' * (len(ids) > _CASES_NAMED)}."
        for misfit, ids in unfit.items()
    ]
    if unfit and not cases:
        raise MootcourtError(f"No case can be trained on. {limits[0]}")
    if settings.max_cases and len(some := sample(cases, settings.max_cases)) < len(cases):
        kind = "A smoke run: it" if settings.preset == "smoke" else "It"
        limits.append(f"{kind} used a sample of about {settings.max_cases:,} cases of each split.")
        cases = some
    notes = notes.limited_by(*limits)
    return replace(plan, source=Data(cases, notes, plan.source.labels), design=design.resolved())


def _fit(
    plan: Plan, data: TrainingData, ready: Ready, folder: Path, progress: Progress
) -> list[Path]:
    """Write the model and its baseline, and return their folders."""
    settings = plan.settings
    means = hardening.prepare(data, settings, ready, folder.parent, progress)
    can_harden_linear = bool(means.changes or means.attack or means.ready)
    if not plan.design.has_encoder:
        linear = LinearTraining(data, progress)
        write_linear(
            folder, linear.hardened(means, settings) if can_harden_linear else linear.natural()
        )
        return [folder]
    from trainers.classifiers.neural import NeuralTraining  # Imports PyTorch.

    method = hardening.method_for(settings, means)
    logits = NeuralTraining(
        data, plan.design, method, settings, plan.start_from, folder.parent, means.changes
    ).train(folder, progress)
    # A natural baseline would undo a network's hardening.
    combines = settings.combine and (settings.method == "natural" or can_harden_linear)
    linear = LinearTraining(data, progress)
    baseline = (
        linear.hardened(means, settings) if combines and can_harden_linear else linear.natural()
    )
    write_linear(folder / BASELINE, baseline)
    if combines:
        card = with_the_best(read_card(folder), logits, linear.dev_logits(baseline), data.dev.truth)
        card.write(folder / CARD)
    return [folder, folder / BASELINE]


def _fits(card: Card, data: TrainingData) -> bool:
    return card.labels == data.labels and bool(card.questions) == (data.train.truth.ndim == 2)


def _record_scores(folder: Path, test: list[Case], progress: Progress) -> None:
    def refuse(case: Case, error: MootcourtError) -> None:
        raise error

    if test:
        # Scored as a user would load it, so the card speaks of the saved files.
        model = models.load(str(folder), progress)
        scores = tuple(evaluate(model, test, progress, refuse))
        model.card.model_copy(update={"test_scores": scores}).write(folder / CARD)
