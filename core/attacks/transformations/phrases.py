"""Phrases, connectives and sentence structures, rewritten by the phrasebook."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from core.attacks.change import Change, Kind
from core.attacks.resources.phrasebook import Phrasebook
from core.attacks.transformations.base import Transformation
from core.attacks.transformations.marked import MarkedProse
from core.text.document import Document
from core.text.edits import Span


@dataclass
class Rephrasing(Transformation):
    phrasebook: Phrasebook

    def changes(self, document: Document) -> Iterator[Change]:
        prose = MarkedProse(document)
        ends = [sentence.end for sentence in prose.sentences]
        for kind, source, targets in self.phrasebook.rewrites:
            for match in prose.find(source) if kind != Kind.NOTATION else ():
                for edits in filter(None, (prose.rewritten(match, target) for target in targets)):
                    if kind == Kind.STRUCTURE:
                        # A sentence is rebuilt only once, so each such change takes its full stop.
                        first, last = (
                            bisect_left(ends, p) for p in (match.start() + 1, match.end())
                        )
                        relied = [Span(end - 1, end) for end in ends[first : last + 1]]
                    else:
                        # A phrase may not suit a neighbour that has changed too.
                        relied = [Span(max(0, start - 1), end + 1) for start, end, _ in edits]
                    yield Change(edits, kind, "wording", tuple(relied))
