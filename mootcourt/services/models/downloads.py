"""The pretrained models that the defaults use, for fetching before going offline."""

from core.attacks.constraints.guard import LANGUAGE_MODEL
from core.attacks.recipes import Suggestions
from core.encoders.names import ENCODER_PRESETS, resolve_encoder
from core.judgment.config import ModelConfig
from mootcourt.services.models import catalogue
from trainers.classifiers.settings import TrainingSettings
from trainers.summaries.settings import SummarySettings


def pretrained_models(with_papers: bool) -> list[tuple[str, str | None]]:
    """Each one's name and revision. Those of the stored models come first."""
    training, summaries = TrainingSettings(), SummarySettings()
    found = [
        (getattr(card.design, "encoder", ""), card.encoder_revision)
        for card in catalogue.cards().values()
        if card.encoder_revision
    ]
    others = [ModelConfig().encoder, summaries.reward_encoder, summaries.language_model]
    others.append(Suggestions.model_fields["model"].default)
    if with_papers:
        others += [*ENCODER_PRESETS, training.to_french, training.to_english]
    return list(
        dict.fromkeys([*found, LANGUAGE_MODEL, *((resolve_encoder(o), None) for o in others)])
    )
