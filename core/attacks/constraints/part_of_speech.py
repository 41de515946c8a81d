"""The published recipes' test that a substitute is of its word's part of speech."""

from dataclasses import dataclass

from core.attacks.change import Change
from core.attacks.constraints.base import Constraint
from core.attacks.perturbed import PerturbedText
from core.attacks.resources.grammar import lemmas


@dataclass(frozen=True)
class PartOfSpeech(Constraint):
    """By the dictionary, the substitute can be a part of speech that the word can be."""

    nouns_as_verbs: bool

    def prefilter(self, text: PerturbedText, changes: list[Change]) -> list[Change]:
        wanted = self._parts(text.document[changes[0].edits[0].span])
        return [change for change in changes if wanted & self._parts(change.edits[0].replacement)]

    def _parts(self, word: str) -> set[str]:
        parts = set(lemmas(word.lower())) or {"NOUN"}  # Taggers make that guess too.
        return {"NOUN" if self.nouns_as_verbs and part == "VERB" else part for part in parts}
