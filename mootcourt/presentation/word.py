"""Word documents, for those who go on working in one."""

import io
import re

import docx

from core.summaries.comparison import Comparison
from mootcourt.presentation.summary_wording import NO_OUTCOME, OUT_OF_CONTEXT

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def summaries_document(comparison: Comparison) -> bytes:
    document, file = docx.Document(), io.BytesIO()
    document.add_heading("Outcome")
    for line in comparison.outcome.lines or [NO_OUTCOME]:
        document.add_paragraph(_NOT_IN_XML.sub("", line))
    for summary in comparison.summaries:
        document.add_heading(f"Summary by {summary.name}")
        for index in summary.picks:
            paragraph = document.add_paragraph(_NOT_IN_XML.sub("", comparison.source.lines[index]))
            if context := str(comparison.contexts[index]):
                paragraph.add_run(f" [{context}]").italic = True
    document.add_paragraph().add_run(OUT_OF_CONTEXT).italic = True
    document.save(file)
    return file.getvalue()
