"""Slow work runs on a few shared threads, never in a page's own. A fragment polls it."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.progress import Stopped, counted
from mootcourt.presentation.wording import duration
from mootcourt.services.models import models
from mootcourt.ui.shared.literal import literal

NOT_ABOUT_THE_CASE = "data: "
"""How a slot's name begins if its work outlives a change of the case."""

_WAIT_SECONDS = 1.0
_POLL_SECONDS = 0.4
_GRACE_SECONDS = 5.0
"""A connection that drops for less than this loses no work."""

# Attacks and the like have threads of their own, so that a prediction never waits behind them.
_quick, _long = ThreadPoolExecutor(3, "mootcourt-quick"), ThreadPoolExecutor(3, "mootcourt-long")
_shutting_down = threading.Event()


class Task[T]:
    """Work for one browser tab. It stops on request, or when the tab is closed."""

    def __init__(
        self, key: Hashable, work: Callable[[Task[T]], T], is_long: bool, so_far: object = None
    ) -> None:
        self.key = key
        self.stage = ("Waiting for your turn: the server is busy with other visitors", 0, 1)
        self.partial: Any = so_far
        """Whatever the work has to show so far."""
        self.was_stopped = False
        self._stop = threading.Event()
        self._is_connected = _connection_check()
        self._seen_at = self._stage_started = time.monotonic()
        self.future = (_long if is_long else _quick).submit(self._run, work)

    def _run(self, work: Callable[[Task[T]], T]) -> T | None:
        try:
            self.progress("Starting", 0, 1)
            return work(self)
        except Stopped:
            return None

    def progress(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        if self._is_connected():
            self._seen_at = now
        if self._stop.is_set() or _shutting_down.is_set() or now - self._seen_at > _GRACE_SECONDS:
            # Heard once, so that the work can still wrap up what it has.
            self._stop.clear()
            self.was_stopped = True
            raise Stopped
        if stage != self.stage[0]:
            self._stage_started = now
        self.stage = stage, done, total

    def stop(self) -> None:
        self._stop.set()
        self.future.cancel()  # Only if it is still waiting.

    def result(self) -> T | None:
        """None if it was stopped before it had one."""
        return None if self.future.cancelled() else self.future.result()

    def seconds_left(self) -> float | None:
        """For this stage, once it has run long enough to tell."""
        _, done, total = self.stage
        elapsed = time.monotonic() - self._stage_started
        return elapsed * (total - done) / done if done and elapsed > 3 else None


def _connection_check() -> Callable[[], bool]:
    context = get_script_run_ctx()
    if context is None or not runtime.exists():
        return lambda: True
    server, session_id = runtime.get_instance(), context.session_id
    return lambda: server.is_active_session(session_id)


def _tasks() -> dict[str, Task[Any]]:
    tasks: dict[str, Task[Any]] = st.session_state.setdefault("tasks", {})
    return tasks


def start[T](
    slot: str,
    key: Hashable,
    work: Callable[[Task[T]], T],
    is_long: bool = True,
    so_far: object = None,
) -> Task[T]:
    """Begin the work in one of this tab's slots, in place of whatever was there."""
    forget(slot)
    task = _tasks()[slot] = Task(key, work, is_long, so_far)
    return task


def find(slot: str, key: Hashable) -> Task[Any] | None:
    task = _tasks().get(slot)
    return task if task and task.key == key else None


def result_of[T](
    slot: str,
    key: Hashable,
    work: Callable[[Task[T]], T],
    patience: float = _WAIT_SECONDS,
    is_long: bool = False,
) -> T | None:
    """The work's result, computed once a key. Until then: None, and progress on the page."""
    task: Task[T] = find(slot, key) or start(slot, key, work, is_long)
    if not wait([task.future], patience).done:
        follow(task)
        return None
    if (result := task.result()) is None:
        del _tasks()[slot]  # It was stopped while the tab was away, so it starts again.
        st.rerun()
    return result


@st.fragment(run_every=_POLL_SECONDS)
def follow(
    task: Task[Any], stoppable: bool = False, show_partial: Callable[[Any], None] | None = None
) -> None:
    """Show a task's progress, and run the page again when it ends."""
    if task.future.done():
        st.rerun()
    stage, done, total = task.stage
    if seconds := task.seconds_left():
        stage = f"{counted(stage, done, total)}, up to about {duration(seconds)} more"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(1.0, done / max(total, 1)), literal(stage))
        if stoppable:
            st.button("Stop", icon=":material/stop:", on_click=task.stop)
    if show_partial and task.partial is not None:
        show_partial(task.partial)


def forget_failures() -> None:
    """So that the work is tried again, as after a failed download."""
    for slot, task in list(_tasks().items()):
        if task.future.done() and not task.future.cancelled() and task.future.exception():
            del _tasks()[slot]


def forget_tasks() -> None:
    """All that are about the case."""
    for slot in [slot for slot in _tasks() if not slot.startswith(NOT_ABOUT_THE_CASE)]:
        forget(slot)


def forget(slot: str) -> None:
    if task := _tasks().pop(slot, None):
        task.stop()


@cache
def warm_up() -> None:
    """Load the default model while the first visitor finds a case. A failure shows on first use."""

    def until_shutdown(stage: str, done: int, total: int) -> None:
        if _shutting_down.is_set():
            raise Stopped

    _quick.submit(models.load, models.DEFAULT_MODEL, until_shutdown)


def stop_everything() -> None:
    _shutting_down.set()
