import json
from collections import Counter

import pyarrow
import pytest
from pyarrow import parquet

from core.datasets.corpora.ildc import load_ildc
from core.datasets.corpora.scotus import load_scotus
from core.errors import MootcourtError


def write_parquet(folder, tables):
    for name, rows in tables.items():
        parquet.write_table(
            pyarrow.Table.from_pylist(rows), folder / f"{name}-00000-of-00001.parquet"
        )
    return folder


def essentials(cases):
    return sorted((case.split, case.label, case.text) for case in cases)


def test_scotus_raw_and_on_the_hub(tmp_path):
    raw = [
        {"case_id": "1", "issueArea": "8", "text": "Trade.", "data_type": "train"},
        {"case_id": "2", "issueArea": "1", "text": "Search.", "data_type": "dev"},
    ]
    (tmp_path / "scotus.jsonl").write_text("\n".join(map(json.dumps, raw)))
    (tmp_path / "hub").mkdir()
    hub = {
        "train": [{"text": "Trade.", "label": 7}],
        "validation": [{"text": "Search.", "label": 0}],
    }
    expected = [("dev", "0", "Search."), ("train", "7", "Trade.")]
    assert essentials(load_scotus(tmp_path / "scotus.jsonl")) == expected
    assert essentials(load_scotus(write_parquet(tmp_path / "hub", hub))) == expected


def test_ildc_is_multi_in_both_forms(tmp_path):
    (tmp_path / "ILDC_multi.csv").write_text(
        "text,label,split,name\nA.,1,train,1951_1.txt\nB.,0,test,b\n"
    )
    (tmp_path / "hub").mkdir()
    a, b = {"id": "1951_1", "text": "A.", "label": 1}, {"id": "b", "text": "B.", "label": 0}
    hub = {"multi_train": [a], "single_train": [a], "test": [b], "expert": [b]}
    for source in (tmp_path / "ILDC_multi.csv", write_parquet(tmp_path / "hub", hub)):
        cases = load_ildc(source)
        assert essentials(cases) == [("test", "0", "B."), ("train", "1", "A.")]
        assert {case.id for case in cases} == {"1951_1", "b"}


def test_a_folder_without_tables_is_refused(tmp_path):
    with pytest.raises(MootcourtError, match="holds no"):
        load_scotus(tmp_path)


def test_real_scotus(real_data):
    cases = load_scotus(real_data / "scotus.jsonl.xz")
    assert Counter(case.split for case in cases) == {"train": 1492, "dev": 218, "test": 337}
    sample = load_scotus(real_data / "lexglue-scotus-sample.jsonl")
    assert (sample[0].id, sample[0].label) == ("1946-003", "7")
    assert not any(case.problem for case in cases + sample)
