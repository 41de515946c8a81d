"""The ROUGE of training beside rouge-score's."""

import argparse
from itertools import islice
from pathlib import Path

import numpy as np
from rouge_score.rouge_scorer import RougeScorer

from benchmarks.support.cases import shuffled
from benchmarks.support.measuring import seconds
from core.datasets.corpora.summarization import load_in_abs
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("in_abs", type=Path, help="the IN-Abs corpus: an archive or a folder")
    cases = [case for case in load_in_abs(parser.parse_args().in_abs) if case.split == "test"]
    for case in islice(shuffled(cases, 2000, 6000), 3):
        ours, theirs = time_rouge(Pair(case))
        print(f"{case.id}: {1000 * ours:.0f} ms; rouge-score {theirs:.1f} s ({theirs / ours:.0f}x)")


if __name__ == "__main__":
    main()
