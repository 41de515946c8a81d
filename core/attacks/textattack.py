"""TextAttack's own attacks on a mootcourt model, reported like any other."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from textattack import attack_recipes
from textattack.constraints.overlap import MaxWordsPerturbed
from textattack.goal_functions import TargetedClassification
from textattack.models.wrappers import ModelWrapper
from textattack.shared.utils import logger, set_seed

from core.attacks.attack import Attempt, conclude, target_of
from core.attacks.budget import Budget
from core.attacks.change import Change
from core.attacks.goal import Goal
from core.attacks.perturbed import PerturbedText
from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.judgment.protocol import Classifier
from core.judgment.scores import Scores
from core.progress import Progress, Stopped
from core.text.differences import word_edits
from core.text.document import Document

logger.setLevel("ERROR")  # It warns of every model that is not a Hugging Face class.

_KIND = "word"  # TextAttack does not say which of its transformations made an edit.


class Victim(ModelWrapper):  # type: ignore[misc]
    """A model as TextAttack sees it. Its queries count against the budget."""

    def __init__(self, model: Classifier, text: str, budget: Budget) -> None:
        self.model, self._budget = model, budget
        self.original, self.passes = text, 0

    def __call__(self, texts: Sequence[str]) -> Scores:
        self._budget.spend(sum(text != self.original for text in texts))
        readings = [self.model.read(text, self._budget.check_in) for text in texts]
        self.passes += sum(reading.passes for reading in readings)
        return np.exp(np.stack([reading.scores for reading in readings]))


def recipe_builder(name: str) -> Callable[[Victim], Any]:
    builder: Callable[[Victim], Any] = getattr(attack_recipes, name).build
    return builder


def run_textattack(
    model: Classifier,
    document: Document,
    label: int | None,
    build: Callable[[Victim], Any],
    settings: AttackSettings,
    progress: Progress,
) -> AttackResult:
    """`build` makes a `textattack.Attack` on the model that it is given."""
    budget = Budget(settings, progress, len(document.words))
    victim = Victim(model, document.text, budget)
    before = model.read(document.text, progress).scores
    goal = Goal.for_case(before, label, target_of(model, settings))
    text, cut_short = document.text, False
    if label in (None, before.argmax()):
        set_seed(settings.seed)
        attack = build(victim)
        if goal.targeted:
            aimed = TargetedClassification(victim, target_class=goal.label)
            constraints = attack.pre_transformation_constraints + attack.constraints
            attack = type(attack)(aimed, constraints, attack.transformation, attack.search_method)
        attack.constraints.insert(0, MaxWordsPerturbed(max_num_words=budget.max_changes))
        try:
            budget.report("TextAttack is searching", 0, 1)
            text = attack.attack(text, int(before.argmax())).perturbed_result.attacked_text.text
        except Stopped:
            cut_short = True
    changes = [Change((edit,), _KIND, "unguarded") for edit in word_edits(document.text, text)]
    attempt = Attempt(PerturbedText(document, tuple(changes)), victim.passes, cut_short)
    return conclude(model, attempt, goal, label, before, budget)
