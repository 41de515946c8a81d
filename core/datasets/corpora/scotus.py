"""SCOTUS, from LexGLUE (Chalkidis et al. 2022): its raw file, or its tables on the hub."""

from dataclasses import replace
from pathlib import Path

from core.datasets.cases import Case, DataNotes
from core.datasets.corpora.published import published_rows
from core.datasets.sheet import Row
from core.datasets.table import case_of, split_of
from core.text.rule import TextRule

URL = "https://zenodo.org/record/5532997/files/scotus.tar.gz"
LABELS = (
    "Criminal Procedure",
    "Civil Rights",
    "First Amendment",
    "Due Process",
    "Privacy",
    "Attorneys",
    "Unions",
    "Economic Activity",
    "Judicial Power",
    "Federalism",
    "Interstate Relations",
    "Federal Taxation",
    "Miscellaneous",
    "Private Action",
)
NOTES = DataNotes(
    name="SCOTUS",
    question="Which issue area does this opinion of the US Supreme Court belong to?",
    description="Opinions of the Supreme Court of the United States, split by term.",
    credit="In the form of LexGLUE: Chalkidis et al., ACL 2022. "
    "Labels from the Supreme Court Database, Spaeth et al. 2020.",
    terms="LexGLUE is published under CC BY 4.0. The opinions are works of the US government.",
    limits=(
        "The label is a topic, not an outcome, and some of the 14 areas have few cases or none.",
    ),
    rule=TextRule(whole_judgments=True),
)


def load_scotus(path: Path) -> list[Case]:
    return [_case(row, split) for row, split in published_rows(path)]


def _case(row: Row, split: str | None) -> Case:
    # The raw file numbers the areas from 1, the hub from 0.
    area = row["issueArea"]
    label = str(int(area) - 1) if area.isdecimal() else row["label"]
    case, split = case_of(row), split_of(row["data_type"]) or split
    is_known = label in map(str, range(len(LABELS)))
    return replace(
        case,
        id=row["case_id"] or row["id"] or f"{split or 'row'}-{row.number}",
        label=label,
        split=case.split or split,
        problem=case.problem or (None if is_known else "The row has no issue area."),
        other_columns={"date": date} if (date := row["judgment date"]) else {},
    )
