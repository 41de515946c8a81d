"""Deleting a model, a data set, a campaign or a report, knowing what depends on it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from core.errors import MootcourtError
from core.judgment.folder import baseline_of
from mootcourt.jobs import control
from mootcourt.jobs.confinement import uses
from mootcourt.presentation.wording import count
from mootcourt.services.accounts.roles import Actor, require
from mootcourt.services.attacks import named_campaigns
from mootcourt.services.datasets import datasets
from mootcourt.services.models import catalogue
from mootcourt.services.storage import artifacts, encoder_folders, runs
from mootcourt.services.storage.kinds import Artifact
from mootcourt.services.studies import studies


def consequences(actor: Actor, kind: Artifact, name: str) -> Iterator[str]:
    """Nothing else is deleted with it, so each sentence says what becomes of one dependant."""
    require(actor, "researcher")
    yield from (
        f"Job {job} uses it, so it cannot be deleted yet." for job in _users(actor, kind, name)
    )
    data = _data_names(actor, kind, name)
    for other, card in catalogue.cards().items():
        if kind == Artifact.MODEL and card.training.started_from == name:
            yield f"The model {other} was trained on from it, and keeps working."
        if card.data.name in data:
            yield f"The model {other} was trained on it, and keeps working."
    as_model = (name, baseline_of(name)) if kind == Artifact.MODEL else ()
    for campaign in artifacts.names(Artifact.CAMPAIGN):
        with suppress(MootcourtError):
            if named_campaigns.summary(actor, campaign).model in as_model:
                yield f"The campaign {campaign} attacked it. Its results stay."
    for study in studies.overviews(actor):
        is_source = kind == Artifact.CAMPAIGN and name in study.origin.sources
        if is_source or any(stratum.model in as_model for stratum in study.origin.strata):
            ratings = count(study.ratings, "rating")
            yield f"The study “{study.name}” keeps its examples and {ratings}."


def remove(actor: Actor, kind: Artifact, name: str) -> None:
    require(actor, "admin")
    if users := _users(actor, kind, name):
        raise MootcourtError(f"Job {users[0]} uses {name}: cancel it, or wait for it to end.")
    folder, data = artifacts.find(kind, name), _data_names(actor, kind, name)
    control.abandon(folder)
    for own in filter(Path.exists, [named_campaigns.parts_of(folder), folder]):
        artifacts.remove(own)
    runs.discard(lambda purpose: purpose.data in data or folder in purpose.destination.parents)
    if data:
        runs.forget_translations()
    encoder_folders.drop_unused_encoders()


def _data_names(actor: Actor, kind: Artifact, name: str) -> set[str]:
    """What cards and trainings call it, if it is a data set. A damaged one can still be deleted."""
    names = {name} if kind == Artifact.DATA_SET else set()
    with suppress(MootcourtError):
        names |= {datasets.describe(actor, own).notes.name for own in names}
    return names


def _users(actor: Actor, kind: Artifact, name: str) -> list[int]:
    folder = artifacts.find(kind, name)
    return [
        job.id
        for job in control.active(actor)
        if job.work.folder == folder
        or (kind in (Artifact.MODEL, Artifact.DATA_SET) and uses(job.work, kind, name))
    ]
