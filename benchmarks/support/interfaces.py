"""Each feature as a user reaches it: on a page, by a command, and from Python."""

import io
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stderr
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TextIO, cast

from playwright.sync_api import Page

import mootcourt
from benchmarks.support.browser import Server, choose, open_page, settle
from benchmarks.support.measuring import Meter
from core.datasets.table import read_cases
from core.progress import counted
from core.text.files import load
from mootcourt.presentation.attack_wording import WHAT_MAY_CHANGE
from mootcourt.services.models.models import DEFAULT_MODEL

_UNTIL_A_CLOSED_TAB_STOPS = 7000
_LOOK = """selector => document.querySelector(selector) ? true
    : document.querySelector('[data-testid="stProgress"]')?.textContent.replaceAll("\u2060", "")"""


@dataclass(frozen=True)
class Feature:
    name: str
    command: list[str]
    python: Callable[..., object] | None = None
    """Takes a text and a model's name."""
    page: str | None = None
    answer: str = ""
    """Selects what the page shows in the end."""
    takes_model: bool = True
    steady: bool = False
    """Whether each step takes about as long as the last."""


def _summarize(text: str, model: str) -> object:
    return mootcourt.summarize(text)


def _test(text: str, model: str) -> object:
    return mootcourt.sensitivity([text], model)


# The first of two models side by side, or the only one. A third, in a row of its own, is quicker.
_SECOND_MODEL = '+ [data-testid="stColumn"] h3'
_FIRST_ANSWER = f":has({_SECOND_MODEL}) .mc-answer, body:not(:has(* {_SECOND_MODEL})) .mc-answer"
_SUMMARIZE = ["summarize", "--model=summary-sl", "--model=summary-rl"]
PREDICTION = Feature("Prediction", ["predict"], mootcourt.predict, "Prediction", _FIRST_ANSWER)
HEATMAP = Feature("Quick heatmap", ["explain"], mootcourt.explain, "Heatmap", ".mc-long")
EXACT = Feature(
    "Exact heatmap",
    ["explain", "--method=deletion"],
    partial(mootcourt.explain, method="deletion"),
    "Heatmap",
    ".mc-legend",
    steady=True,
)
GUARDED = Feature("Attack", ["attack"], mootcourt.attack, "Attack", ".mc-verdict")
UNGUARDED = Feature(
    "Attack, no guard",
    ["attack", "--no-guard"],
    partial(mootcourt.attack, guard=False),
    "Attack",
    ".mc-verdict",
)
SUMMARIES = Feature("Two summaries", _SUMMARIZE, _summarize, "Summaries", ".mc-extract", False)
SENSITIVITY = Feature("Sensitivity", ["sensitivity"], _test, "Sensitivity", ".mc-verdict")
ON_A_CASE = [PREDICTION, HEATMAP, EXACT, GUARDED, UNGUARDED, SUMMARIES, SENSITIVITY]
ON_A_TABLE = [
    PREDICTION,
    UNGUARDED,
    SUMMARIES,
    Feature("Evaluation", ["evaluate"]),
    Feature("Import", ["data", "import", "--replace", "timed"], takes_model=False),
    Feature("Audit", ["data", "audit"], takes_model=False),
    Feature("Training", ["train", "classifier", "--name=timed", "--replace"], takes_model=False),
]


def by_command(feature: Feature, file: Path, model: str, meter: Meter) -> None:
    """With the start of the process and the loading of its models."""
    arguments = [*feature.command, str(file), *[f"--model={model}"] * feature.takes_model]
    program = Path(sys.executable).with_name("mootcourt")
    with subprocess.Popen(
        [program, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        with meter.running(process.pid):
            for line in process.stderr or ():
                meter.write(line)
            if process.wait() and "Training collapsed" not in line:  # As it may, on ten cases.
                raise RuntimeError(line)
        process.kill()


def from_python(feature: Feature, file: Path, model: str, meter: Meter) -> None:
    if not (function := feature.python):
        return
    texts = [case.text for case in read_cases(load(file))]
    with meter.running(os.getpid()):
        if len(texts) == 1:
            with redirect_stderr(cast(TextIO, meter)):
                function(texts[0], model)
            return
        with redirect_stderr(io.StringIO()):
            for done, text in enumerate(texts):
                meter.write(counted("Cases", done, len(texts)))
                function(text, model)


def on_the_page(
    page: Page, server: Server, feature: Feature, file: Path, model: str, meter: Meter
) -> None:
    """From the click to the answer. Whatever is still running is stopped afterwards."""
    is_table = file.suffix == ".jsonl"
    if not feature.page or (is_table and feature is not PREDICTION):
        return
    open_page(page, server, feature.page)
    start: Callable[[], None]
    if is_table:
        page.get_by_text("Many cases", exact=True).click()
        start = partial(page.locator("input[type=file]").set_input_files, file)
    else:
        start = prepare(page, feature, file.read_text(encoding="utf-8"), model)
    answer = '[data-testid="stDownloadButton"]' if is_table else feature.answer
    settle(page)
    with meter.running(server.pid):
        until_answered(page, answer, start, meter.write)
    settle(page)
    if page.get_by_test_id("stProgress").count():
        page.goto("about:blank")
        page.wait_for_timeout(_UNTIL_A_CLOSED_TAB_STOPS)


def until_answered(
    page: Page, answer: str, start: Callable[[], object], hear: Callable[[str], object] = str
) -> None:
    start()
    while (shown := page.evaluate(_LOOK, answer)) is not True:
        hear(shown or "")
        time.sleep(0.1)


def prepare(page: Page, feature: Feature, text: str, model: str) -> Callable[[], None]:
    """Everything but the last click, which it gives."""
    box = page.locator("textarea").first
    if model != DEFAULT_MODEL:  # The choice appears with a first case, and outlasts it.
        _type(page, "Dismissed.")
        if feature is PREDICTION:
            page.get_by_role("button", name="Clear all").click()
        choose(page, "Model", model)
        page.keyboard.press("Escape")
        page.locator(".mc-answer, .mc-long, :text('What may change')").first.wait_for()
        if feature is not PREDICTION:
            page.get_by_text("Your case ·").click()
        _type(page, "")
        page.get_by_role("combobox").first.wait_for(state="detached")
    if feature in (PREDICTION, HEATMAP, SUMMARIES, SENSITIVITY):
        box.fill(text)
        return page.get_by_test_id("stBaseButton-primary").first.click
    _type(page, text)
    if feature is EXACT:
        page.locator(".mc-long").wait_for()
        page.get_by_text("Exact, word by word").click()
        (measure := page.get_by_role("button", name="Measure")).wait_for()
        return measure.click
    if feature is UNGUARDED:
        page.get_by_text(WHAT_MAY_CHANGE["unguarded"]).click()
    page.get_by_text("What may change").wait_for()
    settle(page)
    return page.get_by_role("button", name="Attack", exact=True).click


def _type(page: Page, text: str) -> None:
    (box := page.locator("textarea").first).fill(text)
    box.blur()
