"""Made-up cases to which every test applies."""

import random

from core.datasets.cases import DataNotes
from core.sensitivity.battery import chosen_tests, contrasts_for
from core.sensitivity.contrast import LeftOut
from core.sensitivity.settings import SensitivitySettings
from core.text.document import Document
from core.text.edits import apply_edits
from mootcourt.services.attacks.attacks import library_for

LIBRARY = library_for(DataNotes(name="made up"))


def case(number):
    rng = random.Random(number)
    town, year = rng.choice(["Kraków", "Gdańsk", "Lublin"]), rng.randint(1996, 1999)
    return (
        f"The applicant, Mr Jan Kowalski, is a Polish national who was born in 1960 and lives in "
        f"{town}.\n\nOn {rng.randint(1, 28)} May {year} the applicant was arrested. He was charged "
        f"with fraud, for his behaviour. The {town} District Court held a lengthy hearing "
        f"and{' again' * (number % 7)} refused to release him."
    )


def versions(name, text, **settings):
    """The changed text and its control, or the cause of leaving it out."""
    tests = chosen_tests(SensitivitySettings(only=(name,), **settings))
    made = contrasts_for(Document(text), LIBRARY, tests)[0]
    if isinstance(made, LeftOut):
        return str(made)
    return apply_edits(text, made.changed), apply_edits(text, made.control)
