"""Results in plain words, the same on pages, in reports and in the terminal."""

from collections.abc import Sequence

from core.attacks.levels import Level
from core.estimate import Estimate
from core.judgment.card import Card, Evaluation
from core.judgment.config import ModelConfig
from core.judgment.outcome import Outcome
from core.text.document import WORD
from core.text.edits import Span
from core.text.normalise import normalise

NOT_ADVICE = "A model's answer is a research result, not legal advice."
SCORES_KEY = (
    "Accuracy is the share of right answers, with its 95% range. Macro-F1 also runs from 0 to 1, "
    "but gives every label the same weight. The baselines show accuracy / macro-F1."
)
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
LEVEL_MEANINGS: dict[Level, str] = {
    "wording": "the case says the same thing in other words.",
    "immaterial": "routine sentences and private names may change too.",
    "unguarded": "any similar word will do, and many change the meaning.",
}


def percent(probability: float) -> str:
    """Rounding never shows certainty, nor a tie that is not one."""
    if not 0.001 <= probability <= 0.999:
        return "over 99.9%" if probability > 0.5 else "under 0.1%"
    return f"{probability:.2%}" if abs(probability - 0.5) < 0.001 else f"{probability:.1%}"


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
    return f"{outcome.label_name} ({percent(outcome.probabilities[outcome.label])})"


def encoder_name(encoder: str) -> str:
    return encoder.replace("\\", "/").rsplit("/", 1)[-1]


def design_name(design: ModelConfig) -> str:
    if not design.has_encoder:
        return "TF-IDF baseline"
    encoder = encoder_name(design.resolved().encoder)
    return (
        f"H-BERT on {encoder}"
        if design.architecture == "hierarchical"
        else f"{encoder}, {design.keep} {design.chunk_tokens} tokens"
    )


def describe_design(card: Card) -> str:
    design, encoder = card.design, encoder_name(card.design.encoder)
    if not design.has_encoder:
        return "A simple baseline that weighs the words and word pairs of the whole case (TF-IDF)."
    if design.architecture == "flat":
        return (
            f"A neural model ({encoder}) that reads only the {design.keep} "
            f"{design.chunk_tokens} tokens (words or parts of words) of a case."
        )
    return f"A neural model (H-BERT on {encoder}) that reads a whole case in overlapping passages."


def describe_calibration(found: Evaluation) -> str:
    return (
        f"On {found.subset}, its stated confidence differed from its accuracy by "
        f"{100 * found.calibration_error:.1f} percentage points on average."
    )


def score_rows(evaluations: Sequence[Evaluation]) -> list[dict[str, str]]:
    """Each evaluation as a row of a table, beside its baselines."""
    rows = []
    for found in evaluations:
        low, high = found.accuracy_interval
        row = {
            "Cases": f"{found.subset} ({found.cases:,})",
            "Accuracy": Estimate(value=found.accuracy, low=low, high=high).shown(digits=3),
            "Macro-F1": f"{found.macro_f1:.3f}",
        }
        for name, other in [("TF-IDF baseline", found.linear), ("Commonest label", found.majority)]:
            if other:
                row[name] = f"{other.accuracy:.3f} / {other.macro_f1:.3f}"
        rows.append(row)
    return rows


def describe_robustness(card: Card) -> str:
    if not card.under_attack:
        return ""
    names = {str(level): name.lower() for level, name in LEVEL_NAMES.items()}
    figures = [
        f"{found.accuracy:.0%} (balanced {found.balanced_accuracy:.0%}) under {names[found.level]}"
        for found in card.under_attack
    ]
    first = card.under_attack[0]
    return (
        f"In the worst case over every attack, its accuracy on {count(first.cases, 'test case')} "
        f"of {first.data} was {listed(figures)}."
    )


def cautions(evaluations: Sequence[Evaluation]) -> list[str]:
    """What a reader of the scores might otherwise miss."""
    notes = []
    for found in evaluations:
        if found.accuracy <= found.majority.accuracy < 1:
            notes.append(
                f"On {found.subset}, always giving the commonest answer is at least as accurate "
                f"({found.majority.accuracy:.3f}) as this model ({found.accuracy:.3f})."
            )
        if found.linear and found.majority.accuracy < 1 and found.macro_f1 <= found.linear.macro_f1:
            notes.append(f"On {found.subset}, the TF-IDF baseline has at least as high a macro-F1.")
    if evaluations and (seen := evaluations[0].seen_in_training):
        notes.append(
            f"The model was trained on the text of {seen:,} of these {evaluations[0].cases:,} "
            "cases, which can raise its scores."
        )
    return notes


def describe_training(card: Card) -> str:
    record = card.training
    if not record.cases:
        return "It was imported: its training data is unknown, and its probabilities uncalibrated."
    method = METHOD_NAMES[record.settings.get("method", "natural")]
    start = f", starting from {record.started_from}" if record.started_from else ""
    return (
        f"Made by {method} on {count(record.cases, 'case')} from {card.data.name}{start}, in "
        f"{duration(record.seconds)} on {record.hardware}. Its probabilities are calibrated on "
        "separate development cases."
    )
