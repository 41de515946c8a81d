"""Every feature through the page, the command line and Python, on small and large inputs."""

import json
import os
import random
import re
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, cycle
from pathlib import Path

from benchmarks.support.browser import running_browser, running_server
from benchmarks.support.cases import corpus_parser
from benchmarks.support.interfaces import (
    ON_A_CASE,
    ON_A_TABLE,
    Feature,
    by_command,
    from_python,
    on_the_page,
)
from benchmarks.support.measuring import Meter
from core.datasets.corpora.echr import load_echr
from mootcourt.services.models import models
from mootcourt.services.models.models import DEFAULT_MODEL
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact

_USUAL_WORDS = 1500
_BERT = "bert-base"


@dataclass(frozen=True)
class Cell:
    feature: Feature
    words: int = _USUAL_WORDS
    cases: int = 1
    model: str = DEFAULT_MODEL

    def __str__(self) -> str:
        size = f"{self.cases:,} cases" if self.cases > 1 else f"{self.words:,} words"
        return f"{self.feature.name} | {size if self.model == DEFAULT_MODEL else self.model}"


def cells() -> Iterator[Cell]:
    """One thing varies at a time."""
    for feature in ON_A_CASE:
        yield from (Cell(feature, words) for words in (100, _USUAL_WORDS, 15_000, 50_000))
        if feature.takes_model:
            yield Cell(feature, model=_BERT)
    for feature in ON_A_TABLE:
        yield from (Cell(feature, cases=cases) for cases in (10, 1000))


class Texts:
    """Test cases, joined or cut to a length. Each is used once, so no cache has seen it."""

    def __init__(self, echr: Path, folder: Path, seed: int) -> None:
        cases = load_echr(echr)
        random.Random(seed).shuffle(cases)
        cases.sort(key=lambda case: case.split != "test")  # The large tables need the others too.
        self._cases, self._folder, self._numbers = cycle(cases), folder, count()

    def of_length(self, words: int) -> tuple[str, str | None]:
        """With the label of the case that it opens with."""
        found = (first := next(self._cases)).text.split(" ")
        while len(found) < words:
            found += f"\n{next(self._cases).text}".split(" ")
        return " ".join(found[:words]), first.label

    def file_for(self, cell: Cell) -> Path:
        texts = [self.of_length(cell.words) for _ in range(cell.cases)]
        rows = "".join(json.dumps({"text": text, "label": label}) + "\n" for text, label in texts)
        file = self._folder / f"{next(self._numbers)}.{'jsonl' if cell.cases > 1 else 'txt'}"
        file.write_text(rows if cell.cases > 1 else texts[0][0], encoding="utf-8")
        return file


def add_bert() -> None:
    """H-BERT on BERT-base. Its head is untrained, which costs the same."""
    import torch

    from core.encoders.hub import pretrained_folder
    from core.judgment.config import ModelConfig
    from core.judgment.folder import write_model, write_seen
    from core.judgment.neural.network import Network

    torch.manual_seed(0)
    design, folder = (
        ModelConfig(encoder="bert").resolved(),
        artifacts.folder_for(Artifact.MODEL, _BERT),
    )
    weights = Network(design, pretrained_folder(design.encoder), 2).tuned_weights()
    card = models.find_card(DEFAULT_MODEL)
    card = card.model_copy(update={"design": design, "encoder_revision": None, "test_scores": ()})
    write_model(folder, card, {name: weight.numpy() for name, weight in weights.items()})
    write_seen(folder, [])


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--only", default="", help="a pattern for the rows, such as 'Attack.*50'")
    parser.add_argument("--through", nargs="+", default=["page", "command", "python"])
    parser.add_argument("--limit", type=float, default=120, help="seconds a cell")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(MOOTCOURT_HOME=scratch, MOOTCOURT_LOCAL_WORKER="0")
        texts = Texts(given.echr, Path(scratch), given.seed)
        files = {str(cell): (cell, texts.file_for(cell)) for cell in cells()}
        chosen = [found for name, found in files.items() if re.search(given.only, name)]
        warm_up = texts.file_for(Cell(ON_A_CASE[0], 20))
        del texts
        if any(cell.model == _BERT for cell, _ in chosen):
            add_bert()

        with running_browser() as browser, running_server(Path(scratch)) as server:
            (page := browser.new_page()).set_default_timeout(1000 * given.limit)
            ways: dict[str, Callable[[Feature, Path, str, Meter], None]] = {
                "page": partial(on_the_page, page, server),
                "command": by_command,
                "python": from_python,
            }
            warm = set[tuple[str, str, str]]()
            print(f"| Feature | Input | {' | '.join(given.through)} |")
            for cell, file in chosen:
                figures = []
                for way in given.through:
                    measure = partial(ways[way], cell.feature)
                    if way != "command" and (way, cell.feature.name, cell.model) not in warm:
                        warm.add((way, cell.feature.name, cell.model))
                        measure(warm_up, cell.model, Meter(given.limit, False))
                    meter = Meter(given.limit, cell.feature.steady or cell.cases > 1)
                    measure(file, cell.model, meter)
                    figures.append(meter.shown)
                print(f"| {cell} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
