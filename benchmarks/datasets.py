"""The time and memory of making a data set from documents, and of auditing all of ECHR."""

import csv
import io
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from benchmarks.support.cases import corpus_parser, shuffled
from benchmarks.support.measuring import watching_memory
from core.datasets.cases import Case
from core.datasets.corpora.echr import load_echr
from core.datasets.table import as_row
from tests.documents import WRITERS

_DISTINCT_DOCUMENTS = 100


def measure(name: str, home: Path, *arguments: object) -> str:
    """Run a command in a new process, print what it took, and give its output."""
    program, started = Path(sys.executable).with_name("mootcourt"), time.perf_counter()
    environment = os.environ | {"MOOTCOURT_HOME": str(home)}
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen([program, *map(str, arguments)], env=environment, stdout=output)
        with watching_memory(process.pid) as sizes:
            assert process.wait() == 0
        print(f"{name}: {time.perf_counter() - started:.1f} s, {max(sizes)} MB", flush=True)
        output.seek(0)
        return output.read()


def write_corpus(cases: Sequence[Case], count: int, folder: Path) -> tuple[Path, Path]:
    """A ZIP with equal shares of the five formats, and its label sheet."""
    writers: dict[str, Callable[..., bytes]] = dict(WRITERS)
    saved = [
        (
            suffix,
            writers[suffix](case.text.encode("cp1252", "replace").decode("cp1252")),
            case.label,
        )
        for case, suffix in zip(cases, cycle(WRITERS))
    ]
    sheet = io.StringIO()
    rows = csv.writer(sheet)
    rows.writerow(["file", "label"])
    with zipfile.ZipFile(folder / "documents.zip", "w") as archive:
        for number, (suffix, content, label) in enumerate(islice(cycle(saved), count)):
            archive.writestr(f"{number}.{suffix}", content)
            rows.writerow([number, label])
    (folder / "sheet.csv").write_text(sheet.getvalue())
    return folder / "documents.zip", folder / "sheet.csv"


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--documents", type=int, nargs="*", default=[3_000, 30_000])
    given = parser.parse_args()
    cases = load_echr(given.echr)
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        found = measure("audit of ECHR", home, "data", "audit", given.echr, "--corpus=echr")
        print(found[found.index("Seeing only") :])
        labels = random.Random(0).sample([case.label for case in cases], len(cases))
        rows = (as_row(replace(case, label=x)) for case, x in zip(cases, labels, strict=True))
        (home / "shuffled.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        found = measure("with shuffled labels", home, "data", "audit", home / "shuffled.jsonl")
        print(found[found.index("Seeing only") :])

        sample = list(islice(shuffled(cases, 1000, 2000), _DISTINCT_DOCUMENTS))
        for count in given.documents:
            archive, sheet = write_corpus(sample, count, home)
            print(
                measure(
                    f"{count:,} documents", home, "data", "import", count, archive, "--sheet", sheet
                )
            )


if __name__ == "__main__":
    main()
