"""Figures, Word files and LaTeX tables, read back by other programs than those that made them."""

import io
import shutil
import subprocess
from xml.etree import ElementTree
from zipfile import ZipFile

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mootcourt
from core.datasets.audit.report import Lengths
from core.robustness.report import Report
from core.sensitivity.report import SensitivityReport
from core.summaries.report import SummaryReport
from core.text.document import Document
from core.text.edits import Edit, apply_edits
from mootcourt.presentation import latex, word
from mootcourt.presentation.figures import case, many_cases
from mootcourt.services.reports import reports
from tests import tiny
from tests.programs import need

HOSTILE = "=a<b>&\"c'</svg>"
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def starter(kind, name):
    return kind.read(reports.report_files(None, name)[reports.STARTER_REPORT], "report")


def text_of_pdf(content):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content))


@pytest.mark.parametrize(
    "make",
    [
        lambda: many_cases.accuracy_curves({HOSTILE: [0.9, 0.4]}, 0.5),
        lambda: many_cases.training_curve({1: {HOSTILE: 2.0}, 2: {}}, HOSTILE),
        lambda: many_cases.lengths(
            Lengths.model_construct(bin_edges=[0, 9], counts={HOSTILE: [3]})
        ),
        lambda: many_cases.forest_plot(
            {HOSTILE: starter(SensitivityReport, "sensitivity.json").models[0].tests}
        ),
    ],
)
def test_a_user_s_words_stay_words_in_a_figure_s_files(make):
    figure = make()
    assert HOSTILE in "".join(ElementTree.fromstring(figure.svg()).itertext())
    assert HOSTILE in text_of_pdf(figure.pdf())
    assert len(figure.csv().splitlines()) == 1 + len(figure.rows) > 1


def test_a_case_s_figures_hold_its_own_numbers(hierarchical, summarizer):
    text = tiny.text(1, 60)
    importance = mootcourt.explain(text, hierarchical)._importance
    attack = mootcourt.attack(text, hierarchical, guard=False).result
    summaries = mootcourt.summarize(tiny.summary_cases()[0].text, "lead", sentences=2)._comparison
    overview, top = case.overview(importance), case.top_words(importance)
    scores, trail = case.sentence_scores(summaries), case.trail(attack, hierarchical.card)
    assert sum(row["weight"] for row in overview.rows) == pytest.approx(importance.scores.sum())
    assert abs(top.rows[0]["weight"]) == abs(importance.scores).max()
    assert [row["sentence"] for row in scores.rows if row["chosen"]] == [1, 2]
    assert trail.rows[0]["probability"] == max(attack.before.probabilities)
    assert top.rows[0]["text"] in text_of_pdf(top.pdf())
    assert all("NaN" not in figure.svg() for figure in (overview, scores, trail))


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(0, 3), st.text("ab <&\n\x01", max_size=5)), max_size=6))
def test_accepting_every_tracked_change_gives_the_attack_and_rejecting_gives_the_case(drawn):
    text = "The <tenant> was\r\n\r\nevicted & paid\x0c late."
    edits = [Edit(6 * n, 6 * n + length, new) for n, (length, new) in enumerate(drawn)]
    content = word.redline_document(Document(text), edits)
    body = ElementTree.fromstring(ZipFile(io.BytesIO(content)).read("word/document.xml"))

    def letters(words):
        return "".join(words.replace("\x01", "").split())

    assert letters("".join(t.text for t in body.iter(f"{W}t"))) == letters(apply_edits(text, edits))
    for inserted in body.iter(f"{W}ins"):
        inserted.clear()
    assert letters("".join(body.itertext())) == letters(text)


def test_latex_tables_compile_with_their_caveats_and_without_what_was_not_run(tmp_path):
    pdflatex = need(shutil.which("pdflatex"), "pdflatex")
    made = [
        reports.exports(starter(*own))["tables.tex"]().decode()
        for own in [
            (Report, "report.json"),
            (SummaryReport, "summaries.json"),
            (SensitivityReport, "sensitivity.json"),
        ]
    ]
    every = " ".join(map(chr, [*range(1, 0x460), *range(0x2000, 0x2270), 0x4E2D, 0x1F600]))
    made.append(latex.table(r"\input{x} 100%", [{"[a]": "*b_", "c": "[1] ^~#"}], [every]))
    source = "\n\\clearpage\n".join(made)
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass{{article}}\begin{{document}}{source}\end{{document}}"
    )
    run = subprocess.run(
        [pdflatex, "-halt-on-error", "-no-shell-escape", "paper.tex"],
        cwd=tmp_path,
        input=b"",
        capture_output=True,
    )
    assert run.returncode == 0, run.stdout[-600:]
    printed = " ".join(text_of_pdf(tmp_path / "paper.pdf").split())
    assert printed.count("A stronger attack may do better") == made[0].count(r"\caption") > 1
    assert "Back-translation" not in printed
    assert "not run" not in printed
