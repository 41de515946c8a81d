"""What a model is hardened with, whether it is a network or linear."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core.attacks.change import Change
from core.judgment.card import Truth
from core.judgment.protocol import Classifier
from core.progress import Progress

Attack = Callable[[Classifier, str, Truth, Progress], str]
"""Gives its best attempt, whether or not that flips the answer."""


@dataclass(frozen=True)
class Hardening:
    changes: Sequence[Sequence[Change]] = ()
    """For each training case, the changes that could be made to it."""
    attack: Attack | None = None
    ready: Sequence[tuple[str, Truth]] = ()
    """Adversarial texts and their labels."""
