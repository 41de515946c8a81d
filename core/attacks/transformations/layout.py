"""Where a sentence can go in a case, and how one comes out, so that the paragraphs stay whole."""

from collections.abc import Iterator

import regex

from core.attacks.change import Change, Kind
from core.attacks.transformations.marked import MarkedProse
from core.text.document import Document
from core.text.edits import Edit, Span
from core.text.masking import names_in

# Sentences that lean on the one before them, and those that lead to the one after.
LEANS = regex.compile(
    r"(?:He|She|They|It|His|Her|Their|Its|This|That|These|Those|Both|Such|There|However|Moreover"
    r"|The\s+(?:latter|former|said|same|other|(?:first|second)(?!\s+applicant)))\b|\p{Ll}"
)
_LEADS = regex.compile(r"\b(?:follow(?:s|ing)|below|thus|(?:summari[sz]ed|stated)\W*$)")
_NARRATIVE = regex.compile(r"\b(?:is|are|was|were|has|have|had|\p{Ll}{2,}ed)\b.*\.$", regex.DOTALL)
_SHORTEST_NARRATIVE = 5
_FULL_STOP = r"""\.["”’')]*$"""
# The last of these, near the top, ends the caption and the list of counsel.
_CAPTION = regex.compile(
    r"\bfor\s+(?:the\s+)?(?i:appellant|respondent|petitioner|claimant|defendant)s?\b[^\n]{0,12}$"
    r"|\bwas\s+delivered\s+by\b|\bdelivered\s+the\s+opinion\b"
    r"|^[^\n]{0,60}\b(?:L?J|Justice \w+)\s*[.:]\s*$",
    regex.MULTILINE | regex.REVERSE,
)
_LONGEST_CAPTION = 3000
# A line with only a name on it belongs to the next, in which a scanner took a comma for a stop.
_STRAY_NAME = regex.compile(r"(?:\A|\n)(?:\S+ +){0,2}\p{Lu}\. *\p{Lu}\p{Ll}+\.$")
_INTRODUCES_A_PARTY = regex.compile(r"\b(?:born|lives?|nationals?)\b")
_INTRODUCES_THE_CASE = regex.compile(r"\b(?:[Aa]ppeals?|[Pp]etitions?|[Rr]eference|born|lives?)\b")
_OPENING_SENTENCES = 8
# If nearly all of at least this many sentences end a line, then lines are not paragraphs.
_FEWEST_LINES = 12


class Layout(MarkedProse):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.index_at = {sentence.start: index for index, sentence in enumerate(self.sentences)}
        indexes = range(len(self.sentences))
        self._break = next(filter(None, map(self.break_after, indexes)), " ")
        is_a_line = [self.break_after(index) in ("\n", "\r\n") for index in indexes]
        self._has_paragraphs = sum(is_a_line) < max(_FEWEST_LINES, 0.9 * len(indexes))
        caption = _CAPTION.search(document.text, 0, self.sentences[0].start + _LONGEST_CAPTION)
        body = (i for i in indexes if not caption or self.sentences[i].start >= caption.end())
        first = next(filter(self._is_narrative, body), len(indexes))
        self._opening = indexes[first : first + _OPENING_SENTENCES]

    def words_of(self, index: int) -> str:
        return self.document[Span(*self.sentences[index][1:])]

    def additions(self, sentence: str, place: str, topic: str) -> Iterator[Change]:
        edits = self._at_the_end(sentence) if place == "closing" else self._early(sentence, place)
        return (Change((edit,), Kind.ADDED, "immaterial", topic=topic) for edit in edits)

    def drop(self, index: int) -> Iterator[Change]:
        """Unless it introduces someone who comes up again."""
        sentence, whole = self.words_of(index), self.document.whole
        people = (
            n
            for n in names_in(sentence)
            if not regex.search(rf"\b(?:in|of)\s+{regex.escape(n)}", sentence)
        )
        surnames = (name.split()[-1] for name in people)
        if all(whole.count(name) == sentence.count(name) for name in surnames):
            yield from (Change((e,), Kind.DROPPED, "immaterial") for e in self._removal(index))

    def move(self, index: int) -> Iterator[Change]:
        sentence = " ".join(self.words_of(index).split())
        if not LEANS.match(sentence) and index + 1 < len(self.sentences):
            for removal in self._removal(index):
                for addition in self._at_the_end(sentence):
                    yield Change((removal, addition), Kind.MOVED, "immaterial")

    def _early(self, sentence: str, place: str) -> Iterator[Edit]:
        """Around the first paragraph, or within it where a party has just been introduced."""
        if place == "before the facts" and 0 in self._opening:
            yield Edit(self.sentences[0].lead_in, self.sentences[0].lead_in, sentence + self._break)
        for index in self._opening:
            words, end = self.words_of(index), self.sentences[index].end
            if _LEADS.search(words) or not regex.search(_FULL_STOP, words):
                return
            is_last, line_break = index + 1 == len(self.sentences), self.break_after(index)
            is_a_pause = is_last or line_break or (self._break == " " and index == self._opening[0])
            if not is_last and LEANS.match(self.words_of(index + 1)):
                continue
            if not (self._has_paragraphs or _INTRODUCES_THE_CASE.search(words)):
                continue
            if place == "opening" and (is_a_pause or _INTRODUCES_A_PARTY.search(words)):
                yield Edit(end, end, f" {sentence}")
            if is_a_pause and not is_last:
                following = self.sentences[index + 1].lead_in
                yield Edit(following, following, sentence + (line_break or " "))
                return

    def _at_the_end(self, sentence: str) -> Iterator[Edit]:
        last = len(self.sentences) - 1
        words, end = self.words_of(last), self.sentences[last].end
        is_finished = regex.search(_FULL_STOP, words) and (
            words[-1] != "." or self.has_full_stop(end)
        )
        if is_finished and not _LEADS.search(words):
            yield Edit(end, end, self._break + sentence)

    def _removal(self, index: int) -> Iterator[Edit]:
        """With the space on one side of it and, if it is a whole paragraph, with its number."""
        (lead_in, start, end), words = self.sentences[index], self.words_of(index)
        is_last = index + 1 == len(self.sentences)
        leaning = None if is_last else LEANS.match(self.words_of(index + 1))
        if (leaning and not words.startswith(f"{leaning[0]} ")) or len(self.sentences) == 1:
            return
        if index and _STRAY_NAME.search(self.words_of(index - 1)):
            return
        previous = self.sentences[index - 1].end
        if index and lead_in == start and (is_last or not self.break_after(index - 1)):
            yield Edit(previous, end, "")
        elif not is_last and not self.break_after(index):
            yield Edit(start, self.sentences[index + 1].lead_in, "")
        elif not regex.search(r"\p{L}", self.document.text[lead_in:start]):
            yield (
                Edit(previous, end, "")
                if is_last
                else Edit(lead_in, self.sentences[index + 1].lead_in, "")
            )

    def _is_narrative(self, index: int) -> bool:
        """A caption or a list of counsel is not."""
        words = self.words_of(index)
        return len(words.split()) >= _SHORTEST_NARRATIVE and bool(_NARRATIVE.search(words))
