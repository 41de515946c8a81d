"""The control: random sites get random changes, whether or not they help."""

import random

from core.attacks.search.state import SearchState


def random_search(state: SearchState, seed: int) -> None:
    rng = random.Random(seed)
    for site in rng.sample(state.sites, len(state.sites)):
        if not state.goes_on:
            return
        state.report_changes("Rewording at random")
        if changes := state.allowed(state.offered(site)):
            state.budget.spend(1)
            state.adopt(state.text.with_changes([rng.choice(changes)]))
