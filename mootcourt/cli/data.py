"""`mootcourt data`: making, reading and auditing data sets."""

from pathlib import Path
from typing import Annotated

import typer

from core.datasets.cases import DataNotes
from core.datasets.corpora.registry import CORPORA, find_corpus
from core.datasets.folder import Description
from core.datasets.settings import LabelSettings, SplitSettings
from core.datasets.table import as_row
from core.errors import MootcourtError
from core.text.edits import gaps
from core.text.files import load
from core.text.masking import masked
from core.text.rule import TextRule
from mootcourt.cli.audit import audit
from mootcourt.cli.jobs import confirm_and_remove
from mootcourt.cli.shared.options import AsJson, CorpusName, Replace, Yes, with_settings
from mootcourt.cli.shared.output import complain, say, say_json, showing_progress
from mootcourt.presentation.data_wording import (
    describe_dataset,
    describe_labels,
    describe_rule,
    ends_of,
    omission_rows,
)
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.datasets import dataset_import, datasets
from mootcourt.services.storage.kinds import Artifact

Name = Annotated[str, typer.Argument(help="The data set's name.")]
Corpus = Annotated[str, typer.Argument(help=f"One of {', '.join(CORPORA)}.")]

app = typer.Typer(no_args_is_help=True)
app.command()(audit)


@app.command("import")
@with_settings
def import_data(
    name: Name,
    data: Annotated[
        Path,
        typer.Argument(help="A table of cases; or a folder or ZIP of documents, with --sheet."),
    ],
    labelling: LabelSettings,
    splitting: SplitSettings,
    rule: TextRule,
    sheet: Annotated[
        Path | None, typer.Option(help="A table that names each document and gives its label.")
    ] = None,
    question: Annotated[str | None, typer.Option(help="What the label answers.")] = None,
    corpus: CorpusName = None,
    replace: Replace = False,
) -> None:
    """Make a data set from your own files, or from a copy of a public corpus."""
    is_set = (labelling, splitting, rule) != (LabelSettings(), SplitSettings(), TextRule())
    if corpus and (is_set or sheet or question):
        raise MootcourtError("A public corpus keeps its own labels and splits: give only --corpus.")
    if not (corpus or sheet) and (data.is_dir() or data.suffix.lower() == ".zip"):
        raise MootcourtError("Documents need their labels: give the label sheet as --sheet.")
    with showing_progress() as progress:
        if corpus:
            made = dataset_import.import_corpus(corpus, name, data, replace, progress)
        else:
            asked = {"question": question} if question else {}
            notes = DataNotes(name=name, rule=rule).model_copy(update=asked)
            table, documents = load(sheet or data), [data] if sheet else []
            made = dataset_import.import_own(
                notes, table, documents, labelling, splitting, replace, progress
            )
    _say_made(name, made)


@app.command()
def fetch(
    corpus: Corpus,
    url: Annotated[str | None, typer.Option(help="A mirror of the official file.")] = None,
    replace: Replace = False,
) -> None:
    """Download a public corpus from its official source, as a data set of the same name."""
    notes = find_corpus(corpus).notes
    say(f"{notes.credit}\nTerms: {notes.terms}")
    with showing_progress() as progress:
        made = dataset_import.import_corpus(corpus, corpus.lower(), url, replace, progress)
    _say_made(corpus.lower(), made)


def _say_made(name: str, made: Description) -> None:

    for row in omission_rows(made):
        complain("{Case or file} ({Outcome}): {Why}".format_map(row))
    say(f"{name}: {describe_dataset(made)}")
    if made.task == "labels":
        if not made.labels:
            say(describe_labels(made.label_counts))
        say(f"Look for leaks with: mootcourt data audit {name}")


@app.command("list")
def list_data() -> None:
    """List your data sets."""
    for name in datasets.names(COMMAND_LINE):
        try:
            say(f"{name}: {describe_dataset(datasets.describe(COMMAND_LINE, name))}")
        except MootcourtError as error:
            complain(str(error))


@app.command()
def show(name: Name, as_json: AsJson = False) -> None:
    """Print a data set's size, terms and text rule, and all that was left out of it."""
    found = datasets.describe(COMMAND_LINE, name)
    if as_json:
        return say_json(found.model_dump(mode="json"))
    notes = found.notes
    lines = [describe_dataset(found), notes.question, notes.description, notes.credit]
    lines += [
        f"Terms: {notes.terms}",
        describe_rule(notes.rule),
        f"In {datasets.find_folder(COMMAND_LINE, name)}",
    ]
    lines += ["{Case or file} ({Outcome}): {Why}".format_map(row) for row in omission_rows(found)]
    return say("\n".join(filter(None, lines)))


@app.command("rule")
@with_settings
def text_rule(
    name: Name,
    rule: TextRule,
    cases: Annotated[int, typer.Option(min=1, help="How many cases to preview.")] = 3,
    save: Annotated[bool, typer.Option("--save", help="Make it the data set's rule.")] = False,
) -> None:
    """Preview a text rule on a few cases, and with --save keep it."""
    for found in datasets.preview(COMMAND_LINE, name, rule, cases):
        text = found.case.text
        say(f"{found.case.id}{'' if found.finds_its_headings else ' (lacks a heading)'}")
        for span in sorted(found.hidden + gaps(found.hidden, len(text))):
            if part := ends_of(text[slice(*span)], 10):
                say(f"  {'dropped' if span in found.hidden else 'kept   '}  {part}")
    if save:
        datasets.set_rule(COMMAND_LINE, name, rule)
    say(f"{'Saved' if save else 'Not saved (add --save)'}. {describe_rule(rule)}".strip())


@app.command()
def sentences(
    name: Name,
    tick: Annotated[
        list[str] | None, typer.Option(help="An immaterial sentence, as the audit lists it.")
    ] = None,
    untick: Annotated[list[str] | None, typer.Option(help="One that is no longer to be.")] = None,
) -> None:
    """List or change the recurring sentences that attacks may add, drop or move."""
    ticked = datasets.describe(COMMAND_LINE, name).notes.stock_sentences
    if unknown := set(map(masked, untick or ())) - set(ticked):
        raise MootcourtError(f"“{min(unknown)}” is not ticked.")
    if tick or untick:
        kept = [sentence for sentence in ticked if sentence not in map(masked, untick or ())]
        datasets.set_stock_sentences(COMMAND_LINE, name, [*kept, *(tick or ())])
        ticked = datasets.describe(COMMAND_LINE, name).notes.stock_sentences
    say("\n".join(ticked) or "No sentence is ticked. `data audit` lists those that recur.")


@app.command()
def delete(name: Name, yes: Yes = False) -> None:
    """Delete a data set. Models that were trained on it stay."""
    confirm_and_remove(Artifact.DATA_SET, name, yes)


@app.command()
def convert(
    corpus: Corpus,
    path: Annotated[Path, typer.Argument(help="Its file, archive or unpacked folder.")],
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = True,
) -> None:
    """Print a public corpus as a JSON Lines table."""
    cases = find_corpus(corpus).load(path)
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

    from core.attacks.resources.synonyms import VECTORS_URL, build_table, read_vectors

    with showing_progress() as progress:
        progress("Reading the vectors", 0, 1)
        with vectors.open("rb") if vectors else urlopen(VECTORS_URL, timeout=60) as archive:
            table = build_table(*read_vectors(archive.read()), progress)
    table.save(output)
    say(f"Saved {len(table.neighbours):,} neighbours of {len(table.words):,} words in {output}.")
