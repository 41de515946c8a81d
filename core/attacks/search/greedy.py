"""Algorithm 1 of "Adversarially Robust Neural Legal Judgement Systems".

Words are ranked and tried in turn; TextFooler, BAE, BERT-Attack and A2T search the same way.
Read literally, the algorithm keeps a swap only if it alone flips the label. As in the paper's
prose, each swap that helps is kept until the label flips.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from core.attacks.search.state import SearchState
from core.attacks.transformations.base import Site
from core.errors import MootcourtError
from core.explain.deletion import equation_1
from core.judgment.protocol import GradientReading

Ranking = Literal["equation-1", "deletion", "unknown-token", "gradient-norm"]

_SITES_A_STEP = 16
# "[UNK]" in a case is ordinary text. This sign is in no vocabulary, so BERT reads it as [UNK].
_UNKNOWN = "⯑"


def greedy_search(state: SearchState, ranking: Ranking, top_sites: int | None) -> None:
    change_in_turn(state, rank(state, state.sites, ranking)[:top_sites])


def rank(state: SearchState, sites: Sequence[Site], ranking: Ranking) -> list[Site]:
    """The sites, which must be unchanged so far, with the most important first."""
    spans = [state.text.place(site.span) for site in sites]
    if ranking == "gradient-norm":
        if not isinstance(state.reading, GradientReading):
            raise MootcourtError("This recipe ranks words by gradient, and this model has none.")
        state.budget.spend(1)
        importance = state.reading.gradient_norms(state.goal.label, spans)
    else:
        importance = np.zeros(len(sites))
        stand_in = _UNKNOWN if ranking == "unknown-token" else ""
        for first in range(0, len(sites), _SITES_A_STEP):
            state.budget.report("Ranking words", first, len(sites))
            step = slice(first, first + _SITES_A_STEP)
            after = state.score([[span.to(stand_in)] for span in spans[step]])
            is_papers = ranking == "equation-1" and not state.goal.targeted
            importance[step] = (
                equation_1(state.card, state.reading.scores, after)
                if is_papers
                else state.gains(after)
            )
    return [sites[place] for place in np.argsort(-importance, kind="stable")]


def change_in_turn(state: SearchState, sites: Sequence[Site]) -> None:
    """Make each site's most helpful change, if any helps."""
    for done, site in enumerate(sites):
        if not state.goes_on:
            return
        state.budget.report("Trying changes", done, len(sites))
        if changes := state.allowed(state.offered(site)):
            scores = state.score_each(changes)
            gains, wins = state.gains(scores), state.goal.is_met(scores)
            best = np.lexsort([-gains, ~wins])[0]
            if wins[best] or gains[best] > 0:
                state.adopt(state.text.with_changes([changes[best]]))
