"""A study and its results as tables and sentences."""

from collections.abc import Iterator

from core.annotation.examples import Origin, Pool
from core.annotation.results import HASTY_SECONDS, Findings, Overview, Results
from core.annotation.settings import StudySettings, ValidityRule
from mootcourt.presentation.wording import count, duration, listed, percent_range

Rows = list[dict[str, str]]

HEADLINE = "Human-validated attack success rate"
RATES_KEY = (
    "The validated rate is the raw rate times the valid share of the rated examples. "
    "Its 95% range covers both. An example counts once it has all its annotators; practice and "
    "known-answer items never do."
)
AGREEMENT_KEY = (
    "Krippendorff's alpha is 1 for perfect agreement and 0 for chance. It needs examples with two "
    "annotators, and some variety in their answers."
)
_MOST_SUBSTITUTIONS = 50


def headlines(results: Results) -> Iterator[str]:
    for found in results.validated():
        if not found.rated:
            continue
        model, recipe = found.stratum.model, found.stratum.recipe
        attack = f"The attack {recipe}" if results.origin.strata[1:] else "The attack"
        judged = f"{found.valid:,} of the {count(found.rated, 'flip')} that were rated"
        if found.rate and found.raw_rate:
            yield (
                f"{attack} flipped {found.raw_rate.value:.0%} of the cases on {model}. Annotators "
                f"accepted {judged}, so about {found.rate.value:.0%} can be flipped fairly."
            )
        else:
            yield f"{attack} was used on {model}. Annotators accepted {judged}."


def describe_rule(rule: ValidityRule) -> str:
    needs = [f"rate its meaning {rule.least_meaning} or more"]
    needs += ["find it grammatical"] * rule.needs_grammar + ["flag no change"] * rule.flags_fail
    legal = "see no change of legal effect" + " or are unsure" * rule.unsure_passes
    verdict = f"{', '.join(needs)}, and {legal}"
    return f"An example is valid if {rule.passed_by} of its annotators {verdict}."


def describe_work(pool: Pool, settings: StudySettings) -> str:
    return (
        f"{count(len(pool.sample(settings)), 'example')}, "
        f"{count(settings.annotators, 'annotator')} each: "
        f"roughly {duration(3600 * pool.hours(settings))} of work in all."
    )


def describe_study(study: Overview) -> str:
    return (
        f"{'Open' if study.is_open else 'Closed'}. {count(study.examples, 'example')} from "
        f"{', '.join(study.origin.sources)}; {count(study.ratings, 'rating')} so far. "
        f"{describe_members(study)}"
    )


def describe_members(study: Overview) -> str:
    if study.is_for_everyone:
        return "Every account may rate it."
    if study.members:
        return f"Besides researchers, only {listed(study.members)} may rate it."
    return "It has no members yet, so only researchers may rate it."


def describe_progress(results: Results) -> str:
    ties = sum(verdict is None for verdict in results.verdicts.values())
    waiting = f" Not counted until adjudicated: {count(ties, 'tie')}." if ties else ""
    return (
        f"{len(results.verdicts):,} of {count(len(results.counted), 'example')} have their "
        f"{count(results.settings.annotators, 'annotator')}.{waiting}"
    )


def stratum_rows(origin: Origin) -> Rows:
    return [
        {"Model": s.model, "Recipe": s.recipe, "Examples": f"{s.flipped:,}"}
        | {"Cases attacked": "picked one by one" if s.attacked is None else f"{s.attacked:,}"}
        for s in origin.strata
    ]


def rate_rows(results: Results) -> Rows:
    return [
        {
            "Model": found.stratum.model,
            "Recipe": found.stratum.recipe,
            "Validated success rate": percent_range(found.rate),
            "Raw success rate": percent_range(found.raw_rate),
            "Valid share": percent_range(found.valid_share),
            "Valid / rated / sampled": f"{found.valid:,} / {found.rated:,} / {found.sampled:,}",
        }
        for found in results.validated()
    ]


def agreement_rows(results: Results) -> Rows:
    found = results.agreement().items()
    return [{name: "not known" if value is None else f"{value:.2f}" for name, value in found}]


def describe_detection(results: Results) -> str:
    return (
        f"Called altered: {percent_range(results.called_altered(True))} of the altered "
        f"passages, and {percent_range(results.called_altered(False))} of the unaltered controls."
    )


def annotator_rows(found: Findings) -> Rows:
    return [
        {
            "Annotator": found.annotators[q.annotator]
            + " (excluded)" * (q.annotator in found.results.excluded),
            "Examples": f"{q.examples:,}",
            "Known answers right": f"{q.checks_right} of {q.checks}",
            "Agrees with others": "-" if q.agreement is None else f"{q.agreement:.0%}",
            "Median seconds": "-" if q.median_seconds is None else f"{q.median_seconds:.0f}",
            f"Under {HASTY_SECONDS} seconds": f"{q.hasty:,}",
        }
        for q in found.results.quality()
    ]


def rejected_rows(results: Results) -> Rows:
    return [
        {
            "Original": s.original,
            "Replacement": s.replacement,
            "Rejected": f"{s.rejected} of {s.seen}",
        }
        for s in results.rejected()[:_MOST_SUBSTITUTIONS]
    ]
