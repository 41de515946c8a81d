"""Summaries on the page, and the ROUGE of training beside rouge-score's."""

import argparse
import tempfile
from itertools import islice
from pathlib import Path
from statistics import median

import numpy as np
import psutil
from rouge_score.rouge_scorer import RougeScorer

from benchmarks.browser import go_to, running_browser, running_server
from benchmarks.cases import shuffled
from benchmarks.training import seconds
from benchmarks.workbench import seconds_until
from core.datasets.cases import Case
from core.datasets.summarization import load_in_abs
from core.summaries.extract_rouge import ExtractRouge
from core.summaries.rouge import MEASURES
from trainers.summaries.data import Pair


def time_rouge(pair: Pair) -> tuple[float, float]:
    """32 summaries of 20 sentences. Ours includes counting the document's words."""
    lines, reference = pair.source.lines, pair.reference.lines
    every = np.tile(np.arange(len(lines)), (32, 1))
    extracts = np.sort(np.random.default_rng(0).permuted(every, axis=1)[:, :20])
    scorer, texts = RougeScorer(MEASURES, True), ["\n".join(np.take(lines, e)) for e in extracts]
    ours = seconds(lambda: ExtractRouge(lines, reference)(extracts))
    return ours, seconds(lambda: [scorer.score("\n".join(reference), text) for text in texts])


def time_page(cases: list[Case]) -> None:
    """No sentence comes twice, so none is answered from the cache."""
    words = (word for case in cases for word in case.text.split(" "))
    with (
        tempfile.TemporaryDirectory() as folder,
        running_browser() as browser,
        running_server(Path(folder)) as server,
    ):
        page = browser.new_page()
        for size, runs in [(500, 1), (500, 3), (5_000, 5), (15_000, 1), (50_000, 1)]:
            times = []
            for _ in range(runs):
                page.goto(server.url)
                go_to(page, "Summaries")
                page.get_by_label("The document").fill(" ".join(islice(words, size)))
                button = page.get_by_role("button", name="Summarize", exact=True)
                times.append(seconds_until(page, ".mc-extract", button.click))
            memory = psutil.Process(server.pid).memory_info().rss // 10**6
            print(f"{size:,} words: {median(times):.2f} s, slowest {max(times):.2f}; {memory} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("in_abs", type=Path, help="the IN-Abs corpus: an archive or a folder")
    cases = [case for case in load_in_abs(parser.parse_args().in_abs) if case.split == "test"]
    for case in islice(shuffled(cases, 2000, 6000), 3):
        ours, theirs = time_rouge(Pair(case))
        print(f"{case.id}: {1000 * ours:.0f} ms; rouge-score {theirs:.1f} s ({theirs / ours:.0f}x)")
    time_page(cases)


if __name__ == "__main__":
    main()
