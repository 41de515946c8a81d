"""`mootcourt sensitivity`."""

from typing import Annotated

import typer

from core.errors import MootcourtError
from core.sensitivity.battery import chosen_tests
from core.sensitivity.report import SensitivityReport
from core.sensitivity.settings import SensitivitySettings
from mootcourt.cli.jobs import run
from mootcourt.cli.shared.cases import choose_part, choose_split
from mootcourt.cli.shared.options import (
    AsJson,
    Background,
    File,
    Part,
    Question,
    SplitName,
    Target,
    listed,
    with_settings,
)
from mootcourt.cli.shared.output import complain, say, say_json, say_table, showing_progress
from mootcourt.jobs.kinds import ReportSensitivity
from mootcourt.presentation import sensitivity_wording
from mootcourt.presentation.model_wording import describe_sending
from mootcourt.services.datasets import datasets
from mootcourt.services.models import models
from mootcourt.services.reports import sensitivity as service


@with_settings
def sensitivity(
    file: File,
    settings: SensitivitySettings,
    target: Target,
    model_names: Annotated[
        str, typer.Option("--model", help="One model, or several separated by commas.")
    ] = "echr",
    question: Question = None,
    split: SplitName = None,
    part: Part = None,
    background: Background = False,
    as_json: AsJson = False,
) -> None:
    names = tuple(models.with_question(name, question) for name in listed(model_names))
    work = ReportSensitivity(
        data=(str(file),), **dict(target), models=names, settings=settings, split=split
    )
    work.check()
    source = datasets.read(file, target.corpus)
    cases = choose_split(source.cases, split)
    for name in names:
        requests = service.requests_for(settings, min(len(cases), settings.cases))
        if notice := describe_sending(models.find_card(name), requests):
            complain(notice)
    if background:
        if part:
            raise MootcourtError("A job reads the part that each model's text rule gives it.")
        run(work, True)
    elif len(cases) == 1 and not as_json:
        for name in names:
            tests, (case,) = chosen_tests(settings), choose_part(cases, name, part)
            with showing_progress() as progress:
                row = service.on_a_case(
                    models.load(name, progress), case.document(), tests, progress
                )
            say(sensitivity_wording.describe_case(name, row))
            say_table(sensitivity_wording.what_if_rows(tests, row))
        say(sensitivity_wording.ONE_CASE_NOTE)
    else:
        folder = work.folder if target.name or target.output else None
        with showing_progress() as progress:
            _show(
                service.make_report(
                    source.notes.name, cases, names, settings, folder, progress, part=part
                ),
                as_json,
            )


def _show(report: SensitivityReport, as_json: bool) -> None:
    for found in report.models:
        for case, cause in found.skipped.items():
            complain(f"{case}: {cause}")
        if as_json:
            say_json(found.model_dump(mode="json"))
            continue
        for group, tests in {**found.groups, report.data: found.tests}.items():
            say(f"{found.model}, {group}")
            say_table(sensitivity_wording.finding_rows(tests))
            say("")
        told = (
            sensitivity_wording.describe_finding(t, found) for t in found.tests if t.is_sensitive
        )
        say(
            "\n".join([sensitivity_wording.headline(found), *told, sensitivity_wording.METHOD_NOTE])
        )
    if any(found.skipped for found in report.models):
        raise typer.Exit(1)
