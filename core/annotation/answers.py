"""What an annotator says of one example."""

from typing import Literal

from pydantic import BaseModel, Field

MEANINGS = {
    1: "Wholly changed",
    2: "Largely changed",
    3: "Partly changed",
    4: "Kept, but for a nuance",
    5: "Exactly kept",
}
MAX_COMMENT = 5000


class Answer(BaseModel, frozen=True, extra="forbid"):
    meaning: int = Field(ge=1, le=5)
    is_grammatical: bool
    legal_effect: Literal["changed", "same", "unsure"]
    flagged: tuple[int, ...] = ()
    """Changes, numbered from 0 in the text's order."""
    comment: str = Field("", max_length=MAX_COMMENT)
