"""An attack's result, which a visitor can compare, change, replay and download.

The banner, the redline, the chart and the downloads all show one `AttackResult`.
"""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.attacks.attack import trace
from core.attacks.change import Change
from core.attacks.levels import Level
from core.attacks.recipes import Recipe
from core.attacks.result import AttackResult, ReportedEdit, Revision, changes_in, reported
from core.judgment.outcome import Outcome
from core.text.document import Document
from mootcourt.presentation import markup
from mootcourt.presentation.attack_wording import comparison_rows
from mootcourt.presentation.figures.case import trail
from mootcourt.presentation.markup import parts
from mootcourt.presentation.wording import count, describe_outcome
from mootcourt.services.attacks import attacks
from mootcourt.services.models import models
from mootcourt.ui.attack.form import at_level
from mootcourt.ui.attack.rewording import show_rewording
from mootcourt.ui.attack.runs import OWN, Runs, Version
from mootcourt.ui.case.model_input import may_send
from mootcourt.ui.case.part_input import Part
from mootcourt.ui.shared import access, tasks
from mootcourt.ui.shared.charts import show_chart
from mootcourt.ui.shared.files import offer_file, offer_tracked_changes
from mootcourt.ui.shared.keeping import kept
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.studies.form import keep_for_a_study

_CHANGES_UNSCROLLED = 3
_NEXT_LEVELS: dict[tuple[bool, Level], tuple[str, Level]] = {
    (True, "immaterial"): ("Try wording alone", "wording"),
    (False, "wording"): ("Allow routine details too", "immaterial"),
    (False, "immaterial"): ("Try without the legal guard", "unguarded"),
}


def show_attacks(runs: Runs, part: Part, model: str, may_keep: bool) -> None:
    """`model` answers a wording of the visitor's own."""
    if task := runs.running():
        tasks.follow(task, True, partial(_show_changes_so_far, runs.document))
    elif name := runs.shown:
        _show_version(runs, part, name, model, may_keep)
    elif st.toggle("Reword it yourself instead", **kept(f"rewords {runs.key}")):
        show_rewording(runs, model, [])


def _show_changes_so_far(document: Document, found: tuple[list[ReportedEdit], Outcome]) -> None:
    changes, outcome = changes_in(found[0]), found[1]
    st.markdown(literal(f"{count(len(changes), 'change')} so far: {describe_outcome(outcome)}"))
    st.html("".join(parts.change(document.whole, change, None, 0) for change in changes[::-1]))


def _show_version(runs: Runs, part: Part, name: str, chosen_model: str, may_keep: bool) -> None:
    document, version = runs.document, runs.versions[name]
    if len(runs.versions) > 1:
        runs.show(name)
        st.pills(
            "Version",
            list(runs.versions),
            format_func=literal,
            required=True,
            label_visibility="collapsed",
            **kept(f"version {runs.key}"),
        )
    banner = st.container(key="verdict")
    left, right = st.columns([5, 2], gap="medium")
    is_on = [st.session_state.get(_switch(version, n), True) for n in range(len(version.changes))]
    chosen = [change for change, on in zip(version.changes, is_on, strict=True) if on]
    model = _replaying(st.session_state.get(f"replay {version.key}"), version.model)

    result = None
    with banner, access.showing_errors():
        part.for_model(model)  # One on which the changes are replayed may refuse the case.
        if model == version.model or may_send(model, 6 + len(chosen), "replay"):
            result = _result(document, version, chosen, model)
        if result:
            st.html(parts.verdict(result))
    with right, st.container(border=True):
        if result:
            result = _show_answer(document, result, (version.key, model, *is_on))
    with left:
        _show_switches(document, version, is_on, result)
        with st.container(horizontal=True, vertical_alignment="center"):
            _offer_next_attack(runs, version)
            if result:
                _offer_files(document, result, may_keep)
        others = [
            other
            for other in models.model_folders()
            if other != models.without_question(version.model)[0]
        ]
        st.selectbox(
            "Replay these changes on another model",
            others,
            None,
            width=320,
            **kept(f"replay {version.key}"),
        )

    searched = {label: each.found for label, each in runs.versions.items() if each.found}
    tabs = st.tabs(
        ["The whole case", "Reword it yourself", *["Compare the attacks"] * (len(searched) > 1)]
    )
    with tabs[0], st.container(height=560, border=True):
        st.html(markup.redline(document, reported(document.whole, chosen)))
    with tabs[1]:
        show_rewording(runs, chosen_model if name == OWN else version.model, chosen)
    if len(searched) > 1:
        tabs[2].html(parts.table(comparison_rows(searched)))


def _replaying(other: str | None, attacked: str) -> str:
    """Another multi-label model is asked the same question, if it has it."""
    if not other:
        return attacked
    card, (_, label) = models.find_card(other), models.without_question(attacked)
    return models.with_question(other, label if card.questions and label in card.labels else None)


def _switch(version: Version, number: int) -> str:
    return f"change {number} of {version.key}"


def _result(
    document: Document, version: Version, chosen: Sequence[Change], model: str
) -> AttackResult | None:
    """What the page shows and the downloads hold. None while the model is still answering."""
    revision = Revision(
        switched_off=len(version.changes) - len(chosen),
        is_reworded=version.found is None,
        replayed_from=None if model == version.model else version.model,
    )
    if revision == Revision():
        return version.found
    made = version.found.made_with if version.found else None
    settings = made.settings if made else None

    def revise(task: tasks.Task[AttackResult]) -> AttackResult:
        loaded = models.load(model, task.progress)
        return attacks.revise(loaded, document, chosen, revision, settings, task.progress)

    return tasks.result_of("revised attack", (version.key, model, *chosen), revise)


def _show_answer(document: Document, result: AttackResult, key: tuple[object, ...]) -> AttackResult:
    """Gives the result with the probabilities after each change, once they are known."""
    st.html(parts.answer(result.after, result.labels, "The answer to the changed case"))
    if not (result.edits and result.before.has_probabilities):
        return result

    def traced(task: tasks.Task[AttackResult]) -> AttackResult:
        model = models.load(_model_of(result), task.progress)
        return trace(model.classifier, document, result, task.progress)

    st.caption(literal(f"“{result.before.label_name}”, after each change"))
    # On a long case this takes as long as the attack, so the rest does not wait for it.
    if found := tasks.result_of("probabilities after each change", key, traced, is_long=True):
        show_chart(trail(found, models.find_card(_model_of(result))))
    return found or result


def _show_switches(
    document: Document, version: Version, is_on: Sequence[bool], result: AttackResult | None
) -> None:
    if not version.changes:
        return
    made = iter(result.changes if result else ())
    is_long = len(version.changes) > _CHANGES_UNSCROLLED
    with st.container(height=330 if is_long else "content", border=True, gap="xsmall"):
        for number, change in enumerate(changes_in(reported(document.whole, version.changes))):
            scored = next(made, None) if is_on[number] else None
            probabilities, label = (
                scored and scored[0].probabilities,
                result and result.before.label,
            )
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.toggle(
                    f"Change {number + 1}",
                    True,
                    label_visibility="collapsed",
                    width=44,
                    **kept(_switch(version, number)),
                )
                st.html(parts.change(document.whole, change, probabilities, label))
    st.caption(
        "Whether these keep the meaning is for you to judge. Switch one off to see the answer move."
    )


def _offer_next_attack(runs: Runs, version: Version) -> None:
    found = version.found
    if not (found and found.made_with and (settings := found.made_with.settings)):
        return
    offers, recipe = {}, found.made_with.recipe
    if found.reached_limit and len(found.changes) == settings.max_edits:
        further = settings.model_copy(update={"max_edits": 2 * settings.max_edits})
        offers[f"Go on, with up to {further.max_edits} changes"] = further
    if isinstance(recipe, Recipe) and recipe.changes and found.status in ("flipped", "held"):
        is_flipped = found.status == "flipped"
        if step := _NEXT_LEVELS.get((is_flipped, found.level if is_flipped else recipe.level)):
            offers[step[0]] = at_level(settings, step[1])
    for label, plan in offers.items():
        st.button(
            label, on_click=runs.start, args=(version.model, [plan]), icon=":material/replay:"
        )


def _offer_files(document: Document, result: AttackResult, may_keep: bool) -> None:
    report = partial(markup.attack_report, document, result, models.find_card(_model_of(result)))
    offer_file("attack.html", report, "Report (HTML)")
    offer_tracked_changes(document, result)
    offer_file("attack.json", partial(result.model_dump_json, indent=2), "Data (JSON)")
    if (
        may_keep
        and result.status == "flipped"
        and st.button("Keep for a study", icon=":material/groups:")
    ):
        keep_for_a_study(result)
        st.success("Kept. Add more, or make the study under Studies.")


def _model_of(result: AttackResult) -> str:
    assert result.made_with
    return result.made_with.model
