"""A case's text, checked once, and its words."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

import regex

from core.errors import MootcourtError
from core.text.edits import Span, blank, gaps

MAX_WORDS = 500_000
MAX_CHARACTERS = 10_000_000

# Apostrophes and hyphens, at a line's end too, join a word; so do the marks inside a number.
WORD = regex.compile(
    r"""[\p{L}\p{N}]
    (?: [\p{L}\p{N}\p{M}]++
      | (?: ['’ʼ`´\u200b-\u200d\u2060] | [-‐‑\xad] (?:[^\S\n]*\n[^\S\n]*(?=\p{L}))? ) [\p{L}\p{N}]
      | (?<=\d) [.,/:] \d
    )*+""",
    regex.VERBOSE,
)


@dataclass(frozen=True)
class Document:
    """A text with at least one word and no more than the limit."""

    whole: str
    hidden: tuple[Span, ...] = ()
    """What no model is given, such as all of a judgment but its facts. The spans are in order."""

    def __post_init__(self) -> None:
        if len(self.text) > MAX_CHARACTERS:
            raise MootcourtError(
                f"The text is beyond the limit of {MAX_WORDS:,} words "
                f"or {MAX_CHARACTERS:,} characters."
            )
        if len(self.text) > MAX_WORDS and len(self.text.split(maxsplit=MAX_WORDS)) > MAX_WORDS:
            raise MootcourtError(f"The text is beyond the limit of {MAX_WORDS:,} words.")
        if not self.text or self.text.isspace():
            raise MootcourtError("The text is empty.")
        if not regex.search(r"\p{L}", self.text):
            raise MootcourtError("The text has no words, only numbers or symbols.")
        if regex.search(r"\p{Cs}", self.text):
            raise MootcourtError("The text has a broken character (half of a surrogate pair).")

    @cached_property
    def text(self) -> str:
        """With spaces for what is hidden, so that offsets are those of `whole`."""
        return blank(self.whole, self.hidden)

    @cached_property
    def selection(self) -> Span:
        """From the first character that is not hidden to the last."""
        shown = gaps(self.hidden, len(self.whole))
        return Span(shown[0].start, shown[-1].end)

    @cached_property
    def words(self) -> list[Span]:
        return [Span(*match.span()) for match in WORD.finditer(self.text)]

    @cached_property
    def sentences(self) -> list[Span]:
        from core.text.sentences import sentences  # Loads the splitter's model.

        return sentences(self.text)

    @cached_property
    def paragraphs(self) -> list[Span]:
        """Between blank lines or, where there are none, each line."""
        is_spaced = regex.search(r"\S[^\S\n]*+\n[^\S\n]*+\n\s*+\S", self.text)
        pattern = r"\S[^\n]*+" + r"(?:\n[^\S\n]*+\S[^\n]*+)*+" * bool(is_spaced)
        found = regex.finditer(pattern, self.text)
        return [Span(match.start(), match.start() + len(match[0].rstrip())) for match in found]

    def around(self, span: Span, radius: int) -> Span:
        """The span with `radius` more words on each side."""
        first = bisect_right(self.words, span.start, key=lambda word: word.end) - radius
        last = bisect_left(self.words, span.end, key=lambda word: word.start) + radius - 1
        return Span(
            self.words[first].start if first >= 0 else 0,
            self.words[last].end if last < len(self.words) else len(self.text),
        )

    def neighbours(self, span: Span) -> tuple[str, str]:
        """The word before and the word after, in lower case. Empty where a mark intervenes."""
        start, end = self.around(span, 1)
        before, after = self.text[start : span.start].strip(), self.text[span.end : end].strip()
        return (
            before.lower() if WORD.fullmatch(before) else "",
            after.lower() if WORD.fullmatch(after) else "",
        )

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]
