"""Predictions for a table of cases, or for several documents."""

from collections import Counter
from functools import partial
from typing import Any

import streamlit as st

from core.datasets.cases import Case
from core.datasets.sheet import TABLE_SUFFIXES, heading
from core.datasets.table import text_columns
from core.text.files import File
from core.text.readers import DOCUMENT_SUFFIXES
from mootcourt.presentation.spreadsheets import csv_bytes
from mootcourt.presentation.wording import count
from mootcourt.services.classification import predictions
from mootcourt.services.datasets import datasets
from mootcourt.services.models import models
from mootcourt.ui.case.model_input import may_send, model_input
from mootcourt.ui.shared import tasks
from mootcourt.ui.shared.files import kept_uploads, offer_file
from mootcourt.ui.shared.keeping import kept
from mootcourt.ui.shared.literal import literal

Rows = list[dict[str, Any]]

_ANSWERS_TALLIED = 15


def show_many_cases() -> None:
    label, suffixes = (
        "A table of cases, or several documents",
        [*TABLE_SUFFIXES, *DOCUMENT_SUFFIXES],
    )
    uploads = kept_uploads(label, suffixes, "many cases", several=True)
    files, key = list(uploads.values()), tuple(uploads)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = model_input(with_question=False)
        if not (files and (column := _text_column_input(files, key))):
            return
    slot, key = f"{tasks.NOT_ABOUT_THE_CASE}cases", (*key, column)
    cases = tasks.result_of(slot, key, lambda task: datasets.cases_in(files, task.progress, column))
    if not (cases and may_send(name, len(cases), repr(key))):
        return
    slot, work = f"{tasks.NOT_ABOUT_THE_CASE}predictions", partial(_predict, name, cases)
    if rows := tasks.result_of(slot, (name, key), work, is_long=True):
        answers = Counter(row.get("prediction", "could not be read") for row in rows)
        tally = ", ".join(
            f"{number:,} {answer}" for answer, number in answers.most_common(_ANSWERS_TALLIED)
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            offer_file("predictions.csv", lambda: csv_bytes(rows), "Download the predictions (CSV)")
            st.markdown(literal(f"{count(len(rows), 'case')}: {tally}."))
        columns = dict.fromkeys(name for row in rows for name in row)
        shown = (name for name in columns if heading(name) != heading(column))
        filled = [name for name in shown if any(row.get(name) not in (None, "") for row in rows)]
        st.dataframe([{name: row.get(name) for name in filled} for row in rows], placeholder="")


def _text_column_input(files: list[File], key: tuple[str, ...]) -> str | None:
    """Only a table without a column headed “text” needs the choice."""
    if not (table := next((file for file in files if file.suffix in TABLE_SUFFIXES), None)):
        return "text"
    slot = f"{tasks.NOT_ABOUT_THE_CASE}columns"
    columns = tasks.result_of(slot, key, lambda _: text_columns(table))
    if not columns or columns == ["text"]:
        return "text" if columns else None
    return st.selectbox("The column of texts", columns, width=300, **kept(f"column of {key}"))


def _predict(name: str, cases: list[Case], task: tasks.Task[Rows]) -> Rows:
    return predictions.prediction_rows(models.load(name, task.progress), cases, task.progress)
