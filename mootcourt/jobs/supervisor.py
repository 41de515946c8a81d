"""One attempt at a job: its child process, and the record of it in the database."""

import json
import os
import subprocess
import threading
import time
from collections import deque
from contextlib import suppress
from typing import IO, Any

from sqlalchemy import select

from db import jobs
from db.tables import Job, JobPoint
from mootcourt.jobs import parent_watch
from mootcourt.jobs.child import explain
from mootcourt.jobs.records import SILENT_SECONDS, log_file
from mootcourt.services.storage import artifacts, uploads
from mootcourt.services.storage.database import DatabaseUnavailable, writing

_POLL_SECONDS = 1.0
_KILLED = "Its process was killed, as happens when a machine runs out of memory."


class Supervisor:
    def __init__(self, job: Job, gpus: list[str] | None, stop: threading.Event) -> None:
        """`gpus` is None where the worker knows of none, so that PyTorch is left to look."""
        self._job, self._gpus, self._stop = job, gpus, stop
        self._status: dict[str, Any] = {"stage": "Starting", "done": 0, "total": 1}
        self._points: deque[tuple[int, dict[str, float]]] = deque()
        self._ending: dict[str, Any] | None = None
        self._began = time.monotonic()

    def run(self) -> None:
        try:
            ending = self._follow_child()
        except OSError as error:
            ending = {"state": "failed", "message": explain(error)}
        artifacts.sweep()
        while ending:
            try:
                self._record(**ending, is_cancelling=False)
                break
            except DatabaseUnavailable:
                if self._stop.wait(_POLL_SECONDS):
                    return
        if ending and ending["state"] == "done":
            uploads.discard(self._job.work.get("upload"))

    def _follow_child(self) -> dict[str, Any] | None:
        """How it ended, or None if the job is no longer this attempt's."""
        (file := log_file(self._job.id)).parent.mkdir(exist_ok=True)
        devices = {} if self._gpus is None else {"CUDA_VISIBLE_DEVICES": ",".join(self._gpus)}
        with file.open("ab") as log:
            options = {"stdout": subprocess.PIPE, "stderr": log, "env": os.environ | devices}
            child = parent_watch.start("mootcourt.jobs.child", **options)
        with child:
            assert child.stdin
            listener = threading.Thread(target=self._listen, args=[child.stdout], daemon=True)
            try:
                listener.start()
                child.stdin.write(json.dumps(self._job.work).encode() + b"\n")
                child.stdin.flush()
                return self._poll(listener)
            finally:
                child.kill()

    def _poll(self, listener: threading.Thread) -> dict[str, Any] | None:
        recorded_at = time.monotonic()
        while True:
            listener.join(_POLL_SECONDS)
            if self._ending:
                return self._ending
            if self._stop.is_set():
                return {"state": "interrupted", "message": "Its worker was stopped."}
            if not listener.is_alive():
                return {"state": "interrupted", "message": _KILLED}
            try:
                is_cancelling, recorded_at = self._record(), time.monotonic()
            except DatabaseUnavailable as error:
                # Ended before anyone can give it up for lost and start it elsewhere.
                if time.monotonic() - recorded_at > SILENT_SECONDS / 2:
                    return {"state": "interrupted", "message": explain(error)}
            else:
                if is_cancelling is None:
                    return None
                if is_cancelling:
                    return {"state": "cancelled", "message": ""}

    def _listen(self, news: IO[bytes]) -> None:
        stage: object = None
        with suppress(ValueError):  # The pipe is closed, or the last line torn, by a kill.
            for event in map(json.loads, news):
                if "state" in event:
                    self._ending = event
                    return
                if "figures" in event:
                    self._points.append((event["step"], event["figures"]))
                    continue
                # A stage is known by its total, since its wording changes with its figures.
                status, now = event["status"], time.monotonic()
                if stage != status["total"] or status["done"] < self._status["done"]:
                    stage, since, first = status["total"], now, status["done"]
                if status["done"] > first and now - since > 3:
                    pace = (now - since) / (status["done"] - first)
                    status["seconds_left"] = pace * (status["total"] - status["done"])
                self._status = status

    def _record(self, **values: Any) -> bool | None:
        """Whether the job is being cancelled, or None if it is no longer this attempt's."""
        job, points = self._job, list(self._points)
        seconds = job.seconds + time.monotonic() - self._began
        with writing() as session:
            if not jobs.change_own(session, job, status=self._status, seconds=seconds, **values):
                return None
            for step, figures in dict(points).items():
                session.merge(JobPoint(job_id=job.id, step=step, figures=figures))
            is_cancelling = session.scalar(select(Job.is_cancelling).filter_by(id=job.id))
        for _ in points:
            self._points.popleft()
        return is_cancelling
