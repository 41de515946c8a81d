"""A card names a local encoder by its folder, which can move or fall out of use."""

import json
import shutil
import time
from pathlib import Path

from core.judgment.folder import CARD
from core.summaries.card import SUMMARY_CARD
from mootcourt.services.storage.home import home

IMPORTED = "imported-"
"""How the name of an encoder's folder begins, if it came with an imported model."""

_IMPORT_SECONDS = 3600


def card_files(root: Path) -> list[Path]:
    """Of every model in a home folder, those of reports too."""
    return [file for name in (CARD, SUMMARY_CARD) for file in root.glob(f"**/models/*/{name}")]


def encoder_in(card: Path) -> str:
    return str(json.loads(card.read_bytes())["design"].get("encoder", ""))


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
