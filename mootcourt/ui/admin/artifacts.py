"""The stored models, campaigns and reports."""

from functools import partial

import streamlit as st

from core.judgment.card import Card
from mootcourt.jobs import removal
from mootcourt.presentation import campaign_wording
from mootcourt.presentation.markup import parts
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.attacks import named_campaigns
from mootcourt.services.models import catalogue, model_transfer
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact
from mootcourt.ui.admin.model_forms import show_connection_form, show_import_form
from mootcourt.ui.shared import access
from mootcourt.ui.shared.files import offer_file
from mootcourt.ui.shared.literal import literal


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
    chosen = st.multiselect("Compare", names, key="compared", placeholder="Every model")
    for rows in catalogue.comparison(chosen or names):
        st.html(parts.table(rows))
    st.caption("Each is scored on its own data's test cases. A report tests several on the same.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Model", names, key="shelved model", width=300)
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


def show_campaigns() -> None:
    actor = access.require("researcher")
    if names := artifacts.names(Artifact.CAMPAIGN):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.selectbox("Campaign", names, key="campaign", width=300)
            is_finished = name in named_campaigns.names(actor)
            for file in named_campaigns.FILES if is_finished else ():
                offer_file(file, partial(_content, actor, name, file))
            offer_deletion(actor, Artifact.CAMPAIGN, name)
        if is_finished:
            summary = named_campaigns.summary(actor, name)
            st.markdown(literal(f"{summary.settings.recipe} against {summary.model}."))
            tables = campaign_wording.tables(summary)
            for rows in tables[:-1]:
                st.html(parts.table(rows))
            st.caption(" ".join(campaign_wording.notes(summary, many=True)))
            for rows in tables[-1:]:
                st.expander("What it cost").html(parts.table(rows))
        else:
            st.caption("It has not finished.")
    else:
        st.info("There is no campaign yet. Launch one under New job.")
    if names := artifacts.names(Artifact.REPORT):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            label = "Reports, which the Robustness, Sensitivity and Summaries pages show"
            offer_deletion(
                actor, Artifact.REPORT, st.selectbox(label, names, key="shelved report", width=420)
            )


def _content(actor: Actor, name: str, file: str) -> bytes:
    return named_campaigns.file(actor, name, file).content
