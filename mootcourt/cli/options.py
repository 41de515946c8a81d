"""Arguments that several commands share, and flags derived from settings classes."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import BaseModel, ValidationError

from core.errors import MootcourtError

_FILE_HELP = "A plain-text case, or a .jsonl, .csv or .xlsx table of cases."

File = Annotated[Path, typer.Argument(help=_FILE_HELP, show_default=False)]
Files = Annotated[list[Path], typer.Argument(help=_FILE_HELP, show_default=False)]
ModelName = Annotated[str, typer.Option("--model", help="A model's name or folder.")]
SplitName = Annotated[
    str | None,
    typer.Option("--split", help="train, dev, test or all. By default test, if there are several."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Give each parameter that is a settings class one flag for each of its fields."""
    signature = inspect.signature(command)
    classes = {
        name: parameter.annotation
        for name, parameter in signature.parameters.items()
        if inspect.isclass(parameter.annotation) and issubclass(parameter.annotation, BaseModel)
    }
    flags = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=field.default,
            annotation=Annotated[field.annotation, typer.Option(help=field.description)],
        )
        for settings in classes.values()
        for name, field in settings.model_fields.items()
    ]

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        for name, settings in classes.items():
            values = {field: arguments.pop(field) for field in settings.model_fields}
            try:
                arguments[name] = settings(**values)
            except ValidationError as error:
                problem = error.errors()[0]
                flag = "".join(f"--{part}: " for part in problem["loc"]).replace("_", "-")
                raise MootcourtError(f"{flag}{problem['msg']}.") from error
        command(**arguments)

    parameters = [p for name, p in signature.parameters.items() if name not in classes] + flags
    run.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
