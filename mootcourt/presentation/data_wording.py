"""Data sets, text rules and audits in plain words."""

from collections.abc import Mapping, Sequence

from core.datasets.audit.report import Audit
from core.datasets.cases import Case
from core.datasets.folder import Description
from core.text.rule import TextRule
from mootcourt.presentation.wording import count, listed

NO_ALARM = "Nothing seems to give the labels away, though no check can prove that."
PROBES_KEY = (
    "Each figure is the balanced accuracy of a small model that sees only that much of a case, "
    "on cases that it was not fitted to. Test cases are not used."
)
SENTENCES_KEY = (
    "Tick only those that bear on no outcome, whatever names and numbers they hold. Attacks on "
    "this data set's models may then add, drop or move them."
)


def ends_of(text: str, words: int = 6) -> str:
    parts = text.split()
    return " ".join(parts if len(parts) <= 2 * words else [*parts[:words], "…", *parts[-words:]])


def reading_notes(case: Case, is_facts: bool = True) -> list[str]:
    """What of a file did not reach the model."""
    notes = [case.remark] if case.remark else []
    if case.selection and not case.problem:
        what = "This is a full judgment, so only its facts are" if is_facts else "Only this part is"
        notes.append(f"{what} read: “{ends_of(case.text[slice(*case.selection)])}”")
    return notes


def describe_rule(rule: TextRule) -> str:
    def either(entries: Sequence[str]) -> str:
        return " or ".join(f"“{entry}”" for entry in entries)

    sentences = [
        rule.start_after and f"Reading starts after the heading {either(rule.start_after)}.",
        rule.stop_before and f"Reading stops before the heading {either(rule.stop_before)}.",
        rule.drop_phrase and f"Sentences with {either(rule.drop_phrase)} are dropped.",
        rule.whole_judgments and "A full judgment is read whole, with its outcome.",
    ]
    return " ".join(sentence for sentence in sentences if isinstance(sentence, str))


def describe_dataset(description: Description) -> str:
    splits = ", ".join(f"{number:,} {split}" for split, number in description.counts.items())
    left_out = f"; {len(description.left_out):,} left out" if description.left_out else ""
    return f"{count(sum(description.counts.values()), 'case')} ({splits}){left_out}."


def describe_labels(counts: Mapping[str, int]) -> str:
    shares = [f"“{label}” ({cases:,})" for label, cases in counts.items()]
    return f"{count(len(counts), 'label')}: {listed(shares)}." if counts else "No label is left."


def omission_rows(description: Description) -> list[dict[str, str]]:
    return [
        {"Case or file": omission.id, "Outcome": outcome, "Why": omission.reason}
        for outcome, some in [("left out", description.left_out), ("kept", description.remarks)]
        for omission in some
    ]


def balance_rows(audit: Audit) -> list[dict[str, str]]:
    """A row a label, a column a split or subset."""
    labels = next(iter(audit.balance.values()))
    return [
        {"Label": label}
        | {
            group: f"{counts[label]:,} ({counts[label] / audit.sizes[group]:.0%})"
            for group, counts in audit.balance.items()
        }
        for label in labels
    ]


def probe_rows(audit: Audit) -> list[dict[str, str]]:
    alarmed = {alarm.kind for alarm in audit.alarms}
    return [
        {"Seeing only the": probe.view, "All cases": f"{probe.balanced_accuracy:.2f}"}
        | {f"Only {name}": f"{score:.2f}" for name, score in probe.by_subset.items()}
        | {"Guessing": f"{probe.chance:.2f}", "Alarm": "yes" if probe.view in alarmed else ""}
        for probe in audit.probes
    ]


def phrase_rows(audit: Audit) -> list[dict[str, str]]:
    return [
        {
            "Label": phrase.label,
            "Phrase": phrase.words,
            "In its cases": f"{phrase.share_of_label:.0%}",
            "In the others": f"{phrase.share_of_others:.1%}",
        }
        for phrase in audit.phrases
    ]


def sentence_rows(audit: Audit) -> list[dict[str, str]]:
    return [
        {"Recurring sentence": sentence.words, "Cases": f"{sentence.cases:,}"}
        | {f"In “{label}”": f"{share:.0%}" for label, share in sentence.share_by_label.items()}
        for sentence in audit.sentences
    ]


def describe_lengths(audit: Audit) -> str:
    lengths = audit.lengths
    return (
        f"The median case has {count(lengths.median, 'word')}, the mean is {lengths.mean:,} and "
        f"the longest has {lengths.longest:,}. Cases that share their text with another: "
        f"{audit.duplicates.cases:,}."
    )
