"""Models of both kinds."""

import json
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.folder import CARD, read_card
from core.summaries.card import SUMMARY_CARD, SummaryCard, read_summary_card
from mootcourt.services import models, summarizers, summary_wording
from mootcourt.services.home import home
from mootcourt.services.wording import describe_design, describe_training, score_rows

IMPORTED = "imported-"
"""How the name of an encoder's folder begins, if it came with an imported model."""

_IMPORT_SECONDS = 3600


def cards() -> dict[str, Card | SummaryCard]:
    """Of those that can be read."""
    found: dict[str, Card | SummaryCard] = {}
    for name, folder in (models.folders_with(CARD) | models.folders_with(SUMMARY_CARD)).items():
        with suppress(MootcourtError):
            found[name] = (
                read_card(folder) if (folder / CARD).exists() else read_summary_card(folder)
            )
    return found


def folder_of(name: str) -> Path:
    return summarizers.find_folder(name) if summarizers.exists(name) else models.find_folder(name)


def describe(name: str) -> str:
    if not summarizers.exists(name):
        classifier = models.find_card(name)
        return f"{describe_design(classifier)} {describe_training(classifier)}"
    card = summarizers.find_card(name)
    made = [summary_wording.describe_training(card)] if card else []
    return " ".join([*made, summary_wording.describe(name, card)])


def comparison(names: Sequence[str]) -> list[list[dict[str, str]]]:
    """A table of the classifiers, and one of the summarizers, by their own test scores."""
    known, classifiers, others = cards(), [], []
    for name in names:
        card = known[name]
        row = {"Model": name, "Data": card.data.name}
        if isinstance(card, Card):
            scores = score_rows(card.test_scores[:1])
            classifiers.append(row | next(iter(scores), {}))
        else:
            for marks in summary_wording.score_rows(card.test_scores[:1]):
                row |= {key: cell for key, cell in marks.items() if key != "System"}
            others.append(row)
    return [
        [{key: row.get(key, "not measured") for key in max(rows, key=len)} for row in rows]
        for rows in (classifiers, others)
        if rows
    ]


def card_files(root: Path) -> list[Path]:
    """Of every model in a home folder, those of reports too."""
    return [file for name in (CARD, SUMMARY_CARD) for file in root.glob(f"**/models/*/{name}")]


def encoder_in(card: Path) -> str:
    return str(json.loads(card.read_bytes())["design"]["encoder"])


def with_encoder(card: Path, encoder: str) -> str:
    """A card's text, for when its encoder's folder moves."""
    fields = json.loads(card.read_bytes())
    fields["design"]["encoder"] = encoder
    return json.dumps(fields, indent=2) + "\n"


def drop_unused_encoders() -> None:
    """Those that came with imported models that are gone. A new one may still be being imported."""
    named = b"".join(file.read_bytes() for file in card_files(home()))
    for folder in home().glob(f"encoders/{IMPORTED}*"):
        is_old = time.time() - folder.stat().st_mtime > _IMPORT_SECONDS
        if is_old and folder.name.encode() not in named:
            shutil.rmtree(folder)
