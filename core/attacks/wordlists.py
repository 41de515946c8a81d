"""The lists of words that ship with mootcourt."""

from functools import cache

from core.assets import ASSETS


@cache
def function_words() -> frozenset[str]:
    lines = (ASSETS / "function-words.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
