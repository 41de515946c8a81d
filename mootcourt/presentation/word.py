"""Word documents, for those who go on working in one."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import count

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

from core.summaries.comparison import Comparison
from core.text.document import Document
from core.text.edits import Edit
from mootcourt.presentation.summary_wording import NO_OUTCOME, OUT_OF_CONTEXT

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PARAGRAPH_BREAK = re.compile(r"\r?\n(?:[^\S\n]*+\n)+")


def summaries_document(comparison: Comparison) -> bytes:
    document, file = docx.Document(), io.BytesIO()
    document.add_heading("Outcome")
    for line in comparison.outcome.lines or [NO_OUTCOME]:
        document.add_paragraph(_as_run(line))
    for summary in comparison.summaries:
        document.add_heading(f"Summary by {summary.name}")
        for index in summary.picks:
            paragraph = document.add_paragraph(_as_run(comparison.beside_context(index)))
            if context := str(comparison.contexts[index]):
                paragraph.add_run(f" [{context}]").italic = True
    document.add_paragraph().add_run(OUT_OF_CONTEXT).italic = True
    document.save(file)
    return file.getvalue()


def redline_document(case: Document, edits: Sequence[Edit]) -> bytes:
    """The part that the model was given, with each edit as a tracked change."""
    document, file, numbers = docx.Document(), io.BytesIO(), count(1)
    paragraph = document.add_paragraph()
    for tracking, words in _stretches(case, edits):
        if tracking:
            _add_tracked(paragraph, tracking, words, next(numbers))
            continue
        for place, part in enumerate(_PARAGRAPH_BREAK.split(words)):
            paragraph = document.add_paragraph() if place else paragraph
            paragraph.add_run(_as_run(part))
    document.save(file)
    return file.getvalue()


def _stretches(case: Document, edits: Sequence[Edit]) -> Iterator[tuple[str | None, str]]:
    done, end = case.selection
    for edit in sorted(edits):
        yield None, case.whole[done : edit.start]
        changed = [("w:del", case.whole[edit.start : edit.end]), ("w:ins", edit.replacement)]
        yield from (pair for pair in changed if pair[1])
        done = edit.end
    yield None, case.whole[done:end]


def _add_tracked(paragraph: Paragraph, tag: str, words: str, number: int) -> None:
    """python-docx has no tracked changes, so a run is wrapped as the format asks."""
    run = paragraph.add_run(_as_run(words))._r
    run.addnext(change := OxmlElement(tag, {qn("w:id"): str(number), qn("w:author"): "mootcourt"}))
    change.append(run)
    for text in run.findall(qn("w:t")) if tag == "w:del" else ():
        text.tag = qn("w:delText")


def _as_run(words: str) -> str:
    return _NOT_IN_XML.sub("", words).replace("\r\n", "\n")
