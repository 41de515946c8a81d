"""A form for each kind of job, derived from its settings classes."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st
from pydantic import BaseModel

from core.attacks.settings import AttackSettings
from core.errors import MootcourtError
from core.judgment.config import ModelConfig
from core.robustness.settings import ReportSettings
from core.sensitivity.settings import SensitivitySettings
from core.summaries.config import SummarizerConfig
from core.text.files import File
from mootcourt.jobs import control, kinds
from mootcourt.jobs.spec import JobSpec
from mootcourt.presentation.glossary import GLOSSARY
from mootcourt.presentation.wording import duration
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.attacks import attacks
from mootcourt.services.datasets import datasets
from mootcourt.services.models import catalogue, models, summarizers
from mootcourt.services.reports import sensitivity
from mootcourt.ui.case.model_input import question_input, show_sending
from mootcourt.ui.datasets.import_form import show_new_data
from mootcourt.ui.jobs.following import launch
from mootcourt.ui.sensitivity.what_ifs import own_test_input
from mootcourt.ui.shared import access, forms
from mootcourt.ui.shared.files import kept_uploads
from mootcourt.ui.shared.keeping import form_key, in_address, kept
from trainers.classifiers.settings import TrainingSettings
from trainers.presets import RunSettings
from trainers.summaries.settings import SummarySettings

Filled = tuple[JobSpec, list[File]]

_FORM = "new job"
_PRESETS = {"smoke": "Smoke run", "recommended": "Recommended", "paper": "The paper's"}
_PRESETS |= {"strong": "Strong"}
_GRID = ["encoder", "architecture", "method", "seed"]


def show_job_form() -> None:
    actor = access.require("researcher")
    kinds_offered = [*_FORMS, "Add a data set"]
    what = st.pills(
        "What to run", kinds_offered, default=kinds_offered[0], required=True, **in_address("job")
    )
    if what not in _FORMS:
        show_new_data(actor)
        return
    work, files = _FORMS[what](actor)
    if not work.name:
        st.caption("Give it a name, to see how long it will take.")
        return
    seconds = control.estimate(actor, work)
    with st.container(horizontal=True, vertical_alignment="center"):
        # If another user deletes what was chosen, the press must not go to what takes its place.
        key = repr(work.model_dump(include={"data", "model", "models", "start_from"}))
        if st.button("Launch", key, type="primary", icon=":material/play_arrow:"):
            launch(actor, work, files, _FORM)
        st.caption(f"A rough estimate: {duration(seconds or 0)}. It runs on if you close this tab.")


def _basics(actor: Actor, task: str, noun: str) -> tuple[str, str]:
    if not (names := datasets.names_for(actor, task)):
        raise MootcourtError(
            f"There is no data set with {task} yet: add one, or take the quick try."
        )
    left, right = st.columns(2)
    data = left.selectbox("Data set", names, **kept(f"data with {task}"))
    return data, right.text_input(f"A name for the {noun}", **kept(form_key(_FORM, noun))).strip()


def _preset(settings: type[RunSettings]) -> str:
    offered = [name for name in _PRESETS if name == "recommended" or name in settings.PRESETS]
    chosen = st.segmented_control(
        "Preset",
        offered,
        default="recommended",
        required=True,
        format_func=_PRESETS.__getitem__,
        help="A smoke run takes a few cases, only to show that the job works.",
        **kept(f"preset of {settings.__name__}"),
    )
    return chosen or "recommended"


def _rest[Chosen: BaseModel](
    settings: type[Chosen], form: str, given: dict[str, Any], hidden: Sequence[str] = ()
) -> Chosen:
    """Inputs for the fields that have none yet."""
    defaults = getattr(settings, "PRESETS", {}).get(given.get("preset"))
    names = [name for name in settings.model_fields if name not in (*given, *hidden)]
    return forms.settings_from(settings, given | forms.inputs(settings, form, names, defaults))


def _classifier(actor: Actor) -> Filled:
    data, name = _basics(actor, "labels", "model")
    given = {"preset": _preset(TrainingSettings)} | forms.inputs(TrainingSettings, "c", ["method"])
    neural = catalogue.with_encoders()
    start = st.selectbox(
        "Go on from a model",
        neural,
        None,
        placeholder="None: a new one",
        width=400,
        **kept("start"),
    )
    files = []
    if given.get("method") == "algorithm-2":
        label = "Validated or other ready examples, in place of an attack (optional)"
        files = list(
            kept_uploads(label, ["jsonl", "csv", "xlsx"], form_key(_FORM, "examples")).values()
        )
    with st.expander("All other settings"):
        design = ModelConfig() if start else _rest(ModelConfig, "c", {})
        settings = _rest(TrainingSettings, "c", given, ["method"])
    return kinds.TrainClassifier(
        name=name, data=data, start_from=start, design=design, settings=settings
    ), files


def _summarizer(actor: Actor) -> Filled:
    data, name = _basics(actor, "summaries", "summarizer")
    first = ["method", "sentences"]
    given = {"preset": _preset(SummarySettings)} | forms.inputs(SummarySettings, "s", first)
    start = (
        st.selectbox(
            "The supervised summarizer to improve",
            _trained_summarizers(),
            width=400,
            **kept("improved"),
        )
        if "method" in given
        else None
    )
    with st.expander("All other settings"):
        design = SummarizerConfig() if start else _rest(SummarizerConfig, "s", {})
        settings = _rest(SummarySettings, "s", given, first)
    return kinds.TrainSummarizer(
        name=name, data=data, start_from=start, design=design, settings=settings
    ), []


def _campaign(actor: Actor) -> Filled:
    data, name = _basics(actor, "labels", "campaign")
    cells, titled = st.columns([2, 1, 1]), catalogue.titled()
    model = cells[0].selectbox(
        "Model", list(titled), format_func=titled.__getitem__, **kept("attacked")
    )
    with cells[0]:
        model = question_input(model, "Each case's likeliest")
    split = cells[1].selectbox(
        "Split",
        ["test", "dev", "train", "all"],
        help="Only flips of train can harden a model.",
        **kept("split"),
    )
    cases = cells[2].number_input(
        "A sample of", 1, value=100, placeholder="Every case", **kept("sample")
    )
    first = ["changes", "guard", "max_edits"]
    given = forms.inputs(AttackSettings, "a", first)
    with st.expander("All other settings"):
        given["recipe"] = st.selectbox(
            "Recipe",
            attacks.available_recipes(),
            help=GLOSSARY["Recipe"],
            **kept("campaign recipe"),
        )
        settings = _rest(AttackSettings, "a", given, first)
        by = st.text_input(forms.label_of("by"), width=300, **kept("by")).strip() or None
    if (card := models.find_card(model)).design.address:
        each = attacks.requests_for(card, settings)
        show_sending(model, each * cases if each and cases else None)
    return kinds.RunCampaign(
        name=name, data=data, model=model, split=split, cases=cases, by=by, settings=settings
    ), []


def _robustness_report(actor: Actor) -> Filled:
    data, name = _basics(actor, "labels", "report")
    trained = tuple(
        question_input(m, "Each in turn") for m in _models_input(list(models.model_folders()))
    )
    for model in trained:
        show_sending(model, None)
    grid = ["encoders", "architectures", "methods", "seeds"]
    settings, design, training = (
        _rest(ReportSettings, "r", {}, grid if trained else []),
        ModelConfig(),
        TrainingSettings(),
    )
    if not trained:
        preset = _preset(TrainingSettings)
        with st.expander("All other settings"):
            training = _rest(TrainingSettings, "r", {"preset": preset}, _GRID)
            design = _rest(ModelConfig, "r", {}, _GRID)
    return kinds.ReportRobustness(
        name=name, data=(data,), models=trained, settings=settings, design=design, training=training
    ), []


def _sensitivity_report(actor: Actor) -> Filled:
    data, name = _basics(actor, "labels", "report")
    chosen = st.multiselect("Models to test", list(models.model_folders()), **kept("tested"))
    tested = tuple(question_input(model, "Each case's likeliest") for model in chosen)
    given = forms.inputs(SensitivitySettings, "v", ["cases", "by"])
    with st.expander("A test of your own"):
        settings = forms.settings_from(SensitivitySettings, given | own_test_input("for a job"))
    for model in tested:
        show_sending(model, sensitivity.requests_for(settings, settings.cases))
    return kinds.ReportSensitivity(name=name, data=(data,), models=tested, settings=settings), []


def _summary_report(actor: Actor) -> Filled:
    data, name = _basics(actor, "summaries", "report")
    trained, preset = _models_input(_trained_summarizers()), _preset(SummarySettings)
    with st.expander("All other settings"):
        design = _rest(SummarizerConfig, "t", {}, ["selector"])
        settings = _rest(SummarySettings, "t", {"preset": preset}, ["method", "reward"])
    return kinds.ReportSummaries(
        name=name, data=(data,), models=trained, design=design, settings=settings
    ), []


def _models_input(names: list[str]) -> tuple[str, ...]:
    empty = "None: train a whole grid"
    return tuple(st.multiselect("Models to measure", names, placeholder=empty, **kept("measured")))


def _trained_summarizers() -> list[str]:
    return [name for name in summarizers.names() if name not in summarizers.UNTRAINED]


_FORMS: dict[str, Callable[[Actor], Filled]] = {
    "Train a classifier": _classifier,
    "Train a summarizer": _summarizer,
    "Attack campaign": _campaign,
    "Robustness report": _robustness_report,
    "Sensitivity tests": _sensitivity_report,
    "Summary report": _summary_report,
}
