"""What a user can set when their own files become a data set."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator


def _as_pairs(entries: Sequence[str | Sequence[str]]) -> list[list[str]]:
    pairs = [entry.split("=", 1) if isinstance(entry, str) else entry for entry in entries]
    if not all(len(pair) == 2 and all(map(str.strip, pair)) for pair in pairs):
        raise ValueError("write OLD=NEW")
    return [list(map(str.strip, pair)) for pair in pairs]


Pairs = Annotated[tuple[tuple[str, str], ...], BeforeValidator(_as_pairs)]


class LabelSettings(BaseModel, frozen=True, extra="forbid"):
    label_column: str = Field("label", description="The column that holds each case's label.")
    several_labels: bool | None = Field(
        None,
        description="A cell such as “3; 6” holds several labels. By default it does if its parts "
        "also stand alone.",
    )
    label_columns: tuple[str, ...] = Field(
        (), description="In its place: a column for each label, which says whether that applies."
    )
    text_column: str = Field("text", description="In a table of cases, the column of the texts.")
    file_column: str | None = Field(
        None, description="In a label sheet, the column of file names; by default the best match."
    )
    merge: Pairs = Field((), description="OLD=NEW gives the cases labelled OLD the label NEW.")
    drop: tuple[str, ...] = Field((), description="Leave out the cases with this label.")


class SplitSettings(BaseModel, frozen=True, extra="forbid"):
    split_by: Literal["auto", "given", "random", "date", "group"] = Field(
        "auto",
        description="given reads a column; random keeps the labels' shares; date tests on the "
        "latest cases; group keeps a column's values together. auto is given if there is a "
        "“split” column, else random.",
    )
    split_column: str | None = Field(None, description="The column of splits, dates or groups.")
    dev_share: float = Field(0.15, ge=0, lt=1, description="The share of development cases.")
    test_share: float = Field(0.15, ge=0, lt=1, description="The share of test cases.")
    seed: int = Field(0, ge=0, lt=2**32, description="Fixes a random or grouped split.")

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.dev_share + self.test_share >= 1:
            raise ValueError("the development and test shares leave no training cases")
        if self.split_by in ("date", "group") and not self.split_column:
            raise ValueError(f"a split by {self.split_by} needs a split column")
        if self.split_by in ("auto", "random") and self.split_column:
            raise ValueError("a split column needs a split that is given, by date or by group")
        return self
