"""Which of a report's models differ in their seed alone, and which was hardened from which."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from core.judgment.card import Card


def method_of(card: Card) -> str | None:
    """None for a natural baseline, and for a model that was made elsewhere."""
    usual = "natural" if card.design.has_encoder and card.training.cases else None
    method: str | None = card.training.settings.get("method", usual)
    return method


def is_hardened(card: Card) -> bool:
    return method_of(card) not in (None, "natural")


def series_of(cards: Mapping[str, Card]) -> dict[str, str]:
    """A key for each model. Those that share one differ in their seed, and in nothing else."""
    plans = {name: _plan(card) for name, card in cards.items()}
    runs = Counter((plans[name], _seed(card)) for name, card in cards.items())
    # Two models of one plan and one seed differ in something that their cards do not show.
    unsure = {plan for (plan, seed), count in runs.items() if count > 1 or seed is None}
    return {name: name if plan in unsure else plan for name, plan in plans.items()}


def natural_twin(card: Card, cards: Mapping[str, Card], series: Mapping[str, str]) -> str | None:
    """For a hardened model: the one that it started from, or else the one natural training of its
    design, with the same seed if there is one."""
    if not is_hardened(card):
        return None
    trained = {name: c for name, c in cards.items() if c.training.cases and not is_hardened(c)}
    natural = [name for name, c in trained.items() if c.design == card.design]
    natural = [name for name in natural if Path(name).name == card.training.started_from] or natural
    if len({series[name] for name in natural}) != 1:
        return None
    return max(natural, key=lambda name: _seed(cards[name]) == _seed(card))


def _seed(card: Card) -> int | None:
    return card.training.settings.get("seed")


def _plan(card: Card) -> str:
    record, data = card.training, card.data
    settings = sorted((name, value) for name, value in record.settings.items() if name != "seed")
    return repr((card.design, settings, data.name, data.rule, record.cases, record.started_from))
