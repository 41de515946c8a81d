import numpy as np
import pytest

from core.attacks.resources.synonyms import (
    SynonymTable,
    build_table,
    read_vectors,
    shipped_synonyms,
)
from core.errors import MootcourtError
from core.progress import ignore_progress


def test_a_built_table_holds_the_nearest_neighbours(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(1200, 6)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    words = [f"é{index}" for index in range(1200)]
    build_table(words, vectors, ignore_progress).save(tmp_path / "table.npz")
    table = SynonymTable.load(tmp_path / "table.npz")
    for index, count, threshold in [(0, 50, 0.5), (1100, 20, 0.7), (7, 50, 0.9)]:
        cosines = vectors @ vectors[index]
        order = [i for i in np.argsort(-cosines)[1 : count + 1] if cosines[i] >= threshold]
        found = table.nearest(words[index], count, threshold)
        assert list(found) == [words[i] for i in order]
        assert list(found.values()) == pytest.approx(cosines[order], abs=0.002)


def test_the_shipped_table():
    table = shipped_synonyms()
    assert (len(table.words), table.counts.max()) == (65_713, 50)
    assert table.nearest("guilty", 50, 0.5)["comet"] == pytest.approx(0.75, abs=0.005)
    assert table.nearest("no-such-word", 50, 0.5) == {}


def test_other_vectors_are_refused():
    with pytest.raises(MootcourtError, match="checksum"):
        read_vectors(b"something else")
