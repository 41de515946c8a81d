"""What a user can set for an attack."""

from typing import Literal

from pydantic import BaseModel, Field

from core.attacks.levels import GuardedLevel


class AttackSettings(BaseModel, frozen=True, extra="forbid"):
    recipe: str = Field(
        "guided",
        description="guided, black-box, few-queries, strict, random, typos, paper, textfooler, "
        "bae, bert-attack or a2t; or TextAttack's own, such as textattack-pwws.",
    )
    changes: GuardedLevel | None = Field(
        None,
        description="What the guard lets change: wording alone or, by default, also immaterial "
        "sentences and names.",
    )
    guard: bool | None = Field(
        None, description="The legal guard; by default off only in typos and the published recipes."
    )
    held_out: bool = Field(
        False, description="Use only the phrases and routine sentences that hardening never sees."
    )
    target: str | None = Field(None, description="A label to aim at; by default any other will do.")
    max_edits: int = Field(50, ge=1, description="The most changes that may be made.")
    max_queries: int | None = Field(
        None, ge=1, description="The most texts that the model may be asked about."
    )
    max_seconds: float | None = Field(None, gt=0, description="The most seconds for a case.")
    patience: int = Field(
        8, ge=0, description="Failed tries in a row that end a guided search; 0 never does."
    )
    guide: str | None = Field(
        None,
        description="The linear model that orders the changes of a search with few queries, or "
        "none. By default it is the first with the same labels.",
    )
    seed: int = Field(0, ge=0, lt=2**32, description="The seed of random choices.")
    substitutes: int | None = Field(
        None, ge=1, le=50, description="Substitutes a word, in place of the recipe's number."
    )
    min_cosine: float | None = Field(
        None, ge=0.5, le=1, description="The least cosine of a synonym, in place of the recipe's."
    )
    sentence_encoder: Literal["minilm", "use"] = Field(
        "minilm", description="What judges similarity; use is the Universal Sentence Encoder."
    )
