"""The data sets in the home folder, and the cases behind any name or path."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from core.datasets.audit.report import Audit
from core.datasets.cases import Case, DataNotes, select
from core.datasets.corpora import find_corpus
from core.datasets.folder import (
    DESCRIPTION,
    Description,
    read_description,
    stream_cases,
)
from core.datasets.table import read_cases
from core.errors import MootcourtError
from core.progress import Progress
from core.text.edits import Span
from core.text.files import File, load
from core.text.rule import TextRule
from mootcourt.services.home import home
from mootcourt.services.shelves import check_name


@dataclass(frozen=True)
class Data:
    cases: Sequence[Case]
    notes: DataNotes
    labels: tuple[str, ...] | None = None
    """The names of the labels 0, 1, …, where the cases have numbers for labels."""

    def under(self, rule: TextRule) -> "Data":
        """With that rule in place of its own, unless it is the default."""
        notes = self.notes if rule == TextRule() else self.notes.model_copy(update={"rule": rule})
        return Data(select(self.cases, notes.rule), notes, self.labels)


@dataclass(frozen=True)
class RulePreview:
    case: Case
    hidden: list[Span]
    finds_its_headings: bool


def folder_for(name: str) -> Path:
    return home() / "datasets" / check_name(name, "data set")


def names() -> list[str]:
    return sorted(found.parent.name for found in home().glob(f"datasets/[!.]*/{DESCRIPTION}"))


def find_folder(name: str) -> Path:
    if name not in names():
        known = ", ".join(names()) or "none yet"
        raise MootcourtError(f"There is no data set “{name}”; there are: {known}.")
    return folder_for(name)


def describe(name: str) -> Description:
    return read_description(find_folder(name))


def read(source: Path, corpus: str | None = None) -> Data:
    """A file, a data set's folder or its name; or a public `corpus` in its official form."""
    if corpus:
        known = find_corpus(corpus)
        return Data(known.load(source), known.notes, known.labels)
    if not source.is_file() and str(source) in names():
        source = folder_for(str(source))
    if (source / DESCRIPTION).is_file():
        description = read_description(source)
        return Data(list(stream_cases(source)), description.notes, description.labels)
    return Data(read_cases(load(source)), DataNotes(name=source.name))


def cases_in(sources: Sequence[Path | File]) -> list[Case]:
    """Among several files, one that cannot be read is a bad case and does not stop the others."""
    cases: list[Case] = []
    for source in sources:
        try:
            cases += read(source).cases if isinstance(source, Path) else read_cases(source)
        except MootcourtError as error:
            if len(sources) == 1:
                raise
            cases.append(Case(source.stem, "", problem=str(error)))
    return cases


def audit(
    source: Path, progress: Progress, corpus: str | None = None, rule: TextRule | None = None
) -> Audit:
    """Under its own rule, or under one that is being tried."""
    from core.datasets.audit import run  # Imports scikit-learn.

    progress("Reading the cases", 0, 1)
    data = read(source, corpus).under(rule or TextRule())
    return run.audit(data.cases, data.labels, data.notes.rule, progress)


def preview(name: str, rule: TextRule, count: int) -> list[RulePreview]:
    """What a rule would do to the first few cases outside the test split."""
    cases = (case for case in stream_cases(find_folder(name)) if case.split != "test")
    return [
        RulePreview(case, case.hidden(rule), rule.finds_its_headings(case.text))
        for case in select(list(islice(cases, count)), rule)
    ]


def set_rule(name: str, rule: TextRule) -> None:
    """The cases stay whole on disk, so a rule can be changed again. Trained models keep theirs."""
    description = describe(name)
    notes = description.notes.model_copy(update={"rule": rule})
    description.model_copy(update={"notes": notes}).write(find_folder(name) / DESCRIPTION)


def delete(name: str) -> None:
    folder = find_folder(name)
    shutil.rmtree(folder.rename(folder.with_name(f".{name}.deleted")))
