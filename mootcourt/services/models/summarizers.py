"""Finding and loading summarizers by name: trained models, baselines and the oracle."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from core.encoders.cache import VectorCache
from core.encoders.names import resolve_encoder
from core.errors import MootcourtError
from core.progress import Progress
from core.summaries.baselines import BASELINES, ORACLE
from core.summaries.card import SUMMARY_CARD, SummaryCard, read_summary_card
from core.summaries.source import Numbers, Source
from mootcourt.services.models import models
from trainers.summaries.settings import USUAL_SENTENCES, SummarySettings

if TYPE_CHECKING:
    from core.summaries.encoder import FrozenEncoder, VectorStore

STARTERS = ("summary-sl", "summary-rl")
UNTRAINED = (*BASELINES, ORACLE)

_in_memory = VectorCache()


@dataclass(frozen=True)
class Summarizer:
    name: str
    scores: Callable[[Source, Source | None, int, Progress], Numbers]
    """From the text, its reference and the summary's length. Only the oracle sees the last two."""
    folder: Path | None = None


def names() -> list[str]:
    return [*sorted(models.folders_with(SUMMARY_CARD), key=_starters_first), *UNTRAINED]


def _starters_first(name: str) -> int:
    return STARTERS.index(name) if name in STARTERS else len(STARTERS)


def exists(name: str) -> bool:
    return name in names() or (Path(name).expanduser() / SUMMARY_CARD).is_file()


def find_folder(name: str) -> Path:
    if not exists(name) or name in UNTRAINED:
        raise MootcourtError(
            f"There is no summarizer “{name}”; give one's folder or one of: {', '.join(names())}."
        )
    return models.folders_with(SUMMARY_CARD).get(name) or Path(name).expanduser().resolve()


def find_card(name: str) -> SummaryCard | None:
    return None if name in UNTRAINED else read_summary_card(find_folder(name))


def usual_length(chosen: list[str]) -> int:
    """That of the first trained one."""
    return next((card.sentences for card in map(find_card, chosen) if card), USUAL_SENTENCES)


def load(name: str, progress: Progress, store: VectorStore = _in_memory) -> Summarizer:
    if name in BASELINES:
        return Summarizer(name, lambda source, *_: BASELINES[name](source))
    if name == ORACLE:
        return Summarizer(name, _oracle)
    folder = find_folder(name)
    from core.summaries.loading import load_network  # Imports PyTorch.

    network = load_network(folder, store, progress)

    def scores(source: Source, _: Source | None, __: int, progress: Progress) -> Numbers:
        logits = network(source, network.chunks(source.normal_lines), progress)[0]
        return np.asarray(logits.double().sigmoid().cpu())

    return Summarizer(name if name in names() else folder.name, scores, folder)


def meaning_encoder(progress: Progress) -> FrozenEncoder:
    """The one behind keywords and the reward's parts."""
    from core.encoders.hub import pretrained_folder
    from core.summaries.loading import load_frozen

    folder = pretrained_folder(resolve_encoder(SummarySettings().reward_encoder), None, progress)
    return load_frozen(folder, False, _in_memory, progress)


def _oracle(source: Source, reference: Source | None, count: int, progress: Progress) -> Numbers:
    from core.summaries.extract_rouge import ExtractRouge

    if reference is None:
        raise MootcourtError("The oracle needs a reference summary.")
    scores = np.full(len(source), -np.inf)
    scores[ExtractRouge(source.lines, reference.lines).oracle(count, progress)] = 1
    return scores
