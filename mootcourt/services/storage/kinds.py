"""The kinds of named thing in the home folder."""

from enum import Enum


class Artifact(Enum):
    """Each value is the name of the kind's folder."""

    MODEL = "models"
    DATA_SET = "datasets"
    CAMPAIGN = "campaigns"
    REPORT = "reports"

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")
