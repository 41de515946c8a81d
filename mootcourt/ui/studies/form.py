"""From some attacks to a study."""

from functools import partial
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
from mootcourt.ui.shared.files import uploaded
from mootcourt.ui.studies.members import members_input

_SOURCES = ["Campaigns", "The Attack page", "Results files"]
_SLOT = f"{tasks.NOT_ABOUT_THE_CASE}pool"


def keep_for_a_study(result: AttackResult) -> None:
    """Keeping it twice keeps it once."""
    kept = st.session_state.get("kept_attacks", [])
    if result.adversarial_text not in (earlier.adversarial_text for _, earlier in kept):
        kept = [*kept, (f"attack {len(kept) + 1}", result)]
    st.session_state.update(kept_attacks=kept, study_source=_SOURCES[1])


def show_study_form(actor: Actor) -> None:
    if not (pool := _pool_input(actor)):
        return
    st.html(parts.table(stratum_rows(pool.origin)))
    name = st.text_input(
        "The study's name", help="Annotators see it, so name no model or recipe.", width=400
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
        st.session_state.study_form_turn = st.session_state.get("study_form_turn", 0) + 1
        st.session_state.pop("kept_attacks", None)
        st.rerun()


def _pool_input(actor: Actor) -> Pool | None:
    turn = st.session_state.get("study_form_turn", 0)
    st.session_state.setdefault("study_source", _SOURCES[0])
    source = st.segmented_control(
        "Its examples come from",
        _SOURCES,
        required=True,
        key="study_source",
        persist_state="session",
    )
    if source == _SOURCES[1]:
        if kept := st.session_state.get("kept_attacks"):
            return pool_of([], ["the Attack page"], kept)
        st.caption("After an attack that flips a case, press “Keep for a study” on that page.")
        return None
    if source == _SOURCES[2]:
        label = "A campaign's results.jsonl, or attacks saved as JSON"
        found = st.file_uploader(label, ["jsonl", "json"], True, f"results {turn}")
        key, read = [upload.file_id for upload in found], partial(map, uploaded, found)
    else:
        empty = "Choose campaigns. They are launched under Admin."
        key = st.multiselect(
            "Campaigns", named_campaigns.names(actor), key=f"campaigns {turn}", placeholder=empty
        )
        read = partial(map, partial(named_campaigns.file, actor), key)
    if not key:
        return None
    return tasks.result_of(_SLOT, (turn, *key), lambda _: studies.pool_in(actor, list(read())))


def _known_items_input() -> list[dict[str, Any]]:
    st.caption(
        "Practice comes first, with feedback. Checks are mixed in unannounced, so write them like "
        "your own cases. Mark each change as [old -> new]; either side may be empty. "
        "These are model-written."
    )
    use = st.column_config.SelectboxColumn(options=["practice", "check"], default="check")
    rows = st.data_editor(
        [item.model_dump() for item in shipped_known_items()],
        num_rows="dynamic",
        column_config={
            "use": use,
            "is_valid": st.column_config.CheckboxColumn("valid", default=False),
        },
    )
    filled = [row for row in rows if isinstance(row["passage"], str) and row["passage"].strip()]
    return [{k: v for k, v in row.items() if isinstance(v, str | bool)} for row in filled]
