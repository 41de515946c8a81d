"""Which part of a case a model is given, in training and ever after."""

import re

from pydantic import BaseModel, Field, field_validator

from core.errors import MootcourtError
from core.text.edits import Span, blank, gaps
from core.text.normalise import normalise
from core.text.sections import between


class TextRule(BaseModel, frozen=True, extra="forbid"):
    start_after: tuple[str, ...] = Field(
        (), description="Keep only what follows this heading, or any of several."
    )
    stop_before: tuple[str, ...] = Field(
        (), description="Keep only what precedes this heading, or any of several."
    )
    drop_phrase: tuple[str, ...] = Field(
        (), description="Drop every sentence that holds this phrase, or any of several."
    )
    whole_judgments: bool = Field(
        False, description="Read all of a full judgment, its outcome too, as a topic model may."
    )

    @field_validator("start_after", "stop_before", "drop_phrase")
    @classmethod
    def _without_blanks(cls, entries: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(entry.strip() for entry in entries if normalise(entry).text)

    @property
    def takes_facts(self) -> bool:
        """Whether a full ECHR judgment is cut to its facts before the rule sees it."""
        return not (self.whole_judgments or self.start_after or self.stop_before)

    def finds_its_headings(self, text: str) -> bool:
        return between(text, self.start_after, self.stop_before)[1]

    def hidden(self, text: str) -> list[Span]:
        """What the rule takes out, in order."""
        section, _ = between(text, self.start_after, self.stop_before)
        outside = gaps([section], len(text))
        return sorted(outside + self._dropped(blank(text, outside), section))

    def apply(self, text: str) -> str:
        """The text with spaces for what is hidden, so that offsets hold."""
        hidden = self.hidden(text)
        kept = blank(text, hidden)
        if hidden and not normalise(kept).text:
            raise MootcourtError("The text rule leaves nothing of this case.")
        return kept

    def _dropped(self, text: str, section: Span) -> list[Span]:
        if not self.drop_phrase:
            return []
        normal = normalise(text)
        phrases = "|".join(map(_pattern, self.drop_phrase))
        hits = [
            Span(int(normal.starts[match.start()]), int(normal.ends[match.end() - 1]))
            for match in re.finditer(rf"(?<!\w)(?:{phrases})(?!\w)", normal.text, re.IGNORECASE)
        ]
        if not hits:
            return []
        from core.text.sentences import sentences  # Loads the splitter's model.

        return [
            Span(start, min(end, section.end))
            for start, end in sentences(text)
            if any(hit.start < end and start < hit.end for hit in hits)
        ]


def _pattern(phrase: str) -> str:
    """Marks and numbers may stand between its words, as they may in a phrase from the audit."""
    plain = normalise(phrase).text
    return r"[\W\d]{0,20}".join(re.findall(r"\w+", plain)) or re.escape(plain)
