"""The corpora of documents with reference summaries, in their official forms."""

import html
import json
import re
from dataclasses import replace
from pathlib import Path

from core.datasets.cases import Case, DataNotes
from core.datasets.corpora.published import published_rows
from core.datasets.splits import split_summaries
from core.datasets.table import case_of
from core.errors import MootcourtError
from core.text.archives import members_of
from core.text.files import decode

PESC_URL = "https://raw.githubusercontent.com/lauramanor/legal_summarization/master/all_v1.json"
PESC = DataNotes(
    name="PESC",
    description="Passages of online terms of service, with summaries in plain English.",
    credit="Manor and Li, Plain English Summarization of Contracts, 2019.",
    terms="Apache-2.0; the part from TOS;DR is reported as CC BY-SA 3.0.",
    limits=("Most passages have at most three sentences, so every system gives all of them.",),
    sentences=3,
)
BILLSUM_REPOSITORY, BILLSUM_FOLDER = "FiscalNote/billsum", "data"
BILLSUM = DataNotes(
    name="BillSum",
    description="Bills of the US Congress, with the Congressional Research Service's summaries.",
    credit="Kornilova and Eidelman, BillSum, 2019.",
    terms="CC0.",
    sentences=6,
)
LCR_URL = "https://archive.ics.uci.edu/static/public/239/legal+case+reports.zip"
LCR = DataNotes(
    name="LCR",
    description="Cases of the Federal Court of Australia, with their catchphrases.",
    credit="Legal Case Reports, data set 239 of the UCI Machine Learning Repository.",
    terms="Not to be redistributed.",
    sentences=8,
)
IN_ABS_URL = "https://zenodo.org/record/7152317/files/dataset.zip"
IN_ABS = DataNotes(
    name="IN-Abs",
    description="Judgments of the Supreme Court of India, with their headnotes.",
    credit="Shukla et al., Legal Case Document Summarization, 2022.",
    terms="Reported as CC BY 4.0.",
    limits=("Its headnotes are long, and copy much from their judgments.",),
    sentences=20,
)

# For the two corpora that have no splits.
_DEV_SHARE, _TEST_SHARE = 0.1, 0.2
_IN_ABS_FILE = re.compile(r"/IN-Abs/(train|test)-data/(judgement|summary)/([^/]+)\.txt$")


def load_pesc(path: Path) -> list[Case]:
    with members_of(path) as members:
        files = [m for m in members if m.name.endswith("all_v1.json") or len(members) == 1]
        try:
            cases = [
                Case(uid, record["original_text"], summary=record["reference_summary"])
                for uid, record in json.loads(decode(files[0].load())).items()
            ]
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise MootcourtError(f"{path.name} is not PESC's all_v1.json.") from error
    return split_summaries(cases, _DEV_SHARE, _TEST_SHARE)


def load_billsum(path: Path) -> list[Case]:
    """The Californian test bills, which are of another legislature, are read only on their own."""
    cases = []
    for row, split in published_rows(path):
        name = row["bill_id"] or row["id"] or f"{split or 'row'}-{row.number}"
        cases.append(replace(case_of(row), id=name, split=split, other_columns={}))
    federal = [case for case in cases if case.split != "ca_test"]
    return federal or [replace(case, split="test") for case in cases]


def load_lcr(path: Path) -> list[Case]:
    """Its files are not valid XML, so their two kinds of element are simply looked for."""

    def parts(tag: str, content: str) -> str:
        found = re.findall(rf"<{tag}\s[^<>]*>((?:[^<]|<(?!/?{tag}\b))*+)</{tag}>", content)
        return "\n\n".join(" ".join(html.unescape(part).split()) for part in found)

    cases = []
    with members_of(path) as members:
        for member in members:
            if member.name.endswith(".xml") and "citations" not in member.name:
                content = decode(file := member.load())
                text, summary = parts("sentence", content), parts("catchphrase", content)
                problem = None if text and summary else "It lacks sentences or catchphrases."
                cases.append(Case(file.stem, text, summary=summary, problem=problem))
    if not cases:
        raise MootcourtError(f"{path.name} has none of LCR's XML files.")
    return split_summaries(sorted(cases, key=lambda case: case.id), _DEV_SHARE, _TEST_SHARE)


def load_in_abs(path: Path) -> list[Case]:
    with members_of(path) as members:
        texts = {
            found.groups(): decode(member.load())
            for member in members
            if (found := _IN_ABS_FILE.search(f"/{path.resolve().name}/{member.name}"))
        }
    cases = [
        Case(name, text, split=split, summary=texts.get((split, "summary", name)))
        for (split, kind, name), text in texts.items()
        if kind == "judgement"
    ]
    if not cases:
        raise MootcourtError(f"{path.name} has no judgments in IN-Abs/train-data or test-data.")
    return sorted(cases, key=lambda case: (case.split == "test", case.id))
