import datetime
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.datasets.settings import SplitSettings
from core.datasets.splits import read_dates, split_by_chance, split_by_date
from core.errors import MootcourtError

SETTINGS = SplitSettings(dev_share=0.1, test_share=0.2)


@given(st.lists(st.sampled_from("aab"), max_size=200))
def test_each_split_has_its_share_of_each_label(labels):
    splits = split_by_chance(labels, [[]] * len(labels), SETTINGS)
    counts = Counter(zip(splits, labels, strict=True))
    for split, share in {"train": 0.7, "dev": 0.1, "test": 0.2}.items():
        assert all(abs(counts[split, x] - share * labels.count(x)) <= 1 for x in "ab")


def test_the_seed_fixes_the_split():
    def split(seed):
        return split_by_chance(["a"] * 50, [[]] * 50, SplitSettings(seed=seed))

    assert split(1) == split(1) != split(2)


@given(st.lists(st.lists(st.integers(0, 30), max_size=2), max_size=60))
def test_tied_cases_stay_together(ties):
    splits = split_by_chance(["a"] * len(ties), ties, SETTINGS)
    places = {(tie, split) for own, split in zip(ties, splits, strict=True) for tie in own}
    assert len(places) == len({tie for tie, _ in places})


@given(st.lists(st.dates(datetime.date(2020, 1, 1), datetime.date(2020, 2, 1)), max_size=60))
def test_no_later_case_is_in_an_earlier_split(dates):
    ranks = [["train", "dev", "test"].index(split) for split in split_by_date(dates, SETTINGS)]
    assert sorted(zip(dates, ranks, strict=True)) == list(
        zip(sorted(dates), sorted(ranks), strict=True)
    )
    assert len(set(zip(dates, ranks, strict=True))) == len(set(dates))


@pytest.mark.parametrize(
    "cells",
    [
        ["2020-02-01", "2020-03-15"],
        ["01/02/2020", "15/03/2020"],
        ["2/1/2020", "3/15/2020"],
        ["1 February 2020", "March 15, 2020"],
        ["2020-02-01 09:30:00", "15.3.2020"],
    ],
)
def test_dates_as_people_write_them(cells):
    assert read_dates([*cells, "", "unknown"]) == [
        datetime.date(2020, 2, 1), datetime.date(2020, 3, 15), None, None,
    ]  # fmt: skip


@pytest.mark.parametrize("cells", [["01/02/2020"], ["13/01/2020", "01/13/2020"], ["15/03/20"]])
def test_ambiguous_dates_are_refused(cells):
    with pytest.raises(MootcourtError, match="YYYY-MM-DD"):
        read_dates(cells)
