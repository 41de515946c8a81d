"""Algorithm 1 of "Adversarially Robust Neural Legal Judgement Systems", which needs only scores.

Words are ranked by Equation 1 and tried in turn. Read literally, the algorithm keeps a swap only
if it alone flips the label; as in the paper's prose, each swap that helps is kept until it flips.
"""

from collections.abc import Sequence

import numpy as np

from core.attacks.arena import Arena
from core.attacks.recipes import Greedy
from core.explain.deletion import equation_1

_WORDS_A_STEP = 16


def greedy_search(arena: Arena, search: Greedy) -> None:
    swap_in_turn(arena, rank_by_deletion(arena, arena.editable_words())[: search.top_words])


def rank_by_deletion(arena: Arena, words: Sequence[int]) -> list[int]:
    importance = np.zeros(len(words))
    for first in range(0, len(words), _WORDS_A_STEP):
        arena.report("Ranking words by deleting each", first, len(words))
        step = slice(first, first + _WORDS_A_STEP)
        after = arena.score([{index: ""} for index in words[step]])
        importance[step] = equation_1(arena.reading.scores, after)
    return [words[place] for place in np.argsort(-importance, kind="stable")]


def swap_in_turn(arena: Arena, words: Sequence[int]) -> None:
    """Give each word its most helpful substitute, if any helps."""
    for done, index in enumerate(words):
        if not arena.goes_on:
            return
        arena.report("Trying substitutes", done, len(words))
        if substitutes := arena.fitting(index, arena.plausible(index)):
            scores = arena.score([{index: substitute} for substitute in substitutes])
            gains, wins = arena.gains(scores), arena.goal.is_met(scores)
            best = np.lexsort([-gains, ~wins])[0]
            if wins[best] or gains[best] > 0:
                arena.adopt({index: substitutes[best]})
