"""What `import mootcourt` offers. See docs/python.md."""

import sys
from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, get_args, overload

from core.attacks.own_parts import RECIPE, OwnParts
from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.datasets.cases import Case, grouped_by, in_split
from core.datasets.sheet import as_text
from core.errors import MootcourtError, build
from core.explain.importance import ImportanceMethod
from core.judgment.config import ModelConfig
from core.judgment.designs import ChatDesign
from core.judgment.external.function import Function
from core.progress import pinned
from core.robustness.settings import ReportSettings
from core.sensitivity.own import function_test
from core.sensitivity.settings import SensitivitySettings
from core.summaries.config import SummarizerConfig
from core.text.document import Document
from core.text.files import load as load_file
from core.text.readers import read_document
from core.text.rule import TextRule
from mootcourt.api.arguments import (
    admitted,
    announce,
    check_type,
    data_in,
    showing_progress,
    sorted_into,
)
from mootcourt.api.results import (
    Attack,
    Campaign,
    Heatmap,
    Prediction,
    Predictions,
    Robustness,
    Scores,
    Sensitivity,
    Summaries,
)
from mootcourt.jobs.kinds import TrainClassifier, TrainSummarizer
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.attacks import attacks, campaigns, named_campaigns
from mootcourt.services.classification import evaluation, explanations, predictions
from mootcourt.services.models import admission, connections, models, summarizers
from mootcourt.services.models.models import DEFAULT_MODEL, Model, Named
from mootcourt.services.summaries import summaries
from trainers.classifiers.settings import TrainingSettings
from trainers.summaries.settings import SummarySettings


def read(path: str | PathLike[str]) -> str:
    """The text of a PDF, DOCX, HTML, RTF or text file."""
    check_type(path, str | PathLike, "The path is a string or a Path")
    text, remark = read_document(load_file(Path(path)))
    if remark:
        print(remark, file=sys.stderr)
    return text


def load(model: Named | PathLike[str] = DEFAULT_MODEL) -> Model:
    """A classifier, by its name, its folder, or its name on the Hugging Face hub."""
    check_type(
        model, str | PathLike | Model, "A model is a name, a folder, or what `load` or `wrap` gives"
    )
    with showing_progress() as progress:
        return models.load(model if isinstance(model, Model) else str(model), progress)


def wrap(
    function: Function,
    labels: Sequence[str] | None = None,
    several_labels: bool = False,
    version: str | None = None,
) -> Model:
    """The function takes a list of texts, and gives a row of probabilities or a label for each."""
    return connections.wrap(function, labels, several_labels, version)


def connect(
    name: str, question: str, labels: Sequence[str], replace: bool = False, **settings: Any
) -> Model:
    """A chat model, stored under the name. `settings` are the command's flags, such as `url`."""
    design = build(ChatDesign, settings, str)
    with showing_progress() as progress:
        connections.connect(COMMAND_LINE, name, design, question, labels, replace, progress)
    return load(name)


@overload
def predict(text: str, model: Named = ..., part: str | None = ...) -> Prediction: ...  # type: ignore[overload-overlap]
@overload
def predict(text: Iterable[str], model: Named = ..., part: str | None = ...) -> Predictions: ...
def predict(
    text: str | Iterable[str], model: Named = DEFAULT_MODEL, part: str | None = None
) -> Prediction | Predictions:
    """A full judgment is cut to its facts or refused, unless `part` is "whole" or "FROM..TO".

    Of several texts, one that cannot be answered has its `error`, and does not stop the others.
    """
    is_many = (
        isinstance(text, Iterable)
        and not isinstance(text, str | bytes | dict)
        and not hasattr(text, "columns")
    )
    cases = admitted(list(text) if is_many else [text], model := load(model), part)
    announce(model.card, len(cases))
    with showing_progress() as progress:
        outcomes = predictions.predict_each(model, cases, progress)
    found = Predictions(
        Prediction.of(o, model.card, c.caution) for o, c in zip(outcomes, cases, strict=True)
    )
    if errors := [prediction.error for prediction in found if prediction.error]:
        if len(errors) == len(found):
            raise MootcourtError(errors[0])
        print(
            f"{len(errors):,} of {len(found):,} texts have no answer. {errors[0]}", file=sys.stderr
        )
    return found if is_many else found[0]


def explain(
    text: str,
    model: Named = DEFAULT_MODEL,
    method: ImportanceMethod | None = None,
    part: str | None = None,
    question: str | None = None,
) -> Heatmap:
    """By default with the model's quickest method."""
    model = _asking(model, question)
    if method not in (None, *get_args(ImportanceMethod)):
        raise MootcourtError("The method is gradient, deletion or passages.")
    (case,) = admitted([text], model, part)
    announce(model.card, explanations.requests_for(document := case.document(), method))
    with showing_progress() as progress:
        *_, found = explanations.explain(model, document, method, None, progress)
    return Heatmap.of(found, case.caution)


def attack(
    text: str,
    model: Named = DEFAULT_MODEL,
    label: str | Sequence[str] | None = None,
    part: str | None = None,
    question: str | None = None,
    transformations: Sequence[Any] = (RECIPE,),
    constraints: Sequence[Any] = (),
    **settings: Any,
) -> Attack:
    """`label` is the case's true one. `settings` are the command's flags, such as `max_edits`."""
    for parts in (transformations, constraints):
        check_type(parts, list | tuple, "Transformations and constraints are each a list")
    own, model = OwnParts(tuple(transformations), tuple(constraints)), _asking(model, question)
    # The guard's lists know nothing of a user's own changes.
    chosen = build(
        AttackSettings, ({} if own.keeps_the_recipes else {"guard": False}) | settings, str
    )
    document = admitted([text], model, part)[0].document()
    announce(model.card, attacks.requests_for(model.card, chosen))
    with showing_progress() as progress:
        truth = None if label is None else as_text(label)
        return Attack(
            text, attacks.attack(model, document, chosen, truth, progress=progress, own=own)
        )


def evaluate(
    data: Any,
    model: Named = DEFAULT_MODEL,
    split: str | None = None,
    part: str | None = None,
    by: str | None = None,
) -> Scores:
    """`data` is a data set's name, a table's path or a data frame, with `text` and `label`."""
    model, skipped = load(model), dict[str, str]()
    cases = admission.admit(grouped_by(in_split(data_in(data).cases, split), by), model, part)

    def skip(case: Case, error: MootcourtError) -> None:
        skipped[case.id] = str(error)
        print(f"{case.id}: {error}", file=sys.stderr)

    announce(model.card, len(cases))
    with showing_progress() as progress:
        return Scores(evaluation.evaluate(model, cases, progress, skip), skipped)


def campaign(
    data: Any,
    model: Named = DEFAULT_MODEL,
    split: str | None = None,
    cases: int | None = None,
    by: str | None = None,
    output: str | PathLike[str] | None = None,
    question: str | None = None,
    **settings: Any,
) -> Campaign:
    """An attack on each case, or on a seeded sample. It resumes from its `output` folder."""
    chosen, model = build(AttackSettings, settings, str), _asking(model, question)
    some = named_campaigns.choose(data_in(data).cases, model, split, cases, by)
    announce(model.card, (each := attacks.requests_for(model.card, chosen)) and each * len(some))
    run, results = (
        campaigns.Campaign(model, chosen, False, Path(output) if output else None),
        list[AttackResult | None](),
    )
    with showing_progress() as progress:
        for found in run.run(some, pinned(progress, "Attacking cases", results, len(some))):
            results.append(None if isinstance(found, MootcourtError) else found)
    return Campaign(results, run.summary, run.rows)


def report(data: Any, *measured: Named, output: str | PathLike[str], **settings: Any) -> Robustness:
    """The models' worst case on the test split, as `report robustness --models` gives it."""
    from mootcourt.services.reports.robustness import make_report  # Imports scikit-learn.

    chosen, source = build(ReportSettings, settings, str), data_in(data).under(TextRule())
    for model in (measured := measured or (DEFAULT_MODEL,)):
        announce(models.find_card(model), None)
    with showing_progress() as progress:
        return Robustness(
            make_report(
                [source],
                chosen,
                ModelConfig(),
                TrainingSettings(),
                measured,
                Path(output),
                progress,
            )
        )


def sensitivity(
    data: Any,
    model: Named = DEFAULT_MODEL,
    tests: Sequence[Callable[[str], object]] = (),
    split: str | None = None,
    part: str | None = None,
    question: str | None = None,
    output: str | PathLike[str] | None = None,
    **settings: Any,
) -> Sensitivity:
    """`data` may also be a list of texts. Each of your own `tests` is a function of a text."""
    from mootcourt.services.reports import sensitivity as service  # Imports the lists of places.

    chosen, model, source = (
        build(SensitivitySettings, settings, str),
        _asking(model, question),
        data_in(data),
    )
    cases, own = in_split(source.cases, split), list(map(function_test, tests))
    announce(model.card, service.requests_for(chosen, min(len(cases), chosen.cases)))
    folder = Path(output) if output else None
    with showing_progress() as progress:
        made = service.make_report(
            source.notes.name, cases, [model], chosen, folder, progress, own, part
        )
    return Sensitivity(made)


def summarize(
    text: str,
    *names: str,
    sentences: int | None = None,
    reference: str | None = None,
    separate_opinions: bool = False,
) -> Summaries:
    """By each named summarizer or baseline; by default the supervised and the RL starter."""
    for given in (text, *names, reference or ""):
        check_type(given, str, "A text, a reference and a summarizer's name are each one string")
    if sentences is not None and sentences < 1:
        raise MootcourtError("A summary has at least one sentence.")
    document, chosen = Document(text), list(names or summarizers.STARTERS)
    count = sentences or summarizers.usual_length(chosen)
    with showing_progress() as progress:
        systems = [summarizers.load(name, progress) for name in chosen]
        found = summaries.compare(document, systems, count, reference, progress, separate_opinions)
    lines = {summary.name: found.lines_of(summary) for summary in found.summaries}
    scores = {summary.name: summary.metrics for summary in found.summaries if summary.metrics}
    return Summaries(lines, scores, found.outcome.lines, found)


def train(data: str | PathLike[str], name: str, **settings: Any) -> Model:
    """A classifier, from a data set's name or a table. `settings` are the command's flags."""
    parts = sorted_into(settings, design=ModelConfig, settings=TrainingSettings, rule=TextRule)
    with showing_progress() as progress:
        build(TrainClassifier, parts | {"data": str(data), "name": name}, str).run(progress)
    return load(name)


def train_summarizer(data: str | PathLike[str], name: str, **settings: Any) -> str:
    """Gives the name, for `summarize`."""
    parts = sorted_into(settings, design=SummarizerConfig, settings=SummarySettings)
    with showing_progress() as progress:
        build(TrainSummarizer, parts | {"data": str(data), "name": name}, str).run(progress)
    return name


def _asking(model: Named, question: str | None) -> Model:
    return load(model).asking(None if question is None else str(question))
