"""What a user can set for an attack."""

from pydantic import BaseModel, Field


class AttackSettings(BaseModel, frozen=True, extra="forbid"):
    recipe: str = Field("guided", description="How substitutes are found and chosen.")
    max_edits: int = Field(50, ge=1, description="The most words that may be changed.")
    max_queries: int | None = Field(
        None, ge=1, description="The most texts that the model may be asked about."
    )
    max_seconds: float | None = Field(None, gt=0, description="The longest that a search may take.")
