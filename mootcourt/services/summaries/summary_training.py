"""Training a summarizer into a folder, with test scores in its card."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from core.datasets.cases import DataNotes
from core.errors import MootcourtError
from core.judgment.folder import fingerprint, own_weights_digest, read_seen, write_seen
from core.progress import Progress
from core.summaries.card import SUMMARY_CARD, SummaryCard, read_summary_card
from core.summaries.config import SummarizerConfig
from mootcourt.services.models import summarizers
from mootcourt.services.storage.artifacts import check_free
from mootcourt.services.storage.home import writable_home
from mootcourt.services.storage.kinds import Artifact
from mootcourt.services.storage.runs import digest, resumable
from mootcourt.services.summaries.summary_evaluation import beside_baselines
from trainers.summaries.data import Pairs
from trainers.summaries.settings import USUAL_SENTENCES, SummarySettings
from trainers.summaries.store import DiskStore


@dataclass(frozen=True)
class SummaryPlan:
    pairs: Pairs
    notes: DataNotes
    design: SummarizerConfig
    settings: SummarySettings
    start_from: Path | None = None
    """A summarizer to go on from, whose design is then used."""

    @property
    def sentences(self) -> int:
        earlier = self.start_from and read_summary_card(self.start_from).sentences
        return self.settings.sentences or earlier or self.notes.sentences or USUAL_SENTENCES

    @property
    def identity(self) -> str:
        start = self.start_from and own_weights_digest(self.start_from)
        return digest(self.pairs.sha256, self.design, self.settings, self.sentences, start)


def open_store() -> closing[DiskStore]:
    return closing(DiskStore(writable_home() / "caches" / "summaries.sqlite"))


def check(design: SummarizerConfig, settings: SummarySettings, has_start: bool) -> None:
    if settings.method != "supervised" and not has_start:
        raise MootcourtError(f"{settings.method} goes on from a supervised summarizer: give one.")
    if has_start and design.model_fields_set:
        raise MootcourtError("A model that is trained on keeps its design: do not give one.")


def train(
    plan: SummaryPlan, destination: Path, overwrite: bool, progress: Progress, scored: bool = True
) -> SummaryCard:
    """Train, or go on with an unfinished training of the same data and settings."""
    from trainers.summaries.training import SummaryTraining  # Imports PyTorch.

    pairs, settings, start, notes = plan.pairs, plan.settings, plan.start_from, plan.notes
    check(plan.design, settings, bool(start))
    check_free(destination, SUMMARY_CARD, Artifact.MODEL, overwrite)
    design = read_summary_card(start).design if start else plan.design.resolved()
    if settings.max_cases:
        limit = f"It used at most {settings.max_cases:,} documents of each split."
        notes = notes.limited_by(limit)
    with (
        open_store() as store,
        resumable(plan.identity, notes.name, destination, SUMMARY_CARD, overwrite) as finished,
    ):
        training = SummaryTraining(pairs, notes, design, settings, plan.sentences, start, store)
        training.train(finished, finished.parent, progress)
        seen = {fingerprint(pair.case.text) for pair in [*pairs.train, *pairs.dev]}
        write_seen(finished, seen | read_seen(start) if start else seen)
        if pairs.test and scored:
            model = summarizers.load(str(finished), progress, store)
            own, *others = beside_baselines(model, pairs.test, plan.sentences, store, progress)
            scores = own.model_copy(update={"system": "this model"}), *others
            card = read_summary_card(finished).model_copy(update={"test_scores": scores})
            card.write(finished / SUMMARY_CARD)
    return read_summary_card(destination)
