"""The data sets in the home folder, and the cases behind any name or path."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from core.datasets.audit.report import Audit
from core.datasets.cases import SPLITS, Case, DataNotes, select
from core.datasets.corpora.registry import find_corpus
from core.datasets.folder import DESCRIPTION, Description, read_description, stream_cases
from core.datasets.table import read_cases
from core.errors import MootcourtError
from core.judgment.folder import CARD, read_card
from core.progress import Progress
from core.text.edits import Span
from core.text.files import File, load
from core.text.masking import is_formula, masked
from core.text.rule import TextRule
from mootcourt.services.accounts.roles import Actor, require
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.home import home
from mootcourt.services.storage.kinds import Artifact


@dataclass(frozen=True)
class Data:
    cases: Sequence[Case]
    notes: DataNotes
    labels: tuple[str, ...] | None = None
    """The names of the labels 0, 1, …, where the cases have numbers for labels."""

    def under(self, rule: TextRule) -> Data:
        """With that rule in place of its own, unless it is the default."""
        notes = self.notes if rule == TextRule() else self.notes.model_copy(update={"rule": rule})
        return Data(select(self.cases, notes.rule), notes, self.labels)


@dataclass(frozen=True)
class RulePreview:
    case: Case
    hidden: list[Span]
    finds_its_headings: bool


def names(actor: Actor) -> list[str]:
    require(actor, "researcher")
    return artifacts.names(Artifact.DATA_SET)


def find_folder(actor: Actor, name: str) -> Path:
    require(actor, "researcher")
    return artifacts.find(Artifact.DATA_SET, name)


def describe(actor: Actor, name: str) -> Description:
    return read_description(find_folder(actor, name))


def names_for(actor: Actor, task: str) -> list[str]:
    """Those with "labels", or those with "summaries"."""
    found = []
    for name in names(actor):
        with suppress(MootcourtError):
            found += [name] * (describe(actor, name).task == task)
    return found


def read(source: Path, corpus: str | None = None) -> Data:
    """A file, a data set's folder or its name; or a public `corpus` in its official form."""
    if corpus:
        known = find_corpus(corpus)
        return Data(known.load(source), known.notes, known.labels)
    if folder := _folder_of(source):
        description = read_description(folder)
        return Data(list(stream_cases(folder)), description.notes, description.labels)
    return Data(read_cases(load(source)), DataNotes(name=source.name))


def peek(source: Path) -> tuple[Iterable[Case], tuple[str, ...] | None]:
    """Its cases and the names of its labels. A data set is read only as far as they are taken."""
    if folder := _folder_of(source):
        return stream_cases(folder), read_description(folder).labels
    return read_cases(load(source)), None


def check_split(source: Path, split: str | None) -> None:
    """A data set's description tells without its cases being read."""
    folder = _folder_of(source)
    if folder and split in SPLITS and not read_description(folder).counts.get(split):
        raise MootcourtError(f"The data set {folder.name} has no {split} cases.")


def _folder_of(source: Path) -> Path | None:
    if not source.is_file() and str(source) in artifacts.names(Artifact.DATA_SET):
        source = artifacts.find(Artifact.DATA_SET, str(source))
    return source if (source / DESCRIPTION).is_file() else None


def cases_in(
    sources: Sequence[Path | File], progress: Progress, text_column: str = "text"
) -> list[Case]:
    """Among several files, one that cannot be read is a bad case and does not stop the others."""
    cases: list[Case] = []
    for done, source in enumerate(sources):
        progress("Reading the files", done, len(sources))
        try:
            cases += (
                read(source).cases if isinstance(source, Path) else read_cases(source, text_column)
            )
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


def preview(actor: Actor, name: str, rule: TextRule, count: int) -> list[RulePreview]:
    """What a rule would do to the first few cases outside the test split."""
    cases = (case for case in stream_cases(find_folder(actor, name)) if case.split != "test")
    return [
        RulePreview(case, case.hidden(rule), rule.finds_its_headings(case.text))
        for case in select(list(islice(cases, count)), rule)
    ]


def set_rule(actor: Actor, name: str, rule: TextRule) -> None:
    """The cases stay whole on disk, so a rule can be changed again. Trained models keep theirs."""
    _change_notes(actor, name, rule=rule)


def set_stock_sentences(actor: Actor, name: str, sentences: Sequence[str]) -> None:
    """No model's answers depend on them, so those that were trained on the data get them too."""
    ticked = tuple(dict.fromkeys(map(masked, sentences)))
    if not all(map(is_formula, ticked)):
        raise MootcourtError("A stock sentence has at least three words besides names and numbers.")
    notes = _change_notes(actor, name, stock_sentences=ticked)
    for file in (home() / "models").glob(f"[!.]*/**/{CARD}"):
        with suppress(MootcourtError):  # A damaged model is no reason to lose the ticks.
            card = read_card(file.parent)
            if card.data.name == notes.name:
                data = card.data.model_copy(update={"stock_sentences": ticked})
                card.model_copy(update={"data": data}).write(file)


def _change_notes(actor: Actor, name: str, **changes: object) -> DataNotes:
    description = describe(actor, name)
    notes = description.notes.model_copy(update=changes)
    description.model_copy(update={"notes": notes}).write(find_folder(actor, name) / DESCRIPTION)
    return notes
