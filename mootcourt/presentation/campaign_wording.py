"""A campaign's summary as tables and sentences."""

from core.attacks.statistics import CampaignSummary
from core.estimate import Estimate
from mootcourt.presentation.attack_wording import STATUS_NAMES
from mootcourt.presentation.wording import count, percent_range

COSTS = "What it cost"

_EDITS_SHOWN = (0, 1, 2, 5, 10, 20, 50, 100)
_WHAT_CHANGED = {
    "wording": "Only the wording was changed.",
    "immaterial": "Immaterial changes were allowed. A campaign with wording alone gives that "
    "level's own rate, which may be higher than the flips by wording here.",
    "unguarded": "These changes were not guarded, and many may alter the meaning.",
}


def _shown(estimate: Estimate | None, digits: int) -> str:
    return estimate.shown(digits=digits) if estimate else "-"


def headline(summary: CampaignSummary) -> str:
    if not (summary.groups and (rate := (every := summary.groups[0]).success_rate)):
        return f"{summary.model} got no case right, so there was nothing to attack."
    flips, wrong = (every.statuses.get(status, 0) for status in ("flipped", "already_wrong"))
    effort = f", with {every.edits.value:.1f} changes on average" if every.edits else ""
    return (
        f"The attack flipped {flips:,} of {count(every.cases - wrong, 'case')} ({rate.value:.0%}) "
        f"on {summary.model}{effort}."
        + f" The model had {wrong:,} more wrong as they were written." * bool(wrong)
        + f" {_WHAT_CHANGED['unguarded']}" * (summary.level == "unguarded")
    )


def tables(summary: CampaignSummary) -> dict[str, list[dict[str, str]]]:
    """Outcomes, costs and, where cases have labels, accuracy, each under its title."""
    outcomes, costs, accuracies, curves = [], [], [], []
    limit = summary.settings.max_edits
    for group in summary.groups:
        name = {"Cases": f"{group.group} ({group.cases:,})"}
        statuses = {
            name: str(group.statuses.get(s, 0))
            for s, name in STATUS_NAMES.items()
            if s != "unconfirmed" or summary.groups[0].repeats
        }
        if summary.level == "immaterial":
            by_wording = group.flips_by_level.get("wording", 0)
            statuses = {
                "Flipped": statuses["Flipped"],
                "Of those, by wording": str(by_wording),
            } | statuses
        outcomes.append(name | statuses | {"Success rate": percent_range(group.success_rate, "-")})
        costs.append(
            name
            | {
                "Changes a flip": _shown(group.edits, 1),
                "Queries": _shown(group.queries, 0),
                "Forward passes": _shown(group.forward_passes, 0),
                "Seconds": _shown(group.seconds, 1),
            }
        )
        if curve := group.accuracy_by_edits:
            name = {"Labelled cases": f"{group.group} ({group.labelled:,})"}
            accuracies.append(
                name
                | {
                    "As written": percent_range(group.clean_accuracy, "-"),
                    "Under attack": percent_range(group.accuracy_under_attack, "-"),
                    "Commonest label": f"{group.majority_accuracy:.0%}",
                }
            )
            curves.append(
                {"Changes allowed": group.group}
                | {
                    str(edits): f"{curve[min(edits, len(curve) - 1)].value:.0%}"
                    for edits in [*(shown for shown in _EDITS_SHOWN if shown < limit), limit]
                }
            )
    titled = {"How the attacks ended": outcomes, "How often the model is right": accuracies}
    titled |= {"Its accuracy by the changes allowed": curves, COSTS: costs}
    return {title: rows for title, rows in titled.items() if rows}


def notes(summary: CampaignSummary, many: bool) -> list[str]:
    found = []
    if many and summary.groups:
        found.append(
            "Ranges are 95%. Held means only that this search failed; "
            "an unfinished attack never counts as robust."
        )
    if many and summary.level:
        found.append(_WHAT_CHANGED[summary.level])
    if many and summary.groups and (stopped := summary.groups[0].reached_limit):
        found.append(f"The limit on changes ended the search on {count(stopped, 'held case')}.")
    if many and summary.groups and (repeats := summary.groups[0].repeats):
        found.append(
            f"Both sides of each flip were asked again, and {repeats.changed:,} of "
            f"{count(repeats.asked, 'repeated request')} got another answer."
        )
    if many and summary.unusable:
        found.append(f"Left out as unusable or unanswered: {count(summary.unusable, 'row')}.")
    if summary.seen_in_training:
        found.append(f"The model was trained on {count(summary.seen_in_training, 'case')} here.")
    return found
