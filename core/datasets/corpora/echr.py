"""ECHR (Chalkidis, Androutsopoulos and Aletras 2019): a JSON file a case, a folder a split."""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from core.datasets.cases import SPLITS, Case, DataNotes
from core.datasets.label_sets import as_set, in_order, members
from core.datasets.sheet import as_text
from core.errors import MootcourtError
from core.text.archives import members_of

URL = "https://archive.org/download/ECHR-ACL2019/ECHR_Dataset.zip"
LABELS = ("no violation", "violation")
NOTES = DataNotes(
    name="ECHR",
    question="Did the European Court of Human Rights find a violation of any article?",
    description="The facts sections of cases before the European Court of Human Rights. "
    "Training and development cases date from 1959 to 2013, test cases from 2014 to 2018.",
    credit="Chalkidis, Androutsopoulos and Aletras, "
    "Neural Legal Judgment Prediction in English, ACL 2019.",
    terms="Reported as CC BY-NC-SA 4.0: non-commercial use, with credit, under the same terms.",
    limits=(
        "Most “no violation” cases are admissibility decisions, which are written in another "
        "style than judgments. A model can score well by recognising that style, so read the "
        "score on judgments alone.",
        "The Court writes the facts after it has decided. The model has never seen an "
        "application as it was lodged, and its answer is no forecast of a pending case.",
        "Half of the training cases are violations, and its probabilities assume that mix.",
        "The corpus labels most judgments before 2012 that found only a protocol violated, such as "
        "the right to property, as “no violation”. Those labels are kept, as in the paper.",
    ),
)

TITLES = {
    "2": "Article 2: life",
    "3": "Article 3: torture and ill-treatment",
    "5": "Article 5: liberty and security",
    "6": "Article 6: fair trial",
    "8": "Article 8: private and family life",
    "9": "Article 9: thought and religion",
    "10": "Article 10: expression",
    "11": "Article 11: assembly and association",
    "14": "Article 14: discrimination",
    "P1-1": "Article 1 of Protocol 1: property",
}
ARTICLES = tuple(TITLES)
"""LexGLUE's ten, in its order."""
ARTICLE_NOTES = NOTES.model_copy(
    update={
        "name": "ECHR articles",
        "question": "Which articles did the European Court of Human Rights find violated?",
        "description": f"{NOTES.description} Admissibility decisions are left out.",
        "limits": (
            NOTES.limits[1],
            "It knows only ten articles, and only cases that were admissible. It mostly recognises "
            "which article a case is about, and most such complaints succeeded.",
        ),
        "titles": TITLES,
        "answers": LABELS,
    }
)
_JUDGMENTS = "judgments"

# The anonymised copies (EN_train_Anon) do not match.
_CASE_FILE = re.compile(r"/EN_(train|dev|test)/([^/]+)\.json$")
_VIOLATION = re.compile(r"(?:^|;)\s*Violations? (?:of|de) ([^;(]*)")
_PROTOCOL_ARTICLE = re.compile(r"\bP\d+-\d+")


def load_echr(path: Path) -> list[Case]:
    """Read the official ZIP, a tar archive of it, or an unpacked folder."""
    with members_of(path) as members:
        cases = [
            _case(name, member.load().content)
            for member in members
            if (name := _CASE_FILE.search(f"/{path.resolve().name}/{member.name}"))
        ]
    if not cases:
        raise MootcourtError(f"{path.name} has no cases in EN_train, EN_dev or EN_test folders.")
    return sorted(cases, key=lambda case: (SPLITS.index(case.split or ""), case.id))


def load_articles(path: Path) -> list[Case]:
    """The judgments, each with those of the ten articles that it found violated."""

    def relabelled(case: Case) -> Case:
        violated = members(case.other_columns.get("articles", ""))
        return replace(case, label=as_set(a for a in ARTICLES if a in violated), subset=None)

    return [relabelled(c) for c in load_echr(path) if c.problem or c.subset == _JUDGMENTS]


def _violated(record: dict[str, Any]) -> list[str]:
    """The corpus takes a protocol for an article, and its articles for paragraphs. It misses them
    where the Court wrote "Violation of P1-1", as it mostly did before 2012."""
    findings = _VIOLATION.findall(record.get("CONCLUSION") or "")
    parts = _PROTOCOL_ARTICLE.findall(" ".join([*record.get("VIOLATED_PARAGRAPHS", ()), *findings]))
    protocols = {part.partition("-")[0] for part in parts}
    return in_order([*parts, *(a for a in record["VIOLATED_ARTICLES"] if a not in protocols)])


def _case(name: re.Match[str], content: bytes) -> Case:
    split, case_id = name.groups()
    try:
        record = json.loads(content)
        is_decision = record["BRANCH"] == "ADMISSIBILITY"
        # CONCLUSION states the outcome, so only TEXT is read.
        return Case(
            id=case_id,
            text="\n\n".join(record["TEXT"]),
            label=str(int(bool(record["VIOLATED_ARTICLES"]))),
            split=split,
            subset="admissibility decisions" if is_decision else _JUDGMENTS,
            other_columns={
                "articles": "; ".join(_violated(record)) or "none",
                "state": as_text(record.get("RESPONDENT")),
                "year": as_text(record.get("DATE")),
            },
        )
    except ValueError, KeyError, TypeError, AttributeError, RecursionError:
        return Case(case_id, "", split=split, problem="The file is not an ECHR case in JSON.")
