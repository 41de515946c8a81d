"""The default search. It estimates every change, and has the model check the most promising.

Thousands of unguarded swaps call for another method than the few hundred changes that the guard
allows. Either way, changes that turn out to be needless are taken back at the end.
"""

from core.attacks.search.auditions import Auditions
from core.attacks.search.pruning import prune
from core.attacks.search.state import SearchState
from core.attacks.search.swaps import follow_estimates, follow_passages


def guided_search(state: SearchState, patience: int) -> None:
    if state.estimator:
        state.estimator.aim(state.goal.label)
    if any(site.word is None or site.word.level != "unguarded" for site in state.sites):
        Auditions(state, patience).run()
        prune(state, state.probe)
    elif state.estimator:
        follow_estimates(state, patience)
        prune(state, state.estimate)
    else:
        follow_passages(state)
        prune(state, state.probe)
