"""`mootcourt attack`."""

from typing import Annotated

import typer

from core.attacks.recipes import find_recipe
from core.attacks.settings import AttackSettings
from mootcourt.cli.options import AsJson, Files, ModelName, with_settings


@with_settings
def attack(
    files: Files,
    settings: AttackSettings,
    model_name: ModelName = "echr",
    trace: Annotated[bool, typer.Option(help="Give the probabilities after each edit.")] = False,
    as_json: AsJson = False,
) -> None:
    """Look for a few word swaps that change each case's prediction."""
    from core.datasets.cases import Case
    from core.progress import Progress
    from mootcourt.cli.cases import Answer, answer_each
    from mootcourt.services import attacks
    from mootcourt.services.models import Model
    from mootcourt.services.wording import describe_result, percent

    def answer(model: Model, case: Case, progress: Progress) -> Answer:
        result = attacks.attack(model, case.document(), settings, case.label, trace, progress)
        lines = [f"{result.status}. {describe_result(result)}"]
        for edit in result.edits:
            after = edit.probabilities and percent(edit.probabilities[result.before.label])
            lines.append(f"{edit.start:>8}  {edit.original} → {edit.replacement}  {after or ''}")
        return Answer(result.model_dump(mode="json"), "\n".join(map(str.rstrip, lines)))

    find_recipe(settings.recipe)
    answer_each(files, model_name, as_json, answer)
