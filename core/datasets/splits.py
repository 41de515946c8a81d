"""Dividing cases into training, development and test."""

import datetime
import random
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from dateutil import parser

from core.datasets.cases import SPLITS, Case
from core.datasets.settings import SplitSettings
from core.errors import MootcourtError

_DAY_AND_MONTH = re.compile(r"(\d{1,2})[./-](\d{1,2})[./-](?:\d{4}|\d{2})\b")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d")


def _shares(settings: SplitSettings) -> dict[str, float]:
    dev, test = settings.dev_share, settings.test_share
    return dict(zip(SPLITS, [1 - dev - test, dev, test], strict=True))


def split_by_chance(
    labels: Sequence[str], ties: Sequence[Sequence[Hashable]], settings: SplitSettings
) -> list[str]:
    """Each split gets its share of each label. Cases that have a tie in common stay together."""
    from scipy.cluster.hierarchy import DisjointSet  # Slow, and reading a table does without it.

    tied, first_with = DisjointSet(range(len(labels))), dict[Hashable, int]()
    for case, its_ties in enumerate(ties):
        for tie in its_ties:
            tied.merge(case, first_with.setdefault(tie, case))
    groups = sorted(map(sorted, tied.subsets()))
    random.Random(settings.seed).shuffle(groups)
    groups.sort(key=len, reverse=True)  # Small groups come last, to even out the large ones.

    shares, totals = _shares(settings), Counter(labels)
    placed: dict[str, Counter[str]] = defaultdict(Counter)
    splits = [""] * len(labels)
    for group in groups:
        counts = Counter(labels[case] for case in group)
        # Sainte-Laguë's rule: the split that would be least full with half of the group in it.
        fullness = {
            split: sum(
                n * (placed[split][x] + n / 2) / (share * totals[x]) for x, n in counts.items()
            )
            for split, share in shares.items()
            if share
        }
        chosen = min(fullness, key=fullness.__getitem__)
        placed[chosen] += counts
        for case in group:
            splits[case] = chosen
    return splits


def split_summaries(cases: Sequence[Case], dev_share: float, test_share: float) -> list[Case]:
    """At random, but a text or a summary that recurs stays in one split."""
    settings = SplitSettings(dev_share=dev_share, test_share=test_share)
    splits = split_by_chance([""] * len(cases), [case.digests for case in cases], settings)
    return [replace(case, split=split) for case, split in zip(cases, splits, strict=True)]


def split_by_date(dates: Sequence[datetime.date], settings: SplitSettings) -> list[str]:
    """The earliest cases train and the latest test. One day's cases are never divided."""
    shares, earlier, of_day = _shares(settings), 0, {}
    for day, count in sorted(Counter(dates).items()):
        middle = (earlier + count / 2) / len(dates)
        of_day[day] = SPLITS[(middle > shares["train"]) + (middle > 1 - shares["test"])]
        earlier += count
    return [of_day[day] for day in dates]


def read_dates(cells: Sequence[str]) -> list[datetime.date | None]:
    """None where a cell is no date. The column as a whole must settle the order of 01/02/2020."""
    pairs = {
        cell: (int(match[1]), int(match[2]))
        for cell in cells
        if (match := _DAY_AND_MONTH.match(cell))
    }
    day_first, month_first = (any(pair[side] > 12 for pair in pairs.values()) for side in (0, 1))
    unclear = [cell for cell, (first, second) in pairs.items() if first != second]
    if unclear and day_first == month_first:
        raise MootcourtError(
            f"It is unclear whether the day or the month comes first in dates such as "
            f"“{unclear[0]}”: write them as YYYY-MM-DD."
        )

    def read(cell: str) -> datetime.date | None:
        if not _YEAR.search(cell):
            if cell in pairs:
                raise MootcourtError(
                    f"The date “{cell}” lacks its century: write it as YYYY-MM-DD."
                )
            return None
        try:
            new_year = datetime.datetime(2000, 1, 1)
            return parser.parse(cell, default=new_year, dayfirst=day_first and cell in pairs).date()
        except ValueError, OverflowError:
            return None

    known = {cell: read(cell) for cell in dict.fromkeys(cells)}
    return [known[cell] for cell in cells]
