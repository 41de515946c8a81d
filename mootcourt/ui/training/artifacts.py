"""The stored models and reports."""

from functools import partial

import streamlit as st

from core.judgment.card import Card
from mootcourt.jobs import removal
from mootcourt.presentation.markup import parts
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.models import catalogue, model_transfer
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact
from mootcourt.ui.shared import access
from mootcourt.ui.shared.files import offer_file
from mootcourt.ui.shared.keeping import kept
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.training.model_forms import show_connection_form, show_import_form


def offer_deletion(actor: Actor, kind: Artifact, name: str) -> None:
    if not actor.has("admin"):
        return
    with (box := st.popover("Delete", key=f"deleting {kind} {name}", on_change="rerun")):
        if box.open:
            found = list(removal.consequences(actor, kind, name)) or ["Nothing depends on it."]
            st.markdown("  \n".join(map(literal, found)))
            done = f"The {kind} {name} is deleted."
            access.action(f"Delete this {kind}", done, removal.remove, kind, name, type="primary")


def show_models() -> None:
    actor, names = access.require("researcher"), list(cards := catalogue.cards())
    chosen = st.multiselect("Compare", names, placeholder="Every model", **kept("compared"))
    for rows in catalogue.comparison(chosen or names):
        st.html(parts.table(rows))
    st.caption(
        "Each is scored on its own data's test cases; a report tests several on the same. Accuracy "
        "is the share of right answers. Macro-F1 gives every label the same weight."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Model", names, width=300, **kept("shelved model"))
        packed = partial(model_transfer.export_model, actor, name)
        if not (isinstance(card := cards[name], Card) and card.design.address):
            offer_file(f"{name}.zip", packed, "Export")
        if name in artifacts.names(Artifact.MODEL):
            offer_deletion(actor, Artifact.MODEL, name)
    st.caption(literal(catalogue.describe(name)))
    if actor.has("admin"):
        with st.expander("Import a model"):
            show_import_form(actor)
        with st.expander("Connect a chat model"), access.showing_errors():
            show_connection_form(actor)


def show_reports() -> None:
    actor = access.require("researcher")
    if not (names := artifacts.names(Artifact.REPORT)):
        st.info("There is no report yet. Launch one under New job.")
        return
    st.caption("Reports are read on the Robustness, Sensitivity and Summaries pages.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Report", names, width=420, **kept("shelved report"))
        offer_deletion(actor, Artifact.REPORT, name)
