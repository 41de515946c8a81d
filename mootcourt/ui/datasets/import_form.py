"""From a user's files, or a public corpus, to a data set."""

from collections import Counter

import streamlit as st

from core.datasets.corpora.registry import CORPORA
from core.datasets.own import final_names, has_only_summaries, has_several, label_counts
from core.datasets.settings import LabelSettings, SplitSettings
from core.datasets.sheet import TABLE_SUFFIXES, Row, columns_of, heading, read_rows
from core.errors import MootcourtError
from core.text.readers import DOCUMENT_SUFFIXES
from mootcourt.jobs.file_kinds import FetchCorpus, ImportData
from mootcourt.presentation.data_wording import describe_labels
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.datasets import datasets
from mootcourt.ui.jobs.following import launch
from mootcourt.ui.shared import tasks
from mootcourt.ui.shared.files import kept_uploads
from mootcourt.ui.shared.forms import settings_from
from mootcourt.ui.shared.keeping import Kept, form_key, in_address, kept
from mootcourt.ui.shared.literal import literal

_FORM = "new data"
_MOST_VALUES_SHOWN = 60
_LEAVE_OUT = "(leave these cases out)"
_METHODS = {
    "random": "At random, keeping each label's share",
    "given": "As a column says (train, dev, test)",
    "date": "By date, testing on the latest cases",
    "group": "At random, keeping each group together",
}


def show_new_data(actor: Actor) -> None:
    own_tab, public_tab = st.tabs(["Your own files", "Public corpora"], **in_address("source"))
    with public_tab:
        _show_corpora(actor)
    with own_tab:
        _show_own_form(actor)


def _show_corpora(actor: Actor) -> None:
    for name, corpus in CORPORA.items():
        notes = corpus.notes
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(
                f"**{notes.name}.** {notes.description}  \n:small[{notes.credit} {notes.terms}]",
                width="stretch",
            )
            if st.button(f"Download {notes.name}", disabled=name in datasets.names(actor)):
                launch(actor, FetchCorpus(name=name))


def _show_own_form(actor: Actor) -> None:
    left, right = st.columns(2)
    with left:
        label = "The coding sheet: a row a case, with its label"
        tables = kept_uploads(label, TABLE_SUFFIXES, form_key(_FORM, "sheet"))
    with right:
        label = "The decisions, best as one ZIP (not needed if the sheet holds the texts)"
        documents = kept_uploads(
            label, ["zip", *DOCUMENT_SUFFIXES], form_key(_FORM, "decisions"), True
        )
    if not tables:
        return
    ((st.session_state.sheet_id, sheet),) = tables.items()
    rows = tasks.result_of(
        f"{tasks.NOT_ABOUT_THE_CASE}sheet", tuple(tables), lambda _: read_rows(sheet)
    )
    if rows is None:
        return
    if not rows:
        raise MootcourtError(f"{sheet.name} has no rows under its headings.")
    labelling = _labelling_input(rows, has_documents=bool(documents))
    if not labelling:
        return
    splitting = _splitting_input(columns_of(rows))
    left, right = st.columns(2)
    name = left.text_input(
        "A name for the data set", placeholder="appeals-2020", **kept(form_key(_FORM, "data set"))
    ).strip()
    question = right.text_input(
        "What the label answers", placeholder="Was the appeal allowed?", **_kept("question")
    )
    if st.button("Make the data set", type="primary"):
        work = ImportData(
            name=name,
            question=question,
            labelling=labelling,
            splitting=settings_from(SplitSettings, splitting),
        )
        launch(actor, work, [sheet, *documents.values()], _FORM)


def _kept(name: str) -> Kept:
    """Until another sheet is uploaded."""
    return kept(f"{name} of {st.session_state.sheet_id}")


def _column_input(
    label: str, columns: list[str], usual: str, empty: str = "Choose a column"
) -> str | None:
    index = next((i for i, column in enumerate(columns) if heading(column) == usual), None)
    return st.selectbox(label, columns, index, placeholder=empty, **_kept(label))


def _labelling_input(rows: list[Row], has_documents: bool) -> LabelSettings | None:
    columns, (left, right) = columns_of(rows), st.columns(2)
    with left:
        is_for_summaries = has_only_summaries(rows, LabelSettings())
        empty = "None: it is for summarizers" if is_for_summaries else "Choose a column"
        label_column = _column_input("The column of labels", columns, "label", empty)
    with right:
        if has_documents:
            source = {
                "file_column": _column_input(
                    "The column of file names", columns, "", "Whichever matches best"
                )
            }
        elif text_column := _column_input(
            "The column of texts", columns, "text", "Choose one, or add the decisions above"
        ):
            source = {"text_column": text_column}
        else:
            return None
    chosen: dict[str, object] = {**source}
    if label_column:
        is_several = has_several(rows, LabelSettings(label_column=label_column))
        help_ = "Write a case's labels as “3; 6”, and “none” if no label applies."
        is_several = st.toggle(
            "Several labels can apply to a case",
            is_several,
            help=help_,
            **_kept(f"several in {label_column}"),
        )
        chosen |= {"label_column": label_column, "several_labels": is_several}
    elif ticked := st.multiselect(
        "Or a column for each label, which says yes or no", columns, **_kept("columns")
    ):
        chosen["label_columns"] = ticked
    else:
        return LabelSettings.model_validate(source) if is_for_summaries else None
    counts = label_counts(rows, LabelSettings.model_validate(chosen))
    targets = _targets_input(counts, label_column or "")
    merge = [(old, new) for old, new in targets.items() if new not in (old, _LEAVE_OUT)]
    drop = [old for old, new in targets.items() if new == _LEAVE_OUT]
    settings = LabelSettings.model_validate(chosen | {"merge": merge, "drop": drop})
    names, result = final_names(counts, settings), Counter[str]()
    for value in targets:
        result.update({name: counts[value]} if (name := names[heading(value)]) else {})
    if targets:
        st.markdown(literal(f"The result: {describe_labels(result)}"))
    return settings


def _targets_input(counts: Counter[str], column: str) -> dict[str, str]:
    """What each value of the label column becomes."""
    if len(counts) > _MOST_VALUES_SHOWN:
        st.warning(f"This column has {len(counts):,} different values. Is it the label?")
        return {}
    st.caption("Each value can keep its name, join another, take a new one that you type, or go.")
    cells, targets = st.columns(3), {}
    for place, (value, number) in enumerate(counts.most_common()):
        targets[value] = cells[place % 3].selectbox(
            literal(f"“{value}” ({number:,}) becomes"),
            [value, *(other for other in counts if other != value), _LEAVE_OUT],
            accept_new_options=True,
            **_kept(f"label {column} {value}"),
        )
    return targets


def _splitting_input(columns: list[str]) -> dict[str, object]:
    has_splits = "split" in map(heading, columns)
    method_cell, column_cell, dev_cell, test_cell = st.columns([3, 3, 1.5, 1.5])
    method = method_cell.selectbox(
        "Divide the cases",
        list(_METHODS),
        int(has_splits),
        format_func=_METHODS.__getitem__,
        **_kept("method"),
    )
    chosen: dict[str, object] = {"split_by": method}
    if method != "random":
        with column_cell:
            usual = "split" if method == "given" else method
            chosen["split_column"] = _column_input(f"The column of {usual}s", columns, usual)
    if method != "given":
        chosen["dev_share"] = (
            dev_cell.number_input("Development, %", 0, 90, 15, **_kept("dev")) / 100
        )
        chosen["test_share"] = test_cell.number_input("Test, %", 0, 90, 15, **_kept("test")) / 100
    return chosen
