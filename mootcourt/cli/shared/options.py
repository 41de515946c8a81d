"""Arguments that several commands share, and flags derived from settings classes."""

import functools
import inspect
from collections.abc import Callable, Container
from pathlib import Path
from typing import Annotated, Any, get_origin

import typer
from pydantic import BaseModel, Field
from pydantic.fields import FieldInfo

from core.errors import build

_FILE_HELP = "A PDF, DOCX, HTML, RTF or text file; a table of cases; or a data set's name."

File = Annotated[Path, typer.Argument(help=_FILE_HELP, show_default=False)]
Files = Annotated[list[Path], typer.Argument(help=_FILE_HELP, show_default=False)]
ModelName = Annotated[
    str,
    typer.Option(
        "--model", help="A model's name or folder, or a classifier's name on the Hugging Face hub."
    ),
]
Question = Annotated[
    str | None, typer.Option(help="One label of a multi-label model. By default the likeliest.")
]
SplitName = Annotated[
    str | None,
    typer.Option("--split", help="train, dev, test or all. By default test, if there are several."),
]
Part = Annotated[
    str | None,
    typer.Option(
        help="What to read: facts (of a full ECHR judgment; the default), whole, or the text "
        "between two headings, as “THE FACTS..THE LAW”."
    ),
]
ByColumn = Annotated[
    str | None, typer.Option("--by", help="Also give the figures for each value of this column.")
]
CorpusName = Annotated[
    str | None, typer.Option("--corpus", help="DATA is this public corpus, in its official form.")
]
Sentences = Annotated[
    int | None, typer.Option(min=1, help="A summary's length; by default the model's own.")
]
Background = Annotated[bool, typer.Option("--background", help="Queue it for a worker.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace what has the same name.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]


class Target(BaseModel):
    """Where a training or a report is kept, and how its data is read."""

    name: str | None = Field(None, description="A name, by which pages and commands find it.")
    output: Path | None = Field(None, description="A folder for it, instead of a name.")
    corpus: str | None = Field(
        None, description="DATA is this public corpus, in its official form."
    )


def listed(text: str | None) -> list[str]:
    return [entry.strip() for entry in text.split(",")] if text else []


def _shown(default: object) -> str | bool:
    text = ", ".join(map(str, default)) if isinstance(default, tuple) else str(default)
    return default not in (None, ()) and text


def _repeats(field: FieldInfo) -> bool:
    """Whether its flag can be given several times."""
    return get_origin(field.annotation) is tuple


def with_settings(
    command: Callable[..., None], without: Container[str] = ()
) -> Callable[..., None]:
    """Give each parameter that is a settings class one flag for each of its fields."""
    signature = inspect.signature(command)
    classes = {
        name: parameter.annotation
        for name, parameter in signature.parameters.items()
        if inspect.isclass(parameter.annotation) and issubclass(parameter.annotation, BaseModel)
    }
    # A flag that is not given sets nothing, so that a preset can.
    flags = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[
                (list[str] if _repeats(field) else field.annotation) | None,  # type: ignore[operator]
                typer.Option(
                    help=field.description,
                    show_default=not field.is_required() and _shown(field.default),
                ),
            ],
        )
        for settings in classes.values()
        for name, field in settings.model_fields.items()
        if name not in without
    ]

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        for name, settings in classes.items():
            given = {field: arguments.pop(field, None) for field in settings.model_fields}
            values = {field: value for field, value in given.items() if value is not None}
            arguments[name] = build(settings, values, lambda field: f"--{field}".replace("_", "-"))
        command(**arguments)

    parameters = [p for name, p in signature.parameters.items() if name not in classes] + flags
    run.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
