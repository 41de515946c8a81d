"""From documents and their summaries to a summarizer's folder, by any method."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModelForMaskedLM

from core.datasets.cases import DataNotes
from core.encoders.hardware import choose_device, describe_device
from core.encoders.hub import pretrained_folder, revision_of
from core.encoders.names import resolve_encoder
from core.encoders.pretrained import Pretrained
from core.errors import MootcourtError
from core.judgment.folder import loading, write_weights
from core.progress import Progress
from core.summaries.card import SUMMARY_CARD, SummaryCard, SummaryRecord, read_summary_card
from core.summaries.config import SummarizerConfig
from core.summaries.encoder import FrozenEncoder, SentenceEncoder, VectorStore
from core.summaries.network import SummaryNetwork
from core.summaries.rewards import Reward, UnifiedReward
from core.summaries.rival_rewards import BertScore, Blanc
from trainers.loop import adam, run_training
from trainers.summaries.data import Pair, Pairs
from trainers.summaries.ppo import Ppo
from trainers.summaries.refresh import Refresh
from trainers.summaries.reinforce import Reinforce
from trainers.summaries.settings import SummarySettings
from trainers.summaries.supervised import Supervised
from trainers.summaries.task import SummaryRun, SummaryTask

_METHODS: dict[str, type[SummaryTask]] = {
    "supervised": Supervised,
    "ppo": Ppo,
    "reinforce": Reinforce,
    "refresh": Refresh,
}


@dataclass(frozen=True)
class SummaryTraining:
    pairs: Pairs
    notes: DataNotes
    design: SummarizerConfig
    settings: SummarySettings
    sentences: int
    start_from: Path | None
    store: VectorStore

    def train(self, destination: Path, run_folder: Path, progress: Progress) -> None:
        design, settings, start = self.design, self.settings, self.start_from
        device, revision = (
            choose_device(settings.device),
            read_summary_card(start).encoder_revision if start else None,
        )
        folder = pretrained_folder(design.encoder, revision, progress)
        encoder = SentenceEncoder(folder, design.reads == "passages").to(device)
        torch.manual_seed(settings.seed)
        frozen = FrozenEncoder(encoder, self.store) if design.tuning == "frozen" else None
        policy = SummaryNetwork(design, frozen or encoder).to(device)
        if start:
            with loading(start) as weights:
                policy.resume_from(weights)

        rewards = self._rewards(device, progress)
        run = SummaryRun(policy, self.pairs, settings, self.sentences, rewards, progress)
        task = _METHODS[settings.method](run)
        if not task.cases:
            raise MootcourtError(f"No document has over {self.sentences} sentences to choose from.")
        head = [w for name, w in task.network.named_parameters() if ".encoder." not in name]
        rate = settings.encoder_rate(design.tuning == "lora")
        is_supervised = settings.method == "supervised"
        head_rate = settings.head_learning_rate if is_supervised else settings.policy_learning_rate
        optimizer = adam(policy.encoder, rate, head, head_rate)
        state = run_training(task, settings, optimizer, run_folder, progress)

        kept = {name: w for name, w in state.best_weights.items() if name.startswith("policy.")}
        write_weights(destination, {n.removeprefix("policy."): w.numpy() for n, w in kept.items()})
        SummaryCard(
            design=design,
            encoder_revision=revision_of(design.encoder, folder),
            sentences=self.sentences,
            data=self.notes,
            training=SummaryRecord(
                documents=task.cases,
                data_sha256=self.pairs.sha256,
                settings=settings.model_dump(),
                started_from=start.name if start else None,
                dev_rouge=state.dev_scores,
                figures={
                    name: np.reshape(values, (settings.epochs, -1)).mean(1).tolist()
                    for name, values in state.figures.items()
                    if len(values) == state.step  # A resumed run may have begun to log more.
                },
                seconds=round(state.seconds),
                hardware=describe_device(device),
            ),
        ).write(destination / SUMMARY_CARD)

    def _rewards(self, device: torch.device, progress: Progress) -> Callable[[Pair], Reward]:
        settings = self.settings

        @cache
        def encoder() -> FrozenEncoder:
            folder = pretrained_folder(resolve_encoder(settings.reward_encoder), None, progress)
            return FrozenEncoder(SentenceEncoder(folder, False).to(device), self.store)

        @cache
        def language_model() -> Pretrained:
            folder = pretrained_folder(resolve_encoder(settings.language_model), None, progress)
            return Pretrained(folder, AutoModelForMaskedLM).to(device)

        def reward_for(pair: Pair) -> Reward:
            if settings.reward == "rouge-l":
                return lambda extracts: {"reward": pair.rouge(extracts)[:, 2]}
            if settings.reward == "rouge":
                return lambda extracts: {"reward": pair.rouge(extracts).mean(1)}
            if settings.reward == "dsr":
                return BertScore(pair.source, pair.reference, encoder().encoder)
            if settings.reward == "blanc":
                return Blanc(pair.source, language_model())
            return UnifiedReward(
                pair.source, pair.reference, pair.rouge, encoder(), settings.weights
            )

        return reward_for
