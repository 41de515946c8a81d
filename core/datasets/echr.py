"""ECHR (Chalkidis, Androutsopoulos and Aletras 2019): a JSON file a case, a folder a split."""

import json
import lzma
import re
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from core.datasets.cases import Case, DataNotes
from core.errors import MootcourtError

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

# The anonymised copies (EN_train_Anon) and macOS's "._" files do not match.
_CASE_FILE = re.compile(r"(?:^|/)EN_(train|dev|test)/([^/.][^/]*)\.json$")
_SPLIT_ORDER = {"train": 0, "dev": 1, "test": 2}


def load_echr(path: Path) -> list[Case]:
    """Read the official ZIP, a tar archive of it, or an unpacked folder."""
    try:
        cases = [_case(name, content) for name, content in _case_files(path)]
    except (tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, EOFError) as error:
        raise MootcourtError(f"{path.name} is damaged, or is not a ZIP or tar archive.") from error
    if not cases:
        raise MootcourtError(f"{path.name} has no cases in EN_train, EN_dev or EN_test folders.")
    return sorted(cases, key=lambda case: (_SPLIT_ORDER[case.split or ""], case.id))


def _case_files(path: Path) -> Iterator[tuple[re.Match[str], bytes]]:
    if path.is_dir():
        for file in path.resolve().rglob("*.json"):
            if name := _CASE_FILE.search(file.as_posix()):
                yield name, file.read_bytes()
    elif path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive:
            for entry in archive.namelist():
                if name := _CASE_FILE.search(entry):
                    yield name, archive.read(entry)
    else:
        with tarfile.open(path) as tar:
            for member in tar:
                if (name := _CASE_FILE.search(member.name)) and (data := tar.extractfile(member)):
                    yield name, data.read()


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
    except (ValueError, KeyError, TypeError):
        return Case(case_id, "", split=split, problem="The file is not an ECHR case in JSON.")
