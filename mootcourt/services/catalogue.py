"""Models of both kinds."""

from mootcourt.services import models, summarizers, summary_wording
from mootcourt.services.wording import describe_design


def describe(name: str) -> str:
    if not summarizers.exists(name):
        return describe_design(models.find_card(name))
    card = summarizers.find_card(name)
    made = [summary_wording.describe_training(card)] if card else []
    return " ".join([*made, summary_wording.describe(name, card)])
