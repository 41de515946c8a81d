"""Phrases, sentence structures and notations that say the same thing."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations, product
from pathlib import Path
from typing import NamedTuple

import regex

from core.attacks.change import Kind
from core.attacks.levels import Portion, is_in
from core.attacks.resources.grammar import inflections, unambiguous
from core.attacks.resources.templates import Template
from core.attacks.resources.wordlists import lines_of
from core.errors import MootcourtError

_KINDS = {"structure": Kind.STRUCTURE, "notation": Kind.NOTATION}
_VERB_TAGS = ("VB", "VBZ", "VBD", "VBN", "VBG")
_VERB = regex.compile(r"(\p{L}+)\*")
_IN_STEP = regex.compile(r"\(([^()]*/[^()]*)\)")
_IN_CONTEXT = regex.compile(r"([^\[\]]*)\[([^\[\]]*)\]([^\[\]]*)")


class Rewrite(NamedTuple):
    kind: Kind
    source: Template
    targets: list[Template]


class Phrasebook:
    def __init__(self, files: Iterable[Path], portion: Portion = "all") -> None:
        self.classes: dict[str, list[str]] = defaultdict(list)
        rewrites: dict[tuple[Kind, str], Rewrite] = {}
        for file in files:
            for number, heading, line in lines_of(file, keep_case=True):
                try:
                    if heading == "slots":
                        self._define(line)
                        continue
                    kind = _KINDS.get(heading, Kind.PHRASE)
                    for old, new in _pairs(line, "all" if kind == Kind.NOTATION else portion):
                        if (kind, old) not in rewrites:
                            rewrites[kind, old] = Rewrite(kind, Template(old, self.classes), [])
                        _add(rewrites[kind, old], Template(new, self.classes))
                except ValueError as error:
                    raise MootcourtError(f"Line {number} of {file}: {error}.") from error
        self.rewrites = list(rewrites.values())

    def _define(self, line: str) -> None:
        """A slot can use only those above it, so none can hold itself."""
        name, colon, entries = map(str.strip, line.partition(":"))
        if not (colon and entries):
            raise ValueError("a slot is written as “name: one = another”")
        options = [option.strip() for option in entries.split("=")]
        above = list(self.classes)[: [*self.classes, name].index(name)]
        for option in options:
            Template(option, dict.fromkeys(above, ()))
        self.classes[name] += options


def _add(rewrite: Rewrite, target: Template) -> None:
    # A choice among given words, such as an optional comma, may be left out. Nothing else may.
    lost = {slot for slot in rewrite.source.slots - target.slots if "|" not in slot}
    if unmatched := lost | target.slots - rewrite.source.slots:
        raise ValueError(f"{min(unmatched)} is not on both sides")
    rewrite.targets.append(target)


def _pairs(line: str, portion: Portion) -> Iterator[tuple[str, str]]:
    """Each wording with one that may replace it, in every form of its verbs."""
    found = _IN_CONTEXT.fullmatch(line)
    before, entries, after = found.groups() if found else ("", line, "")
    mutual, _, one_way = (
        [f"{before}{entry.strip()}{after}" for entry in side.split("=")] if side else []
        for side in entries.partition(">")
    )
    if len(mutual + one_way) < 2 or any(set("[]>") & set(e) or not e for e in mutual + one_way):
        raise ValueError("it is not written as “one wording = another”")
    for old, new in [*permutations(mutual, 2), *product(mutual, one_way)]:
        # By its words alone, so that it falls on one side in both directions and on every line.
        words = sorted(side.removeprefix(before).removesuffix(after) for side in (old, new))
        if is_in(portion, zlib.crc32("=".join(words).encode())):
            yield from unambiguous(_forms(old, new)).items()


def _forms(old: str, new: str) -> Iterator[tuple[str, str]]:
    both = f"{old}\n{new}"
    steps = {len(options.split("/")) for options in _IN_STEP.findall(both)} or {1}
    if len(steps) > 1:
        raise ValueError("its round brackets hold different numbers of choices")
    for step, tag in product(range(*steps), _VERB_TAGS if "*" in both else [""]):
        old_form, new_form = _form(both, step, tag).split("\n")
        yield old_form, new_form


def _form(text: str, step: int, tag: str) -> str:
    chosen = _IN_STEP.sub(lambda options: options[1].split("/")[step], text)
    return _VERB.sub(lambda verb: inflections(verb[1], "VERB").get(tag, verb[1]), chosen)
