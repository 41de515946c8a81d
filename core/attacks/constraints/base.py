"""What a constraint is. The cheap questions are asked before the costly one."""

import numpy as np

from core.attacks.change import Change
from core.attacks.perturbed import PerturbedText
from core.judgment.scores import Mask
from core.text.document import Document


class Constraint:
    """Allows everything; a constraint overrides the questions that concern it.

    The changes that it is given at one time all start at one site.
    """

    def mask(self, document: Document) -> Mask:
        """Which words may be swapped for others."""
        return np.ones(len(document.words), bool)

    def prefilter(self, text: PerturbedText, changes: list[Change]) -> list[Change]:
        """Those that pass tests cheap enough for every site of a case."""
        return changes

    def filter(self, text: PerturbedText, changes: list[Change]) -> list[Change]:
        """Those that pass a costly test. Asked only of changes about to be tried."""
        return changes
