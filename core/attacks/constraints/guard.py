"""The legal guard: only changes that a lawyer could sign. See docs/attacks.md.

Its parts remember what they have found, so each serves one attack only.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from core.attacks.change import Change, Kind, swap_of
from core.attacks.constraints.base import Constraint
from core.attacks.perturbed import PerturbedText
from core.attacks.resources.grammar import lemmas
from core.attacks.resources.protected import ProtectedWords, SetWording
from core.attacks.resources.wordlists import as_listed
from core.attacks.transformations.thesaurus import ThesaurusSwap
from core.judgment.scores import Mask
from core.text.document import Document
from core.text.edits import Edit, Span, apply_edits

Likelihoods = Callable[[str, str, Sequence[str]], list[float]]
"""A language model's log-probability of each word, between the text before it and after it."""

LANGUAGE_MODEL = "distilbert/distilroberta-base", "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b"
"""Its name and revision. The two bounds below belong to it."""

_WINDOW_RADIUS = 12
_PHRASE_RADIUS = 5
# A substitute fits if it is at most this much less likely than the word that it replaces ...
_MOST_LOG_PROBABILITY_LOST = 4.0
# ... and is not unlikely in itself, as it could be where the original is a rare word.
_LEAST_LOG_PROBABILITY = -7.5
# These rewrite numbers, units and whole sentences by design, and their own rules keep the values.
_CHECKED_BY_THEIR_RULES = (Kind.NOTATION, Kind.ADDED, Kind.DROPPED, Kind.MOVED)
_PASSAGES_A_TERM = 3


@dataclass
class ProtectedWordGuard(Constraint):
    """No change alters a quotation, a number, or a listed negation, modal, role or term of art."""

    protected: ProtectedWords
    _set_wording: SetWording | None = None

    def mask(self, document: Document) -> Mask:
        is_protected = self.protected.in_document(document)
        words = [document[span] for span in document.words]
        # An adjective may make a new term of a listed one, as in "principal debt".
        for first, _ in self.protected.terms_in(words):
            is_protected[first - 1] |= first > 0 and "ADJ" in lemmas(words[first - 1].lower())
        return ~is_protected

    def prefilter(self, text: PerturbedText, changes: list[Change]) -> list[Change]:
        fixed = self._set_wording = self._set_wording or SetWording(text.document)
        return [
            change
            for change in changes
            # A moved sentence takes its quotations along.
            if not any(
                map(
                    fixed.is_cut_by if change.kind == Kind.MOVED else fixed.is_touched_by,
                    change.edits,
                )
            )
        ]

    def filter(self, text: PerturbedText, changes: list[Change]) -> list[Change]:
        return [c for c in changes if c.kind in _CHECKED_BY_THEIR_RULES or self._keeps(text, c)]

    def _keeps(self, text: PerturbedText, change: Change) -> bool:
        """Among the changes made so far, since two of them could spell a term between them."""
        hull = Span(change.edits[0].start, change.edits[-1].end)
        before, after = text.context(hull, _PHRASE_RADIUS)
        edits = text.edits_for([change])
        passage = Span(edits[0].start - len(before), edits[-1].end + len(after))
        old, new = text.text[slice(*passage)], apply_edits(text.text, edits, passage)
        return self.protected.substance(old) == self.protected.substance(new)


@dataclass(frozen=True)
class RefusedSwapGuard(Constraint):
    """Changes, or single edits of them, that a user's annotators have rejected."""

    swaps: set[tuple[str, str]]

    def prefilter(self, text: PerturbedText, changes: list[Change]) -> list[Change]:
        def is_refused(change: Change) -> bool:
            pairs = [(text.document[edit.span], edit.replacement) for edit in change.edits]
            return not self.swaps.isdisjoint(map(as_listed, [*pairs, swap_of(pairs)]))

        return [change for change in changes if not (self.swaps and is_refused(change))]


@dataclass(frozen=True)
class SynonymGuard(Constraint):
    """A synonym is in the thesaurus, and a language model finds that it fits its passage."""

    thesaurus: ThesaurusSwap
    likelihoods: Likelihoods
    _fits: dict[Edit, bool] = field(default_factory=dict)

    def prefilter(self, text: PerturbedText, changes: list[Change]) -> list[Change]:
        if changes[0].kind != Kind.SYNONYM:
            return changes
        listed = self.thesaurus.substitutes(text, changes[0].edits[0].span)
        return [change for change in changes if change.edits[0].replacement in listed]

    def filter(self, text: PerturbedText, changes: list[Change]) -> list[Change]:
        return [
            c for c in changes if c.kind not in (Kind.SYNONYM, Kind.TERM) or self._suits(text, c)
        ]

    def _suits(self, text: PerturbedText, change: Change) -> bool:
        # So close, two changes that each fit the original may not fit each other.
        nearby = text.document.around(change.edits[0].span, 2)
        if change.kind == Kind.SYNONYM and text.claimed[slice(*nearby)].any():
            return False
        return all(self._is_likely(text.untouched, e) for e in change.edits[:_PASSAGES_A_TERM])

    def _is_likely(self, text: PerturbedText, edit: Edit) -> bool:
        if edit not in self._fits:
            before, after = text.context(edit.span, _WINDOW_RADIUS)
            old, new = self.likelihoods(before, after, [text.document[edit.span], edit.replacement])
            self._fits[edit] = new >= max(old - _MOST_LOG_PROBABILITY_LOST, _LEAST_LOG_PROBABILITY)
        return self._fits[edit]
