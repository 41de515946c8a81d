"""`mootcourt study`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from core.annotation.settings import StudySettings, ValidityRule
from core.errors import MootcourtError
from core.text.files import File, load
from mootcourt.cli.shared.options import Yes, with_settings
from mootcourt.cli.shared.output import say, say_table, write_new
from mootcourt.presentation import study_wording
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.attacks import named_campaigns
from mootcourt.services.attacks.result_log import RESULTS
from mootcourt.services.studies import members, studies, study_results

Name = Annotated[str, typer.Argument(help="The study's name.")]
_EVERYONE = "Let every account, now and later, see it."

app = typer.Typer(no_args_is_help=True)


@app.command()
@partial(with_settings, without={"rule", "known_items"})
def create(
    name: Name,
    sources: Annotated[
        list[Path], typer.Argument(help="Campaigns' names or folders, or files of results.")
    ],
    settings: StudySettings,
    rule: ValidityRule,
    member: Annotated[list[str] | None, typer.Option(help="An annotator who may see it.")] = None,
    everyone: Annotated[bool, typer.Option("--everyone", help=_EVERYONE)] = False,
) -> None:
    """Sample the flips of some attacks, and open them for rating."""

    def read(source: Path) -> File:
        if source.is_dir():
            return File(source.name, load(source / RESULTS).content)
        return load(source) if source.exists() else named_campaigns.file(COMMAND_LINE, str(source))

    pool = studies.pool_in(COMMAND_LINE, list(map(read, sources)))
    settings = settings.model_copy(update={"rule": rule})
    studies.create(COMMAND_LINE, name, pool, settings, member or (), everyone)
    say_table(study_wording.stratum_rows(pool.origin))
    say(f"{study_wording.describe_work(pool, settings)} {study_wording.describe_rule(rule)}")
    say(study_wording.describe_members(studies.find(COMMAND_LINE, name)))


@app.command("members")
def change_members(
    name: Name,
    add: Annotated[list[str] | None, typer.Option(help="An annotator's name.")] = None,
    remove: Annotated[list[str] | None, typer.Option(help="A member. Their ratings stay.")] = None,
    everyone: Annotated[
        bool | None, typer.Option("--everyone/--members-only", help=_EVERYONE)
    ] = None,
) -> None:
    """List or change the annotators who may see a study."""
    study_id = studies.find(COMMAND_LINE, name).id
    members.change(COMMAND_LINE, study_id, add or (), remove or (), everyone)
    say(study_wording.describe_members(studies.find(COMMAND_LINE, name)))


@app.command("list")
def list_studies() -> None:
    """List the studies."""
    for study in studies.overviews(COMMAND_LINE):
        say(f"{study.name}: {study_wording.describe_study(study)}")


@app.command()
def results(name: Name) -> None:
    """Print the validated success rates, the agreement and each annotator's quality."""
    found = study_results.findings(COMMAND_LINE, studies.find(COMMAND_LINE, name).id)
    say(f"{study_wording.describe_progress(found.results)}\n\n{study_wording.HEADLINE}")
    for rows in (
        study_wording.rate_rows(found.results),
        study_wording.agreement_rows(found.results),
        study_wording.annotator_rows(found),
        study_wording.rejected_rows(found.results),
    ):
        if rows:
            say_table(rows)
            say("")
    if found.results.settings.asks_if_altered:
        say(study_wording.describe_detection(found.results))
    say(f"{study_wording.RATES_KEY} {study_wording.AGREEMENT_KEY}")


@app.command()
def export(
    name: Name,
    file: Annotated[Path, typer.Argument(help="A .csv, .jsonl or .xlsx file to make.")],
    validated: Annotated[
        bool, typer.Option("--validated", help="The valid examples, for training, as .jsonl.")
    ] = False,
) -> None:
    """Save every rating."""
    which = ("validated" if validated else "ratings") + file.suffix.lower()
    if which not in study_results.EXPORTS:
        raise MootcourtError("Ratings are .csv, .jsonl or .xlsx; validated examples are .jsonl.")
    write_new(file, study_results.export(COMMAND_LINE, studies.find(COMMAND_LINE, name).id, which))


@app.command()
def close(
    name: Name, reopen: Annotated[bool, typer.Option("--reopen", help="Open it again.")] = False
) -> None:
    """Take no more ratings."""
    studies.set_open(COMMAND_LINE, studies.find(COMMAND_LINE, name).id, reopen)
    say(f"“{name}” is {'open' if reopen else 'closed'}.")


@app.command()
def delete(name: Name, yes: Yes = False) -> None:
    """Delete a study, with its ratings."""
    study = studies.find(COMMAND_LINE, name)
    if yes or typer.confirm(f"Delete the study and its {study.ratings:,} ratings?", abort=True):
        studies.remove(COMMAND_LINE, study.id, study.ratings)
        say(f"“{name}” is deleted.")
