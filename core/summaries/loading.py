"""A summarizer's network from its folder. Summarizers on one frozen encoder share it."""

from pathlib import Path

from core.encoders.hardware import choose_device
from core.encoders.hub import pretrained_folder
from core.encoders.loading import building, load_once
from core.judgment.folder import loading
from core.progress import Progress
from core.summaries.card import SUMMARY_CARD, read_summary_card
from core.summaries.encoder import FrozenEncoder, SentenceEncoder, VectorStore
from core.summaries.network import SummaryNetwork


def load_frozen(
    folder: Path, in_passages: bool, store: VectorStore, progress: Progress
) -> FrozenEncoder:
    def build(progress: Progress) -> SentenceEncoder:
        return SentenceEncoder(folder, in_passages).requires_grad_(False).to(choose_device())

    return FrozenEncoder(load_once(("sentences", folder, in_passages), build, progress), store)


def load_network(folder: Path, store: VectorStore, progress: Progress) -> SummaryNetwork:
    card = read_summary_card(folder)
    base = pretrained_folder(card.design.encoder, card.encoder_revision, progress)
    in_passages = card.design.reads == "passages"

    def build(progress: Progress, frozen: FrozenEncoder | None = None) -> SummaryNetwork:
        network = SummaryNetwork(card.design, frozen or SentenceEncoder(base, in_passages))
        with loading(folder) as weights:
            network.freeze_with(weights)
        return network.to(choose_device())

    if card.design.tuning == "frozen":  # The selector alone loads in milliseconds.
        frozen = load_frozen(base, in_passages, store, progress)
        with building:
            return build(progress, frozen)
    return load_once((folder, (folder / SUMMARY_CARD).stat().st_mtime_ns), build, progress)
