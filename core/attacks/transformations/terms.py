"""One term replaced throughout, since a lawyer keeps to one word for one thing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from core.attacks.change import Change, Kind
from core.attacks.resources.grammar import article_for, may_be_noun
from core.attacks.resources.thesaurus import Thesaurus
from core.attacks.transformations.base import Transformation
from core.text.document import WORD, Document
from core.text.edits import Edit, Span


@dataclass
class TermReplacement(Transformation):
    thesaurus: Thesaurus

    def changes(self, document: Document) -> Iterator[Change]:
        places = defaultdict(list)
        for word in document.words:
            places[document[word]].append(word)
        # A part of a compound counts, so that "flat-owner" does not stay behind.
        mentions = [part for w in WORD.findall(document.whole) for part in _parts(w.lower())]
        for forms in self.thesaurus.terms:
            words = sorted(word for form in forms for word in places.get(form, ()))
            # If the new word is there already, it may name something else.
            if not words or not set(forms.values()).isdisjoint(mentions):
                continue
            is_every_one = len(words) == sum(map(mentions.count, forms))
            if is_every_one and not any(_opens_a_name(document, word) for word in words):
                edits = (_replaced(document, word, forms[document[word]]) for word in words)
                yield Change(tuple(edits), Kind.TERM, "wording")


def _opens_a_name(document: Document, word: Span) -> bool:
    """As in "flat rate" and "doctor of medicine"."""
    following = document.neighbours(word)[1]
    return following == "of" or may_be_noun(following)


def _parts(word: str) -> list[str]:
    return word.replace("’", "-").replace("'", "-").split("-")


def _replaced(document: Document, word: Span, new: str) -> Edit:
    before = document.around(word, 1).start
    article = document.text[before : word.start].rstrip()
    if article.lower() in ("a", "an") and article.lower() != article_for(new):
        return Edit(before, word.end, f"{article[0]}{article_for(new)[1:]} {new}")
    return word.to(new)
