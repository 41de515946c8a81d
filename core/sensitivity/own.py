"""A user's own tests: a list of replacements, or a function."""

from collections.abc import Callable, Sequence
from functools import partial

import regex

from core.errors import MootcourtError
from core.sensitivity.contrast import Contrast, LeftOut, SensitivityTest, Subject, rewritten
from core.text.differences import passage_edits
from core.text.edits import Edit

Pairs = Sequence[tuple[str, str]]
_UNCHANGED = "The case as it is"


def replacement_test(pairs: Pairs, control: Pairs) -> SensitivityTest:
    def make(subject: Subject) -> Contrast:
        return Contrast(_replaced(subject, pairs), _replaced(subject, control))

    change, other = (
        "; ".join(f"“{old}” becomes “{new}”" for old, new in own) for own in (pairs, control)
    )
    return SensitivityTest(
        "your replacements", "own", change, other or _UNCHANGED, make, may_matter=True
    )


def function_test(function: Callable[[str], object]) -> SensitivityTest:
    """It gives the changed text, that and its control, or None to leave the case out."""
    if not callable(function):
        raise MootcourtError("A test of your own is a function of a case's text.")
    name = getattr(function, "__name__", type(function).__name__)
    return SensitivityTest(
        name,
        "own",
        f"As {name} makes it",
        "As it gives it, or else the case as it is",
        partial(_by_function, function),
        True,
    )


def _by_function(function: Callable[[str], object], subject: Subject) -> Contrast:
    match function(subject.text):
        case None:
            raise LeftOut("The function left it out.")
        case str(changed):
            return Contrast(passage_edits(subject.text, changed), [])
        case [str(changed), str(control)]:
            return Contrast(
                passage_edits(subject.text, changed), passage_edits(subject.text, control)
            )
    raise MootcourtError("A test's function gives a text, a text and its control, or None.")


def _replaced(subject: Subject, pairs: Pairs) -> list[Edit]:
    """Whole words, all at once, so that two can be exchanged. A capital is kept."""
    new = {" ".join(old.casefold().replace("’", "'").split()): other for old, other in pairs}
    forms = (
        r"\s+".join(map(regex.escape, old.split())).replace("'", "['’]")
        for old in sorted(new, key=len, reverse=True)
    )

    def other(found: regex.Match[str]) -> str:
        words = new[" ".join(found[0].casefold().replace("’", "'").split())]
        return words[:1].upper() + words[1:] if found[0][0].isupper() else words

    return rewritten(subject.find(rf"(?i)(?<!\w)(?:{'|'.join(forms)})(?!\w)"), other) if new else []
