"""Scoring summarizers against reference summaries, with rouge-score."""

import hashlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from core.datasets.cases import Case
from core.encoders.cache import VectorCache
from core.errors import MootcourtError
from core.judgment.folder import fingerprint, read_seen
from core.progress import Progress, pinned
from core.summaries.card import SummaryScore
from core.summaries.rouge import rouge
from core.summaries.scores import DocumentScores
from core.summaries.source import Source
from mootcourt.services.classification.evaluation import OnProblem
from mootcourt.services.models import summarizers
from mootcourt.services.models.summarizers import Summarizer
from trainers.summaries.data import Pair

if TYPE_CHECKING:
    from core.summaries.encoder import VectorStore

_YARDSTICKS = ("lead", "longest")


def score_systems(
    systems: Sequence[Summarizer],
    pairs: Sequence[Pair],
    count: int,
    store: VectorStore,
    progress: Progress,
) -> list[DocumentScores]:
    found = [DocumentScores(system.name) for system in systems]
    trained_on = [read_seen(system.folder) if system.folder else set() for system in systems]
    for done, pair in enumerate(pairs):
        overall = pinned(progress, "Scoring summaries", done, len(pairs))
        source, reference, digest = pair.source, pair.reference, fingerprint(pair.case.text)
        for system, scored, seen in zip(systems, found, trained_on, strict=True):
            overall("", 0, 1)
            summary = source.only(
                source.best(system.scores(source, reference, count, overall), count)
            )
            key = hashlib.sha256(repr((summary.lines, reference.lines)).encode()).digest()
            if (scores := store.find([key]).get(key)) is None:
                scores = rouge(summary.lines, reference.lines).view(np.float32)
                store.add([(key, scores)])
            scored.rouge.append(scores.view(float))
            scored.words.append(int(summary.lengths.sum()))
            scored.seen_in_training += digest in seen
    return found


def beside_baselines(
    system: Summarizer, pairs: Sequence[Pair], count: int, store: VectorStore, progress: Progress
) -> list[SummaryScore]:
    """Its own score first, with its gain over the better baseline."""
    others = [summarizers.load(name, progress) for name in _YARDSTICKS if name != system.name]
    own, *baselines = score_systems([system, *others], pairs, count, store, progress)
    best = max(baselines, key=lambda scored: float(np.mean(scored.rouge)))
    return [own.score(count, best), *(scored.score(count) for scored in baselines)]


def evaluate(
    name: str, cases: Sequence[Case], count: int | None, progress: Progress, on_problem: OnProblem
) -> list[SummaryScore]:
    """A bad case goes to `on_problem`. Nothing of the cases is stored."""
    pairs = []
    for case in cases:
        try:
            case.document()
            Source.check_reference(case.summary)
            pairs.append(Pair(case))
        except MootcourtError as error:
            on_problem(case, error)
    if not pairs:
        raise MootcourtError("No case has both a text and a reference in a column “summary”.")
    count = count or summarizers.usual_length([name])
    return beside_baselines(summarizers.load(name, progress), pairs, count, VectorCache(), progress)
