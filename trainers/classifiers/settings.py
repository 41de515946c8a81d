"""What a user can set for training."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from core.attacks.levels import Level
from core.robustness.settings import MethodName
from trainers.presets import RunSettings

_PRESETS: dict[str, dict[str, Any]] = {
    "recommended": {},
    "smoke": {"max_cases": 100, "max_chunks": 2, "epochs": 2, "combine": False},
    "strong": {"epochs": 6, "swap_rounds": 3, "swaps": 30},
    # Section 5.2. The paper gives no K or γ: those are the defaults here.
    "paper": {
        "epochs": 10,
        "natural_epochs": 3,
        "batch_size": 8,
        "learning_rate": 1e-5,
        "head_learning_rate": 1e-5,
        "max_chunks": 10_000,
        "tuned_chunks": 10_000,
        "dropout": True,
        "recipe": "paper",
        "changes": "unguarded",
        "combine": False,
    },
}


class TrainingSettings(RunSettings, frozen=True):
    PRESETS: ClassVar[dict[str, dict[str, Any]]] = _PRESETS

    method: MethodName = Field(
        "natural",
        description="adversarial hardens a model quickly; algorithm-2 and backtranslation are the "
        "paper's.",
    )
    preset: Literal["recommended", "smoke", "strong", "paper"] = Field(
        "recommended", description="Sets whatever is not given. smoke only shows that it runs."
    )
    epochs: int = Field(3, ge=1, description="Passes over the training cases, in all.")
    max_chunks: int = Field(
        10, ge=1, description="Chunks read of a training case. Scoring always reads all."
    )
    tuned_chunks: int = Field(
        10,
        ge=1,
        description="Chunks of a case that tune the encoder: the first, and others at random.",
    )
    dropout: bool = Field(False, description="Use the encoder's dropout, which is slow on a CPU.")
    processes: int = Field(1, ge=1, description="Processes that share each step, one a GPU.")

    # It changes no weight, so it stays out of the text by which a training is found again.
    despite_leaks: bool = Field(
        False, repr=False, description="Train even if the audit finds the verdict in the cases."
    )

    combine: bool = Field(
        True,
        repr=False,
        description="Also try the network together with its baseline, and keep the best on dev.",
    )
    changes: Level = Field(
        "immaterial",
        description="The changes to harden against. unguarded takes only synonyms, as the paper "
        "does.",
    )
    natural_epochs: int = Field(
        1, ge=0, description="Of the epochs, those before hardening begins: the paper's n_nat."
    )
    gamma: float = Field(1.0, gt=0, description="The weight of the loss on reworded cases.")
    share: float = Field(
        0.1,
        gt=0,
        le=1,
        description="algorithm-2, backtranslation: the share of cases reworded each epoch (K).",
    )
    recipe: str = Field("guided", description="algorithm-2: the attack.")
    to_french: str = Field("Helsinki-NLP/opus-mt-en-fr", description="backtranslation: a model.")
    to_english: str = Field("Helsinki-NLP/opus-mt-fr-en", description="The model for the way back.")
    swaps: int = Field(
        16, ge=0, description="adversarial: the unguarded synonyms put into a chunk."
    )
    swap_rounds: int = Field(1, ge=1, description="adversarial: the rounds that choose them.")
    consistency: float = Field(
        1.0, ge=0, description="adversarial: the weight on agreeing with the unswapped case."
    )

    @model_validator(mode="after")
    def _hardens(self) -> Self:
        if self.method != "natural" and self.natural_epochs >= self.epochs:
            raise ValueError("the natural epochs leave no epoch for hardening")
        if self.method == "adversarial" and not (self.swaps or self.learns_changes):
            raise ValueError("without swaps or other changes, there is nothing to harden against")
        return self

    def __repr_args__(self) -> Iterator[tuple[str | None, Any]]:
        """Stored reports find their models by this text, which names only changes that count."""
        every = super().__repr_args__()
        return (pair for pair in every if pair[0] != "changes" or self.learns_changes)

    @property
    def learns_changes(self) -> bool:
        return self.method in ("adversarial", "algorithm-2") and self.changes != "unguarded"

    def hardens_in(self, epoch: int) -> bool:
        return self.method != "natural" and epoch >= self.natural_epochs
