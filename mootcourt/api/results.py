"""What the Python functions give. Each shows itself in a notebook, and turns into a data frame."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from core.attacks.result import AttackResult, ReportedEdit
from core.attacks.statistics import CampaignSummary
from core.errors import MootcourtError
from core.explain.importance import Importance
from core.judgment.card import Card, Evaluation
from core.judgment.outcome import Outcome, Outcomes
from core.robustness.report import Report
from core.sensitivity.report import Finding, SensitivityReport
from core.summaries.comparison import Comparison
from core.text.document import Document
from mootcourt.presentation import (
    attack_wording,
    campaign_wording,
    markup,
    model_wording,
    robustness_tables,
    sensitivity_wording,
    wording,
)
from mootcourt.presentation.data_wording import ends_of
from mootcourt.presentation.wording import table_lines
from mootcourt.services.classification.predictions import cells_of
from mootcourt.services.reports.reports import figures

if TYPE_CHECKING:
    from pandas import DataFrame

Scored = list[tuple[int, int, float | None]]
"""Start, end and score, which is None where the model does not read."""

_WORDS_PRINTED = 8


@dataclass(frozen=True, repr=False)
class Prediction:
    label: str | list[str] | None
    """A list if several labels can apply. None if there is an `error`."""
    probabilities: dict[str, float]
    """Empty if the model gives none."""
    caution: str | None
    """Why the answer may mean little."""
    error: str | None
    _outcome: Outcome | Outcomes | MootcourtError = field(compare=False)
    _card: Card = field(compare=False)

    @classmethod
    def of(
        cls, outcome: Outcome | Outcomes | MootcourtError, card: Card, caution: str | None
    ) -> Prediction:
        if isinstance(outcome, MootcourtError):
            return cls(None, {}, None, str(outcome), outcome, card)
        shares = zip(card.labels, outcome.probabilities, strict=True)
        probabilities = dict(shares) if outcome.has_probabilities else {}
        return cls(outcome.label_name, probabilities, caution, None, outcome, card)

    def to_frame(self) -> DataFrame:
        return Predictions([self]).to_frame()

    def __repr__(self) -> str:
        if isinstance(self._outcome, MootcourtError):
            return f"<No prediction: {self.error}>"
        described = wording.describe_prediction(self._outcome, self._card)
        return f"<Prediction: {described}{_remark(self.caution)}>"

    def _repr_html_(self) -> str:
        outcome, card, parts = self._outcome, self._card, markup.parts
        if isinstance(outcome, Outcomes):
            answer = "".join(parts.question(outcome, card, n) for n in range(len(card.labels)))
        else:
            answer = "" if self.error else parts.answer(outcome, card.labels, "Prediction")
        return _styled(f"{answer}{parts.caution(self.error or self.caution)}")


class Predictions(list[Prediction]):
    def to_frame(self) -> DataFrame:
        """A row a text."""
        return _frame([cells_of(p._outcome, p._card) | {"caution": p.caution} for p in self])


@dataclass(frozen=True, repr=False)
class Heatmap:
    label: str
    words: Scored
    paragraphs: Scored
    caution: str | None
    _importance: Importance = field(compare=False)

    @classmethod
    def of(cls, found: Importance, caution: str | None) -> Heatmap:
        coarse = found.by_paragraph()
        words, paragraphs = (
            [
                (*span, None if math.isnan(s) else s)
                for span, s in zip(spans, scores.tolist(), strict=True)
            ]
            for spans, scores in [
                (found.document.words, found.by_word()),
                (coarse.spans, coarse.scores),
            ]
        )
        return cls(found.label_name, words, paragraphs, caution, found)

    def to_frame(self) -> DataFrame:
        """A row a word."""
        text = self._importance.document.text
        return _frame(
            [{"start": a, "end": b, "word": text[a:b], "score": s} for a, b, s in self.words]
        )

    def __repr__(self) -> str:
        found = self._importance
        strongest = (
            ends_of(found.document[found.spans[i]], 3) for i in found.strongest(_WORDS_PRINTED)
        )
        return f"<Heatmap for “{self.label}”: {', '.join(strongest)}{_remark(self.caution)}>"

    def _repr_html_(self) -> str:
        found = self._importance.coarser or self._importance
        shaded = markup.legend(found) + markup.heatmap(found, range(len(found.spans)))
        return _styled(markup.parts.caution(self.caution) + shaded + markup.describe_shades(found))


@dataclass(frozen=True, repr=False)
class Attack:
    original_text: str
    result: AttackResult

    def to_frame(self) -> DataFrame:
        """A row an edit."""
        rows = [edit.model_dump() for edit in self.result.edits]
        return _frame(rows).reindex(columns=list(ReportedEdit.model_fields))

    def __repr__(self) -> str:
        described = attack_wording.describe_result(self.result)
        return f"<Attack {self.result.status}: {described}{_remark(self.result.caution)}>"

    def _repr_html_(self) -> str:
        redline = markup.redline(Document(self.original_text), self.result.edits)
        return _styled(f"{markup.parts.verdict(self.result)}{redline}")


@dataclass(frozen=True, repr=False)
class Summaries:
    sentences: dict[str, list[str]]
    """The chosen sentences, under each summarizer's name."""
    scores: dict[str, dict[str, float]]
    """Against the reference, if there is one."""
    outcome: list[str]
    """The court's order, in its own words."""
    _comparison: Comparison = field(compare=False)

    def to_frame(self) -> DataFrame:
        """A row a sentence."""
        return _frame(
            [
                {"summarizer": name, "sentence": s}
                for name, own in self.sentences.items()
                for s in own
            ]
        )

    def __repr__(self) -> str:
        parts = {"Outcome": self.outcome} | self.sentences
        return "\n\n".join("\n".join([f"{name}:", *own]) for name, own in parts.items() if own)

    def _repr_html_(self) -> str:
        return _styled(markup.parts.side_by_side(self._comparison))


@dataclass(frozen=True, repr=False)
class Scores:
    subsets: list[Evaluation]
    """All cases first."""
    skipped: dict[str, str]
    """The cause, by the id of each case that was not scored."""

    def to_frame(self) -> DataFrame:
        """A row a subset."""
        return _frame([found.model_dump(exclude={"by_label"}) for found in self.subsets])

    def __repr__(self) -> str:
        return "\n".join(table_lines(model_wording.score_rows(self.subsets)))


@dataclass(frozen=True, repr=False)
class Campaign:
    results: list[AttackResult | None]
    """None for a case that could not be attacked. Its row has the cause."""
    summary: CampaignSummary
    _rows: list[dict[str, Any]] = field(compare=False)

    def to_frame(self) -> DataFrame:
        """A row a case."""
        return _frame(self._rows)

    def __repr__(self) -> str:
        return "\n\n".join(
            "\n".join(table_lines(rows)) for rows in campaign_wording.tables(self.summary).values()
        )


@dataclass(frozen=True, repr=False)
class Robustness:
    report: Report

    def to_frame(self) -> DataFrame:
        """A row a score."""
        return _frame(list(figures(self.report)))

    def __repr__(self) -> str:
        return "\n".join(table_lines(robustness_tables.overview_rows(self.report)))


@dataclass(frozen=True, repr=False)
class Sensitivity:
    report: SensitivityReport

    @property
    def tests(self) -> list[Finding]:
        return self.report.models[0].tests

    def to_frame(self) -> DataFrame:
        """A row a test, for all cases and then for each group."""
        return _frame(list(sensitivity_wording.figures(self.report)))

    def __repr__(self) -> str:
        rows = table_lines(sensitivity_wording.finding_rows(self.tests))
        return "\n".join([sensitivity_wording.headline(self.report.models[0]), *rows])


def _frame(rows: list[dict[str, Any]]) -> DataFrame:
    import pandas  # Takes half a second.

    return pandas.json_normalize(rows)


def _remark(caution: str | None) -> str:
    return f". {caution}" if caution else ""


def _styled(html: str) -> str:
    # The classes keep a notebook from reading "$500 and $2,000" as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore"><style>{markup.STYLE}</style>{html}</div>'
