"""Models of both kinds."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.folder import CARD, read_card
from core.summaries.card import SUMMARY_CARD, SummaryCard, read_summary_card
from mootcourt.presentation import summary_wording
from mootcourt.presentation.model_wording import (
    describe_design,
    describe_training,
    score_rows,
    title,
)
from mootcourt.services.models import models, summarizers


def cards() -> dict[str, Card | SummaryCard]:
    """Of those that can be read."""
    found: dict[str, Card | SummaryCard] = {}
    for name, folder in (models.folders_with(CARD) | models.folders_with(SUMMARY_CARD)).items():
        with suppress(MootcourtError):
            found[name] = (
                read_card(folder) if (folder / CARD).exists() else read_summary_card(folder)
            )
    return found


def titled() -> dict[str, str]:
    """Each classifier's name with its plain title. One that cannot be read has its name alone."""
    names = {}
    for name, folder in models.model_folders().items():
        names[name] = name
        with suppress(MootcourtError):
            names[name] += f" · {title(read_card(folder))}"
    return names


def with_encoders() -> list[str]:
    """The classifiers that training can go on from."""
    return [n for n, card in cards().items() if isinstance(card, Card) and card.design.has_encoder]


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
            for scored in summary_wording.score_rows(card.test_scores[:1]):
                row |= {key: cell for key, cell in scored.items() if key != "System"}
            others.append(row)
    return [
        [{key: row.get(key, "–") for key in dict.fromkeys(chain(*rows))} for row in rows]
        for rows in (classifiers, others)
        if rows
    ]
