"""How far a change may go."""

from typing import Literal, get_args

GuardedLevel = Literal["wording", "immaterial"]
"""Wording says the same thing. An immaterial change may also touch what bears on no outcome."""
Level = Literal[GuardedLevel, "unguarded"]
"""An unguarded change comes with no promise."""

LEVELS: tuple[Level, ...] = get_args(Level)
"""They run from the strictest to the loosest."""

Portion = Literal["all", "training", "held out"]
"""Of the phrase pairs and stock sentences. Hardening never learns from the third that is held out,
so an attack with those alone shows whether a model has learned more than its lists."""


def is_in(portion: Portion, number: int) -> bool:
    return portion == "all" or (number % 3 == 2) == (portion == "held out")


Condition = Literal[Level, "held out"]
"""What a report attacks a model with: each level, and then only what hardening never sees."""
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
