"""The named campaigns in the home folder, which several workers can share."""

import random
import shutil
from collections.abc import Sequence
from pathlib import Path

from core.attacks.settings import AttackSettings
from core.datasets.cases import Case, in_split, select
from core.progress import Progress
from core.text.files import File, load
from mootcourt.services import shelves
from mootcourt.services.campaigns import SUMMARY, Campaign, CampaignSummary
from mootcourt.services.models import Model
from mootcourt.services.result_log import RESULTS, ResultLog
from mootcourt.services.roles import Actor, require
from mootcourt.services.wording import count

FILES = ("cases.csv", RESULTS, SUMMARY)


def choose(cases: Sequence[Case], model: Model, split: str | None, most: int | None) -> list[Case]:
    chosen = in_split(cases, split)
    places = random.Random(0).sample(range(len(chosen)), min(len(chosen), most or len(chosen)))
    return select([chosen[place] for place in sorted(places)], model.card.data.rule)


def run(
    model: Model,
    cases: Sequence[Case],
    settings: AttackSettings,
    folder: Path,
    part: tuple[int, int] | None,
    progress: Progress,
) -> str:
    """A part takes its share of the cases. The whole takes their results, and does the rest."""
    parts = folder.with_name(f".{folder.name}.parts")
    if part:
        cases, folder = cases[part[0] :: part[1]], parts / str(part[0])
    done, earlier = 0, [] if part else list(map(ResultLog, parts.glob(f"*/{RESULTS}")))
    campaign = Campaign(model, settings, False, folder, earlier)

    def overall(*_: object) -> None:
        progress("Attacking cases", done, len(cases))

    for done, _ in enumerate(campaign.run(cases, overall), 1):
        progress("Attacking cases", done, len(cases))
    if not part:
        shutil.rmtree(parts, ignore_errors=True)
    flips = sum(group.statuses.get("flipped", 0) for group in campaign.summary.groups[:1])
    return f"{flips:,} of {count(len(cases), 'case')} flipped."


def names(actor: Actor) -> list[str]:
    """Those that have run to their end."""
    require(actor, "researcher")
    return [
        n for n in shelves.names("campaign") if (shelves.find("campaign", n) / SUMMARY).exists()
    ]


def summary(actor: Actor, name: str) -> CampaignSummary:
    require(actor, "researcher")
    return CampaignSummary.read(shelves.find("campaign", name) / SUMMARY, "campaign")


def file(actor: Actor, name: str, which: str = RESULTS) -> File:
    """`which` is one of `FILES`."""
    require(actor, "researcher")
    return File(name, load(shelves.find("campaign", name) / FILES[FILES.index(which)]).content)
