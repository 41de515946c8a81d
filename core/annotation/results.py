"""What a study's ratings add up to. Only examples that have all their annotators count."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import NamedTuple

from core.annotation.answers import MEANINGS, Answer
from core.annotation.examples import Content, Origin, Stratum
from core.annotation.settings import StudySettings
from core.annotation.statistics import alpha, product_of_shares
from core.attacks.resources.wordlists import as_listed
from core.estimate import Estimate

HASTY_SECONDS = 3


class Rating(NamedTuple):
    item: int
    kind: str
    annotator: int
    answer: Answer
    seconds: float
    shows_altered: bool
    called_altered: bool | None


class Validated(NamedTuple):
    stratum: Stratum
    sampled: int
    rated: int
    valid: int

    @property
    def raw_rate(self) -> Estimate | None:
        return product_of_shares((self.stratum.flipped, self.stratum.attacked or 0))

    @property
    def valid_share(self) -> Estimate | None:
        return product_of_shares((self.valid, self.rated))

    @property
    def rate(self) -> Estimate | None:
        """Without a flip, there is no share to know: the rate is at most the raw one."""
        if not self.stratum.flipped:
            return self.raw_rate
        raw = self.stratum.flipped, self.stratum.attacked or 0
        return product_of_shares(raw, (self.valid, self.rated))


class Quality(NamedTuple):
    annotator: int
    examples: int
    checks: int
    checks_right: int
    median_seconds: float | None
    hasty: int
    agreement: float | None
    """The share of the other counted verdicts on the same examples that are like theirs."""


class Substitution(NamedTuple):
    original: str
    replacement: str
    rejected: int
    seen: int


@dataclass(frozen=True)
class Results:
    settings: StudySettings
    origin: Origin
    contents: Mapping[int, Content]
    strata: dict[int, int]
    """Of the items that are examples."""
    ratings: list[Rating]
    excluded: set[int]
    adjudicated: dict[int, bool]

    @cached_property
    def counted(self) -> dict[int, list[Rating]]:
        """By example, in the study's order."""
        found: dict[int, list[Rating]] = {item: [] for item in self.strata}
        for rating in self.ratings:
            if rating.item in found and rating.annotator not in self.excluded:
                found[rating.item].append(rating)
        return found

    @cached_property
    def _passes(self) -> dict[int, int]:
        passes = self.settings.rule.passes
        return {item: sum(passes(r.answer) for r in own) for item, own in self.counted.items()}

    @cached_property
    def verdicts(self) -> dict[int, bool | None]:
        """Of each example that has all its annotators. None is a tie that awaits adjudication."""
        rule = self.settings.rule
        return {
            item: self.adjudicated.get(item, rule.verdict(self._passes[item], len(own)))
            for item, own in self.counted.items()
            if len(own) >= self.settings.annotators
        }

    def disputed(self) -> list[int]:
        """The examples on which annotators differ, with ties first."""
        found = [
            item
            for item in self.verdicts
            if 0 < self._passes[item] < len(self.counted[item]) and item not in self.adjudicated
        ]
        return sorted(found, key=lambda item: self.verdicts[item] is not None)

    def validated(self) -> Iterator[Validated]:
        sampled = Counter(self.strata.values())
        decided = Counter((self.strata[item], v) for item, v in self.verdicts.items())
        for place, stratum in enumerate(self.origin.strata):
            valid = decided[place, True]
            yield Validated(stratum, sampled[place], valid + decided[place, False], valid)

    def agreement(self) -> dict[str, float | None]:
        answers = [[rating.answer for rating in own] for own in self.counted.values()]
        rule, effects = self.settings.rule, ["changed", "same", "unsure"]
        return {
            "Meaning (ordinal)": alpha(
                ([a.meaning for a in own] for own in answers), list(MEANINGS), "ordinal"
            ),
            "Grammar": alpha(
                ([a.is_grammatical for a in own] for own in answers), [0, 1], "nominal"
            ),
            "Legal effect": alpha(
                ([a.legal_effect for a in own] for own in answers), effects, "nominal"
            ),
            "Valid or not": alpha(
                (list(map(rule.passes, own)) for own in answers), [0, 1], "nominal"
            ),
        }

    def called_altered(self, shows_altered: bool) -> Estimate | None:
        calls = [
            rating.called_altered
            for own in self.counted.values()
            for rating in own
            if rating.called_altered is not None and rating.shows_altered == shows_altered
        ]
        return product_of_shares((sum(calls), len(calls)))

    def quality(self) -> Iterator[Quality]:
        by_annotator, passes = defaultdict(list), self.settings.rule.passes
        for rating in self.ratings:
            by_annotator[rating.annotator].append(rating)
        for annotator, own in by_annotator.items():
            examples, alike, others = [r for r in own if r.kind == "example"], 0, 0
            for rating in examples:
                is_counted, total = annotator not in self.excluded, len(self.counted[rating.item])
                passed = self._passes[rating.item]
                alike += (passed if passes(rating.answer) else total - passed) - is_counted
                others += total - is_counted
            checks = [
                passes(rating.answer) == self.contents[rating.item].known_valid
                for rating in own
                if rating.kind == "check"
            ]
            seconds = [rating.seconds for rating in examples]
            yield Quality(
                annotator,
                len(examples),
                len(checks),
                sum(checks),
                median(seconds) if seconds else None,
                sum(taken < HASTY_SECONDS for taken in seconds),
                alike / others if others else None,
            )

    def rejected(self) -> list[Substitution]:
        """A change is rejected by its flag or, if it is the only one, by failing its example."""
        seen, rejected = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for item, own in self.counted.items():
            pairs = [as_listed(change.swap) for change in self.contents[item].changes]
            for rating in own:
                fails_alone = len(pairs) == 1 and not self.settings.rule.passes(rating.answer)
                seen.update(pairs)
                rejected.update(pairs if fails_alone else [pairs[i] for i in rating.answer.flagged])
        return [Substitution(*pair, count, seen[pair]) for pair, count in rejected.most_common()]


@dataclass(frozen=True)
class Findings:
    results: Results
    annotators: dict[int, str]


@dataclass(frozen=True)
class Overview:
    id: int
    name: str
    settings: StudySettings
    origin: Origin
    is_open: bool
    is_for_everyone: bool
    members: list[str]
    examples: int
    ratings: int
    """Of any kind of item, by anyone."""
