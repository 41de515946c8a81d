"""A robustness report as the paper's five tables, and as sentences."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from core.attacks.levels import Level
from core.estimate import Estimate
from core.robustness import paper
from core.robustness.report import ALL_CASES, MAJORITY, Line, Report, Score, UnderAttack
from mootcourt.presentation.wording import (
    CONDITION_NAMES,
    LEVEL_NAMES,
    METHOD_NAMES,
    NOT_RUN,
    count,
    listed,
)

OVERVIEW = "Accuracy in the worst case, by what may change"
_HARDENED = ("algorithm-2", "adversarial")
# Each table's title, its methods (None for the baselines), and whether it is under attack.
_TABLES: dict[int, tuple[str, tuple[str | None, ...], bool]] = {
    1: ("Natural training, on the cases as they are", ("natural", None), False),
    2: ("Natural training, under attack", ("natural", None), True),
    3: ("Back-translation, under attack", ("backtranslation",), True),
    4: ("Adversarial training, on the cases as they are", _HARDENED, False),
    5: ("Adversarial training, under attack", _HARDENED, True),
}


@dataclass(frozen=True)
class Table:
    number: int
    title: str
    rows: list[dict[str, str]]
    """What was measured."""
    grid: list[dict[str, str]]
    """The paper's own table, with our figure in each cell that was run."""


def name_of(line: Line) -> str:
    remarks = [METHOD_NAMES[line.method]] if line.method else []
    remarks += ["smoke run"] * line.is_smoke_run + [f"{line.seeds} seeds"] * (line.seeds > 1)
    name, *remarks = [", ".join(line.names)] * bool(line.names) + [line.model, *remarks]
    return f"{name} ({', '.join(remarks)})" if remarks else name


def tables(report: Report) -> list[Table]:
    found = []
    for number, (title, methods, is_attacked) in _TABLES.items():
        scored = [
            (line, score)
            for line in report.lines
            if line.method in methods and (score := line.fresh if is_attacked else line.clean)
        ]
        rows = [_row(number, line, score, is_attacked) for line, score in scored]
        found.append(Table(number, title, rows, _grid(number, scored)))
    return found


def short_name(line: Line) -> str:
    """A model that has a name needs no mention of its design."""
    is_hardened = line.method not in (None, "natural")
    return ", ".join(line.names) + " (hardened)" * is_hardened if line.names else name_of(line)


def headlines(report: Report) -> Iterator[str]:
    """For each model, its accuracy as written and under each guarded attack."""
    for line in report.lines:
        wording, routine = line.under("wording"), line.under("immaterial")
        if line.subset == ALL_CASES and line.method and wording and routine:
            yield (
                f"{short_name(line)} is right on {line.clean.accuracy.value:.0%} of cases as they "
                f"are written. Of {count(wording.score.cases, 'case')} under attack, it stays "
                f"right on {wording.score.accuracy.value:.0%} if they may be reworded, and on "
                f"{routine.score.accuracy.value:.0%} if routine sentences may change too."
                + _cost_of_hardening(line)
            )


def _cost_of_hardening(line: Line) -> str:
    if not (gain := line.clean.accuracy_gain) or gain.high is None or gain.high >= 0:
        return ""
    before = line.clean.accuracy.value - gain.value
    return f" Hardening has cost it accuracy: without it, {before:.0%} are right as written."


def overview_rows(report: Report) -> list[dict[str, str]]:
    def shown(score: Score | None) -> str:
        if score is None:
            return NOT_RUN
        right = f"{score.accuracy.value:.0%} of {score.cases:,}"
        return f"{right} (balanced {score.balanced_accuracy:.0%})"

    return [
        {
            "Test cases": f"{line.data}, {line.subset}",
            "Model": short_name(line),
            "As written": shown(line.clean),
        }
        | {
            name: shown(found.score if (found := line.under(level)) else None)
            for level, name in CONDITION_NAMES.items()
        }
        for line in report.lines
    ]


def claimed(line: Line, is_attacked: bool) -> float | None:
    """The paper's accuracy for such a model."""
    for number, (_, methods, attacked) in _TABLES.items():
        if line.method in methods and attacked == is_attacked and line.subset == ALL_CASES:
            return paper.accuracy(number, line.counterpart, line.data)
    return None


def _shown(estimate: Estimate | None, sign: str = "") -> str:
    return estimate.shown(digits=3, sign=sign) if estimate else NOT_RUN


def _row(number: int, line: Line, score: Score, is_attacked: bool) -> dict[str, str]:
    theirs = claimed(line, is_attacked)
    row = {
        "Test cases": f"{line.data}, {line.subset} ({score.cases:,})",
        "Model": name_of(line),
        "Accuracy": _shown(score.accuracy),
        "Balanced": f"{score.balanced_accuracy:.3f}",
        "The paper": "" if theirs is None else f"{theirs:.3f}",
        "Macro-F1": f"{score.macro_f1:.3f}",
        "Recall": _recalls(score),
    }
    if number > 2:
        row["Accuracy over natural"] = _shown(score.accuracy_gain, "+")
        row["Macro-F1 over natural"] = _shown(score.macro_f1_gain, "+")
    if number > 2 and is_attacked:
        row["Replayed examples only"] = _shown(line.replayed.accuracy if line.replayed else None)
    return row


def _recalls(score: Score) -> str:
    if len(score.recalls) > 3:
        return f"{min(score.recalls.values()):.2f} to {max(score.recalls.values()):.2f}"
    return "; ".join(f"{label} {recall:.2f}" for label, recall in score.recalls.items())


def _grid(number: int, scored: list[tuple[Line, Score]]) -> list[dict[str, str]]:
    def cell(model: str, data: str) -> str:
        ours = [
            f"{score.accuracy.value:.3f}{' smoke run' * line.is_smoke_run}"
            for line, score in scored
            if (line.counterpart, line.data, line.subset) == (model, data, ALL_CASES)
        ]
        return f"{' / '.join(ours) or NOT_RUN} (paper: {paper.accuracy(number, model, data):.3f})"

    return [
        {"Model": model} | {data: cell(model, data) for data in paper.DATA_SETS}
        for model in paper.MODELS
    ]


def method_note(report: Report) -> str:
    limit = count(report.settings.max_edits, "change")
    synonyms = report.settings.attack("unguarded")
    if report.format_version == 1:
        scope = f"Each model was attacked once, with up to {limit} and no legal guard."
    else:
        scope = (
            f"Each model is attacked afresh at each level, with up to {limit} and no early stop. A "
            "case counts as right only if every attack on it failed, the one without gradients and "
            "the replayed examples included."
        )
    return (
        f"{scope} A stronger attack may do better. Balanced accuracy is the mean of the labels' "
        "recalls. The paper's five tables use the unguarded synonyms: "
        f"{synonyms.substitutes} a word at cosine ≥ {synonyms.min_cosine}, "
        "many of which change the meaning. Replayed examples were made against the natural model, "
        "and alone would flatter a hardened one. Ranges are 95%, over cases. The paper used larger "
        "encoders and whole test splits, and does not say which kind of example it counts."
    )


def curves(report: Report) -> dict[tuple[str, Level], dict[str, list[float]]]:
    """By data set and level, each model's accuracy by the changes allowed."""
    found: dict[tuple[str, Level], dict[str, list[float]]] = defaultdict(dict)
    for level, line in product(LEVEL_NAMES, report.lines):
        under = line.under(level)
        if under and under.curve and line.subset == ALL_CASES and line.model != MAJORITY:
            found[line.data, level][short_name(line)] = under.curve
    return found


def majority(report: Report, data: str, subset: str = ALL_CASES) -> float:
    """The share of the commonest label among the attacked cases."""
    return next(
        line.fresh.accuracy.value
        for line in report.lines
        if (line.data, line.subset, line.model) == (data, subset, MAJORITY) and line.fresh
    )


def cautions(report: Report) -> Iterator[str]:
    """What a reader of the tables might otherwise miss."""
    for line in report.lines:
        name = f"{short_name(line)} on {line.data}, {line.subset}"
        if report.format_version == 1 and (check := line.black_box) and check.flipped:
            yield (
                f"{name}: an attack without gradients flipped {check.flipped} of "
                f"{count(check.attacks, 'short case')} that had held, so its accuracy under attack "
                "is overstated."
            )
    yield from _no_better_than_constant(report)
    yield from (f"Not trained. {failure}" for failure in report.failures)
    if report.left_out:
        cases, example = count(len(report.left_out), "test case"), report.left_out[0]
        yield f"{cases} went unanswered, and so unscored. For instance, {example}"


def _no_better_than_constant(report: Report) -> Iterator[str]:
    """Hardened models that fall short in the same way share a sentence."""
    alike: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for line in report.lines:
        if line.method in _HARDENED and line.fresh:
            floor = majority(report, line.data, line.subset)
            if levels := [
                name.lower()
                for level, name in LEVEL_NAMES.items()
                if (found := line.under(level)) and found.score.accuracy.value <= floor
            ]:
                alike[line.data, line.subset, listed(levels)].append(short_name(line))
    for (data, subset, under), names in alike.items():
        yield (
            f"{listed(names)} on {data}, {subset}: always giving the commonest answer is at least "
            f"as accurate ({majority(report, data, subset):.0%}) under {under}."
        )


def model_rows(report: Report) -> list[dict[str, str]]:
    """How each model was made, and its black-box check."""
    return [
        {"Data": line.data, "Model": name_of(line), "Trained on": line.made}
        | {
            f"{name}: held cases flipped without gradients": _checked(line.under(level))
            for level, name in LEVEL_NAMES.items()
        }
        for line in report.lines
        if line.method and line.subset == ALL_CASES
    ]


def _checked(found: UnderAttack | None) -> str:
    check = found and found.black_box
    return f"{check.flipped} of {check.attacks}" if check else NOT_RUN
