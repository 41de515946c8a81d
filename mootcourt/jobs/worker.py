"""A worker takes jobs from the queues, and runs each in a child process."""

import logging
import os
import signal
import socket
import threading
from contextlib import suppress
from typing import get_args

from sqlalchemy import delete, select

from db import jobs
from db.tables import Job, Worker
from mootcourt.jobs.kinds import work_from
from mootcourt.jobs.machine import Machine, taking_gpus, try_gpus
from mootcourt.jobs.parent_watch import when_input_closes
from mootcourt.jobs.queues import queue_for
from mootcourt.jobs.records import mark_the_silent
from mootcourt.jobs.spec import Lane
from mootcourt.jobs.supervisor import Supervisor
from mootcourt.services.storage.database import DatabaseUnavailable, reading, writing

_ROUND_SECONDS = 3


def work(stop: threading.Event) -> None:
    """Until `stop` is set or a signal comes. Jobs that are running then are marked interrupted."""
    name, machine, consumers = f"{socket.gethostname()}:{os.getpid()}", Machine.here(try_gpus()), []

    def take(job_id: int) -> None:
        with reading() as session:
            waiting = session.scalar(select(Job).where(Job.id == job_id, jobs.is_ready()))
        if waiting:
            with taking_gpus(machine.gpus, work_from(waiting.work).gpus, stop) as gpus:
                with writing() as session:
                    job = None if stop.is_set() else jobs.claim(session, job_id, name)
                if job:
                    Supervisor(
                        job, gpus if machine.gpus or machine.gpu_problem else None, stop
                    ).run()

    _round(name, machine.gpu_problem)
    for lane in get_args(Lane):
        (queue := queue_for(lane)).handler = take
        slots = machine.slots if lane == "models" else 1
        consumers.append(
            queue.huey.create_consumer(
                workers=slots, periodic=False, max_delay=0.5, scheduler_interval=60
            )
        )
        consumers[-1].start()
    for number in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(number, lambda *_: stop.set())  # In place of Huey's, which know one queue.
    while not stop.wait(_ROUND_SECONDS):
        try:
            _round(name, machine.gpu_problem)
        except Exception as error:  # The database or the queue may come back.
            logging.getLogger(__name__).warning("The worker is waiting: %s", error)
    for consumer in consumers:
        consumer.stop()
    for consumer in consumers:
        consumer.stop(graceful=True)
    with suppress(DatabaseUnavailable), writing() as session:
        session.execute(delete(Worker).filter_by(name=name))


def _round(name: str, gpu_problem: str | None) -> None:
    """Report in, notice the dead, and deliver again whatever an empty queue has forgotten."""
    machine = Machine.here(gpu_problem).model_dump()
    with writing() as session:
        session.merge(Worker(name=name, machine=machine, heard_at=jobs.now(session)))
        ready = session.execute(
            select(Job.id, Job.lane).where(jobs.is_ready()).order_by(Job.id)
        ).all()
    mark_the_silent()
    for lane in get_args(Lane):
        if not (queue := queue_for(lane)).huey.pending_count():
            for job_id in (job_id for job_id, its_lane in ready if its_lane == lane):
                queue.deliver(job_id)


if __name__ == "__main__":  # A server's own worker.
    when_input_closes((stopping := threading.Event()).set)
    work(stopping)
