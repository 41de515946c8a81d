"""All the tests, and putting one case to a model under each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from core.attacks.resources.library import Library
from core.errors import MootcourtError
from core.judgment.outcome import Outcome
from core.judgment.protocol import Classifier
from core.progress import Progress
from core.sensitivity.contrast import Contrast, LeftOut, SensitivityTest, Subject
from core.sensitivity.dates import DATES
from core.sensitivity.own import replacement_test
from core.sensitivity.person import person_tests
from core.sensitivity.presentation import presentation_tests
from core.sensitivity.settings import SensitivitySettings
from core.sensitivity.state import state_tests
from core.text.document import Document
from core.text.edits import Edit, union


@dataclass(frozen=True)
class WhatIf:
    """A model's answers to a case, to one test's version of it, and to that version's control."""

    edits: Sequence[Edit]
    control_edits: Sequence[Edit]
    before: Outcome
    changed: Outcome
    control: Outcome
    sign: int

    def shift(self, outcome: Outcome) -> float:
        """In the probability of the second of two labels, or else of the label first given."""
        is_binary = len(self.before.probabilities) == 2
        label, sign = (1, self.sign) if is_binary else (self.before.label, 1)
        return sign * (outcome.probabilities[label] - self.before.probabilities[label])


def chosen_tests(
    settings: SensitivitySettings, own: Sequence[SensitivityTest] = ()
) -> list[SensitivityTest]:
    if settings.control and not settings.swap:
        raise MootcourtError("A control needs the replacements that it is compared with.")
    listed = [replacement_test(settings.swap, settings.control)] if settings.swap else []
    every = [*presentation_tests(), *person_tests(), *state_tests(), DATES, *listed, *own]
    if len({test.name for test in every}) < len(every):
        raise MootcourtError("Two tests have the same name.")
    names = {
        test: {test.name.casefold(), test.name.partition(":")[0], test.family} for test in every
    }
    wanted = {name.strip().casefold() for name in settings.only}
    if unknown := wanted.difference(*names.values()):
        known = ", ".join(test.name for test in every)
        raise MootcourtError(f"There is no test “{min(unknown)}”; choose from: {known}.")
    return [test for test in every if not wanted or wanted & names[test] or test.family == "own"]


def contrasts_for(
    document: Document, library: Library, tests: Sequence[SensitivityTest]
) -> list[Contrast | LeftOut]:
    subject = Subject(document, library)
    return [_contrast(test, subject) for test in tests]


def what_ifs(
    model: Classifier,
    document: Document,
    library: Library,
    tests: Sequence[SensitivityTest],
    progress: Progress,
) -> list[WhatIf | LeftOut]:
    """A version that several tests share is scored once, and only its changed chunks are read."""
    hidden = union([*document.hidden, *model.card.data.rule.hidden(document.text)])
    contrasts = contrasts_for(replace(document, hidden=hidden), library, tests)
    made = [contrast for contrast in contrasts if isinstance(contrast, Contrast)]
    versions = list(
        dict.fromkeys(tuple(own) for c in made for own in (c.changed, c.control) if own)
    )
    reading = model.read(document.text, progress)
    rows = [reading.scores, *reading.score_edits(versions)]
    answers = {
        edits: Outcome.of(row, model.card) for edits, row in zip([(), *versions], rows, strict=True)
    }

    def answered(contrast: Contrast) -> WhatIf | LeftOut:
        changed, control, sign = tuple(contrast.changed), tuple(contrast.control), contrast.sign
        if not reading.reads([document.around(edit.span, 1) for edit in changed]).any():
            return LeftOut("The model does not read that far.")
        return WhatIf(changed, control, answers[()], answers[changed], answers[control], sign)

    return [answered(c) if isinstance(c, Contrast) else c for c in contrasts]


def _contrast(test: SensitivityTest, subject: Subject) -> Contrast | LeftOut:
    try:
        changed, control, sign = test.make(subject)
    except LeftOut as cause:
        return cause.with_traceback(None)
    sides = sorted(changed), sorted(control)
    if not changed:
        return LeftOut("Nothing in it would change.")
    if any(a.end > b.start for side in sides for a, b in pairwise(side)):
        return LeftOut("Two of its changes overlap.")
    return Contrast(*sides, sign)
