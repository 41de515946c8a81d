"""The jobs that bring in files."""

from typing import Literal

from core.datasets.cases import DataNotes
from core.datasets.settings import LabelSettings, SplitSettings
from core.progress import Progress
from mootcourt.jobs.spec import JobSpec
from mootcourt.services.storage.kinds import Artifact


class FetchCorpus(JobSpec, frozen=True):
    lane, verb, makes = "files", "Download", Artifact.DATA_SET

    kind: Literal["download"] = "download"
    name: str

    def check(self) -> None:
        from core.datasets.corpora.registry import find_corpus

        find_corpus(self.name)

    def run(self, progress: Progress) -> str:
        from mootcourt.presentation import data_wording
        from mootcourt.services.datasets import dataset_import

        made = dataset_import.import_corpus(self.name, self.name, None, False, progress)
        return data_wording.describe_dataset(made)


class ImportData(JobSpec, frozen=True):
    """The upload is a table, and then any documents."""

    lane, verb, makes = "files", "Import", Artifact.DATA_SET

    kind: Literal["data import"] = "data import"
    name: str
    question: str = ""
    labelling: LabelSettings = LabelSettings()
    splitting: SplitSettings = SplitSettings()

    def run(self, progress: Progress) -> str:
        from core.text.files import load
        from mootcourt.presentation import data_wording
        from mootcourt.services.datasets import dataset_import
        from mootcourt.services.storage import uploads

        table, *documents = uploads.paths(self.upload)
        notes = DataNotes(name=self.name, question=self.question or DataNotes(name="").question)
        sources = [path if path.suffix.lower() == ".zip" else load(path) for path in documents]
        made = dataset_import.import_own(
            notes, load(table), sources, self.labelling, self.splitting, False, progress
        )
        return data_wording.describe_dataset(made)


class ImportModel(JobSpec, frozen=True):
    lane, verb, makes = "files", "Import", Artifact.MODEL

    kind: Literal["model import"] = "model import"
    encoder: str | None = None
    """A classifier's name on the hub, in place of an upload."""

    def run(self, progress: Progress) -> str:
        from mootcourt.services.models import catalogue, model_transfer
        from mootcourt.services.storage import uploads

        if self.encoder:
            model_transfer.import_from_the_hub(self.encoder, self.folder, progress)
        else:
            model_transfer.import_model(uploads.paths(self.upload), self.folder, progress)
        return catalogue.describe(str(self.folder))
