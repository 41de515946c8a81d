"""Adding, dropping and moving sentences that bear on no outcome. Each sentence is one change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

import regex

from core.attacks.change import Change
from core.attacks.resources.phrasebook import Phrasebook
from core.attacks.resources.stock import StockSentences, Topic
from core.attacks.resources.templates import Template
from core.attacks.resources.wordlists import function_words
from core.attacks.transformations.base import Transformation
from core.attacks.transformations.layout import LEANS, Layout
from core.text.document import Document
from core.text.masking import NAME, NUMBER, masked, names_in

_AGREEING = regex.compile(r"\(([^()/]*)/([^()/]*)\)")
# A sentence with this share of a stock sentence's words may say the same, or the opposite.
_ALIKE = 0.6


@dataclass
class StockSentenceChange(Transformation):
    stock: StockSentences
    phrasebook: Phrasebook
    """Stock sentences use its slots."""
    ticked: Sequence[str] = ()
    """A corpus's own, as `masked` writes them."""

    def changes(self, document: Document) -> Iterator[Change]:
        layout, whole = Layout(document), " ".join(document.whole.split())
        style = self.stock.style_of(whole)
        number = 2 if regex.search(style.several, whole) else 1
        for topic in style.topics:
            if regex.search(topic.unless, whole, regex.IGNORECASE):
                continue
            may_name = not regex.search(topic.nameless_if, whole, regex.IGNORECASE)
            for sentence in topic.add:
                if may_name or not names_in(sentence):
                    agreeing = _AGREEING.sub(rf"\{number}", sentence)
                    yield from layout.additions(agreeing, topic.place, topic.about)
        for topic in (topic for style in self.stock.styles for topic in style.topics):
            yield from self._of_those_there(layout, topic)
        if self.ticked:
            yield from self._of_the_corpus(layout)

    def _of_those_there(self, layout: Layout, topic: Topic) -> Iterator[Change]:
        for source in (*topic.drop, *topic.move):
            for match in layout.find(_template(source, self.phrasebook)):
                index = layout.index_at[match.start()]
                if source in topic.drop:
                    yield from layout.drop(index)
                if topic.place == "opening":
                    yield from layout.move(index)

    def _of_the_corpus(self, layout: Layout) -> Iterator[Change]:
        document = layout.document
        for index in range(len(layout.sentences)):
            if masked(layout.words_of(index)) in self.ticked:
                yield from layout.drop(index)
                yield from layout.move(index)
        said = [_content(document.whole[slice(*s)]) for s in Document(document.whole).sentences]
        for sentence in self.ticked:
            words = _content(sentence)
            is_new = all(len(words & other) < _ALIKE * len(words) for other in said)
            # A number cannot be made up, and a pronoun might not fit the party.
            if is_new and NUMBER not in sentence and not LEANS.match(sentence):
                alike = next(
                    s for s in self.ticked if len(words & _content(s)) >= _ALIKE * len(words)
                )
                yield from layout.additions(_anonymous(sentence), "opening", alike)
                yield from layout.additions(_anonymous(sentence), "closing", alike)


@lru_cache(maxsize=1000)
def _template(source: str, phrasebook: Phrasebook) -> Template:
    return Template(f"^{source}", phrasebook.classes)


def _content(sentence: str) -> set[str]:
    words = regex.findall(r"(?<![\[\p{L}])\p{L}+", sentence.lower())
    return {word.removesuffix("s") for word in words if word not in function_words()}


def _anonymous(sentence: str) -> str:
    letters = ("XYZW"[place % 4] for place in count())
    return regex.sub(regex.escape(NAME), lambda _: next(letters), sentence)
