"""What `import mootcourt` offers. See docs/python.md."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from types import UnionType
from typing import Any

from pydantic import BaseModel
from tqdm import tqdm

from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.datasets.cases import Case
from core.errors import MootcourtError as MootcourtError
from core.errors import build, explaining
from core.explain.importance import Importance, ImportanceMethod
from core.judgment.config import ModelConfig
from core.judgment.outcome import Outcome
from core.progress import LOADING, Progress, counted
from core.summaries.comparison import Comparison
from core.summaries.config import SummarizerConfig
from core.text.document import Document
from core.text.files import load as load_file
from core.text.readers import read_document
from core.text.rule import TextRule
from mootcourt.jobs.kinds import TrainClassifier, TrainSummarizer
from mootcourt.presentation import attack_wording, markup, wording
from mootcourt.presentation.data_wording import reading_notes
from mootcourt.services.attacks import attacks
from mootcourt.services.classification import explanations, predictions
from mootcourt.services.models import admission, models, summarizers
from mootcourt.services.models.models import Model as Model
from mootcourt.services.summaries import summaries
from trainers.classifiers.settings import TrainingSettings
from trainers.summaries.settings import SummarySettings

_WORDS_PRINTED = 8


@dataclass(frozen=True, repr=False)
class Prediction:
    label: str
    probabilities: dict[str, float]
    caution: str | None
    """Why the answer may mean little."""
    _outcome: Outcome = field(compare=False)

    def __repr__(self) -> str:
        return f"<Prediction: {wording.describe_outcome(self._outcome)}{_remark(self.caution)}>"

    def _repr_html_(self) -> str:
        answer = markup.parts.answer(self._outcome, list(self.probabilities), "Prediction")
        return _styled(answer + markup.parts.caution(self.caution))


@dataclass(frozen=True, repr=False)
class Heatmap:
    label: str
    words: list[tuple[int, int, float | None]]
    """Start, end and score, which is None where the model does not read."""
    caution: str | None
    _importance: Importance = field(compare=False)

    def __repr__(self) -> str:
        found = self._importance
        strongest = (
            found.document[found.document.words[i]] for i in found.strongest(_WORDS_PRINTED)
        )
        return f"<Heatmap for “{self.label}”: {', '.join(strongest)}{_remark(self.caution)}>"

    def _repr_html_(self) -> str:
        found = self._importance
        shaded = markup.legend(found) + markup.heatmap(found, range(len(self.words)))
        return _styled(markup.parts.caution(self.caution) + shaded)


@dataclass(frozen=True, repr=False)
class Attack:
    original_text: str
    result: AttackResult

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
    _comparison: Comparison = field(compare=False)

    def __repr__(self) -> str:
        return "\n\n".join("\n".join([f"{name}:", *own]) for name, own in self.sentences.items())

    def _repr_html_(self) -> str:
        return _styled(markup.parts.side_by_side(self._comparison))


def read(path: str | PathLike[str]) -> str:
    """The text of a PDF, DOCX, HTML, RTF or text file."""
    _check_type(path, str | PathLike, "The path is a string or a Path")
    text, remark = read_document(load_file(Path(path)))
    if remark:
        print(remark, file=sys.stderr)
    return text


def load(model: str | PathLike[str] | Model = models.DEFAULT_MODEL) -> Model:
    """A classifier, by its name or folder."""
    _check_type(model, str | PathLike | Model, "A model is a name, a folder, or what `load` gives")
    with _showing_progress() as progress:
        return model if isinstance(model, Model) else models.load(str(model), progress)


def predict(
    text: str, model: str | Model = models.DEFAULT_MODEL, part: str | None = None
) -> Prediction:
    """A full judgment is cut to its facts or refused, unless `part` is "whole" or "FROM..TO"."""
    case = _admitted(text, model := load(model), part)
    with _showing_progress() as progress:
        outcome = predictions.predict(model, case.document(), progress).outcome
    probabilities = dict(zip(model.card.labels, outcome.probabilities, strict=True))
    return Prediction(outcome.label_name, probabilities, case.caution, outcome)


def explain(
    text: str,
    model: str | Model = models.DEFAULT_MODEL,
    method: ImportanceMethod | None = None,
    part: str | None = None,
) -> Heatmap:
    """By default with the model's quickest method."""
    model = load(model)
    if method not in (None, "gradient", "deletion"):
        raise MootcourtError("The method is gradient or deletion.")
    document = (case := _admitted(text, model, part)).document()
    with _showing_progress() as progress:
        *_, found = explanations.explain(model, document, method, None, progress)
    scores = [
        float(s) if known else None for s, known in zip(found.scores, found.measured, strict=True)
    ]
    words = [(*span, score) for span, score in zip(document.words, scores, strict=True)]
    return Heatmap(found.label_name, words, case.caution, found)


def attack(
    text: str,
    model: str | Model = models.DEFAULT_MODEL,
    label: str | None = None,
    part: str | None = None,
    **settings: Any,
) -> Attack:
    """`label` is the case's true one. `settings` are the command's flags, such as `max_edits`."""
    chosen, model = build(AttackSettings, settings, str), load(model)
    document, label = _admitted(text, model, part).document(), None if label is None else str(label)
    with _showing_progress() as progress:
        result = attacks.attack(model, document, chosen, label, progress=progress)
    return Attack(text, result)


def summarize(
    text: str, *names: str, sentences: int | None = None, reference: str | None = None
) -> Summaries:
    """By each named summarizer or baseline; by default the supervised and the RL starter."""
    for given in (text, *names, reference or ""):
        _check_type(given, str, "A text, a reference and a summarizer's name are each one string")
    if sentences is not None and sentences < 1:
        raise MootcourtError("A summary has at least one sentence.")
    document, chosen = Document(text), list(names or summarizers.STARTERS)
    count = sentences or summarizers.usual_length(chosen)
    with _showing_progress() as progress:
        systems = [summarizers.load(name, progress) for name in chosen]
        found = summaries.compare(document, systems, count, reference, progress)
    lines = {summary.name: found.source.only(summary.picks).lines for summary in found.summaries}
    return Summaries(lines, {s.name: s.metrics for s in found.summaries if s.metrics}, found)


def train(data: str | PathLike[str], name: str, **settings: Any) -> Model:
    """A classifier, from a data set's name or a table. `settings` are the command's flags."""
    parts = _sorted_into(settings, design=ModelConfig, settings=TrainingSettings, rule=TextRule)
    with _showing_progress() as progress:
        build(TrainClassifier, parts | {"data": str(data), "name": name}, str).run(progress)
    return load(name)


def train_summarizer(data: str | PathLike[str], name: str, **settings: Any) -> str:
    """Gives the name, for `summarize`."""
    parts = _sorted_into(settings, design=SummarizerConfig, settings=SummarySettings)
    with _showing_progress() as progress:
        build(TrainSummarizer, parts | {"data": str(data), "name": name}, str).run(progress)
    return name


def _sorted_into(given: dict[str, Any], /, **classes: type[BaseModel]) -> dict[str, Any]:
    rest = dict(given)
    parts = {
        part: build(kind, {key: rest.pop(key) for key in kind.model_fields if key in rest}, str)
        for part, kind in classes.items()
    }
    return rest | parts


def _check_type(value: object, kinds: type | UnionType, rule: str) -> None:
    if not isinstance(value, kinds):
        raise MootcourtError(f"{rule}, not a {type(value).__name__}.")


def _admitted(text: str, model: Model, part: str | None) -> Case:
    _check_type(text, str, "The text is one string")
    _check_type(part, str | None, "The part is a string")
    (case,) = admission.admit([Case("", text)], model.folder, part)
    for note in reading_notes(case, is_facts=part in (None, "facts")):
        print(note, file=sys.stderr)
    return case


def _remark(caution: str | None) -> str:
    return f". {caution}" if caution else ""


@contextmanager
def _showing_progress() -> Iterator[Progress]:
    """Once the work has taken a second, or is sure to."""
    with explaining(), tqdm(delay=1, leave=False, miniters=0, bar_format="{desc} {bar:20}") as bar:

        def show(stage: str, done: int, total: int) -> None:
            bar.desc, bar.n, bar.total = counted(stage, done, total), done, total
            if stage == LOADING:
                bar.delay = 0
                bar.refresh()
            bar.update(0)

        yield show


def _styled(html: str) -> str:
    # The classes keep a notebook from reading "$500 and $2,000" as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore"><style>{markup.STYLE}</style>{html}</div>'
