"""A worker's machine, and taking turns at its GPUs. PyTorch is never imported for this."""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

import psutil
from filelock import FileLock, Timeout
from pydantic import BaseModel


class Gpu(BaseModel, frozen=True):
    uuid: str
    name: str
    free_bytes: int | None


class Machine(BaseModel, frozen=True):
    cores: int
    free_bytes: int
    gpus: tuple[Gpu, ...]
    gpu_problem: str | None = None
    """Why the machine's GPUs are not among these."""

    @property
    def slots(self) -> int:
        """Jobs with models at a time."""
        return max(1, len(self.gpus))

    @classmethod
    def here(cls, gpu_problem: str | None = None) -> Self:
        free, gpus = psutil.virtual_memory().available, () if gpu_problem else tuple(_gpus())
        return cls(cores=os.cpu_count() or 1, free_bytes=free, gpus=gpus, gpu_problem=gpu_problem)


def try_gpus() -> str | None:
    """Why PyTorch cannot use the GPUs that the driver lists, if it lists any."""
    if not any(_gpus()):
        return None
    trial = subprocess.run(
        [sys.executable, "-m", "core.encoders.hardware"], capture_output=True, text=True
    )
    return (
        "PyTorch crashed when it tried the GPU."
        if trial.returncode
        else trial.stdout.strip() or None
    )


def _gpus() -> Iterator[Gpu]:
    """Those that CUDA_VISIBLE_DEVICES leaves."""
    if not (program := shutil.which("nvidia-smi")):
        return
    query = [program, "--query-gpu=index,uuid,name,memory.free", "--format=csv,noheader,nounits"]
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    with suppress(subprocess.SubprocessError):
        lines = subprocess.run(query, capture_output=True, text=True, check=True, timeout=10).stdout
        for index, uuid, name, free in csv.reader(lines.splitlines(), skipinitialspace=True):
            if visible is None or {index, uuid} & set(visible.split(",")):
                yield Gpu(
                    uuid=uuid, name=name, free_bytes=int(free) * 2**20 if free.isdigit() else None
                )


@contextmanager
def taking_gpus(gpus: tuple[Gpu, ...], count: int, stop: threading.Event) -> Iterator[list[str]]:
    """Waits for that many, or all there are. The locks hold across a machine's workers."""
    while True:
        with ExitStack() as held:
            taken: list[str] = []
            for gpu in gpus:
                lock = FileLock(
                    Path(tempfile.gettempdir()) / f"mootcourt-{gpu.uuid}.lock", mode=0o666
                )
                with suppress(Timeout):
                    if len(taken) < count:
                        held.enter_context(lock.acquire(blocking=False))
                        taken.append(gpu.uuid)
            if len(taken) == min(count, len(gpus)) or stop.is_set():
                yield taken
                return
        stop.wait(1)
