"""A prediction on the page, with and without a training on the same cores; and the quick try."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.support.browser import open_page, running_browser, running_server
from benchmarks.support.cases import corpus_parser, echr_cases
from benchmarks.support.interfaces import PREDICTION, prepare, until_answered
from benchmarks.support.measuring import seconds
from core.datasets.cases import Case
from core.judgment.config import ModelConfig
from mootcourt.jobs import control
from mootcourt.jobs.control import JobView
from mootcourt.jobs.kinds import QuickTry, TrainClassifier
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.models.models import DEFAULT_MODEL
from trainers.classifiers.settings import TrainingSettings


def wait_for(job: int, condition: Callable[[JobView], bool]) -> float:
    began = time.perf_counter()
    while not condition(found := control.view(COMMAND_LINE, job)):
        if not found.is_active:
            raise RuntimeError(found.message)
        time.sleep(0.2)
    return time.perf_counter() - began


def predictions(page: Page, cases: Iterator[Case], count: int) -> float:
    times = []
    for _ in range(count):
        page.reload()
        click = prepare(page, PREDICTION, next(cases).text, DEFAULT_MODEL)
        times.append(seconds(partial(until_answered, page, PREDICTION.answer, click)))
    return median(times)


def main() -> None:
    echr = corpus_parser(__doc__).parse_args().echr.resolve()
    cases = echr_cases(echr, "test", 1300, 1700)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MOOTCOURT_HOME"] = folder
        with running_browser() as browser, running_server(Path(folder)) as server:
            page = browser.new_page()
            open_page(page, server, "Prediction")
            predictions(page, cases, 1)
            quiet = predictions(page, cases, 9)
            design, settings = ModelConfig(encoder="minilm-l3"), TrainingSettings(max_cases=500)
            work = TrainClassifier(
                name="busy", data=str(echr), corpus="echr", design=design, settings=settings
            )
            wait_for(
                job := control.launch(COMMAND_LINE, work), lambda j: j.stage.startswith("Epoch")
            )
            busy = predictions(page, cases, 9)
            print(f"prediction: {quiet:.2f} s; during training {busy:.2f} s ({busy / quiet:.1f}x)")
            control.cancel(COMMAND_LINE, job)
            print(f"cancel: {wait_for(job, lambda found: found.state == 'cancelled'):.1f} s")
            job = control.launch(COMMAND_LINE, QuickTry(name="quick"))
            print(f"quick try: {wait_for(job, lambda found: found.state == 'done'):.0f} s")
            print(control.view(COMMAND_LINE, job).message)


if __name__ == "__main__":
    main()
