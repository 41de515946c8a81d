"""A user's own corpus: a table of cases, or documents and a sheet of their labels.

Nothing is dropped in silence: whatever cannot be used comes back as a case with its `problem`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from core.datasets.cases import Case
from core.datasets.label_sets import are_sets, as_set, in_order, is_set
from core.datasets.label_sets import members as labels_of
from core.datasets.matching import FileIndex
from core.datasets.settings import LabelSettings
from core.datasets.sheet import Row, columns_of, heading
from core.datasets.table import case_of, label_of
from core.errors import MootcourtError
from core.progress import Progress
from core.text.archives import Member
from core.text.readers import read_document

_MOST_LABELS = 200
_TICKED = ("1", "yes", "y", "true", "x", "✓", "✔")
_UNTICKED = ("0", "no", "n", "false", "-", "")
_NO_SUMMARY = "It has no summary."


def require_column(rows: Sequence[Row], column: str) -> None:
    if not (columns := columns_of(rows)):
        raise MootcourtError("The table has no rows under its headings.")
    if heading(column) not in map(heading, columns):
        raise MootcourtError(f"There is no column “{column}”; choose from: {', '.join(columns)}.")


def has_several(rows: Sequence[Row], settings: LabelSettings) -> bool:
    """Whether several labels can apply to a case."""
    if settings.label_columns or settings.several_labels is not None:
        return bool(settings.label_columns or settings.several_labels)
    return are_sets(label_of(row[settings.label_column]) for row in rows)


def label_counts(rows: Sequence[Row], settings: LabelSettings) -> Counter[str]:
    """Each value in its commonest spelling: letter case and spacing do not make a new label."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    is_several = has_several(rows, settings)
    for row in rows:
        with suppress(MootcourtError):
            for label in _labels_in(row, settings, is_several):
                spellings[heading(label)][" ".join(label.split())] += 1
    return Counter({found.most_common(1)[0][0]: found.total() for found in spellings.values()})


def _labels_in(row: Row, settings: LabelSettings, is_several: bool) -> list[str]:
    if settings.label_columns:
        return [column for column in settings.label_columns if _is_ticked(row, column)]
    if not (written := label_of(row[settings.label_column])):
        remedy = " Write “none” if no label applies." * is_several
        raise MootcourtError(f"It has no label.{remedy}")
    if is_set(written) and not is_several:
        raise MootcourtError("Its label is a list.")
    return list(map(label_of, labels_of(written))) if is_several else [written]


def _is_ticked(row: Row, column: str) -> bool:
    if (cell := heading(label_of(row[column]))) not in (*_TICKED, *_UNTICKED):
        raise MootcourtError(f"Its “{column}” is “{row[column][:40]}”, not yes or no.")
    return cell in _TICKED


def final_names(values: Iterable[str], settings: LabelSettings) -> dict[str, str | None]:
    """What each value becomes, by its `heading`, or None if it is dropped. A value that joins
    another goes wherever that one goes, except that values which name each other are swapped."""
    spellings = {heading(value): value for value in values}
    known, dropped = list(spellings), set(map(heading, settings.drop))
    targets = {heading(old): heading(new) for old, new in settings.merge}
    for value in [*settings.drop, *(old for old, _ in settings.merge)]:
        if heading(value) not in known and heading(value) not in targets.values():
            raise MootcourtError(
                f"No case has the value “{value}” under “{settings.label_column}”."
            )
    for _, new in settings.merge:
        spellings.setdefault(heading(new), new.strip())

    def final(value: str) -> str | None:
        path = [value]
        while path[-1] in targets and path[-1] not in dropped:
            if (target := targets[path[-1]]) in path:
                return spellings[targets[target]]
            path.append(target)
        return None if path[-1] in dropped else spellings[path[-1]]

    return {value: final(value) for value in known}


def has_only_summaries(rows: Sequence[Row], settings: LabelSettings) -> bool:
    columns = set(map(heading, columns_of(rows)))
    is_unset = settings.label_column == "label" and not settings.label_columns
    return "summary" in columns and is_unset and "label" not in columns


class _Labeller:
    def __init__(self, rows: Sequence[Row], settings: LabelSettings) -> None:
        self._wants_summaries = has_only_summaries(rows, settings)
        if not self._wants_summaries:
            for column in settings.label_columns or [settings.label_column]:
                require_column(rows, column)
        self._settings, self._is_several = settings, has_several(rows, settings)
        self._names = final_names(label_counts(rows, settings), settings)
        kept = set(filter(None, self._names.values()))
        if len(kept) > _MOST_LABELS:
            raise MootcourtError(
                f"“{settings.label_column}” has {len(kept):,} different values, beyond the "
                f"limit of {_MOST_LABELS} labels: choose another column."
            )

    def label(self, case: Case, row: Row) -> Case:
        if self._wants_summaries:
            return replace(case, problem=case.problem or (None if case.summary else _NO_SUMMARY))
        label, problem = None, None
        try:
            label = self._label_of(row)
        except MootcourtError as error:
            problem = str(error)
        # What the sheet's own "label" column said is kept where it is not the label.
        is_replaced = case.label and heading(case.label) != heading(label)
        others = case.other_columns | ({"input_label": row["label"]} if is_replaced else {})
        return replace(case, label=label, problem=case.problem or problem, other_columns=others)

    def _label_of(self, row: Row) -> str:
        written = _labels_in(row, self._settings, self._is_several)
        kept = [name for label in written if (name := self._names[heading(label)])]
        if self._is_several:
            return as_set(in_order(kept))
        if not kept:
            raise MootcourtError(f"Its label, “{written[0]}”, was dropped.")
        return kept[0]


def table_cases(
    rows: Sequence[Row], settings: LabelSettings, progress: Progress
) -> Iterator[tuple[Case, Row]]:
    labeller = _Labeller(rows, settings)
    for done, row in enumerate(rows):
        progress("Reading cases", done, len(rows))
        yield labeller.label(case_of(row, settings.text_column), row), row


def best_file_column(rows: Sequence[Row], members: Sequence[Member]) -> str:
    index = FileIndex(members)
    matched = {
        column: len({found[0].name for row in rows if (found := index.find(row[column]))})
        for column in columns_of(rows)
    }
    best = [column for column, count in matched.items() if count == max(matched.values())]
    if not best or not matched[best[0]]:
        raise MootcourtError("No column of the sheet holds the names of these documents.")
    named = [column for column in best if re.search("file|doc", column, re.IGNORECASE)] or best
    pairings = {tuple(tuple(m.name for m in index.find(r[c])) for r in rows) for c in named}
    if len(pairings) > 1:
        raise MootcourtError(f"Choose the column of file names among: {', '.join(named)}.")
    return named[0]


def document_cases(
    rows: Sequence[Row], members: Sequence[Member], settings: LabelSettings, progress: Progress
) -> Iterator[tuple[Case, Row]]:
    """One document is in memory at a time."""
    labeller, index = _Labeller(rows, settings), FileIndex(members)
    column = settings.file_column or best_file_column(rows, members)
    require_column(rows, column)
    claims: dict[str, list[tuple[Case, Row]]] = defaultdict(list)
    for row in rows:
        found = index.find(row[column])
        named = replace(
            case_of(row, text_column=""), id=row[column] or row.place, problem=row.problem
        )
        case = labeller.label(named, row)
        if row["id"] and heading(column) != "id":
            case = replace(case, other_columns=case.other_columns | {"input_id": row["id"]})
        if len(found) == 1:
            claims[found[0].name].append((case, row))
        else:
            names = ", ".join(member.name for member in found[:3])
            problem = (
                f"Several documents have this name: {names}."
                if found
                else "No document has this name."
            )
            yield replace(case, problem=problem), row

    # In the archive's own order, which is the only quick way through a compressed tar.
    for done, member in enumerate(members):
        progress("Reading documents", done, len(members))
        if member.name not in claims:
            yield Case(member.name, "", problem="No row of the sheet names it."), Row(0, {})
        elif len({case.label for case, _ in claims[member.name]}) > 1:
            for case, row in claims[member.name]:
                yield replace(case, problem="Several rows name it, with different labels."), row
        else:
            (case, row), *repeats = claims[member.name]
            yield (case if case.problem else _with_text(case, member)), row
            for case, row in repeats:
                yield replace(case, problem="An earlier row names the same document."), row


def _with_text(case: Case, member: Member) -> Case:
    try:
        text, remark = read_document(member.load())
    except MootcourtError as error:
        return replace(case, problem=str(error))
    return replace(case, text=text, remark=remark)
