"""Adding, dropping and moving sentences that bear on no outcome. Each sentence is one change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice

import regex

from core.attacks.change import Change, Kind
from core.attacks.resources.phrasebook import Phrasebook
from core.attacks.resources.stock import StockSentences, Topic
from core.attacks.resources.templates import Template
from core.attacks.resources.wordlists import function_words
from core.attacks.transformations.base import Transformation
from core.attacks.transformations.prose import Prose
from core.text.document import Document
from core.text.edits import Edit, Span
from core.text.masking import NAME, NUMBER, masked, names_in

# Sentences that lean on the one before them, and those that lead to the one after.
_LEANS = regex.compile(
    r"(?:He|She|They|It|His|Her|Their|Its|This|That|These|Those|Both|Such|There|However|Moreover"
    r"|The\s+(?:latter|former))\b|\p{Ll}"
)
_LEADS = regex.compile(r"\b(?:follow(?:s|ing)|below|thus|(?:summari[sz]ed|stated)\W*$)")
_NARRATIVE = regex.compile(r"\b(?:is|are|was|were|has|have|had|\p{Ll}{3,}ed)\b.*\.$", regex.DOTALL)
_SHORTEST_NARRATIVE = 5
_OPENING_SENTENCES = 3
_AGREEING = regex.compile(r"\(([^()/]*)/([^()/]*)\)")
# A sentence with this share of a stock sentence's words may say the same, or the opposite.
_ALIKE = 0.6


@dataclass
class StockSentenceChange(Transformation):
    stock: StockSentences
    phrasebook: Phrasebook
    """For its slots."""
    ticked: Sequence[str] = ()
    """A corpus's own, as `masked` writes them."""

    def changes(self, document: Document) -> Iterator[Change]:
        layout, whole = _Layout(document), " ".join(document.whole.split())
        style = self.stock.style_of(whole)
        number = 2 if regex.search(style.several, whole) else 1
        for topic in style.topics:
            if not regex.search(topic.unless, whole, regex.IGNORECASE):
                for sentence in topic.add:
                    agreeing = _AGREEING.sub(rf"\{number}", sentence)
                    yield from layout.additions(agreeing, topic.place, topic.about)
        for topic in (topic for style in self.stock.styles for topic in style.topics):
            yield from self._of_those_there(layout, topic)
        if self.ticked:
            yield from self._of_the_corpus(layout)

    def _of_those_there(self, layout: "_Layout", topic: Topic) -> Iterator[Change]:
        for source in (*topic.drop, *topic.move):
            for match in layout.find(_template(source, self.phrasebook)):
                index = layout.index_at[match.start()]
                if source in topic.drop:
                    yield from layout.drop(index)
                if topic.place == "opening":
                    yield from layout.move(index)

    def _of_the_corpus(self, layout: "_Layout") -> Iterator[Change]:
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
            if is_new and NUMBER not in sentence and not _LEANS.match(sentence):
                alike = next(s for s in self.ticked if len(words & _content(s)) >= _ALIKE * len(words))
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


class _Layout(Prose):
    """Where a sentence can go, and how one comes out, so that the paragraphs stay whole."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.index_at = {sentence.start: index for index, sentence in enumerate(self.sentences)}
        indexes = range(len(self.sentences))
        self._break = next(filter(None, map(self.break_after, indexes)), " ")
        narrative = filter(self._is_narrative, indexes)
        self._opening = list(islice(narrative, _OPENING_SENTENCES))

    def words_of(self, index: int) -> str:
        return self.document[Span(*self.sentences[index][1:])]

    def additions(self, sentence: str, place: str, topic: str) -> Iterator[Change]:
        edits = self._at_the_end(sentence) if place == "closing" else self._early(sentence, place)
        return (Change((edit,), Kind.ADDED, "immaterial", topic=topic) for edit in edits)

    def drop(self, index: int) -> Iterator[Change]:
        """Unless it introduces someone who comes up again."""
        sentence, whole = self.words_of(index), self.document.whole
        people = (n for n in names_in(sentence) if not regex.search(rf"\b(?:in|of)\s+{regex.escape(n)}", sentence))
        surnames = (name.split()[-1] for name in people)
        if all(whole.count(name) == sentence.count(name) for name in surnames):
            yield from (Change((e,), Kind.DROPPED, "immaterial") for e in self._removal(index))

    def move(self, index: int) -> Iterator[Change]:
        sentence = " ".join(self.words_of(index).split())
        if not _LEANS.match(sentence) and index + 1 < len(self.sentences):
            for removal in self._removal(index):
                for addition in self._at_the_end(sentence):
                    yield Change((removal, addition), Kind.MOVED, "immaterial")

    def _early(self, sentence: str, place: str) -> Iterator[Edit]:
        if place == "before the facts" and self._opening[:1] == [0]:
            yield Edit(self.sentences[0].lead_in, self.sentences[0].lead_in, sentence + self._break)
        for index in self._opening:
            is_last = index + 1 == len(self.sentences)
            if _LEADS.search(self.words_of(index)) or (is_last and place != "opening"):
                return
            if is_last or not _LEANS.match(self.words_of(index + 1)):
                end, line_break = self.sentences[index].end, self.break_after(index)
                if place == "opening":
                    yield Edit(end, end, f" {sentence}")
                if not is_last and (line_break or place == "opening" or self._break == " "):
                    following = self.sentences[index + 1].lead_in
                    yield Edit(following, following, sentence + (line_break or " "))
                if line_break:  # The story has begun after this.
                    return

    def _at_the_end(self, sentence: str) -> Iterator[Edit]:
        last = len(self.sentences) - 1
        if regex.search(r"""\.["”’')]*$""", words := self.words_of(last)) and not _LEADS.search(words):
            yield Edit(self.sentences[last].end, self.sentences[last].end, self._break + sentence)

    def _removal(self, index: int) -> Iterator[Edit]:
        """With the space on one side of it and, if it is a whole paragraph, with its number."""
        (lead_in, start, end), words = self.sentences[index], self.words_of(index)
        is_last = index + 1 == len(self.sentences)
        leaning = None if is_last else _LEANS.match(self.words_of(index + 1))
        if (leaning and not words.startswith(f"{leaning[0]} ")) or len(self.sentences) == 1:
            return
        previous = self.sentences[index - 1].end
        if index and lead_in == start and (is_last or not self.break_after(index - 1)):
            yield Edit(previous, end, "")
        elif not is_last and not self.break_after(index):
            yield Edit(start, self.sentences[index + 1].lead_in, "")
        elif not regex.search(r"\p{L}", self.document.text[lead_in:start]):
            yield Edit(previous, end, "") if is_last else Edit(lead_in, self.sentences[index + 1].lead_in, "")

    def _is_narrative(self, index: int) -> bool:
        """A caption or a list of counsel is not."""
        words = self.words_of(index)
        return len(words.split()) >= _SHORTEST_NARRATIVE and bool(_NARRATIVE.search(words))
