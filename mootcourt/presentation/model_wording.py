"""A classifier's card and scores in plain words."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean

from core.estimate import Estimate
from core.judgment.card import Card, Evaluation, Measures
from core.judgment.config import ModelConfig
from core.judgment.designs import ChatDesign, FunctionDesign, TransformersDesign
from mootcourt.presentation.wording import (
    CONDITION_NAMES,
    METHOD_NAMES,
    count,
    duration,
    encoder_name,
    listed,
)

_CONTENDERS = {
    "neural": "the network alone",
    "combined": "the two together",
    "linear": "the TF-IDF baseline alone",
}
_ONLY_ANSWERS = (
    "It shows only its answers, so it has no quick heatmap and cannot be trained on, and attacks "
    "ask it as little as they can."
)


def design_name(design: ModelConfig) -> str:
    if design.is_baseline:
        return "TF-IDF baseline"
    encoder = encoder_name(design.resolved().encoder)
    if design.architecture == "flat":
        return f"{encoder}, {design.keep} {design.chunk_tokens} tokens"
    return (
        f"{'H-BERT' if design.architecture == 'hierarchical' else 'Label attention'} on {encoder}"
    )


def model_kind(card: Card) -> str:
    match card.design:
        case ChatDesign(remote_model=name):
            return f"the chat model {name}"
        case TransformersDesign(model_type=kind):
            return f"a {kind} classifier"
        case FunctionDesign():
            return "a Python function"
    if card.winner == "linear":
        return "TF-IDF"
    return design_name(card.config) + " with TF-IDF" * (card.winner == "combined")


def title(card: Card) -> str:
    """What it is, for someone who does not know its name."""
    if not isinstance(design := card.design, ModelConfig):
        return "chat model" if design.address else "imported model"
    if not card.training.cases:
        return "imported model"
    kind = "word counts" if design.is_baseline or card.winner == "linear" else "neural"
    kind += " with word counts" * (card.winner == "combined")
    is_hardened = card.training.settings.get("method", "natural") != "natural"
    return f"{card.data.name}, {kind}{', hardened' * is_hardened}"


def describe_design(card: Card) -> str:
    match design := card.design:
        case ChatDesign():
            return f"The chat model {design.remote_model}, at {design.address}. {_ONLY_ANSWERS}"
        case FunctionDesign():
            return f"The Python function {design.name}. {_ONLY_ANSWERS}"
        case TransformersDesign():
            return (
                f"A {design.model_type} classifier that reads up to {design.max_tokens:,} tokens "
                f"(words or parts of words) of a case. {_ONLY_ANSWERS}"
            )
    if design.is_baseline or card.winner == "linear":
        return "A simple baseline that weighs the words and word pairs of the whole case (TF-IDF)."
    if design.architecture == "flat":
        network = (
            f"A neural model ({encoder_name(design.encoder)}) that reads only the {design.keep} "
            f"{design.chunk_tokens} tokens (words or parts of words) of a case"
        )
    else:
        network = f"A neural model ({design_name(design)}) that reads a whole case in passages"
    return (
        network
        + ", together with a baseline that weighs all its words (TF-IDF)"
        * (card.winner == "combined")
        + "."
    )


def describe_making(card: Card) -> str:
    if not (record := card.training).cases:
        return "unknown"
    return f"{count(record.cases, 'case')}, {duration(record.seconds)} on {record.hardware}"


def describe_training(card: Card) -> str:
    record = card.training
    if card.design.address:
        return _describe_trial(card)
    if not record.cases:
        return "It was imported: its training data is unknown, and its probabilities uncalibrated."
    method = METHOD_NAMES[record.settings.get("method", "natural")]
    start = f", starting from {record.started_from}" if record.started_from else ""
    return (
        f"Made by {method} on {count(record.cases, 'case')} from {card.data.name}{start}, in "
        f"{duration(record.seconds)} on {record.hardware}. Its probabilities are calibrated on "
        f"separate development cases. {describe_combination(card)}"
    ).strip()


def describe_combination(card: Card) -> str:
    if not (found := card.combination):
        return ""
    scores = [f"{score:.3f} for {_CONTENDERS[name]}" for name, score in found.dev_scores.items()]
    return (
        f"{_dev_measure(card)} was {listed(scores)}, so it answers by {_CONTENDERS[found.winner]}."
    )


def describe_dev_score(card: Card) -> str:
    return describe_combination(card) or f"{_dev_measure(card)}: {card.training.dev_score:.3f}."


def beside_baselines(card: Card) -> str:
    """Whether it beat them on its test cases, by macro-F1."""
    if not card.test_scores:
        return "Its data has no test cases, so it was not compared with a baseline."
    found = card.test_scores[0]
    others = {"the TF-IDF baseline": found.linear, "the commonest label": found.majority}
    verdicts = [
        f"{'beats' if found.macro_f1 > other.macro_f1 else 'does not beat'} {name} "
        f"({other.macro_f1:.3f})"
        for name, other in others.items()
        if other
    ]
    return (
        f"On {count(found.cases, 'test case')} its macro-F1 is {found.macro_f1:.3f}, which "
        f"{listed(verdicts)}."
    )


def _dev_measure(card: Card) -> str:
    return "The mean of micro-F1 and macro-F1 on dev" if card.questions else "Macro-F1 on dev"


def _describe_trial(card: Card) -> str:
    sentences = ["It may have seen any published case in its training."]
    if trial := card.trial:
        sentences += [
            "Its probabilities are those of its tokens, and uncalibrated."
            if trial.gives_probabilities
            else "It gives labels without probabilities.",
            f"When it was connected, {trial.changed} of {count(trial.repeats, 'repeated request')} "
            "got another answer.",
        ]
        if trial.unlabelled:
            sentences.append(
                f"{trial.unlabelled} of its trial answers were no label: check its prompt."
            )
    return " ".join(sentences)


def describe_sending(card: Card, requests: int | None) -> str:
    """Empty for a model that runs here. Without a number, only its budget limits the requests."""
    if not isinstance(design := card.design, ChatDesign):
        return ""
    budget = f"A run stops at its budget of {design.max_requests:,}"
    if requests is None or requests > design.max_requests:
        many = f"up to {requests:,}" if requests else "many"
        return f"The text will be sent to {design.address}, in {many} requests. {budget}."
    many = f"up to {requests:,} requests" if requests > 1 else "one request"
    return f"The text will be sent to {design.address}, in {many}."


def describe_calibration(found: Evaluation) -> str:
    if found.calibration_error is None:
        return ""
    return (
        f"On {found.subset}, its stated confidence differed from its accuracy by "
        f"{100 * found.calibration_error:.1f} percentage points on average."
    )


def scores_key(found: Evaluation) -> str:
    if found.micro_f1 is not None:
        return (
            "F1 runs from 0 to 1, and is high if the labels that apply are named and no others. "
            "Micro-F1 counts each of them alike, and macro-F1 gives a rare label the weight of a "
            "common one."
        )
    return (
        "Accuracy is the share of right answers, with its 95% range. Macro-F1 also runs from 0 to "
        "1, but gives every label the same weight."
    )


def score_rows(evaluations: Sequence[Evaluation]) -> list[dict[str, str]]:
    """Each evaluation as a row of a table, beside its baselines."""
    rows = []
    for found in evaluations:
        low, high = found.accuracy_interval
        row = {"Cases": f"{found.subset} ({found.cases:,})"}
        accuracy = Estimate(value=found.accuracy, low=low, high=high).shown(digits=3)
        row |= (
            {"Accuracy": accuracy}
            if found.micro_f1 is None
            else {"Micro-F1": f"{found.micro_f1:.3f}"}
        )
        row["Macro-F1"] = f"{found.macro_f1:.3f}"
        for name, other in [("TF-IDF baseline", found.linear), ("Commonest label", found.majority)]:
            if other:
                row[name] = f"{_headline(other):.3f} (macro-F1 {other.macro_f1:.3f})"
        rows.append(row)
    return rows


def label_rows(card: Card, found: Evaluation) -> list[dict[str, str]]:
    return [
        {"Label": card.title(own.label), "Applies to": count(own.cases, "case")}
        | {
            "Precision": f"{own.precision:.2f}",
            "Recall": f"{own.recall:.2f}",
            "F1": f"{own.f1:.2f}",
        }
        for own in found.by_label
    ]


def _headline(found: Measures) -> float:
    return found.accuracy if found.micro_f1 is None else found.micro_f1


def describe_robustness(card: Card) -> str:
    if not card.under_attack:
        return ""
    by_level = defaultdict(list)
    for found in card.under_attack:
        by_level[found.level].append(found)
    figures = [
        f"{mean(f.accuracy for f in own):.0%} "
        f"(balanced {mean(f.balanced_accuracy for f in own):.0%}) under {name.lower()}"
        for level, name in CONDITION_NAMES.items()
        if (own := by_level[level])
    ]
    data = listed(list(dict.fromkeys(found.data for found in card.under_attack)))
    return (
        f"In the worst case over every attack, its accuracy on "
        f"{count(card.under_attack[0].cases, 'test case')} of {data} was {listed(figures)}."
    )


def cautions(evaluations: Sequence[Evaluation]) -> list[str]:
    """What a reader of the scores might otherwise miss."""
    notes = []
    for found in evaluations:
        own, constant = _headline(found), _headline(found.majority)
        if own <= constant < 1:
            notes.append(
                f"On {found.subset}, always giving the commonest answer is at least as accurate "
                f"({constant:.3f}) as this model ({own:.3f})."
            )
        if found.linear and constant < 1 and found.macro_f1 <= found.linear.macro_f1:
            notes.append(f"On {found.subset}, the TF-IDF baseline has at least as high a macro-F1.")
    if evaluations and (seen := evaluations[0].seen_in_training):
        notes.append(
            f"The model was trained on the text of {seen:,} of these {evaluations[0].cases:,} "
            "cases, which can raise its scores."
        )
    return notes
