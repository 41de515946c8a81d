"""What a transformation is: a source of changes to a document."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from core.attacks.change import Change, Kind
from core.attacks.levels import Level
from core.attacks.perturbed import PerturbedText
from core.text.document import Document
from core.text.edits import Edit, Span


class Word(NamedTuple):
    number: int
    """Its index among the document's words."""
    substitutes: Callable[[PerturbedText], list[str]]
    level: Level


class Site(NamedTuple):
    """A place in the original document, with the changes that start there."""

    span: Span
    changes: Callable[[PerturbedText], list[Change]]
    """Asked only when a search comes to the site, since they may be costly to find."""
    word: Word | None = None
    """If its changes only put one word in the place of another."""


class Transformation(ABC):
    """One kind of change.

    class Ampersand(Transformation):
        def changes(self, document):
            for word in document.words:
                if document[word] == "and":
                    yield Change((word.to("&"),), "ampersand", "wording")
    """

    @abstractmethod
    def changes(self, document: Document) -> Iterable[Change]:
        """Each is sound on its own. A search chooses among them."""

    def sites(self, document: Document) -> list[Site]:
        by_span = defaultdict(list)
        for change in dict.fromkeys(self.changes(document)):
            by_span[change.edits[0].span].append(change)
        return [Site(span, partial(_given, changes)) for span, changes in by_span.items()]


def _given(changes: list[Change], text: PerturbedText) -> list[Change]:
    return changes


class WordSwap(Transformation):
    """Puts one word in the place of another."""

    kind: str = Kind.SYNONYM
    level: Level = "unguarded"

    @abstractmethod
    def covers(self, word: str) -> bool:
        """A cheap test of whether the word may have any substitutes."""

    @abstractmethod
    def substitutes(self, text: PerturbedText, word: Span) -> list[str]:
        """Best first, in the word's letter case."""

    def changes(self, document: Document) -> Iterable[Change]:
        text = PerturbedText(document)
        return (change for site in self.sites(document) for change in site.changes(text))

    def sites(self, document: Document) -> list[Site]:
        words = [document[span] for span in document.words]
        covered = set(filter(self.covers, set(words)))
        return [
            Site(
                span,
                partial(self._swaps, span),
                Word(index, partial(self.substitutes, word=span), self.level),
            )
            for index, span in enumerate(document.words)
            if words[index] in covered
        ]

    def _swaps(self, word: Span, text: PerturbedText) -> list[Change]:
        (start, end), kind, level = word, self.kind, self.level
        return [
            Change((Edit(start, end, new),), kind, level) for new in self.substitutes(text, word)
        ]


def in_case_of(word: str, substitute: str) -> str:
    if word.isupper() and len(word) > 1:
        return substitute.upper()
    return substitute.capitalize() if word[0].isupper() else substitute
