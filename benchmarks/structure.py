"""Sheets for judging the outcomes and the sentences that are found in real judgments."""

import argparse
import contextlib
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import mootcourt
from benchmarks.roles import labelled
from benchmarks.support.cases import shuffled
from core.datasets.cases import in_split
from core.datasets.corpora.registry import find_corpus
from core.text.sentences import sentences
from core.text.structure import Structure

_OPINIONS, _SENTENCES_A_SOURCE, _CONTEXT = 40, 100, 80


def documents(folder: Path) -> Iterator[str]:
    for file in sorted(folder.iterdir()):
        with contextlib.suppress(mootcourt.MootcourtError):
            yield from [mootcourt.read(file)] * (file.suffix != ".tsv")


def outcome_item(text: str) -> str:
    found = " ".join(text[slice(*span)] for span in Structure.of(text).outcome(sentences(text)))
    return f"FOUND: {' '.join(found.split()) or '(none)'}\n\nTHE JUDGMENT\n\n{text}"


def sentence_items(texts: list[str], rng: random.Random) -> Iterator[str]:
    every = [(text, span) for text in texts for span in sentences(text)]
    for text, (start, end) in rng.sample(every, _SENTENCES_A_SOURCE):
        before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
        yield f"{before}⟦{text[start:end]}⟧{after}".replace("\n", "↵")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("folder", "documents", "roles", "scotus", "in_abs"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--skip", type=int, default=0, help="pass over opinions that were seen")
    given = parser.parse_args()
    opinions = shuffled(in_split(find_corpus("scotus").load(given.scotus), "test"), 1, 10**6)
    sources = {
        "documents": list(documents(given.documents)),
        "indian": [
            "\n".join(s for s, _ in labelled(f)) for f in sorted(given.roles.rglob("*.txt"))
        ],
        "scotus": [case.text for case in islice(opinions, given.skip, given.skip + _OPINIONS)],
    }
    (given.folder / "outcomes").mkdir(parents=True)
    for name, texts in sources.items():
        for number, text in enumerate(texts):
            (given.folder / f"outcomes/{name}-{number:02}.txt").write_text(
                outcome_item(text), "utf-8"
            )
    # The labelled judgments come already split into sentences, so others stand in for them.
    indian = in_split(find_corpus("in-abs").load(given.in_abs), "test")
    sources["indian"], rng = [case.text for case in indian], random.Random(given.skip)
    items = [item for texts in sources.values() for item in sentence_items(texts, rng)]
    lines = (f"{number} {item}\n" for number, item in enumerate(items))
    (given.folder / "sentences.txt").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
