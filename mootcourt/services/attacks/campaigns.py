"""One attack over many cases: streamed in order, resumed from a folder, and summed up."""

import hashlib
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.attacks.statistics import CampaignSummary, Tally, summarise
from core.datasets.cases import Case
from core.errors import MootcourtError
from core.judgment.designs import ChatDesign
from core.judgment.folder import fingerprint
from core.judgment.outcome import Outcome
from core.progress import Progress, Stopped
from mootcourt.presentation.attack_wording import describe_swap
from mootcourt.presentation.spreadsheets import csv_bytes, with_own_columns
from mootcourt.services.attacks import attacks
from mootcourt.services.attacks.result_log import RESULTS, ResultLog
from mootcourt.services.models.models import Model
from mootcourt.services.storage.artifacts import exclusively

SUMMARY = "summary.json"

_CASES_ON_A_GPU = 16
_COLUMNS: dict[str, Callable[[AttackResult], object]] = {
    "status": lambda result: result.status,
    "prediction": lambda result: result.before.label_name,
    "probability": lambda result: _probability(result.before),
    "prediction_after": lambda result: result.after.label_name,
    "probability_after": lambda result: _probability(result.after),
    "edits": lambda result: len(result.changes),
    "level": lambda result: result.level if result.edits else None,
    "swaps": lambda result: "; ".join(map(describe_swap, result.changes)),
    "queries": lambda result: result.queries,
    "forward_passes": lambda result: result.forward_passes,
    "seconds": lambda result: round(result.seconds, 3),
    "caution": lambda result: result.caution,
}


class Campaign:
    def __init__(
        self,
        model: Model,
        settings: AttackSettings,
        traced: bool,
        folder: Path | None,
        earlier: Sequence[ResultLog] = (),
    ) -> None:
        """Results in the `earlier` logs are taken over."""
        self._earlier = earlier
        self._model, self._settings, self._traced, self._folder = model, settings, traced, folder
        self._trained_on = model.trained_on()
        self._groups: dict[tuple[int, str], list[Tally]] = defaultdict(list)
        self.rows: list[dict[str, Any]] = []
        self._log: ResultLog | None = None

    def run(
        self, cases: Sequence[Case], progress: Progress, parallel: int | None = None
    ) -> Iterator[AttackResult | MootcourtError]:
        """Each case's result, or what is wrong with it. `parallel` cases share batches."""
        attacks.prepare(self._model, self._settings, progress)
        parallel = parallel or _cases_at_a_time(self._model)
        ended = threading.Event()

        def until_ended(stage: str, done: int, total: int) -> None:
            if ended.is_set():
                raise Stopped
            progress(stage, done, total)

        with ExitStack() as stack:
            if self._folder:
                self._log = self._open_log(self._folder, stack)
            pool = stack.enter_context(ThreadPoolExecutor(parallel))
            stack.callback(ended.set)  # Attacks cut short by this are dropped, never recorded.
            running: deque[Future[tuple[str, AttackResult]]] = deque()
            for number, case in enumerate(cases):
                for later in cases[number + len(running) : number + parallel]:
                    running.append(pool.submit(self._attack, later, until_ended))
                yield self._record(case, running.popleft())
            if self._folder:
                (self._folder / "cases.csv").write_bytes(csv_bytes(self.rows))
                self.summary.write(self._folder / SUMMARY)

    @cached_property
    def summary(self) -> CampaignSummary:
        """Of a run that has ended."""
        return CampaignSummary(
            model=self._model.name,
            model_sha256=self._model.sha256,
            settings=self._settings,
            level=attacks.check(self._settings).level,
            unusable=sum("error" in row for row in self.rows),
            seen_in_training=sum(row.get("seen_in_training", 0) for row in self.rows),
            groups=[
                summarise(name, tallies, self._settings.max_edits)
                for (_, name), tallies in sorted(self._groups.items())
            ],
        )

    @staticmethod
    def _open_log(folder: Path, stack: ExitStack) -> ResultLog:
        if folder.is_dir() and any(folder.iterdir()) and not (folder / RESULTS).exists():
            raise MootcourtError(
                f"{folder} holds other files: give a campaign a folder of its own."
            )
        folder.mkdir(parents=True, exist_ok=True)
        (folder / RESULTS).touch()
        refusal = f"Another campaign is writing to {folder}."
        stack.enter_context(exclusively(folder / ".lock", refusal))
        return ResultLog(folder / RESULTS)

    def _attack(self, case: Case, progress: Progress) -> tuple[str, AttackResult]:
        document = case.document()
        made_with = attacks.provenance(self._model, document, self._settings).model_dump_json()
        identity = repr((made_with, case.id, case.label, self._traced))
        key = hashlib.sha256(identity.encode()).hexdigest()
        for log in [self._log, *self._earlier]:
            if log and key in log:
                return key, log.read(key)
        return key, attacks.attack(
            self._model, document, self._settings, case.label, self._traced, progress
        )

    def _record(
        self, case: Case, work: Future[tuple[str, AttackResult]]
    ) -> AttackResult | MootcourtError:
        row: dict[str, Any] = {}
        outcome: AttackResult | MootcourtError
        try:
            key, outcome = work.result()
        except MootcourtError as error:
            row["error"], outcome = str(error), error
        else:
            if self._log and key not in self._log:
                self._log.append(key, case.id, outcome)
            row |= {"question": outcome.question} if outcome.question else {}
            row |= {name: cell(outcome) for name, cell in _COLUMNS.items()}
            given = case.given(self._model.card.data.rule)
            row["seen_in_training"] = fingerprint(given) in self._trained_on
            for group in _groups_of(case, outcome):
                self._groups[group].append(Tally.of(outcome))
        self.rows.append(
            with_own_columns(row, case, [*row, *_COLUMNS, "error", "seen_in_training"])
        )
        return outcome


def _cases_at_a_time(model: Model) -> int:
    if isinstance(model.card.design, ChatDesign):
        return model.card.design.concurrency
    return _CASES_ON_A_GPU if model.classifier.is_on_gpu else 1


def _probability(outcome: Outcome) -> float | None:
    return outcome.probabilities[outcome.label] if outcome.has_probabilities else None


def _groups_of(case: Case, result: AttackResult) -> Iterator[tuple[int, str]]:
    yield 0, "all cases"
    if result.true_label is not None:
        yield 1, f"true label: {result.labels[result.true_label]}"
    if case.subset:
        yield 2, case.subset
    if result.question:
        yield 3, result.question
