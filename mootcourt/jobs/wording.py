"""Jobs and workers as tables and sentences."""

from collections.abc import Sequence

from mootcourt.jobs.control import JobView
from mootcourt.jobs.machine import Machine
from mootcourt.presentation.wording import count, duration


def describe_progress(job: JobView) -> str:
    if not job.is_active:
        return job.message
    left = f": about {duration(job.seconds_left)} more" if job.seconds_left else ""
    return f"{job.stage}{left}"


def describe_action(job: JobView, done: str) -> str:
    return f"Job {job.id}, “{job.title}”, is {done}."


def job_rows(jobs: Sequence[JobView]) -> list[dict[str, str]]:
    return [
        {"Job": str(job.id), "What": job.title, "State": job.state, "By": job.owner}
        | {"Ran for": duration(job.seconds) if job.seconds else "", "": describe_progress(job)}
        for job in jobs
    ]


def worker_rows(machines: dict[str, Machine]) -> list[dict[str, str]]:
    def free(size: int | None) -> str:
        return "free memory unknown" if size is None else f"{size / 1e9:.1f} GB free"

    return [
        {
            "Worker": name,
            "Processor": f"{count(machine.cores, 'core')}, {free(machine.free_bytes)}",
            "GPUs": "; ".join(f"{g.name}, {free(g.free_bytes)}" for g in machine.gpus)
            or ("none" if not machine.gpu_problem else f"none in use. {machine.gpu_problem}"),
        }
        for name, machine in machines.items()
    ]
