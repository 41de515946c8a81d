"""How far a change may go."""

from typing import Literal, get_args

GuardedLevel = Literal["wording", "immaterial"]
"""Wording says the same thing. An immaterial change may also touch what bears on no outcome."""
Level = Literal[GuardedLevel, "unguarded"]
"""An unguarded change comes with no promise."""

LEVELS: tuple[Level, ...] = get_args(Level)
"""They run from the strictest to the loosest."""
