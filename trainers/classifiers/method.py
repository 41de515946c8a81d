"""What a training method is, to the loop that they all share."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from accelerate import Accelerator
from torch import Tensor

from core.attacks.change import Change
from core.encoders.tokens import TokenIds, Tokens
from core.judgment.card import Card, Truth
from core.judgment.neural.network import Network
from core.progress import Progress
from trainers.classifiers.changeable import Changeable
from trainers.classifiers.settings import TrainingSettings


@dataclass(frozen=True)
class TrainingExample:
    text: str
    """As far as its chunks reach."""
    chunks: list[TokenIds]
    label: Truth
    rewordings: tuple[TrainingExample, ...] = ()
    """Reworded cases that are learned in the same step."""
    is_cut: bool = False
    """Whether it has more chunks than these."""
    changeable: Changeable | None = None

    @classmethod
    def of(
        cls,
        network: Network,
        tokens: Tokens,
        label: Truth,
        max_chunks: int | None,
        changes: Sequence[Change] = (),
    ) -> TrainingExample:
        windows = (every := network.design.windows(len(tokens.ids)))[:max_chunks]
        start, end, read = windows[0].start, windows[-1].end, tokens.text
        if end:
            read = read[tokens.word_starts[start] if start else 0 : tokens.ends[end - 1]]
        return cls(
            read,
            [tokens.ids[slice(*window)].copy() for window in windows],
            label,
            is_cut=windows != every,
            changeable=Changeable(network.encoder.tokenizer, tokens, changes) if changes else None,
        )


@dataclass(frozen=True)
class Run:
    """One training, as one of its processes sees it."""

    network: Network
    card: Card
    """Without the figures that only the finished model has."""
    encoder_folder: Path
    settings: TrainingSettings
    accelerator: Accelerator
    folder: Path
    """For whatever the training needs in order to resume."""
    progress: Progress


class TrainingMethod:
    def examples(
        self, run: Run, cases: Sequence[TrainingExample], epoch: int
    ) -> Sequence[TrainingExample]:
        """The cases as this epoch learns them: the same ones, in the same order."""
        return cases

    def loss(self, run: Run, batch: Sequence[TrainingExample], epoch: int) -> Tensor:
        """Summed over the batch."""
        raise NotImplementedError
