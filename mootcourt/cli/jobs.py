"""`mootcourt jobs` and `mootcourt worker`."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from core.attacks.settings import AttackSettings
from mootcourt.cli.shared.options import AsJson, ByColumn, ModelName, SplitName, with_settings
from mootcourt.cli.shared.output import complain, say, say_json, say_table, showing_progress
from mootcourt.jobs.kinds import QuickTry, RunCampaign
from mootcourt.jobs.spec import JobSpec
from mootcourt.services.accounts.roles import COMMAND_LINE, Actor
from mootcourt.services.storage.kinds import Artifact

Number = Annotated[int, typer.Argument(help="The job's number.", max=2**31 - 1)]

app = typer.Typer(no_args_is_help=True)


def run(work: JobSpec, background: bool) -> bool:
    """Whether it has been done, rather than queued."""
    if background:
        from mootcourt.jobs import control

        place = {"directory": Path.cwd()} | ({"output": work.folder} if work.output else {})
        number = control.launch(COMMAND_LINE, work.model_copy(update=place))
        say(f"Queued as job {number}. Follow it with: mootcourt jobs watch {number}")
        if not control.workers(COMMAND_LINE):
            complain("No worker is running: start one with “mootcourt worker”, or the server.")
    else:
        work.check()
        with showing_progress() as progress:
            outcome = work.run(progress)
        say(f"Saved in {work.folder}. {outcome}")
    return not background


def confirm_and_remove(kind: Artifact, name: str, yes: bool) -> None:
    from mootcourt.jobs import removal

    for sentence in removal.consequences(COMMAND_LINE, kind, name):
        say(sentence)
    if yes or typer.confirm(f"Delete the {kind} {name}?", abort=True):
        removal.remove(COMMAND_LINE, kind, name)
        say(f"The {kind} {name} is deleted.")


def worker() -> None:
    from mootcourt.jobs.worker import work

    complain("Waiting for jobs. Ctrl-C interrupts any that are running.")
    work(threading.Event())


@app.command()
@with_settings
def campaign(
    name: Annotated[str, typer.Argument(help="The campaign's name.")],
    data: Annotated[str, typer.Argument(help="A data set's name, or a table.")],
    settings: AttackSettings,
    model: ModelName = "echr",
    split: SplitName = None,
    cases: Annotated[int | None, typer.Option(min=1, help="A seeded sample of this many.")] = None,
    by: ByColumn = None,
) -> None:
    """Queue an attack on many cases, shared among the workers."""
    run(
        RunCampaign(
            name=name, data=data, model=model, settings=settings, split=split, cases=cases, by=by
        ),
        True,
    )


@app.command()
def quick_try(name: Annotated[str, typer.Argument()] = "quick-try") -> None:
    """Make a fictional data set, train a model on it, and attack that."""
    run(QuickTry(name=name), False)


@app.command("list")
def list_jobs(as_json: AsJson = False) -> None:
    """List the jobs, the newest first."""
    from mootcourt.jobs import control, wording

    found = control.listed(COMMAND_LINE, None)
    if as_json:
        for job in found:
            say_json(vars(job) | {"work": job.work.as_json()})
    elif found:
        say_table(wording.job_rows(found))


@app.command()
def workers() -> None:
    """List the workers, with their devices and free memory."""
    from mootcourt.jobs import control, wording

    if rows := wording.worker_rows(control.workers(COMMAND_LINE)):
        say_table(rows)


@app.command()
def watch(number: Number) -> None:
    """Follow a job to its end. The exit status is 1 unless it ends well."""
    from mootcourt.jobs import control

    with showing_progress() as progress:
        while (job := control.view(COMMAND_LINE, number)).is_active:
            progress(job.stage, job.done, job.total)
            time.sleep(0.5)
    say(f"{job.title}: {job.state}. {job.message}".rstrip())
    raise typer.Exit(job.state != "done")


@app.command()
def log(number: Number) -> None:
    """Print the end of a job's log."""
    from mootcourt.jobs import control

    control.view(COMMAND_LINE, number)
    say(control.log(COMMAND_LINE, number).rstrip())


@app.command()
def cancel(number: Number) -> None:
    """Stop a job. It can be resumed."""
    from mootcourt.jobs import control

    _act(control.cancel, number, "cancelled")


@app.command()
def resume(number: Number) -> None:
    """Queue a stopped job again. It goes on from its last checkpoint."""
    from mootcourt.jobs import control

    _act(control.resume, number, "resumed")


@app.command()
def remove(number: Number) -> None:
    """Drop an ended job's record, log, uploads and unfinished training."""
    from mootcourt.jobs import control

    _act(control.remove, number, "removed")


def _act(service: Callable[[Actor, int], None], number: int, done: str) -> None:
    from mootcourt.jobs import control, wording

    job = control.view(COMMAND_LINE, number)
    service(COMMAND_LINE, number)
    say(wording.describe_action(job, done))
