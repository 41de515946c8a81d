"""LexGLUE's two ECtHR tasks (Chalkidis et al. 2022): its tables on the hub, or its raw files."""

from dataclasses import replace
from pathlib import Path

from core.datasets.cases import Case
from core.datasets.corpora.echr import ARTICLE_NOTES, ARTICLES
from core.datasets.corpora.published import published_rows
from core.datasets.label_sets import as_set, members
from core.datasets.sheet import Row
from core.datasets.table import case_of

HUB_REPOSITORY = "coastalcph/lex_glue"
VIOLATED = ARTICLE_NOTES.model_copy(
    update={
        "name": "ECtHR A",
        "description": "The facts of 11,000 judgments of the European Court of Human Rights, split "
        "by date, with the articles that were violated.",
        "credit": "Chalkidis et al., NAACL 2021, in the form of LexGLUE (ACL 2022).",
    }
)
ALLEGED = VIOLATED.model_copy(
    update={
        "name": "ECtHR B",
        "question": "Which articles were alleged to have been violated?",
        "description": VIOLATED.description.replace("were violated", "were complained of"),
        "answers": ("not alleged", "alleged"),
    }
)


def load_violated(path: Path) -> list[Case]:
    return [_case(row, split, "violated_articles") for row, split in published_rows(path)]


def load_alleged(path: Path) -> list[Case]:
    return [_case(row, split, "allegedly_violated_articles") for row, split in published_rows(path)]


def _case(row: Row, split: str | None, raw_column: str) -> Case:
    """The hub has indexes under `labels`. The raw files name articles, some beyond the ten."""
    case = case_of(row, "facts" if row["facts"] else "text")
    names = {str(index): article for index, article in enumerate(ARTICLES)}
    if row[raw_column]:
        articles = [article for article in ARTICLES if article in members(row[raw_column])]
    else:
        articles = [names.get(index, "") for index in members(row["labels"])]
    is_known = all(articles) and bool(row[raw_column] or row["labels"])
    return replace(
        case,
        id=row["case_id"] or row["id"] or f"{split or 'row'}-{row.number}",
        label=as_set(articles),
        split=case.split or split,
        problem=case.problem or (None if is_known else "The row has no list of the ten articles."),
        other_columns={},
    )
