"""Synonyms from the guard's thesaurus, where the words around them allow."""

from dataclasses import dataclass

from core.attacks.levels import Level
from core.attacks.perturbed import PerturbedText
from core.attacks.resources.thesaurus import Thesaurus
from core.attacks.transformations.base import WordSwap, in_case_of
from core.text.edits import Span


@dataclass
class ThesaurusSwap(WordSwap):
    thesaurus: Thesaurus
    level: Level = "wording"

    def covers(self, word: str) -> bool:
        return word.lower() in self.thesaurus

    def substitutes(self, text: PerturbedText, word: Span) -> list[str]:
        old = text.document[word]
        synonyms = self.thesaurus.synonyms(old.lower(), *text.document.neighbours(word))
        return [in_case_of(old, synonym) for synonym in sorted(synonyms)]
