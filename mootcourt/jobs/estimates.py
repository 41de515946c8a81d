"""How long a job will take, roughly, from the size of its data and its encoder."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

from core.attacks.levels import CONDITIONS
from core.datasets.folder import CASES, read_description
from core.encoders.names import ENCODER_PRESETS, resolve_encoder
from core.judgment.config import ModelConfig
from core.judgment.designs import Design
from core.summaries.config import SummarizerConfig
from mootcourt.jobs import kinds
from mootcourt.jobs.machine import Machine
from mootcourt.jobs.spec import JobSpec
from mootcourt.services.models import models, summarizers
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact
from trainers.classifiers.settings import TrainingSettings
from trainers.summaries.settings import SummarySettings

# A core's was measured on an AMD EPYC. A GPU's is assumed.
_OPERATIONS_A_SECOND = {"core": 65e9, "gpu": 20e12}
_BYTES_A_TOKEN, _TOKENS_A_SECOND = 4.7, 60_000
# Any other is taken for BERT-base.
_LAYERS_AND_WIDTH = {ENCODER_PRESETS["minilm-l3"]: (3, 384), ENCODER_PRESETS["minilm"]: (6, 384)}
_PASSES_AN_ATTACK = {"guided": 150, "black-box": 500, "sensitivity": 50}
_PASSES_OTHERWISE, _PASSES_A_TRANSLATION = 2000, 150
_START_SECONDS, _SECONDS_A_COSTLY_ATTACK = 15, 60


def seconds_for(work: JobSpec, machines: Sequence[Machine]) -> float | None:
    """On the fastest machine. None where it depends on a download or on files not yet read."""
    machines = machines or [Machine.here()]
    speed = max(machine.cores for machine in machines) * _OPERATIONS_A_SECOND["core"]
    if work.gpus and any(machine.gpus for machine in machines):
        speed = work.gpus * _OPERATIONS_A_SECOND["gpu"]
    match work:
        case kinds.QuickTry():
            return 60
        case kinds.TrainClassifier():
            design = models.find_card(work.start_from).config if work.start_from else work.design
            seconds = _Size(work.data, speed).classifier(design, work.settings)
        case kinds.TrainSummarizer():
            earlier = summarizers.find_card(work.start_from) if work.start_from else None
            shape = earlier.design if earlier else work.design
            seconds = _Size(work.data, speed).summarizer(shape, work.settings)
        case kinds.RunCampaign():
            size, kind = _Size(work.data, speed), models.find_card(work.model).design
            cases = size.counts.get(work.split or "test") or sum(size.counts.values())
            seconds = size.attacks(kind, work.settings.recipe, min(cases, work.cases or cases))
        case kinds.ReportRobustness():
            seconds = sum(_robustness(work, _Size(data, speed)) for data in work.data)
        case kinds.ReportSensitivity():
            size = _Size(work.data[0], speed)
            cases = min(
                work.settings.cases,
                size.counts.get(work.split or "test") or sum(size.counts.values()),
            )
            seconds = sum(
                size.attacks(models.find_card(m).design, "sensitivity", cases) for m in work.models
            )
        case kinds.ReportSummaries():
            one = sum(_Size(d, speed).summarizer(work.design, work.settings) for d in work.data)
            seconds = one * (0.5 if work.models else 8)
        case _:
            return None
    return _START_SECONDS + seconds


class _Size:
    def __init__(self, data: str, speed: float) -> None:
        folder: Path = artifacts.find(Artifact.DATA_SET, data)
        self.counts, self._speed = read_description(folder).counts, speed
        self._tokens = (folder / CASES).stat().st_size / _BYTES_A_TOKEN / sum(self.counts.values())

    def _pass(self, encoder: str, tokens: float) -> float:
        layers, width = _LAYERS_AND_WIDTH.get(resolve_encoder(encoder), (12, 768))
        return (layers - 0.5) * tokens * (24 * width + 4 * min(tokens, 512)) * width / self._speed

    def _chunks(self, design: ModelConfig) -> tuple[int, float]:
        """How many a case has, and the seconds of one."""
        size = min(self._tokens, design.chunk_tokens)
        return len(design.windows(int(self._tokens))), self._pass(design.encoder, size)

    def _cases(self, most: int | None) -> list[int]:
        return [min(self.counts[split], most or 10**9) for split in ("train", "dev", "test")]

    def attacks(self, design: Design, recipe: str, cases: float) -> float:
        if not isinstance(design, ModelConfig):
            return cases * _SECONDS_A_COSTLY_ATTACK
        passes = _PASSES_AN_ATTACK.get(recipe, _PASSES_OTHERWISE)
        return cases * (0.5 if not design.has_encoder else passes * self._chunks(design)[1])

    def classifier(self, design: ModelConfig, settings: TrainingSettings) -> float:
        train, dev, test = self._cases(settings.max_cases)
        baseline = 3 * (train + dev + test) * self._tokens / _TOKENS_A_SECOND
        if not design.has_encoder:
            return baseline
        chunks, each = self._chunks(design)
        read = min(chunks, settings.max_chunks)
        tuned = min(read, settings.tuned_chunks)
        natural = train * each * (read + 1.5 * tuned)
        hardening = {
            "natural": 0.0,
            "adversarial": train * each * tuned * (2.5 + 1.8 * settings.swap_rounds),
            "algorithm-2": self.attacks(design, settings.recipe, settings.share * train),
            "backtranslation": settings.share * train * read * each * _PASSES_A_TRANSLATION,
        }[settings.method] * (settings.epochs - settings.natural_epochs)
        scoring = (settings.epochs * dev + test) * chunks * each
        return baseline + settings.epochs * natural + hardening + scoring

    def summarizer(self, design: SummarizerConfig, settings: SummarySettings) -> float:
        train, dev, test = self._cases(settings.max_cases)
        encoding = self._tokens / 40 * self._pass(design.encoder, 40)
        passes = 1 if settings.method in ("supervised", "refresh") else settings.passes
        step = passes * (self._tokens * 5e-6 + (0 if design.tuning == "frozen" else 3 * encoding))
        once = encoding + self._tokens * 3e-5
        return (train + dev + 3 * test) * once + settings.epochs * train * step


def _robustness(work: kinds.ReportRobustness, size: _Size) -> float:
    settings, seconds = work.settings, 0.0
    designs: list[Design] = [models.find_card(model).design for model in work.models]
    cells = product(settings.encoders, settings.architectures, settings.methods, settings.seeds)
    for encoder, architecture, method, _ in [] if work.models else cells:
        design = work.design.model_copy(update={"encoder": encoder, "architecture": architecture})
        seconds += size.classifier(design, work.training.model_copy(update={"method": method}))
        designs.append(design)
    cases = min(settings.cases, size.counts["test"])
    blind = min(cases, settings.black_box_cases)
    for kind, level in product(designs, CONDITIONS):
        seconds += size.attacks(kind, "guided", cases)
        seconds += size.attacks(kind, settings.attack(level, is_black_box=True).recipe, blind)
    return seconds
