"""What a visitor has tried on the case in hand: attacks, and a wording of their own."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from core.attacks.change import Change
from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.text.document import Document
from mootcourt.presentation.attack_wording import allowed_by, other_settings
from mootcourt.services.attacks import attacks
from mootcourt.services.models import models
from mootcourt.ui.shared import tasks

OWN = "My wording"

_SLOT = "attack"


@dataclass(frozen=True)
class Version:
    """Some changes to the case, and the model that they were made for."""

    model: str
    changes: Sequence[Change]
    found: AttackResult | None = None
    """The search's own result. A wording by hand has none."""
    key: str = field(default_factory=lambda: uuid.uuid4().hex)


@dataclass
class Runs:
    document: Document
    versions: dict[str, Version] = field(default_factory=dict)
    """By name. An attack takes the place only of one with the same settings."""
    key: str = field(default_factory=lambda: uuid.uuid4().hex)

    def start(self, model: str, plans: Sequence[AttackSettings]) -> None:
        tasks.start(_SLOT, self.key, partial(_run_each, model, self.document, plans))

    def running(self) -> tasks.Task[list[AttackResult]] | None:
        """An attack that has ended is taken in, and raises here if it failed."""
        task = tasks.find(_SLOT, self.key)
        if not task or not task.future.done():
            return task
        tasks.forget(_SLOT)
        if not (results := task.result()):
            st.info("Stopped before there was a result.")
        for result in results or ():
            assert result.made_with
            changes = [reported.change for reported in result.changes]
            self.versions[_name_of(result)] = Version(result.made_with.model, changes, result)
        if results:
            self.show(_name_of(results[0]))
        return None

    def show(self, name: str) -> None:
        st.session_state[f"version {self.key}"] = name

    @property
    def shown(self) -> str | None:
        name: str | None = st.session_state.get(f"version {self.key}")
        return name if name in self.versions else next(iter(self.versions), None)


def runs_on(document: Document) -> Runs:
    """Another case, or another part of it, starts afresh."""
    runs: Runs | None = st.session_state.get("attack_runs")
    if runs is None or runs.document != document:
        runs = st.session_state.attack_runs = Runs(document)
    return runs


def _run_each(
    name: str,
    document: Document,
    plans: Sequence[AttackSettings],
    task: tasks.Task[list[AttackResult]],
) -> list[AttackResult]:
    model, results = models.load(name, task.progress), []
    for settings in plans:
        attacks.prepare(model, settings, task.progress)
    for settings in plans:
        if not task.was_stopped:
            task.partial = None
            results.append(
                attacks.attack(
                    model,
                    document,
                    settings,
                    progress=task.progress,
                    on_edits=lambda *found: setattr(task, "partial", found),
                )
            )
    return results


def _name_of(result: AttackResult) -> str:
    made = result.made_with
    assert made
    assert made.settings
    recipe = [] if made.settings.recipe == AttackSettings().recipe else [made.settings.recipe]
    facts = [allowed_by(result).lower(), *recipe, *other_settings(made.settings)]
    return f"{made.model}: {', '.join(facts)}"
