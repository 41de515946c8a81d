"""`mootcourt data`."""

from pathlib import Path
from typing import Annotated

import typer

from mootcourt.cli.output import complain, say, say_json, showing_progress

app = typer.Typer(help="Prepare data.", no_args_is_help=True)


@app.command()
def convert(
    name: Annotated[str, typer.Argument(help="The corpus: echr.")],
    path: Annotated[Path, typer.Argument(help="Its archive or unpacked folder.")],
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = True,
) -> None:
    """Print a public corpus as a JSON Lines table."""
    from core.datasets.corpora import find_corpus
    from core.datasets.table import as_row

    cases = find_corpus(name).load(path)
    for case in cases:
        if case.problem:
            complain(f"{case.id}: {case.problem}")
        else:
            say_json(as_row(case))
    if any(case.problem for case in cases):
        raise typer.Exit(1)


@app.command()
def synonyms(
    output: Annotated[Path, typer.Argument(help="The table to write (.npz).")],
    vectors: Annotated[
        Path | None,
        typer.Option(help="counter-fitted-vectors.txt.zip; by default it is downloaded."),
    ] = None,
) -> None:
    """Rebuild the synonym table from the authors' counter-fitted vectors."""
    from urllib.request import urlopen

    from core.attacks.synonyms import VECTORS_URL, build_table, read_vectors

    with showing_progress() as progress:
        progress("Reading the vectors", 0, 1)
        with vectors.open("rb") if vectors else urlopen(VECTORS_URL, timeout=60) as archive:
            table = build_table(*read_vectors(archive.read()), progress)
    table.save(output)
    say(f"Saved {len(table.neighbours):,} neighbours of {len(table.words):,} words in {output}.")
