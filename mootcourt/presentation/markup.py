"""HTML for pages and reports. Everything that a user wrote is escaped."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from core.attacks.change import Kind
from core.attacks.perturbed import PerturbedText
from core.attacks.result import AttackResult, ReportedChange, ReportedEdit, changes_in
from core.explain.importance import Importance
from core.judgment.card import Card
from core.robustness.report import Report
from core.sensitivity.report import SensitivityReport
from core.summaries.comparison import Comparison
from core.summaries.report import SummaryReport
from core.summaries.source import CANDIDATE
from core.text.document import Document
from core.text.edits import Edit, Span, apply_edits, gaps
from mootcourt.presentation import (
    attack_wording,
    data_wording,
    model_wording,
    robustness_tables,
    sensitivity_wording,
    summary_wording,
    wording,
)
from mootcourt.presentation.figures.many_cases import accuracy_curves

_templates = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
_templates.globals.update(
    wording=wording,
    model_wording=model_wording,
    attack_wording=attack_wording,
    data_wording=data_wording,
    summary_wording=summary_wording,
)
_templates.filters["in_context"] = lambda change, text: passage(text, change)
_templates.filters["with_keywords"] = lambda *given: with_keywords(*given)

parts: Any = _templates.get_template("parts.html").module
"""The macros of parts.html, as functions."""
STYLE = _templates.get_template("style.css").render()

# A word's share of the strongest score at which each shade begins.
_SHADES = (0.12, 0.3, 0.6, 1.0)
_WORDS_AT_AN_END = 25
_CONTEXT = 110
_PLACES_SHOWN = 3
_LINE = re.compile(r"\S[^\n]*")
_UNSPACED = re.compile(r"\S+")
_PARAGRAPH_BREAK = re.compile(r"\n(?:[^\S\n]*+\n)+")
_LINE_BREAK = re.compile(r"\n")


def redline(document: Document, edits: Sequence[ReportedEdit]) -> Markup:
    """Of the part that the model was given."""
    marks = sorted(Edit(edit.start, edit.end, parts.swap(edit)) for edit in edits)
    return _paragraphs(document.whole, document.selection, marks)


def passage(text: str, change: ReportedChange, beside: Sequence[ReportedEdit] = ()) -> Markup:
    """A change in its context, where the edits `beside` it have been made too."""
    others = PerturbedText(
        Document(text), tuple(c.change for c in changes_in(beside) if c != change)
    )
    places: list[list[Edit]] = []
    for edit in (others.place(e.edit.span).to(e.replacement) for e in change):
        if not places or edit.start - places[-1][-1].end > _CONTEXT:
            places.append([])
        places[-1].append(edit)
    shown = []
    for edits in places[:_PLACES_SHOWN]:
        span = Span(edits[0].start, edits[-1].end)
        if change[0].kind == Kind.STRUCTURE:  # Word by word, a recast sentence is hard to read.
            edits = [span.to(apply_edits(others.text, edits, span))]
        marks = [
            edit.span.to(
                parts.swap(
                    {"original": others.text[slice(*edit.span)], "replacement": edit.replacement}
                )
            )
            for edit in edits
        ]
        context = wording.context(others.text, *span, _CONTEXT)
        before, after = (_PARAGRAPH_BREAK.sub(" ¶ ", side) for side in context)
        shown.append(escape(before) + Markup(_marked(others.text, span, marks)) + after)
    return Markup(parts.passage(shown, len(places) - len(shown)))


def account_page(**given: object) -> str:
    return _templates.get_template("account.html").render(given)


def struck_out(text: str, hidden: Sequence[Span]) -> Markup:
    """A text with what a rule hides struck out. Long stretches of either kind are shortened."""
    marks = []
    for span in hidden:
        if words := data_wording.ends_of(text[slice(*span)], _WORDS_AT_AN_END):
            marks.append(span.to(f"<del>{escape(words)}</del> "))
    for start, end in gaps(hidden, len(text)):
        inside = list(_UNSPACED.finditer(text, start, end))[_WORDS_AT_AN_END:-_WORDS_AT_AN_END]
        if len(inside) > _WORDS_AT_AN_END:
            marks.append(Edit(inside[0].start(), inside[-1].end(), "<b>[…]</b>"))
    return _paragraphs(text, Span(0, len(text)), sorted(marks))


def strongest_score(importance: Importance) -> float:
    """The darkest shade's score: a percentile, so that one outlier does not bleach the rest."""
    sizes = np.abs(importance.scores[importance.measured])
    return float(np.percentile(sizes, 99) or sizes.max()) if sizes.any() else 1.0


def legend(importance: Importance) -> Markup:
    unmeasured = bool((importance.read & ~importance.measured).any())
    return Markup(parts.legend(importance.label_name, importance.card.asked, unmeasured))


def describe_shades(importance: Importance) -> str:
    if importance.method == "gradient":
        weight, unit = f"estimates what ignoring that {importance.unit} would cost", "log-odds"
    else:
        weight, unit = f"is what deleting that {importance.unit} costs", "probability"
    return (
        f"A weight {weight} the answer, in {unit}. The strongest shade is "
        f"{strongest_score(importance):.2g} or more."
    )


def heatmap(importance: Importance, shown: range, opens_at: int = 0) -> Markup:
    """The document's spans with the indexes in `shown`, shaded by their scores. The character
    `opens_at` gets an anchor."""
    text, words = importance.document.text, importance.spans
    shades = np.searchsorted(
        _SHADES, np.abs(importance.scores) / strongest_score(importance), "right"
    )
    styles = np.where(importance.read, np.where(importance.measured, "", "unmeasured"), "unread")

    marks = []
    for style, run in groupby(shown, styles.tolist().__getitem__):
        indexes = list(run)
        if style:
            start, end = words[indexes[0]].start, words[indexes[-1]].end
            marks += _lines(text, Span(start, end), f'class="mc-{style}"')
            continue
        for index in indexes:
            if shades[index]:
                score = importance.scores[index]
                shade = f"mc-{'for' if score > 0 else 'against'}{shades[index]}"
                marks += _lines(text, words[index], f'class="{shade}" title="{score:+.3g}"')
    start = words[shown.start].start if shown.start else importance.document.selection.start
    end = words[shown.stop].start if shown.stop < len(words) else importance.document.selection.end
    if start < opens_at < end:
        place = min([opens_at, *(mark.start for mark in marks if mark.end > opens_at)])
        marks = sorted([*marks, Edit(place, place, '<span class="mc-opening"></span>')])
    return _paragraphs(text, Span(start, end), marks)


def _lines(text: str, span: Span, attributes: str) -> list[Edit]:
    """One element a line, so that none crosses the end of a paragraph."""
    lines = _LINE.finditer(text, *span)
    return [Edit(*line.span(), f"<span {attributes}>{escape(line[0])}</span>") for line in lines]


def heatmap_page(importance: Importance, model: str) -> str:
    shaded = legend(importance) + heatmap(importance, range(len(importance.spans)))
    return _templates.get_template("heatmap.html").render(
        model=model, card=importance.card, shaded=shaded, key=describe_shades(importance)
    )


def attack_report(document: Document, result: AttackResult, card: Card) -> str:
    """One HTML file that loads nothing and runs nothing."""
    return _templates.get_template("attack.html").render(
        text=document.whole, result=result, card=card, redline=redline(document, result.edits)
    )


def robustness_report(report: Report, tables: Sequence[robustness_tables.Table]) -> str:
    charts = {
        (data, level): Markup(accuracy_curves(own, robustness_tables.majority(report, data)).svg())
        for (data, level), own in robustness_tables.curves(report).items()
    }
    return _templates.get_template("robustness.html").render(
        report=report, tables=tables, words=robustness_tables, charts=charts
    )


def sensitivity_report(report: SensitivityReport) -> str:
    return _templates.get_template("sensitivity.html").render(
        report=report, words=sensitivity_wording
    )


def summary_report(report: SummaryReport) -> str:
    return _templates.get_template("summary_report.html").render(report=report)


def summaries_page(comparison: Comparison) -> str:
    return _templates.get_template("summaries.html").render(
        comparison=comparison, in_place=in_place(comparison)
    )


def with_keywords(line: str, keywords: Container[str]) -> Markup:
    found = (word for word in CANDIDATE.finditer(line) if word[0].lower() in keywords)
    return Markup(
        _marked(line, Span(0, len(line)), (Edit(*w.span(), f"<b>{w[0]}</b>") for w in found))
    )


def in_place(comparison: Comparison) -> Markup:
    """The whole text, with each chosen sentence marked by who chose it."""
    source, marks = comparison.source, []
    for index in sorted({index for summary in comparison.summaries for index in summary.picks}):
        marks.append(source.spans[index].to(parts.chosen(comparison, index)))
    return _paragraphs(source.text, Span(0, len(source.text)), marks)


def _paragraphs(text: str, shown: Span, marks: Iterable[Edit]) -> Markup:
    """Escaped text in paragraphs, with each mark's HTML in the place of its span."""
    breaks = _PARAGRAPH_BREAK if _PARAGRAPH_BREAK.search(text) else _LINE_BREAK
    html = _marked(text, shown, marks, lambda plain: breaks.sub("</p><p>", plain))
    return Markup(f'<div class="mc-text mc-long" tabindex="0"><p>{html}</p></div>')


def _marked(
    text: str, shown: Span, marks: Iterable[Edit], lay_out: Callable[[str], str] = str
) -> str:
    pieces, done = [], shown.start
    for start, end, html in [*marks, Edit(shown.end, shown.end, "")]:
        pieces += [lay_out(str(escape(text[done:start]))), html]
        done = end
    return "".join(pieces)
