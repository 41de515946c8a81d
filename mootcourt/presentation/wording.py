"""Results in plain words, the same on pages, in reports and in the terminal."""

import re
from collections.abc import Sequence

from core.attacks.levels import Condition, Level
from core.estimate import Estimate
from core.judgment.card import Card
from core.judgment.outcome import Outcome, Outcomes
from core.text.document import WORD
from core.text.edits import Span
from core.text.normalise import normalise

NOT_ADVICE = "A model's answer is a research result, not legal advice."
NOT_RUN = "not run"
METHOD_NAMES = {
    "natural": "natural training",
    "backtranslation": "back-translation",
    "algorithm-2": "Algorithm 2",
    "adversarial": "fast adversarial training",
}
LEVEL_NAMES: dict[Level, str] = {
    "wording": "Wording",
    "immaterial": "Immaterial changes",
    "unguarded": "Unguarded synonyms",
}
CONDITION_NAMES: dict[Condition, str] = {
    "wording": LEVEL_NAMES["wording"],
    "immaterial": LEVEL_NAMES["immaterial"],
    "held out": "Held-out changes",
    "unguarded": LEVEL_NAMES["unguarded"],
}
CONDITION_MEANINGS: dict[Condition, str] = {
    "wording": "the case says the same thing in other words.",
    "immaterial": "routine sentences and private names may change too.",
    "held out": "only the third of the phrases and routine sentences that hardening never sees.",
    "unguarded": "any similar word will do, and many change the meaning.",
}


def percent(probability: float) -> str:
    """Rounding never shows certainty, nor a tie that is not one."""
    if not 0.001 <= probability <= 0.999:
        return "over 99.9%" if probability > 0.5 else "under 0.1%"
    return f"{probability:.2%}" if abs(probability - 0.5) < 0.001 else f"{probability:.1%}"


def percent_range(estimate: Estimate | None, unknown: str = "not known") -> str:
    return estimate.shown(100, 0).replace(" (", "% (") if estimate else unknown


def count(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def duration(seconds: float) -> str:
    if seconds < 90:
        return count(max(1, round(seconds)), "second")
    return count(round(seconds / 60), "minute") if seconds < 5400 else f"{seconds / 3600:.1f} hours"


def context(text: str, start: int, end: int, characters: int = 55) -> tuple[str, str]:
    """The whole words within some characters before a span, and after it."""
    before, after = text[max(0, start - characters) : start], text[end : end + characters]
    if start > characters:
        before = "… " + before.split(" ", 1)[-1]
    if end + characters < len(text):
        after = after.rsplit(" ", 1)[0] + " …"
    return before, after


def words_outside(text: str, read: Span) -> tuple[int, int]:
    """How many words stand before a span and after it, not counting paragraph numbers."""
    before, after = (normalise(part).text for part in (text[: read.start], text[read.end :]))
    return len(WORD.findall(before)), len(WORD.findall(after))


def describe_outcome(outcome: Outcome) -> str:
    if not outcome.has_probabilities:
        return outcome.label_name
    return f"{outcome.label_name} ({percent(outcome.probabilities[outcome.label])})"


def describe_prediction(outcome: Outcome | Outcomes, card: Card) -> str:
    if isinstance(outcome, Outcome):
        return describe_outcome(outcome)
    applying = [
        card.title(card.labels[index])
        + f" ({percent(outcome.probabilities[index])})" * outcome.has_probabilities
        for index in sorted(outcome.label, key=lambda index: -outcome.probabilities[index])
    ]
    return "; ".join(applying) or "none of its labels"


def encoder_name(encoder: str) -> str:
    """A snapshot in the download cache is named after its commit, below its model's name."""
    model = re.sub(r"/snapshots/\w+$", "", encoder.replace("\\", "/"))
    return re.split("/|--", model)[-1]


def table_lines(rows: Sequence[dict[str, str]]) -> list[str]:
    widths = {name: max(len(name), *(len(row[name]) for row in rows)) for name in rows[0]}
    return [
        "   ".join(row[name].ljust(width) for name, width in widths.items()).rstrip()
        for row in [{name: name for name in widths}, *rows]
    ]
