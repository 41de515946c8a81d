"""The accuracies in Tables 1 to 5 of "Adversarially Robust Neural Legal Judgement Systems"."""

from core.encoders.names import ENCODER_PRESETS
from core.judgment.card import Card
from core.judgment.config import ModelConfig

DATA_SETS = ("ECHR", "SCOTUS", "ILDC")
MODELS = ("BERT", "Legal-BERT", "RoBERTa", "H-BERT")

# By table, then as in MODELS, then as in DATA_SETS.
_PERCENTAGES = {
    1: [(81.21, 68.33, 67.24), (83.42, 76.47, 63.37), (79.27, 71.69, 71.26), (81.03, 78.02, 74.89)],
    2: [(33.12, 36.42, 22.59), (36.27, 41.67, 25.26), (36.05, 41.91, 38.92), (39.18, 43.19, 37.21)],
    3: [(38.03, 41.12, 32.56), (39.36, 43.15, 41.66), (40.21, 45.09, 38.71), (46.10, 45.02, 42.03)],
    4: [(79.23, 69.07, 65.56), (82.01, 77.02, 61.02), (81.73, 70.03, 69.97), (83.67, 78.09, 71.53)],
    5: [(58.96, 52.38, 54.46), (64.07, 52.71, 51.96), (64.97, 50.09, 55.91), (69.32, 61.53, 58.29)],
}
_FLAT_MODELS = {ENCODER_PRESETS[name.lower()]: name for name in MODELS[:3]}


def accuracy(table: int, model: str | None, data: str) -> float | None:
    if model not in MODELS or data not in DATA_SETS:
        return None
    return round(_PERCENTAGES[table][MODELS.index(model)][DATA_SETS.index(data)] / 100, 4)


def counterpart(card: Card) -> str | None:
    """The paper's model of this kind. Its H-BERT is on RoBERTa; any encoder is set beside it."""
    design = card.design
    if (
        not isinstance(design, ModelConfig)
        or design.architecture == "attentive"
        or card.winner not in (None, "neural")
    ):
        return None
    return "H-BERT" if design.architecture == "hierarchical" else _FLAT_MODELS.get(design.encoder)
