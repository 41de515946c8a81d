"""Making a data set from a user's files or a public corpus, a case in memory at a time."""

import json
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from core.datasets import own
from core.datasets.cases import SPLITS, Case, DataNotes
from core.datasets.corpora.download import from_address
from core.datasets.corpora.registry import find_corpus
from core.datasets.folder import CASES, DESCRIPTION, Description, Omission
from core.datasets.label_sets import is_set, members
from core.datasets.settings import LabelSettings, SplitSettings
from core.datasets.sheet import Row, columns_of, heading, read_rows
from core.datasets.splits import read_dates, split_by_chance, split_by_date
from core.datasets.table import as_row, split_of
from core.errors import MootcourtError
from core.progress import Progress
from core.text.archives import members_of
from core.text.files import File
from mootcourt.services.storage.artifacts import check_free, folder_for, publish, scratch
from mootcourt.services.storage.kinds import Artifact


@dataclass(frozen=True)
class _Kept:
    """A case without its text, which is already on disk."""

    case: Case
    name: str
    """How the user would find it in their files."""
    digests: list[bytes]
    split_cell: str
    own_split: str


def import_own(
    notes: DataNotes,
    table: File,
    documents: Sequence[Path | File],
    labelling: LabelSettings,
    splitting: SplitSettings,
    overwrite: bool,
    progress: Progress,
) -> Description:
    """`table` holds the cases or, if there are `documents`, their labels."""
    with _making(notes.name, overwrite) as folder, ExitStack() as stack:
        progress("Reading the table", 0, 1)
        label_column = next(iter(labelling.label_columns), labelling.label_column)
        rows = read_rows(table, label_column if documents else labelling.text_column)
        splitting = _settled(splitting, rows)
        if documents:
            files = [m for source in documents for m in stack.enter_context(members_of(source))]
            files = [member for member in files if Path(member.name).name != table.name]
            found = own.document_cases(rows, files, labelling, progress)
        else:
            found = own.table_cases(rows, labelling, progress)

        texts = stack.enter_context(tempfile.TemporaryFile("w+", dir=folder, encoding="ascii"))
        kept, left_out = [], []
        for case, row in found:
            name = case.id if documents or row["id"] else row.place
            if problem := _problem(case):
                left_out.append(Omission(id=name, reason=problem))
            else:
                cell = row[splitting.split_column] if splitting.split_column else ""
                kept.append(
                    _Kept(
                        replace(case, text="", columns={}), name, case.digests, cell, row["split"]
                    )
                )
                texts.write(json.dumps(case.text) + "\n")

        progress("Splitting", 0, 1)
        texts.seek(0)
        placed = (
            replace(case, text=json.loads(line))
            for case, line in zip(_split(kept, splitting), texts, strict=True)
        )
        made_with = labelling.model_dump() | splitting.model_dump()
        return _write(
            folder,
            placed,
            Description(notes=notes, counts={}, made_with=made_with, left_out=tuple(left_out)),
        )


def import_corpus(
    corpus: str, name: str, source: Path | str | None, overwrite: bool, progress: Progress
) -> Description:
    """From a file that is already here, from another address, or from the official source."""
    known = find_corpus(corpus)
    with _making(name, overwrite) as folder, tempfile.TemporaryDirectory(dir=folder) as downloads:
        if not isinstance(source, Path):
            source = (from_address(source) if source else known.fetch)(Path(downloads), progress)
        progress("Reading the corpus", 0, 1)
        cases = (replace(case, problem=_problem(case)) for case in known.load(source))
        return _write(folder, cases, Description(notes=known.notes, labels=known.labels, counts={}))


@contextmanager
def _making(name: str, overwrite: bool) -> Iterator[Path]:
    """A folder to fill. It becomes the data set only if nothing goes wrong."""
    destination = folder_for(Artifact.DATA_SET, name)
    check_free(destination, DESCRIPTION, Artifact.DATA_SET, overwrite)
    with scratch(destination.parent) as place:
        folder = place / name
        folder.mkdir()
        yield folder
        check_free(destination, DESCRIPTION, Artifact.DATA_SET, overwrite)
        publish(folder, destination)


def _problem(case: Case) -> str | None:
    try:
        case.document()
    except MootcourtError as error:
        return str(error)
    return None


def _settled(settings: SplitSettings, rows: Sequence[Row]) -> SplitSettings:
    """With its method and column fixed, and checked before any document is read."""
    method, column = settings.split_by, settings.split_column
    if method == "auto":
        method = "given" if "split" in map(heading, columns_of(rows)) else "random"
    if method != "random":
        own.require_column(rows, column := column or "split")
    if method == "date" and not any(read_dates([row[column or ""] for row in rows])):
        raise MootcourtError(f"The column “{column}” holds no dates: write them as YYYY-MM-DD.")
    return settings.model_copy(update={"split_by": method, "split_column": column})


def _split(kept: Sequence[_Kept], settings: SplitSettings) -> list[Case]:
    cells = [entry.split_cell for entry in kept]
    splits: Sequence[str]
    if settings.split_by == "given":
        splits, wanted = list(map(split_of, cells)), "train, dev or test"
    elif settings.split_by == "date":
        dates, wanted = read_dates(cells), "a date"
        in_turn = iter(split_by_date([date for date in dates if date], settings))
        splits = [next(in_turn) if date else "" for date in dates]
    else:
        # Copies of one text stay together too. A blank cell is in no group.
        ties = [[*entry.digests, *filter(None, [heading(entry.split_cell)])] for entry in kept]
        splits, wanted = split_by_chance([e.case.label or "" for e in kept], ties, settings), ""

    def placed(entry: _Kept, split: str) -> Case:
        case, column = entry.case, settings.split_column
        if split not in SPLITS:
            problem = f"Its “{column}” is “{entry.split_cell}”, not {wanted}."
            return replace(case, id=entry.name, problem=problem)
        earlier = {"input_split": entry.own_split} if entry.own_split not in ("", split) else {}
        return replace(case, split=split, other_columns=case.other_columns | earlier)

    return [placed(entry, split) for entry, split in zip(kept, splits, strict=True)]


def _write(folder: Path, cases: Iterable[Case], description: Description) -> Description:
    counts, left_out, remarks = Counter[str](), list(description.left_out), []
    labels = Counter[str]()
    with (folder / CASES).open("w", encoding="utf-8", errors="backslashreplace") as table:
        for case in cases:
            if case.problem:
                left_out.append(Omission(id=case.id, reason=case.problem))
                continue
            table.write(json.dumps(as_row(case), ensure_ascii=False) + "\n")
            if case.label:
                labels.update(members(case.label) if is_set(case.label) else [case.label])
            counts[case.split or "train"] += 1
            remarks += [Omission(id=case.id, reason=case.remark)] if case.remark else []
    if not counts:
        example = f" For instance, {left_out[0].id}: {left_out[0].reason}" if left_out else ""
        raise MootcourtError(f"Not one case could be used, so no data set was made.{example}")
    description = description.model_copy(
        update={
            "counts": {split: counts[split] for split in SPLITS},
            "task": "labels" if labels else "summaries",
            "label_counts": dict(labels.most_common()),
            "left_out": tuple(left_out),
            "remarks": tuple(remarks),
        }
    )
    description.write(folder / DESCRIPTION)
    return description
