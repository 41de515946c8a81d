import json
import zipfile

import pytest

from core.datasets.corpora.summarization import load_billsum, load_in_abs, load_lcr, load_pesc
from core.errors import MootcourtError

LCR = """<?xml version="1.0"?>
<case><name>Marsh v Dunn</name>
<catchphrases>
<catchphrase "id=c0">costs</catchphrase>
<catchphrase "id=c1">Marsh &amp; Sons' appeal {n}</catchphrase>
</catchphrases>
<sentences><sentence id="s0">1 The café paid < 5% for lot {n}.</sentence>
<sentence id="s1">
 It lost &#8226; twice.</sentence></sentences></case>"""


def test_lcr_is_read_though_it_is_not_xml(tmp_path):
    with zipfile.ZipFile(tmp_path / "lcr.zip", "w") as archive:
        for n, encoding in [("a", "utf-8"), ("b", "latin-1")]:
            archive.writestr(f"corpus/fulltext/06_{n}.xml", LCR.format(n=n).encode(encoding))
        archive.writestr("corpus/fulltext/06_c.xml", "<case></case>")
        archive.writestr("corpus/citations_summ/06_a.xml", LCR)
    first, second, empty = load_lcr(tmp_path / "lcr.zip")
    assert second.text == "1 The café paid < 5% for lot b.\n\nIt lost • twice."
    assert (first.id, first.summary) == ("06_a", "costs\n\nMarsh & Sons' appeal a")
    assert "lacks" in empty.problem


def test_californian_bills_are_read_only_on_their_own(tmp_path):
    for name in ("train", "test", "ca_test"):
        row = {"text": f"A {name} bill.", "summary": "Amends.", "title": "T"}
        (tmp_path / f"{name}-00000-of-00001.jsonl").write_text(json.dumps(row))
    assert [case.split for case in load_billsum(tmp_path)] == ["test", "train"]
    (alone,) = load_billsum(tmp_path / "ca_test-00000-of-00001.jsonl")
    assert (alone.split, alone.summary) == ("test", "Amends.")


@pytest.mark.parametrize("load", [load_pesc, load_lcr, load_in_abs, load_billsum])
def test_another_file_is_refused(load, tmp_path):
    (tmp_path / "notes.txt").write_text("[1, 2]")
    with pytest.raises(MootcourtError, match=r"notes\.txt"):
        load(tmp_path / "notes.txt")


def test_the_real_corpora(real_data):
    pesc = load_pesc(real_data / "pesc")
    assert len(pesc) == 446
    assert len({(case.summary, case.split) for case in pesc}) == len({c.summary for c in pesc})
    for cases, counts in [
        (load_billsum(real_data / "billsum"), (100, 64)),
        (load_in_abs(real_data / "in-abs.tar.xz"), (1400, 50)),
    ]:
        splits = [case.split for case in cases if case.summary and not case.problem]
        assert (splits.count("train"), splits.count("test")) == counts
