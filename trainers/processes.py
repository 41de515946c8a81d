"""Running one training in several processes, which Accelerate then finds by their environment.

Accelerate's own launchers fork, which fails once CUDA is in use, and listen on a TCP port.
"""

import contextlib
import multiprocessing
import os
import queue
import sys
import tempfile
import threading
from collections.abc import Callable
from datetime import timedelta
from multiprocessing.queues import Queue
from typing import Any

import torch

from core.curves import listener
from core.errors import MootcourtError
from core.progress import Progress

Work = Callable[[Progress], None]

# One process may attack its cases for hours longer than another. If one dies, all are ended anyway.
_LONGEST_WAIT = timedelta(days=7)


def run_in_processes(work: Work, count: int, on_gpu: bool, progress: Progress) -> None:
    """The first one's progress is passed on. If any fails, or `progress` raises, all end."""
    context = multiprocessing.get_context("spawn")
    messages: Queue[Any] = context.Queue()
    with tempfile.TemporaryDirectory() as meeting:
        workers = [
            context.Process(target=_work, args=(work, rank, count, on_gpu, meeting, messages))
            for rank in range(count)
        ]
        try:
            for worker in workers:
                worker.start()
            while any(worker.exitcode is None for worker in workers) or not messages.empty():
                try:
                    message = messages.get(timeout=0.2)
                except queue.Empty:
                    if any(worker.exitcode for worker in workers):
                        break
                    continue
                if isinstance(message, MootcourtError):
                    raise message
                (progress if isinstance(message[0], str) else listener.get())(*message)
            if any(worker.exitcode for worker in workers):
                raise MootcourtError("A training process failed; repeat the command to resume.")
        finally:
            for worker in filter(lambda worker: worker.pid, workers):
                worker.kill()
                worker.join()


def _work(
    work: Work, rank: int, count: int, on_gpu: bool, meeting: str, messages: Queue[Any]
) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    threads = max(1, torch.get_num_threads() // count)
    torch.set_num_threads(threads)
    places = {"RANK": rank, "LOCAL_RANK": rank, "WORLD_SIZE": count, "LOCAL_WORLD_SIZE": count}
    os.environ.update({name: str(value) for name, value in places.items()})
    os.environ.update(OMP_NUM_THREADS=str(threads), MASTER_ADDR="127.0.0.1")
    # They meet through a file and talk over loopback, so no port is open to other machines.
    loopback = "lo0" if sys.platform == "darwin" else "lo"
    os.environ.update(GLOO_SOCKET_IFNAME=loopback, NCCL_SOCKET_IFNAME=loopback)
    if on_gpu:
        torch.cuda.set_device(rank)
    backend = "nccl" if on_gpu else "gloo"
    torch.distributed.init_process_group(
        backend, f"file://{meeting}/store", rank=rank, world_size=count, timeout=_LONGEST_WAIT
    )
    relay = (lambda *news: messages.put(news)) if rank == 0 else (lambda *_: None)
    listener.set(relay)
    try:
        work(relay)
    except MootcourtError as error:
        messages.put(error)
    with contextlib.suppress(RuntimeError):
        torch.distributed.destroy_process_group()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
