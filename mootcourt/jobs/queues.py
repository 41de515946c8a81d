"""Huey's queues, in the home folder or in Redis. A task is only a job's number."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from huey import Huey, RedisHuey, SqliteHuey
from huey.exceptions import ConfigurationError
from huey.serializer import JSONSerializer

from core.errors import MootcourtError
from mootcourt.jobs.spec import Lane
from mootcourt.services.storage.home import Environment, home


class Queue:
    def __init__(self, huey: Huey) -> None:
        self.huey = huey
        self.handler: Callable[[int], None] = lambda job_id: None
        """A worker sets the handler."""
        self.deliver = huey.task(name="run")(lambda job_id: self.handler(job_id))


def queue_for(lane: Lane) -> Queue:
    return _opened(lane, Environment().queue_url, home())


@cache
def _opened(lane: Lane, url: str | None, folder: Path) -> Queue:
    name = f"mootcourt{lane}"
    options: dict[str, Any] = {"results": False, "serializer": JSONSerializer()}
    if not url:
        return Queue(SqliteHuey(name, filename=str(folder / "queue.sqlite"), timeout=30, **options))
    try:
        return Queue(RedisHuey(name, url=url, **options))
    except ConfigurationError as error:
        raise MootcourtError("Redis needs the extra: pip install 'mootcourt[lab]'.") from error
    except ValueError as error:
        raise MootcourtError("MOOTCOURT_QUEUE_URL must look like redis://host:6379/0.") from error
