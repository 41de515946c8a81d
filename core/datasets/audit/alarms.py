"""What looks like a leak, in plain words."""

from collections.abc import Iterator

from core.datasets.audit.formatting import OPENING_NUMBER
from core.datasets.audit.report import Alarm, Audit, Probe

# From this skill on, a view that should say nothing is a leak. With two labels it scores 0.65.
_TELLING_SKILL = 0.3
# A few words are a shortcut if they also reach this share of the whole text's skill.
_SHARE_OF_THE_WHOLE = 0.8
_TOO_EASY_SKILL = 0.94
_GIVEAWAYS_NAMED = 3
_CAUSES = {
    "formatting": "The labels' cases probably come from different sources or templates.",
    "length": "A model can score by length without reading.",
    "opening words": "A model can score by the opening formula without reading the facts.",
    "closing words": "Decisions often close with their outcome: cut it off with a text rule.",
}


def alarms(audit: Audit) -> Iterator[Alarm]:
    whole = next((probe for probe in audit.probes if probe.view == "whole text"), None)
    for probe in audit.probes:
        if probe.is_significant and whole and (message := _judge(probe, whole)):
            yield Alarm(kind=probe.view, message=message)
    giveaways = [phrase for phrase in audit.phrases if phrase.is_giveaway]
    for phrase in sorted(giveaways, key=lambda found: -found.share_of_label)[:_GIVEAWAYS_NAMED]:
        yield Alarm(
            kind="phrase",
            message=f"“{phrase.words}” is in {phrase.share_of_label:.0%} of the “{phrase.label}” "
            f"cases and {phrase.share_of_others:.1%} of the others. If it states the outcome, or "
            "was written in the knowledge of it, drop it with a text rule.",
        )


def _judge(probe: Probe, whole: Probe) -> str | None:
    score = (
        f"balanced accuracy {probe.balanced_accuracy:.2f}, where guessing gives {probe.chance:.2f}"
    )
    if probe is whole:
        if probe.skill < _TOO_EASY_SKILL:
            return None
        return (
            f"Counting words predicts the label almost perfectly ({score}). Outcomes are seldom "
            "so easy: the text probably states them."
        )
    is_words = probe.view.endswith("words")
    if probe.skill < max(_TELLING_SKILL, _SHARE_OF_THE_WHOLE * whole.skill if is_words else 0):
        return None
    sentences = [
        f"The {probe.view} alone {'predict' if is_words else 'predicts'} the label ({score} and "
        f"the whole text {whole.balanced_accuracy:.2f}).",
        probe.evidence,
        _CAUSES[probe.view],
    ]
    if OPENING_NUMBER in probe.evidence:
        sentences.append("mootcourt hides paragraph numbers from its models; other tools do not.")
    return " ".join(filter(None, sentences))
