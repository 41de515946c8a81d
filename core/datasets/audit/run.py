"""The audit of a data set, on the text that its rule leaves."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from core.datasets.audit.alarms import alarms
from core.datasets.audit.formatting import FEATURES, formatting_of
from core.datasets.audit.phrases import telling_phrases
from core.datasets.audit.probes import FOLDS, Sample
from core.datasets.audit.recurring import recurring_sentences
from core.datasets.audit.report import Audit, Duplicates, Lengths, Phrase, Probe, View
from core.datasets.audit.terms import Presence, Vocabulary
from core.datasets.cases import SPLITS, Case, letters_digest
from core.datasets.label_sets import are_sets, in_order, members
from core.errors import MootcourtError
from core.progress import Progress
from core.text.edits import apply_edits
from core.text.outcome import DISPOSITION_WORD
from core.text.rule import TextRule

_WORDS_PROBED = 8_000_000
_FEWEST_PROBED = 30
_WORDS_AT_AN_END = 40
_PHRASES_LISTED = 20
_BINS = 40


@dataclass(frozen=True)
class _Entry:
    case: Case
    labels: Sequence[str]
    label: str
    """What the probes try to tell: the label or, of several, whether one of them applies."""
    text: str
    words: int
    digest: bytes


def audit(
    cases: Sequence[Case], labels: Sequence[str] | None, rule: TextRule, progress: Progress
) -> Audit:
    """`labels` names the classes 0, 1, …, if the cases have numbers for labels."""
    names, entries = {str(index): name for index, name in enumerate(labels or ())}, []
    probed = _evenest(cases) if are_sets(case.label for case in cases) else None
    for done, case in enumerate(cases):
        progress("Measuring cases", done, len(cases))
        text = apply_edits(case.text, [span.to("") for span in case.hidden(rule)])
        is_usable = not case.problem and rule.finds_its_headings(case.text)
        if case.label is not None and is_usable and (words := len(text.split())):
            own = [names.get(case.label, case.label)] if probed is None else members(case.label)
            label = own[0] if probed is None else f"{'' if probed in own else 'not '}{probed}"
            entries.append(_Entry(case, own, label, text, words, letters_digest(text)))
    if not entries:
        raise MootcourtError("No case has a label, a text, and the headings of any text rule.")

    without_headings = sum(not rule.finds_its_headings(case.text) for case in cases)
    shuffled = _shuffled(entries)
    sample = _sample(shuffled)
    probes, phrases = _probe(sample, probed is not None, progress) if sample else ([], [])
    found = Audit(
        cases=len(entries),
        unusable=len(cases) - len(entries) - without_headings,
        probed=len(sample),
        balance=_balance(entries),
        sizes=Counter(group for entry in entries for group in _groups(entry)),
        probed_label=probed,
        lengths=_lengths(entries),
        duplicates=_duplicates(entries),
        probes=probes,
        phrases=phrases,
        sentences=recurring_sentences(
            [e.text for e in shuffled], [e.label for e in shuffled], progress
        ),
    )
    notes = _notes(found, entries, without_headings)
    return found.model_copy(update={"alarms": list(alarms(found)), "notes": list(notes)})


def _shuffled(entries: Sequence[_Entry]) -> list[_Entry]:
    """No test case, since the audit informs choices; no text twice, as folds would share it."""
    has_others = any(entry.case.split != "test" for entry in entries)
    unique = list(
        {e.digest: e for e in entries if not has_others or e.case.split != "test"}.values()
    )
    random.Random(0).shuffle(unique)
    return unique


def _sample(unique: Sequence[_Entry]) -> list[_Entry]:
    fitting = int(np.cumsum([entry.words for entry in unique]).searchsorted(_WORDS_PROBED))
    sample = unique[: max(fitting, 10 * _FEWEST_PROBED)]
    counts = Counter(entry.label for entry in sample)
    sample = [entry for entry in sample if counts[entry.label] >= 2 * FOLDS]
    is_enough = len(sample) >= _FEWEST_PROBED and len({entry.label for entry in sample}) > 1
    return sample if is_enough else []


def _probe(
    entries: Sequence[_Entry], has_sets: bool, progress: Progress
) -> tuple[list[Probe], list[Phrase]]:
    labels, truth = np.unique([entry.label for entry in entries], return_inverse=True)
    sample = Sample(truth, labels.tolist(), np.array([e.case.subset or "" for e in entries]))
    vocabulary, cases = Vocabulary(), []
    for done, entry in enumerate(entries):
        progress("Counting phrases", done, len(entries))
        cases.append(vocabulary.encode(entry.text))

    progress("Probing", 0, 4)
    whole = Presence.of(cases)
    probes = [sample.by_words("whole text", whole.matrix)]
    progress("Probing", 1, 4)
    formatting = formatting_of([entry.text for entry in entries])
    probes.append(sample.by_measures("formatting", formatting, FEATURES))
    lengths = np.array([[entry.words] for entry in entries])
    probes.append(sample.by_measures("length", lengths, ["the number of words"]))
    progress("Probing", 2, 4)
    ends: dict[View, slice] = {
        "opening words": slice(_WORDS_AT_AN_END),
        "closing words": slice(-_WORDS_AT_AN_END, None),
    }
    for view, end in ends.items():
        presence = Presence.of([words[end] for words in cases])
        telling = telling_phrases(presence, vocabulary, truth, sample.labels, 1)
        telling.sort(key=lambda phrase: phrase.share_of_others - phrase.share_of_label)
        evidence = " ".join(
            f"“{phrase.words}” is there in {phrase.share_of_label:.0%} of the “{phrase.label}” "
            f"cases and {phrase.share_of_others:.0%} of the others."
            for phrase in telling[:2]
        )
        probes.append(sample.by_words(view, presence.matrix, evidence))
    progress("Probing", 3, 4)
    if has_sets:
        return probes, list(_phrases_of_each(entries, whole, vocabulary))
    count = max(3, _PHRASES_LISTED // len(labels))
    return probes, telling_phrases(whole, vocabulary, truth, sample.labels, count)


def _phrases_of_each(
    entries: Sequence[_Entry], whole: Presence, vocabulary: Vocabulary
) -> Iterable[Phrase]:
    """A subject has its own words, so only a phrase that speaks of an outcome gives one away."""
    for label in in_order(name for entry in entries for name in entry.labels):
        others = np.array([label not in entry.labels for entry in entries], np.intp)
        for phrase in (
            telling_phrases(whole, vocabulary, others, [label], 3) if others.any() else ()
        ):
            is_verdict = phrase.is_giveaway and bool(DISPOSITION_WORD.search(phrase.words))
            yield phrase.model_copy(update={"is_giveaway": is_verdict})


def _evenest(cases: Sequence[Case]) -> str:
    """The label that applies to most nearly half of the cases."""
    counts = Counter(name for case in cases for name in members(case.label or ""))
    return min(counts, key=lambda name: abs(2 * counts[name] - len(cases)), default="")


def _groups(entry: _Entry) -> list[str]:
    return [entry.case.split or "no split", *filter(None, [entry.case.subset])]


def _balance(entries: Sequence[_Entry]) -> dict[str, dict[str, int]]:
    splits = {_groups(entry)[0] for entry in entries}
    groups = sorted(splits, key=lambda split: ((*SPLITS, split).index(split), split))
    groups += sorted({entry.case.subset for entry in entries if entry.case.subset} - splits)
    counts = Counter(pair for entry in entries for pair in product(_groups(entry), entry.labels))
    labels = in_order(label for _, label in counts)
    return {group: {label: counts[group, label] for label in labels} for group in groups}


def _lengths(entries: Sequence[_Entry]) -> Lengths:
    words, labels = np.array([e.words for e in entries]), np.array([e.label for e in entries])
    # The last bin takes the few very long cases, which would flatten the rest.
    width = -(-int(np.percentile(words, 99) + 1) // _BINS)
    bins = (words // width).clip(max=_BINS - 1)
    return Lengths(
        median=int(np.median(words)),
        mean=round(words.mean()),
        longest=words.max(),
        bin_edges=list(range(0, width * (_BINS + 1), width)),
        counts={
            label: np.bincount(bins[labels == label], minlength=_BINS).tolist()
            for label in np.unique(labels).tolist()
        },
    )


def _duplicates(entries: Sequence[_Entry]) -> Duplicates:
    by_text = defaultdict(list)
    for entry in entries:
        by_text[entry.digest].append(entry.case)
    groups = [group for group in by_text.values() if len(group) > 1]

    def differing_in(field: str) -> list[list[str]]:
        mixed = [group for group in groups if len({getattr(case, field) for case in group}) > 1]
        return [[case.id for case in group] for group in mixed]

    return Duplicates(
        cases=sum(map(len, groups)),
        across_splits=differing_in("split"),
        with_other_labels=differing_in("label"),
    )


def _notes(found: Audit, entries: Sequence[_Entry], without_headings: int) -> Iterable[str]:
    if not found.probes:
        yield (
            f"No leak was looked for: that takes {_FEWEST_PROBED} different cases outside the test "
            f"split, and {2 * FOLDS} for each of two labels."
        )
    elif found.probed_label:
        yield (
            f"Several labels can apply to a case. The probes try to tell “{found.probed_label}”, "
            "which divides the cases most evenly; phrases are listed for every label."
        )
    if groups := found.duplicates.across_splits:
        yield (
            f"{sum(map(len, groups)):,} cases share their text with a case in another split (such "
            f"as {' and '.join(groups[0][:2])}), so a model is scored on what it saw."
        )
    if found.unusable:
        yield f"Cases without a text or a label, which were passed over: {found.unusable:,}."
    if without_headings:
        yield f"Cases that lack a heading of the text rule, and are left out: {without_headings:,}."
    if cut := sum(bool(entry.case.selection) for entry in entries):
        yield f"Full ECHR judgments, of which only the facts are read: {cut:,}."
    if groups := found.duplicates.with_other_labels:
        example = " and ".join(groups[0][:2])
        yield f"Texts that occur with more than one label: {len(groups):,} (such as {example})."
    for group, counts in found.balance.items():
        if missing := [f"“{label}”" for label, count in counts.items() if not count]:
            yield f"No case in “{group}” has the label {' or '.join(missing)}."
