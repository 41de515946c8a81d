"""Wording with slots, such as "{party} was born in {year}": it finds text, and writes it.

A template is matched against `MarkedProse.marked`, where a sentence's full stop is `STOP` and its
first word has no capital of its own. The opening comment of phrases.txt gives the syntax.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

import regex

STOP, OTHER_END = "\x04", "\x03"
MONTHS = "January February March April May June July August September October November December"

Classes = Mapping[str, Sequence[str]]
"""Named lists of templates, any of which fills the slot of that name."""

_SPACE = r"\s++"
_JOINED = r"[\w'’-]"
ANY_MONTH = f"(?:{MONTHS.replace(' ', '|')})"
_YEAR = r"(?:1[6-9]|20)\d\d"
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
_NAME_WORD = (
    r"(?:(?:(?:\p{Lu}\p{Ll}?|Mrs|Smt|Prof)\.-?)++(?:\p{Lu}[\p{L}\p{M}'’-]*+)?"
    r"|\p{Lu}(?:[\p{L}\p{M}]|[-'’](?!s\b)(?=\p{L}))*+)"
)
_PARTICLE = "(?:van|von|de|der|den|del|di|da|du|la|le|ten|ter|bin|al|el|nad|am|upon)"
# Each of these opens a clause, or has a scope that a moved or a joined clause could fall into.
_SCOPED = (
    "that|which|who|whom|whose|where|when|while|whereas|because|since|as|if|unless|although|though"
    "|whether|what|why|how|not|no|never|neither|nor|only|without|and|or|but|either|both|according"
    "|after|before|until|allegedly|apparently|would|could|should|might|may|must|shall"
)
_PLAIN_WORD = rf"(?!(?:{_SCOPED})\b)[\p{{L}}\d][\p{{L}}\p{{M}}\d'’/-]*+"
_BUILT_IN = {
    "name": rf"{_NAME_WORD}(?:{_SPACE}(?:{_PARTICLE}{_SPACE})*+{_NAME_WORD}){{0,7}}",
    "year": _YEAR,
    "month": ANY_MONTH,
    "date": rf"(?:{_DAY}{_SPACE}{ANY_MONTH},?|{ANY_MONTH}{_SPACE}{_DAY},){_SPACE}{_YEAR}",
    "number": r"\d++(?:[.,]\d++)*+",
    "word": r"\p{Ll}[\p{Ll}-]*+",
    "participle": r"\p{Ll}{2,}ed",
    "plain": rf"{_PLAIN_WORD}(?:{_SPACE}{_PLAIN_WORD}){{0,24}}?",
    "words": rf"[^\s,;:()“”\"{STOP}{OTHER_END}][^,;:()“”\"{STOP}{OTHER_END}]{{0,200}}?",
    "text": rf"[^\s;:{STOP}{OTHER_END}][^;:{STOP}{OTHER_END}]{{0,400}}?",
}
_SLOT = regex.compile(r"(\{(?:[^{}]|(?1))*\})")
_BAR = regex.compile(rf"{_SLOT.pattern}(*SKIP)(*FAIL)|\|")
_EDGE = r"(?:(?<!\w)|(?!\w))"
_SLOT_NAME = regex.compile(r"\{([a-z][a-z -]*?)\d?\}")


class Template:
    def __init__(self, source: str, classes: Classes, is_in_a_slot: bool = False) -> None:
        """Raises `ValueError` if it has a slot that is not defined."""
        self.opens_a_sentence, self._classes = source.startswith("^"), classes
        # The words of the template are at the even places, and its slots between them.
        source = source if is_in_a_slot and source != "." else _with_stops(source)
        self._parts = _SLOT.split(source.removeprefix("^"))
        self.slots = {part for part in self._parts[1::2] if not part.startswith("{!")}
        for slot in self.slots:
            if (name := _SLOT_NAME.fullmatch(slot)) and not (
                name[1] in _BUILT_IN or name[1] in classes
            ):
                raise ValueError(f"there is no slot {slot}")
        if {"{", "}"} & set("".join(self._parts[::2])):
            raise ValueError("a brace is not closed")

    @cached_property
    def cues(self) -> list[str]:
        """Words that a text must hold to match. Looking for them spares most compiling."""
        return [cue for part in self._parts[::2] if (cue := as_cue(part))]

    @cached_property
    def pattern(self) -> regex.Pattern[str]:
        defined: dict[str, str] = {}
        expression = self._expression(defined, captures=True)
        opening = "" if self._parts[0].startswith(",") else f"(?<!{_JOINED})"
        # Each slot is spelled out once and then called, which makes compiling ten times as fast.
        slots = "".join(f"(?P<{name}>{body})" for name, body in defined.items())
        return regex.compile(rf"{opening}{expression}(?:(?<!\w)|(?!{_JOINED}))(?(DEFINE){slots})")

    def fill(self, match: regex.Match[str]) -> str:
        """This wording, with what another template's match found in the same slots."""
        return "".join(
            part if place % 2 == 0 else match[_group(part)] if part in self.slots else ""
            for place, part in enumerate(self._parts)
        )

    def _expression(self, defined: dict[str, str], captures: bool = False) -> str:
        pieces, seen = [], set()
        for place, part in enumerate(self._parts):
            if place % 2 == 0:
                pieces.append(_literal(part))
            elif part.startswith("{!"):
                unwanted = self._any_of(_options(f"{{{part[2:]}"), defined)
                is_first = not any(self._parts[:place])
                behind, ahead = rf"(?<!{_EDGE}{unwanted}\s{{0,9}})", rf"(?!\s*+{unwanted}{_EDGE})"
                pieces.append(behind if is_first else ahead)
            elif captures and part in seen and not part.endswith("|}"):
                pieces.append(f"(?P={_group(part)})")
            else:
                seen.add(part)
                opening = f"(?P<{_group(part)}>" if captures else "(?:"
                pieces.append(f"{opening}{self._slot(part, defined)})")
        return "".join(pieces)

    def _slot(self, slot: str, defined: dict[str, str]) -> str:
        if not (found := _SLOT_NAME.fullmatch(slot)):
            return self._any_of(_options(slot), defined)
        name, group = found[1], _group(found[1])
        if group not in defined:
            defined[group] = _BUILT_IN.get(name) or self._any_of(self._classes[name], defined)
        return f"(?&{group})"

    def _any_of(self, sources: Sequence[str], defined: dict[str, str]) -> str:
        options = (Template(s, self._classes, True) for s in sorted(sources, key=len, reverse=True))
        return f"(?:{'|'.join(option._expression(defined) for option in options)})"


def as_cue(text: str) -> str:
    return " ".join(text.replace("’", "'").split())


def _options(slot: str) -> list[str]:
    return _BAR.split(slot[1:-1])[::2]


def _with_stops(source: str) -> str:
    """A full stop at the end, or before ^, is a sentence's."""
    return regex.sub(r"\.(?: \^|(?=(?:\{![^.{}]*\})?$))", lambda m: STOP + m[0][1:2], source)


def _literal(words: str) -> str:
    escaped = regex.sub("['’]", "['’]", regex.escape(words, literal_spaces=True))
    # Two sentences are never joined across the end of a paragraph.
    return regex.sub(f"({STOP})? +", lambda m: rf"{STOP}[^\S\n]++" if m[1] else _SPACE, escaped)


def _group(slot: str) -> str:
    return f"g{slot.encode().hex()}"
