"""ECHR (Chalkidis, Androutsopoulos and Aletras 2019): a JSON file a case, a folder a split."""

import json
import re
from pathlib import Path

from core.datasets.cases import SPLITS, Case, DataNotes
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
    ),
)

# The anonymised copies (EN_train_Anon) do not match.
_CASE_FILE = re.compile(r"/EN_(train|dev|test)/([^/]+)\.json$")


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
            subset="admissibility decisions" if is_decision else "judgments",
        )
    except (ValueError, KeyError, TypeError, RecursionError):
        return Case(case_id, "", split=split, problem="The file is not an ECHR case in JSON.")
