"""Summarizers at an equal length in words, and the time that two summaries take."""

import argparse
import time
from pathlib import Path

import numpy as np

import mootcourt
from core.datasets.corpora.summarization import load_in_abs
from core.estimate import mean_of
from core.progress import ignore_progress
from mootcourt.services.models import summarizers
from mootcourt.services.summaries.summary_training import open_store
from trainers.summaries.data import Pair, divide

_TIMED_WORDS, _TIMED_CASES = 5000, 7


def rouge_within(system: summarizers.Summarizer, pair: Pair, words: int) -> float:
    """Of the best sentences whose length comes nearest to so many words."""
    scores = system.scores(pair.source, None, 0, ignore_progress)
    lengths = pair.source.lengths[np.argsort(-scores)].cumsum()
    picks = pair.source.best(scores, 1 + int(np.abs(lengths - words).argmin()))
    return float(pair.rouge(picks[None]).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("in_abs", type=Path)
    parser.add_argument("--words", type=int, default=750)
    given = parser.parse_args()
    test = divide(load_in_abs(given.in_abs), 200, None).test
    with open_store() as store:
        systems = [summarizers.load(name, ignore_progress, store) for name in summarizers.STARTERS]
        sl, rl = np.array([[rouge_within(s, pair, given.words) for pair in test] for s in systems])
    for name, scores in [("summary-sl", sl), ("summary-rl", rl), ("the gain", rl - sl)]:
        print(f"{name} at {given.words} words: {mean_of(scores.tolist()).shown(100, 1)}")

    long = [words for pair in test if len(words := pair.case.text.split(" ")) > _TIMED_WORDS]
    seconds = []
    for words in long[: 1 + _TIMED_CASES]:
        started = time.perf_counter()
        mootcourt.summarize(" ".join(words[:_TIMED_WORDS]))
        seconds.append(time.perf_counter() - started)
    print(f"Two summaries: median {np.median(seconds[1:]):.1f} s, at most {max(seconds[1:]):.1f} s")


if __name__ == "__main__":
    main()
