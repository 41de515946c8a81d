import numpy as np
import pytest

from core.annotation.statistics import alpha, product_of_shares

# Krippendorff, Computing Krippendorff's Alpha-Reliability (2011): four observers, twelve units.
OBSERVERS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
UNITS = [[int(value) for value in unit if value != "."] for unit in zip(*OBSERVERS, strict=True)]


@pytest.mark.parametrize(("level", "published"), [("nominal", 0.743), ("ordinal", 0.815)])
def test_alpha_matches_the_published_example(level, published):
    assert alpha(UNITS, [1, 2, 3, 4, 5], level) == pytest.approx(published, abs=5e-4)


@pytest.mark.parametrize("units", [[], [[1], [2]], [[1, 1], [1, 1]]])
def test_alpha_is_unknown_without_pairs_or_variety(units):
    assert alpha(units, [1, 2], "nominal") is None


def test_the_interval_covers_both_sources_of_chance():
    rng, truth = np.random.default_rng(1), 0.6 * 0.3
    found = [
        product_of_shares((rng.binomial(40, 0.6), 40), (rng.binomial(30, 0.3), 30))
        for _ in range(150)
    ]
    assert np.mean([estimate.low <= truth <= estimate.high for estimate in found]) > 0.9
    none = product_of_shares((10, 20), (0, 8))
    assert none.low == none.value == 0 < none.high
    assert product_of_shares((10, 20), (0, 0)) is None
