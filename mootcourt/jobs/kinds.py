"""What a job can be. Commands run the same classes in the foreground."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, TypeAdapter

from core.attacks.settings import AttackSettings
from core.errors import MootcourtError
from core.judgment.config import ModelConfig
from core.progress import Progress, within
from core.robustness.settings import ReportSettings
from core.sensitivity.settings import SensitivitySettings
from core.summaries.config import SummarizerConfig
from core.text.rule import TextRule
from mootcourt.jobs.file_kinds import FetchCorpus, ImportData, ImportModel
from mootcourt.jobs.spec import JobSpec
from mootcourt.services.storage.kinds import Artifact
from trainers.classifiers.settings import TrainingSettings
from trainers.summaries.settings import SummarySettings


class _Training(JobSpec, frozen=True):
    verb, makes = "Train", Artifact.MODEL

    data: str
    corpus: str | None = None
    start_from: str | None = None
    replace: bool = False


class TrainClassifier(_Training, frozen=True):
    kind: Literal["classifier"] = "classifier"
    design: ModelConfig = ModelConfig()
    settings: TrainingSettings = TrainingSettings()
    rule: TextRule = TextRule()
    labels: tuple[str, ...] = ()
    examples: Path | None = None

    @property
    def gpus(self) -> int:
        is_on_cpu = self.settings.device == "cpu" or not self.design.has_encoder
        return 0 if is_on_cpu else self.settings.processes

    def check(self) -> None:
        from mootcourt.services.classification import training
        from mootcourt.services.models import models

        start = models.find_folder(self.start_from) if self.start_from else None
        training.check(self.design, self.settings, start, bool(self.examples or self.upload))

    def run(self, progress: Progress) -> str:
        from mootcourt.presentation.model_wording import beside_baselines, describe_dev_score
        from mootcourt.services.classification import training
        from mootcourt.services.datasets import datasets
        from mootcourt.services.models import models
        from mootcourt.services.storage import uploads

        folder, source = self.folder, datasets.read(Path(self.data), self.corpus).under(self.rule)
        source = datasets.Data(source.cases, source.notes, self.labels or source.labels)
        start = models.find_folder(self.start_from) if self.start_from else None
        examples = uploads.paths(self.upload)[0] if self.upload else self.examples
        plan = training.Plan(source, self.design, self.settings, start, examples)
        card = training.train(plan, folder, self.replace, progress)
        learned = [limit for limit in card.data.limits if limit not in source.notes.limits]
        return " ".join([beside_baselines(card), describe_dev_score(card), *learned])


class TrainSummarizer(_Training, frozen=True):
    kind: Literal["summarizer"] = "summarizer"
    design: SummarizerConfig = SummarizerConfig()
    settings: SummarySettings = SummarySettings()

    @property
    def gpus(self) -> int:
        return int(self.settings.device != "cpu")

    def check(self) -> None:
        from mootcourt.services.summaries import summary_training

        summary_training.check(self.design, self.settings, bool(self.start_from))

    def run(self, progress: Progress) -> str:
        from mootcourt.presentation.summary_wording import beside_baselines
        from mootcourt.services.datasets import datasets
        from mootcourt.services.models import summarizers
        from mootcourt.services.summaries import summary_training
        from trainers.summaries.data import divide

        folder, settings = self.folder, self.settings
        start = summarizers.find_folder(self.start_from) if self.start_from else None
        source = datasets.read(Path(self.data), self.corpus)
        pairs = divide(source.cases, settings.held_out, settings.max_cases)
        plan = summary_training.SummaryPlan(pairs, source.notes, self.design, settings, start)
        card = summary_training.train(plan, folder, self.replace, progress)
        on_dev = f"Mean ROUGE on dev: {100 * max(card.training.dev_rouge):.1f}."
        return f"{beside_baselines(card)} {on_dev}"


class RunCampaign(JobSpec, frozen=True):
    verb, makes = "Campaign", Artifact.CAMPAIGN

    kind: Literal["campaign"] = "campaign"
    data: str
    model: str
    settings: AttackSettings = AttackSettings()
    split: str | None = None
    cases: int | None = Field(None, ge=1)
    """A seeded sample of this many."""
    by: str | None = None
    part: tuple[int, int] | None = None
    """Which of how many workers' shares."""

    def check(self) -> None:
        from mootcourt.services.attacks import attacks, named_campaigns
        from mootcourt.services.datasets import datasets
        from mootcourt.services.models import models

        attacks.check(self.settings, card := models.find_card(self.model))
        named_campaigns.check_labels(card, *datasets.peek(Path(self.data)))
        datasets.check_split(Path(self.data), self.split)

    def run(self, progress: Progress) -> str:
        from mootcourt.services.attacks import named_campaigns
        from mootcourt.services.datasets import datasets
        from mootcourt.services.models import models

        cases, model = datasets.read(Path(self.data)).cases, models.load(self.model, progress)
        chosen = named_campaigns.choose(cases, model, self.split, self.cases, self.by)
        return named_campaigns.run(model, chosen, self.settings, self.folder, self.part, progress)


class _Reporting(JobSpec, frozen=True):
    verb, makes = "Report", Artifact.REPORT

    data: tuple[str, ...] = Field(min_length=1)
    corpus: str | None = None
    models: tuple[str, ...] = ()


class ReportRobustness(_Reporting, frozen=True):
    kind: Literal["robustness report"] = "robustness report"
    settings: ReportSettings = ReportSettings()
    design: ModelConfig = ModelConfig()
    training: TrainingSettings = TrainingSettings()
    update_cards: bool = False

    @property
    def gpus(self) -> int:
        return self.training.processes

    def check(self) -> None:
        from mootcourt.services.attacks import named_campaigns
        from mootcourt.services.datasets import datasets
        from mootcourt.services.models import models

        for data in map(Path, () if self.corpus else self.data):
            datasets.check_split(data, "test")
            for model in self.models:
                named_campaigns.check_labels(models.find_card(model), *datasets.peek(data))

    def run(self, progress: Progress) -> str:
        from mootcourt.services.datasets import datasets
        from mootcourt.services.reports import robustness

        folder = self.folder
        sources = [datasets.read(Path(data), self.corpus).under(TextRule()) for data in self.data]
        made = robustness.make_report(
            sources,
            self.settings,
            self.design,
            self.training,
            self.models,
            folder,
            progress,
            self.update_cards,
        )
        return f"Its tables are made{', but some models failed' if made.failures else ''}."


class ReportSummaries(_Reporting, frozen=True):
    kind: Literal["summary report"] = "summary report"
    design: SummarizerConfig = SummarizerConfig()
    settings: SummarySettings = SummarySettings()

    def run(self, progress: Progress) -> str:
        from mootcourt.services.datasets import datasets
        from mootcourt.services.reports import summary_report

        folder, sources = self.folder, [datasets.read(Path(d), self.corpus) for d in self.data]
        summary_report.make_report(
            sources, self.design, self.settings, self.models, folder, progress
        )
        return "Its tables are made."


class ReportSensitivity(_Reporting, frozen=True):
    kind: Literal["sensitivity report"] = "sensitivity report"
    settings: SensitivitySettings = SensitivitySettings()
    split: str | None = None

    def check(self) -> None:
        from core.sensitivity.battery import chosen_tests

        chosen_tests(self.settings)
        if not self.models:
            raise MootcourtError("Choose a model to test.")

    def run(self, progress: Progress) -> str:
        from core.datasets.cases import in_split
        from mootcourt.presentation.sensitivity_wording import headline
        from mootcourt.services.datasets import datasets
        from mootcourt.services.reports import sensitivity

        source = datasets.read(Path(self.data[0]), self.corpus)
        cases = in_split(source.cases, self.split)
        made = sensitivity.make_report(
            source.notes.name, cases, self.models, self.settings, self.folder, progress
        )
        return " ".join(map(headline, made.models))


class QuickTry(JobSpec, frozen=True):
    """A fictional data set, a model of it and a campaign against that, all of one name."""

    verb, makes = "Quick try:", Artifact.CAMPAIGN
    also_makes = Artifact.MODEL, Artifact.DATA_SET

    kind: Literal["quick try"] = "quick try"
    name: str

    def run(self, progress: Progress) -> str:
        from mootcourt.services.datasets import fictional

        fictional.make_dataset(self.name, progress)
        training = TrainClassifier(
            name=self.name,
            data=self.name,
            design=ModelConfig(architecture="flat", encoder="minilm-l3"),
            settings=TrainingSettings(epochs=3, learning_rate=1e-3, combine=False),
        )
        if not training.folder.exists():
            training.run(progress)
        unguarded = AttackSettings(guard=False, max_edits=8)
        campaign = RunCampaign(name=self.name, data=self.name, model=self.name, settings=unguarded)
        return (
            f"Made a data set, a model and a campaign, each called {self.name}. "
            f"{campaign.run(within('Campaign', progress))} Try the model on the Prediction page, "
            "and rate the flips under Studies."
        )


_ANY_SPEC: TypeAdapter[JobSpec] = TypeAdapter(
    Annotated[
        TrainClassifier
        | TrainSummarizer
        | RunCampaign
        | ReportRobustness
        | ReportSummaries
        | ReportSensitivity
        | FetchCorpus
        | ImportData
        | ImportModel
        | QuickTry,
        Field(discriminator="kind"),
    ],
    config=ConfigDict(defer_build=True),
)
work_from = _ANY_SPEC.validate_python
