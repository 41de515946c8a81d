"""The control: random words get random substitutes, whether or not they help."""

import random

from core.attacks.search.state import Arena


def random_search(arena: Arena, seed: int) -> None:
    chance, words = random.Random(seed), arena.editable_words()
    chance.shuffle(words)
    for index in words:
        if not arena.goes_on:
            return
        arena.report_edits("Rewording at random")
        if substitutes := arena.fitting(index, arena.plausible(index)):
            arena.budget.spend(1)
            arena.adopt({index: chance.choice(substitutes)})
