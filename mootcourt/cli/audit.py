"""`mootcourt data audit`."""

from pathlib import Path
from typing import Annotated

import typer

from core.text.rule import TextRule
from mootcourt.cli.shared.options import AsJson, CorpusName, with_settings
from mootcourt.cli.shared.output import say, say_json, say_table, showing_progress
from mootcourt.presentation import data_wording
from mootcourt.services.datasets import datasets

_BAR_WIDTH = 40
_BINS_A_BAR = 4


@with_settings
def audit(
    data: Annotated[Path, typer.Argument(help="A data set's name, a table, or a --corpus.")],
    rule: TextRule,
    corpus: CorpusName = None,
    as_json: AsJson = False,
) -> None:
    """Look for whatever gives the labels away. A text rule given here is tried, not saved."""
    with showing_progress() as progress:
        found = datasets.audit(data, progress, corpus, rule)
    if as_json:
        return say_json(found.model_dump(mode="json"))

    say_table(data_wording.balance_rows(found))
    say(f"\n{data_wording.describe_lengths(found)}")
    totals = [sum(column) for column in zip(*found.lengths.counts.values(), strict=True)]
    bars = {
        found.lengths.bin_edges[first]: sum(totals[first : first + _BINS_A_BAR])
        for first in range(0, len(totals), _BINS_A_BAR)
    }
    for words, cases in bars.items():
        bar = "#" * round(_BAR_WIDTH * cases / max(bars.values()))
        say(f"  from {words:>7,} words {cases:>7,} {bar}".rstrip())
    for make in (data_wording.sentence_rows, data_wording.phrase_rows, data_wording.probe_rows):
        if rows := make(found):
            say("")
            say_table(rows)
    verdict = [f"Possible leak. {alarm.message}" for alarm in found.alarms]
    if found.probes:
        say(data_wording.PROBES_KEY)
        verdict = verdict or [data_wording.NO_ALARM]
    return say("\n" + "\n".join([*found.notes, *verdict]))
