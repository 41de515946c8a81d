"""A small made-up data set of tenancy appeals, for seeing the whole cycle without any data."""

import json
import random

from core.datasets.cases import DataNotes
from core.datasets.settings import LabelSettings, SplitSettings
from core.progress import Progress
from core.text.files import File
from mootcourt.services.datasets import dataset_import
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact

_CASES = 200
_OPENINGS = (
    "The tenant has rented a {home} in the {area} since {year}.",
    "In {year} the tenant moved into a {home} in the {area}.",
    "The dispute concerns a {home} in the {area}, let since {year}.",
)
_FACTS = {
    "appeal allowed": (
        "The landlord changed the locks without any warning.",
        "The roof leaked for months, and the landlord ignored every complaint.",
        "The notice to quit was sent late and gave no reasons.",
        "The tenant always paid the rent promptly.",
        "An inspector found the heating broken and the wiring dangerous.",
        "The landlord kept the deposit without any explanation.",
    ),
    "appeal dismissed": (
        "The tenant stopped paying the rent and owed a large sum.",
        "Neighbours complained repeatedly about loud parties at night.",
        "The tenant sublet two rooms without permission.",
        "The landlord repaired each defect quickly.",
        "The tenant damaged the kitchen and refused to let workers in.",
        "The landlord gave proper notice and offered another home.",
    ),
}
_BACKGROUND = (
    "The hearing began in the morning and lasted several hours.",
    "Both parties were assisted by lawyers.",
    "The building was later sold to a company.",
    "The tribunal examined photographs and letters.",
)
_NOTES = {
    "question": "Was the tenant's appeal against eviction allowed?",
    "description": "Fictional cases, put together from a few model-written sentences.",
    "terms": "Free to use.",
    "limits": ("It only shows how the workbench works. Its scores mean nothing.",),
}


def make_dataset(name: str, progress: Progress) -> None:
    if name in artifacts.names(Artifact.DATA_SET):
        return
    rng, rows = random.Random(0), []
    for number in range(_CASES):
        label, other = sorted(_FACTS, reverse=bool(number % 2))
        facts = [*rng.sample(_FACTS[label], 2), *rng.sample(_BACKGROUND, 2)]
        facts += rng.sample(_FACTS[other], rng.randrange(2))
        opening = rng.choice(_OPENINGS).format(
            home=rng.choice(["flat", "cottage", "house", "studio"]),
            area=rng.choice(["old town", "harbour district", "suburbs"]),
            year=rng.randrange(2005, 2020),
        )
        text = " ".join([opening, *rng.sample(facts, len(facts))])
        rows.append(json.dumps({"id": f"appeal-{number + 1}", "text": text, "label": label}))
    table, notes = File("cases.jsonl", "\n".join(rows).encode()), DataNotes(name=name, **_NOTES)
    dataset_import.import_own(notes, table, [], LabelSettings(), SplitSettings(), False, progress)
