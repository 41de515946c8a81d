"""Summarizers and their scores as tables and sentences."""

from collections.abc import Iterator, Sequence

from core.summaries.baselines import ORACLE
from core.summaries.card import SummaryCard, SummaryScore
from core.summaries.comparison import Comparison, Summary
from core.summaries.config import PAPER_WEIGHTS
from core.summaries.report import SummaryReport
from mootcourt.presentation.wording import count, duration, encoder_name

Rows = list[dict[str, str]]

ROUGE_KEY = (
    "ROUGE measures the wording shared with the reference, from 0 to 100: single words (1), word "
    "pairs (2) and words in the same order (L). It does not measure whether a summary is right."
)
METHOD_NOTE = f"{ROUGE_KEY} Ranges are 95%, by a bootstrap over documents, paired for differences."
OUT_OF_CONTEXT = (
    "Sentences are copied without their context: one may report an argument that the court rejects."
)
NO_OUTCOME = "No outcome was found. A bill, a contract or a statement of facts has none."
ROUGE_MEASURES = ("rouge1", "rouge2", "rougeLsum", "R_ROUGE")
REWARD_PARTS = ("R_kw", "R_seq", "reward")
REWARD_KEY = (
    "Keywords and Meaning compare embeddings instead. The paper's unified reward "
    "is {} × mean ROUGE + {} × Keywords + {} × Meaning.".format(*PAPER_WEIGHTS)
)
DESCRIPTIONS = {
    "lead": "The first sentences.",
    "longest": "The longest sentences.",
    "casesummarizer": "CaseSummarizer: distinctive words, dates, names and section openings.",
    "rbm": "Surface features, through a restricted Boltzmann machine.",
    "oracle": "The best sentences for the reference, which it sees: a bound, not a summarizer.",
}
_METHODS = {
    "supervised": "Supervised (SL)",
    "ppo": "Reinforcement learning (RL)",
    "reinforce": "Reinforcement learning (RL) by REINFORCE",
    "refresh": "REFRESH's rule",
}
_TITLES = {
    0: "The models, beside untrained baselines",
    1: "Table 1. Selectors before and after reinforcement learning",
    2: "Table 2. Rewards and baselines",
    3: "Table 3. Ablations",
}
_METRICS = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeLsum": "ROUGE-L",
    "R_ROUGE": "Mean ROUGE",
    "R_kw": "Keywords (R_kw)",
    "R_seq": "Meaning (R_seq)",
    "reward": "Unified reward",
}


def describe(name: str, card: SummaryCard | None) -> str:
    if card is None:
        return DESCRIPTIONS[name]
    return f"{_METHODS[card.training.settings['method']]}, on {card.data.name}."


def describe_training(card: SummaryCard) -> str:
    design, record = card.design, card.training
    start = f", starting from {record.started_from}" if record.started_from else ""
    return (
        f"A {design.selector} selector over {encoder_name(design.encoder)} ({design.tuning}), "
        f"trained to choose {count(card.sentences, 'sentence')} on "
        f"{count(record.documents, 'document')}{start}, in {duration(record.seconds)} on "
        f"{record.hardware}. Its method is {record.settings['method']}."
    )


def score_rows(scores: Sequence[SummaryScore]) -> Rows:
    rows = []
    for score in scores:
        row = {"System": score.system}
        row |= {_METRICS[name]: f"{100 * getattr(score, name):.1f}" for name in list(_METRICS)[:3]}
        row |= {"Mean": score.mean_rouge.shown(100, 1), "Words": f"{score.words:,.0f}"}
        gain = score.gain and f"{score.gain.shown(100, 1, '+')} to {score.over}"
        rows.append(row | {"Difference": gain or ""})
    return rows


def cautions(scores: Sequence[SummaryScore]) -> Iterator[str]:
    for score in scores:
        if score.seen_in_training:
            yield (
                f"{score.system} was trained or chosen on {score.seen_in_training:,} of these "
                f"{score.documents:,} documents, which can raise its scores."
            )


def scope(score: SummaryScore) -> str:
    return f"{count(score.documents, 'document')}, {count(score.sentences, 'sentence')} each"


def tables(report: SummaryReport) -> dict[str, Rows]:
    found = {}
    for data in dict.fromkeys(line.data for line in report.lines):
        for number, title in _TITLES.items():
            lines = [line for line in report.lines if line.data == data and number in line.tables]
            if scores := [line.score for line in lines]:
                found[f"{title}: {data} ({scope(scores[0])})"] = score_rows(scores)
    return found


def describe_sources(comparison: Comparison) -> str:
    said = [f"The document has {count(len(comparison.source), 'sentence')}."]
    if len(comparison.summaries) > 1:
        shared = set.intersection(*(set(own.picks.tolist()) for own in comparison.summaries))
        said.append(
            f"The summaries agree on {len(shared):,}, and those that one alone chose are shaded."
        )
    if opinions := comparison.separate_opinions:
        chosen = (comparison.contexts[n] for own in comparison.summaries for n in own.picks)
        use = "marked" if any(context.author for context in chosen) else "left out"
        said.append(f"Separate opinions are {use}: {'; '.join(opinions)}.")
    if any(context.role for context in comparison.contexts):
        said.append("A sentence's role is a model's guess, and is left out where it is unsure.")
    return " ".join(said)


def verdict(comparison: Comparison) -> str:
    """Empty without a reference, or with nothing to compare."""
    scored = [own for own in comparison.summaries if own.metrics and own.name != ORACLE]
    if len(scored) < 2:
        return ""
    best, second, *_ = sorted(scored, key=lambda own: -own.metrics["R_ROUGE"])
    high, low = (f"{100 * own.metrics['R_ROUGE']:.1f}" for own in (best, second))
    if high == low:
        return f"{best.name} and {second.name} are equally close to your reference, at {high}."
    return (
        f"{best.name} is closest to your reference: its mean ROUGE is {high}, and that of "
        f"{second.name} is {low}."
    )


def metric_rows(comparison: Comparison, names: Sequence[str] = ROUGE_MEASURES) -> Rows:
    """A star marks the winner of each column. The oracle sees the reference, so it cannot win."""
    scored = [own for own in comparison.summaries if own.metrics]
    rivals = [own for own in scored if own.name != ORACLE]

    def cell(own: Summary, name: str) -> str:
        others = [rival.metrics[name] for rival in rivals if rival is not own]
        wins = own.name != ORACLE and others and own.metrics[name] > max(others)
        return f"{100 * own.metrics[name]:.1f}{' ★' * bool(wins)}"

    return [{"Summary": own.name} | {_METRICS[n]: cell(own, n) for n in names} for own in scored]


def beside_baselines(card: SummaryCard) -> str:
    """Whether it beat the better of them on its test documents."""
    if not (card.test_scores and (gain := (own := card.test_scores[0]).gain)):
        return "Its data has no test documents, so it was not compared with a baseline."
    return (
        f"On {count(own.documents, 'test document')} it "
        f"{'beats' if gain.value > 0 else 'does not beat'} the baseline {own.over}: the "
        f"difference in mean ROUGE is {gain.shown(100, 1, '+')}."
    )
