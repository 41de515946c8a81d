import csv
import io
import json
import tarfile
import threading
import unicodedata
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub.constants
import pytest

from core.progress import ignore_progress
from core.text.edits import Edit, apply_edits
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.classification import predictions
from mootcourt.services.datasets import datasets
from mootcourt.services.models import models
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact
from tests import documents, tiny


@pytest.fixture
def files(tmp_path):
    """Documents and their sheet, with every kind of mismatch."""
    folder = tmp_path / "decisions"
    contents = {
        "2020/007.txt": "Bond is refused.",
        "2020/Müller.DOCX": documents.as_docx("Müller was heard."),
        "2021/c.pdf": documents.as_pdf(documents.JUDGMENT),
        "2020/twice.txt": "One.",
        "2021/twice.txt": "Two.",
        "scan.pdf": documents.as_pdf("", scanned_pages=1),
        "stray.txt": "Nobody coded this.",
        "settled.txt": "They settled.",
        "uncoded.txt": "No label.",
        "disputed.txt": "Two labels.",
        ".DS_Store": "",
    }
    for name, content in contents.items():
        file = folder / unicodedata.normalize("NFD", name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    sheet = [
        "Coding of 2021;;", "", "Judge;Document;Outcome", "=Ash;7;Allowed", "Elm;müller;allowed ",
        r"Oak;C:\cases\2021\c.pdf;In part", "Ash;twice;Allowed", "Ash;scan.pdf;Allowed",
        "Ash;lost.pdf;Allowed", "Ash;settled;Settled", "Ash;uncoded;", "Ash;disputed;Allowed",
        "Elm;disputed.txt;Settled",
    ]  # fmt: skip
    (tmp_path / "coding.csv").write_text("\r\n".join(sheet), encoding="utf-8-sig")
    return folder, tmp_path / "coding.csv"


@pytest.mark.parametrize("packed", [False, True])
def test_documents_and_a_sheet_become_a_data_set(run, files, packed):
    folder, sheet = files
    if packed:
        with zipfile.ZipFile(folder.with_suffix(".zip"), "w") as archive:
            for file in folder.rglob("*"):
                archive.write(file, file.relative_to(folder.parent))
        folder = folder.with_suffix(".zip")
    options = ["--label-column", "outcome", "--merge", "in part=Mixed", "--drop", "settled"]
    made = run("data", "import", "own", folder, "--sheet", sheet, *options, "--replace")
    assert made.code == 0

    cases = {
        case.other_columns["Judge"]: case
        for case in datasets.read(artifacts.folder_for(Artifact.DATA_SET, "own")).cases
    }
    assert {judge: case.label for judge, case in cases.items()} == {
        "=Ash": "Allowed", "Elm": "Allowed", "Oak": "Mixed",
    }  # fmt: skip
    assert cases["Elm"].text == "Müller was heard."
    reasons = {
        found.id.split("/")[-1]: found.reason
        for found in datasets.describe(COMMAND_LINE, "own").left_out
    }
    expected = {
        "twice": "Several documents", "twice.txt": "No row", "scan.pdf": "OCR",
        "lost.pdf": "No document", "settled": "dropped", "uncoded": "no label",
        "stray.txt": "No row", "disputed": "different labels", "disputed.txt": "different labels",
    }  # fmt: skip
    assert reasons.keys() == expected.keys()
    assert all(
        cause in reasons[name] and reasons[name] in made.err for name, cause in expected.items()
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "no column headed “label”"),
        (["--label-column", "Outcome", "--drop", "Won"], "No case has the value “Won”"),
        (["--label-column", "Outcome", "--merge", "Allowed"], "OLD=NEW"),
        (["--label-column", "Outcome", "--split-by", "date"], "needs a split column"),
        (
            ["--label-column", "Outcome", "--split-by", "date", "--split-column", "Judge"],
            "holds no dates",
        ),
    ],
)
def test_a_failed_import_leaves_nothing(run, files, options, cause):
    found = run("data", "import", "failed", files[0], "--sheet", files[1], *options)
    assert (found.code, cause in found.err) == (1, True)
    assert list(artifacts.folder_for(Artifact.DATA_SET, "failed").parent.glob(".*")) == []
    assert "failed" not in artifacts.names(Artifact.DATA_SET)


def test_a_name_cannot_leave_the_home_folder(run, table):
    assert "name has up to 64" in run("data", "import", "../out", table).err


def test_a_rule_goes_from_the_data_set_to_the_card_and_to_predictions(run, tmp_path, bert):
    verdicts = ["The claim fails.", "The claim succeeds."]
    with (tmp_path / "cases.csv").open("w", newline="") as file:
        rows = [
            (f"{c.text} {verdicts[int(c.label)].capitalize()}", tiny.LABELS[int(c.label)], c.id[-1])
            for c in tiny.cases()
        ]
        csv.writer(file).writerows([("Facts", "Result", "Court"), *rows])
    columns = ["--text-column", "facts", "--label-column", "result"]
    grouping = ["--split-by", "group", "--split-column", "court"]
    assert run("data", "import", "ruled", tmp_path / "cases.csv", *columns, *grouping).code == 0
    cases = datasets.read(artifacts.folder_for(Artifact.DATA_SET, "ruled")).cases
    assert len({(case.other_columns["Court"], case.split) for case in cases}) == 10
    assert "the claim succeeds" in run("data", "audit", "ruled").out

    assert "dropped  The claim" in run("data", "rule", "ruled", "--drop-phrase", "the claim").out
    assert datasets.describe(COMMAND_LINE, "ruled").notes.rule.drop_phrase == ()
    run("data", "rule", "ruled", "--drop-phrase", "the claim", "--save")
    assert "claim" not in json.dumps(run("data", "audit", "ruled", "--json").rows)

    design = ["--encoder", bert, "--chunk-tokens", 40, "--overlap", 8, "--learning-rate", 3e-3]
    assert (
        run(
            "train", "classifier", "ruled", "--name", "ruled", *design, "--head-learning-rate", 1e-2
        ).code
        == 0
    )
    assert "Sentences with “the claim” are dropped" in run("models", "show", "ruled").out
    facts = tiny.text(0, 30)
    for name in ("ruled", "ruled-linear"):
        plain, told = models.load(name).classifier.score([facts, f"{facts} {verdicts[1]}"])
        assert plain == pytest.approx(told)
    (tmp_path / "case.txt").write_text(f"{verdicts[1]} {facts.capitalize()}")
    words = run("explain", tmp_path / "case.txt", "--model", "ruled", "--json").rows[0]["words"]
    assert [word["score"] is None for word in words[:4]] == [True, True, True, False]

    assert run("data", "delete", "ruled", "--yes").code == 0
    assert "ruled" not in run("data", "list").out


def test_a_ticked_sentence_goes_from_the_audit_to_the_models_and_their_attacks(run, tmp_path):
    formula, clerks = "The hearing was recorded by [name].", ["Ms Ash", "Mr J. Elm", "Dr Oak"]
    with (tmp_path / "cases.csv").open("w", newline="") as file:
        rows = [
            (f"The hearing was recorded by {clerks[n % 3]}. " * (n % 2) + story, n % 2)
            for n, story in enumerate(tiny.sentence(0, seed) for seed in range(120))
        ]
        csv.writer(file).writerows([("text", "label"), *rows])
    run("data", "import", "formulas", tmp_path / "cases.csv")
    (listed,) = run("data", "audit", "formulas", "--json").rows[0]["sentences"]
    assert (listed["words"], listed["share_by_label"]) == (formula, {"0": 0, "1": 1})

    run("train", "classifier", "formulas", "--name", "formulas", "--architecture", "linear")
    (tmp_path / "case.txt").write_text(rows[1][0])

    def attacked(*options):
        found = run("attack", tmp_path / "case.txt", "--model", "formulas", "--json", *options)
        return found.rows[0]

    assert attacked()["status"] == "held"
    assert "three words" in run("data", "sentences", "formulas", "--tick", "By Ms Ash.").err
    ticked = run("data", "sentences", "formulas", "--tick", "The hearing was recorded by Ms Ash")
    assert ticked.out.strip() == formula
    flipped = attacked()
    assert (flipped["status"], flipped["level"]) == ("flipped", "immaterial")
    assert flipped["adversarial_text"] == tiny.sentence(0, 1)
    assert attacked("--changes", "wording")["status"] == "held"
    run("data", "sentences", "formulas", "--untick", formula)
    assert models.find_card("formulas").data.stock_sentences == ()


def test_one_case_gets_one_prediction_in_every_format(run, tmp_path):
    (tmp_path / "facts.txt").write_text(documents.FACTS, encoding="utf-8")
    for suffix, write in documents.WRITERS.items():
        (tmp_path / f"judgment.{suffix}").write_bytes(write(documents.JUDGMENT))
    found = run("predict", *sorted(tmp_path.iterdir()), "--json")
    facts, *judgments = found.rows
    assert [row["probabilities"] for row in judgments] == [
        pytest.approx(facts["probabilities"])
    ] * 5
    assert found.err.count("only its facts are read") == 5
    for part in ("whole", "PROCEDURE..THE LAW"):
        other = run("predict", tmp_path / "judgment.pdf", "--part", part, "--json").rows[0]
        assert other["probabilities"] != pytest.approx(facts["probabilities"])
    assert "are not in it" in run("predict", tmp_path / "facts.txt", "--part", "A1..B1").err


def test_offsets_are_the_whole_files_when_only_the_facts_are_read(run, tmp_path):
    text = documents.JUDGMENT.replace(documents.FACTS, tiny.text(1, 30))
    (tmp_path / "case.txt").write_text(text, encoding="utf-8")
    (row,) = run("attack", tmp_path / "case.txt", "--model", "tiny", "--no-guard", "--json").rows
    edits, facts = (
        [Edit(e["start"], e["end"], e["replacement"]) for e in row["edits"]],
        row["selection"],
    )
    assert row["status"] == "flipped"
    assert row["adversarial_text"] == apply_edits(text, edits)
    assert all(facts["start"] <= edit.start < facts["end"] for edit in edits)
    (tmp_path / "case.txt").write_text(row["adversarial_text"], encoding="utf-8")
    assert run("predict", tmp_path / "case.txt", "--model", "tiny", "--json").rows[0]["label"] == 0
    words = run("explain", tmp_path / "case.txt", "--model", "tiny", "--json").rows[0]["words"]
    assert (words[0]["start"], words[0]["score"], words[-1]["score"]) == (0, None, None)


def test_a_table_of_predictions_keeps_bad_rows_and_own_columns(linear, tmp_path):
    (tmp_path / "t.csv").write_text(f"text,Prediction\n{tiny.text(1, 30)},mine\n§,x\n")
    good, bad = predictions.prediction_rows(
        linear, datasets.cases_in([tmp_path / "t.csv"], ignore_progress), ignore_progress
    )
    assert (good["prediction"], good["input_Prediction"]) == ("grave", "mine")
    assert "no words" in bad["error"]


@pytest.fixture
def source(monkeypatch):
    """A local stand-in for the corpora's hosts and for the hub."""
    packed, row = (
        io.BytesIO(),
        json.dumps({"issueArea": "2", "text": "Votes.", "data_type": "test"}),
    )
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        entry = tarfile.TarInfo("scotus.jsonl")
        entry.size = len(row)
        tar.addfile(entry, io.BytesIO(row.encode()))
    listing = [
        {"type": "file", "path": p, "size": 1, "oid": "0"}
        for p in ("cjpe/test.jsonl", "bail/x.jsonl")
    ]
    bodies = {
        "/scotus.tar.gz": packed.getvalue(),
        "/api/datasets/Exploration-Lab/IL-TUR/tree/main": json.dumps(listing).encode(),
        "/storage": b'{"id": "a", "text": "Leave granted.", "label": 1}',
    }

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            path, token = self.path.split("?")[0], self.headers.get("Authorization")
            body, status = bodies.get(path.removeprefix("/cut"), b""), 200
            if path.endswith("/resolve/main/cjpe/test.jsonl"):
                status = 302 if token == "Bearer granted" else 401
            elif not body or (path == "/storage" and token):
                status = 404
            self.send_response(status)
            self.send_header("Location", "/storage")
            self.send_header("Content-Length", len(body) + path.startswith("/cut"))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(huggingface_hub.constants, "ENDPOINT", url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield url
        server.shutdown()


def test_fetch(run, source):
    for path, cause in {"/gone.tar.gz": "HTTP 404", "/cut/scotus.tar.gz": "broke off"}.items():
        assert cause in run("data", "fetch", "scotus", "--url", source + path).err
    assert "scotus" not in artifacts.names(Artifact.DATA_SET)
    fetched = run("data", "fetch", "scotus", "--url", f"{source}/scotus.tar.gz")
    assert "Terms: " in fetched.out
    assert datasets.describe(COMMAND_LINE, "scotus").counts == {"train": 0, "dev": 0, "test": 1}
    assert sorted(f.name for f in artifacts.folder_for(Artifact.DATA_SET, "scotus").iterdir()) == [
        "cases.jsonl",
        "dataset.json",
    ]
    assert "exists" in run("data", "fetch", "scotus", "--url", f"{source}/scotus.tar.gz").err


def test_a_gated_corpus_says_how_to_get_access(run, source, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "not-yet")
    assert "ask for access at" in run("data", "fetch", "ildc").err
    monkeypatch.setenv("HF_TOKEN", "granted")
    assert run("data", "fetch", "ildc").code == 0
    assert [
        case.text for case in datasets.read(artifacts.folder_for(Artifact.DATA_SET, "ildc")).cases
    ] == ["Leave granted."]
