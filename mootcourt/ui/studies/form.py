"""From some attacks to a study."""

from typing import Any

import streamlit as st

from core.annotation.examples import Pool, pool_of
from core.annotation.settings import StudySettings, ValidityRule, shipped_known_items
from core.attacks.result import AttackResult
from mootcourt.presentation.markup import parts
from mootcourt.presentation.study_wording import describe_rule, describe_work, stratum_rows
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.attacks import named_campaigns
from mootcourt.services.studies import studies
from mootcourt.ui.shared import forms, tasks
from mootcourt.ui.shared.files import kept_uploads
from mootcourt.ui.shared.keeping import clear_form, form_key, kept
from mootcourt.ui.studies.members import FORM, members_input

_SOURCES = ["Campaigns", "The Attack page", "Results files"]
_SLOT = f"{tasks.NOT_ABOUT_THE_CASE}pool"


def keep_for_a_study(result: AttackResult) -> None:
    """Keeping it twice keeps it once."""
    attacks = st.session_state.get("kept_attacks", [])
    if result.adversarial_text not in (earlier.adversarial_text for _, earlier in attacks):
        attacks = [*attacks, (f"attack {len(attacks) + 1}", result)]
    st.session_state.update(kept_attacks=attacks, study_source=_SOURCES[1])


def show_study_form(actor: Actor) -> None:
    if not (pool := _pool_input(actor)):
        return
    st.html(parts.table(stratum_rows(pool.origin)))
    name = st.text_input(
        "The study's name",
        help="Annotators see it, so name no model or recipe.",
        width=400,
        **kept(form_key(FORM, "study name")),
    )
    access = members_input(actor)
    values = forms.inputs(StudySettings, "study", ["examples", "annotators"])
    values |= forms.inputs(StudySettings, "study", ["instructions", "legal_question"], across=1)
    values |= forms.inputs(StudySettings, "study", ["asks_if_altered"], across=1)
    with st.expander("What makes an example valid"):
        rule = forms.settings_from(ValidityRule, forms.inputs(ValidityRule, "study"))
    with st.expander("Practice and known-answer items, and the seed"):
        values |= {"known_items": _known_items_input()}
        values |= forms.inputs(StudySettings, "study", ["check_every", "seed"])
    settings = forms.settings_from(StudySettings, values | {"rule": rule})
    st.caption(
        f"{describe_work(pool, settings)} {describe_rule(rule)} "
        "Only its annotators can change later."
    )
    if st.button("Make the study", type="primary"):
        studies.create(actor, name, pool, settings, *access)
        clear_form(FORM)
        st.session_state.pop("kept_attacks", None)
        st.rerun()


def _pool_input(actor: Actor) -> Pool | None:
    st.session_state.setdefault("study_source", _SOURCES[0])
    source = st.segmented_control(
        "Its examples come from", _SOURCES, required=True, **kept("study_source")
    )
    if source == _SOURCES[1]:
        if attacks := st.session_state.get("kept_attacks"):
            return pool_of([], ["the Attack page"], attacks)
        st.caption("After an attack that flips a case, press “Keep for a study” on that page.")
        return None
    if source == _SOURCES[2]:
        label = "A campaign's results.jsonl, or attacks saved as JSON"
        found = kept_uploads(label, ["jsonl", "json"], form_key(FORM, "results"), several=True)
        key, files = list(found), iter(found.values())
    else:
        empty = "Choose campaigns. They are launched under Training."
        key = st.multiselect(
            "Campaigns",
            named_campaigns.names(actor),
            placeholder=empty,
            **kept(form_key(FORM, "campaigns")),
        )
        files = (named_campaigns.file(actor, name) for name in key)
    if not key:
        return None
    return tasks.result_of(
        _SLOT, (form_key(FORM, "pool"), source, *key), lambda _: studies.pool_in(actor, list(files))
    )


def _known_items_input() -> list[dict[str, Any]]:
    st.caption(
        "Practice comes first, with feedback. Checks are mixed in unannounced, so write them like "
        "your own cases. Mark each change as [old -> new]; either side may be empty. "
        "These are model-written."
    )
    use = st.column_config.SelectboxColumn(options=["practice", "check"], default="check")
    state = st.session_state
    if "known items" not in state:  # The editor forgets its changes when the page is left.
        state.known_at_first = state.get("known_rows") or [
            i.model_dump() for i in shipped_known_items()
        ]
    rows = state.known_rows = st.data_editor(
        state.known_at_first,
        key="known items",
        num_rows="dynamic",
        column_config={
            "use": use,
            "is_valid": st.column_config.CheckboxColumn("valid", default=False),
        },
    )
    filled = [row for row in rows if isinstance(row["passage"], str) and row["passage"].strip()]
    return [{k: v for k, v in row.items() if isinstance(v, str | bool)} for row in filled]
