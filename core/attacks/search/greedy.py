"""Algorithm 1 of "Adversarially Robust Neural Legal Judgement Systems".

Words are ranked and tried in turn; TextFooler, BAE, BERT-Attack and A2T search the same way.
Read literally, the algorithm keeps a swap only if it alone flips the label. As in the paper's
prose, each swap that helps is kept until the label flips.
"""

from collections.abc import Sequence

import numpy as np

from core.attacks.recipes import Greedy, Ranking
from core.attacks.search.state import Arena
from core.errors import MootcourtError
from core.explain.deletion import equation_1
from core.judgment.protocol import GradientReading

_WORDS_A_STEP = 16
# "[UNK]" in a case is ordinary text. This sign is in no vocabulary, so BERT reads it as [UNK].
_UNKNOWN = "⯑"


def greedy_search(arena: Arena, search: Greedy) -> None:
    swap_in_turn(arena, rank(arena, arena.editable_words(), search.ranking)[: search.top_words])


def rank(arena: Arena, words: Sequence[int], ranking: Ranking) -> list[int]:
    """The words, most important first."""
    if ranking == "gradient-norm":
        if not isinstance(arena.reading, GradientReading):
            raise MootcourtError("This recipe ranks words by gradient, and this model has none.")
        arena.budget.spend(1)
        spans = [arena.draft.span(index) for index in words]
        importance = arena.reading.gradient_norms(arena.goal.label, spans)
    else:
        importance = np.zeros(len(words))
        stand_in = _UNKNOWN if ranking == "unknown-token" else ""
        for first in range(0, len(words), _WORDS_A_STEP):
            arena.budget.report("Ranking words", first, len(words))
            step = slice(first, first + _WORDS_A_STEP)
            after = arena.score([{index: stand_in} for index in words[step]])
            is_papers = ranking == "equation-1" and not arena.goal.targeted
            importance[step] = (
                equation_1(arena.reading.scores, after) if is_papers else arena.gains(after)
            )
    return [words[place] for place in np.argsort(-importance, kind="stable")]


def swap_in_turn(arena: Arena, words: Sequence[int]) -> None:
    """Give each word its most helpful substitute, if any helps."""
    for done, index in enumerate(words):
        if not arena.goes_on:
            return
        arena.budget.report("Trying substitutes", done, len(words))
        if substitutes := arena.fitting(index, arena.plausible(index)):
            scores = arena.score([{index: substitute} for substitute in substitutes])
            gains, wins = arena.gains(scores), arena.goal.is_met(scores)
            best = np.lexsort([-gains, ~wins])[0]
            if wins[best] or gains[best] > 0:
                arena.adopt({index: substitutes[best]})
