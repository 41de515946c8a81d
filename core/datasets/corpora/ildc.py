"""ILDC (Malik et al. 2021): the authors' CSV, or the tables of IL-TUR's `cjpe` on the hub."""

from dataclasses import replace
from pathlib import Path

from core.datasets.cases import SPLITS, Case, DataNotes
from core.datasets.corpora.published import published_rows
from core.datasets.table import case_of

HUB_REPOSITORY, HUB_FOLDER = "Exploration-Lab/IL-TUR", "cjpe"
LABELS = ("rejected", "accepted")
NOTES = DataNotes(
    name="ILDC",
    question="Did the Supreme Court of India accept at least one of the petitions?",
    description="Judgments of the Supreme Court of India, with their closing decision removed.",
    credit="Malik et al., ILDC for CJPE, ACL 2021.",
    terms="CC BY-NC: non-commercial use, with credit. Access is granted on request.",
    limits=("The text includes the Court's reasoning, which can give the outcome away.",),
)


def load_ildc(path: Path) -> list[Case]:
    """ILDC-multi, as in the paper. It includes ILDC-single, which is read only on its own."""
    found = [(row, split or "") for row, split in published_rows(path)]
    kind = "multi" if any("multi" in split for _, split in found) else "single"
    cases = []
    for row, in_name in found:
        case = case_of(row)
        split = case.split or in_name.removeprefix(f"{kind}_") or None
        if split is None or split in SPLITS:
            problem = None if case.label in ("0", "1") else "The label is not 0 or 1."
            name = row["name"].removesuffix(".txt") or case.id
            cases.append(
                replace(
                    case, id=name, split=split, problem=case.problem or problem, other_columns={}
                )
            )
    return cases
