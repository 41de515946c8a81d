"""The named campaigns in the home folder, which several workers can share."""

import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.attacks.statistics import CampaignSummary
from core.datasets.cases import Case, grouped_by, in_split, sampled
from core.errors import MootcourtError
from core.judgment.card import Card
from core.progress import Progress, pinned
from core.text.files import File, load
from mootcourt.presentation.wording import count
from mootcourt.services.accounts.roles import Actor, require
from mootcourt.services.attacks.campaigns import SUMMARY, Campaign
from mootcourt.services.attacks.result_log import RESULTS, ResultLog, results_in
from mootcourt.services.models.admission import admit
from mootcourt.services.models.models import Model
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact

FILES = ("cases.csv", RESULTS, SUMMARY)

_CASES_CHECKED = 200
_FLIPS_OFFERED = 200


def parts_of(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.parts")


def check_labels(card: Card, cases: Iterable[Case], names: Sequence[str] | None) -> None:
    """`names` are those of the data's labels 0, 1, …, if it has numbers for labels."""
    is_named = not (card.asked or card.questions or all(map(str.isdecimal, card.labels)))
    if (
        names
        and is_named
        and list(map(str.casefold, names)) != list(map(str.casefold, card.labels))
    ):
        raise MootcourtError(_misfit(names, card))
    written = sorted({case.label for case in islice(cases, _CASES_CHECKED) if case.label})
    for label in written:
        with suppress(MootcourtError):
            card.truth(label)
            return
    if written:
        raise MootcourtError(_misfit(written, card))


def _misfit(labels: Sequence[str], card: Card) -> str:
    theirs, ours = (", ".join(names[:5]) for names in (labels, card.labels))
    return (
        f"The data's labels ({theirs}) are not the model's ({ours}): choose a model of this data."
    )


def choose(
    cases: Sequence[Case], model: Model, split: str | None, most: int | None, by: str | None
) -> list[Case]:
    return admit(grouped_by(sampled(in_split(cases, split), most), by), model)


def run(
    model: Model,
    cases: Sequence[Case],
    settings: AttackSettings,
    folder: Path,
    part: tuple[int, int] | None,
    progress: Progress,
) -> str:
    """A part takes its share of the cases. The whole takes their results, and does the rest."""
    parts, endings = parts_of(folder), list[MootcourtError | None]()
    if part:
        cases, folder = cases[part[0] :: part[1]], parts / str(part[0])
    earlier = [] if part else list(map(ResultLog, parts.glob(f"*/{RESULTS}")))
    campaign = Campaign(model, settings, False, folder, earlier)
    overall = pinned(progress, "Attacking cases", endings, len(cases))
    for outcome in campaign.run(cases, overall):
        endings.append(outcome if isinstance(outcome, MootcourtError) else None)
        overall("", 0, 1)
    errors = list(filter(None, endings))
    if not part:
        shutil.rmtree(parts, ignore_errors=True)
        if errors and len(errors) == len(cases):
            raise MootcourtError(f"Not one case could be attacked. {errors[0]}")
    flips = sum(group.statuses.get("flipped", 0) for group in campaign.summary.groups[:1])
    others = f" {len(errors):,} more could not be attacked." if errors else ""
    return f"{flips:,} of {count(len(cases) - len(errors), 'case')} flipped.{others}"


def names(actor: Actor) -> list[str]:
    """Those that have run to their end."""
    require(actor, "researcher")
    return [
        n
        for n in artifacts.names(Artifact.CAMPAIGN)
        if (artifacts.find(Artifact.CAMPAIGN, n) / SUMMARY).exists()
    ]


def summary(actor: Actor, name: str) -> CampaignSummary:
    require(actor, "researcher")
    return CampaignSummary.read(artifacts.find(Artifact.CAMPAIGN, name) / SUMMARY, "campaign")


def file(actor: Actor, name: str, which: str = RESULTS) -> File:
    """`which` is one of `FILES`."""
    require(actor, "researcher")
    return File(
        name, load(artifacts.find(Artifact.CAMPAIGN, name) / FILES[FILES.index(which)]).content
    )


def flips(actor: Actor, name: str) -> list[tuple[str, AttackResult]]:
    """The first that it found, each with its case's id, and the fewest changes first."""
    found = (pair for pair in results_in(file(actor, name)) if pair[1].status == "flipped")
    return sorted(islice(found, _FLIPS_OFFERED), key=lambda pair: len(pair[1].changes))
