"""An admin's two ways to add a model that was made elsewhere."""

import streamlit as st

from core.judgment.designs import ChatDesign
from mootcourt.jobs.file_kinds import ImportModel
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.models import catalogue, connections
from mootcourt.ui.jobs.following import launch
from mootcourt.ui.shared import forms, tasks
from mootcourt.ui.shared.files import kept_uploads
from mootcourt.ui.shared.keeping import form_key, kept
from mootcourt.ui.shared.literal import literal

_FORM = "model import"
_SLOT = f"{tasks.NOT_ABOUT_THE_CASE}connecting"
_LIMITS = ["max_requests", "concurrency", "timeout", "max_words", "answer_tokens"]


def show_import_form(actor: Actor) -> None:
    files = kept_uploads(
        "An exported model's ZIP, or a Hugging Face sequence classifier's files",
        ["zip", "json", "txt", "safetensors", "model"],
        form_key(_FORM, "model files"),
        several=True,
    )
    left, right = st.columns(2)
    hub = left.text_input(
        "Or a classifier's name on the Hugging Face hub",
        disabled=bool(files),
        **kept(form_key(_FORM, "hub name")),
    ).strip()
    name = right.text_input("A name for the model", **kept(form_key(_FORM, "import"))).strip()
    if st.button("Import", disabled=not (files or hub)):
        launch(
            actor,
            ImportModel(name=name, encoder=None if files else hub),
            list(files.values()),
            _FORM,
        )


def show_connection_form(actor: Actor) -> None:
    given = forms.inputs(ChatDesign, "chat", ["url", "remote_model", "key_variable"])
    cells = st.columns(3)
    name = cells[0].text_input("A name for the chat model", **kept("chat name")).strip()
    question = cells[1].text_input(
        "The question", placeholder="Was the appeal allowed?", **kept("chat question")
    )
    labels = cells[2].text_input(
        "Its answers, separated by commas", placeholder="dismissed, allowed", **kept("chat answers")
    )
    given |= forms.inputs(ChatDesign, "chat", ["prompt"], across=1)
    with st.popover("Limits"):
        given |= forms.inputs(ChatDesign, "chat", _LIMITS, across=2)
    st.caption(
        f"Connecting sends {connections.TRIAL_REQUESTS} fictional cases to that address. Whoever "
        "can use this workbench can then send cases there, at the key's expense."
    )
    task = tasks.find(_SLOT, name)
    if st.button("Connect", disabled=not name) and not (task and not task.future.done()):
        design, answers = forms.settings_from(ChatDesign, given), labels.split(",")
        task = tasks.start(
            _SLOT,
            name,
            lambda own: connections.connect(
                actor, name, design, question, answers, False, own.progress
            ),
        )
    if task and not task.future.done():
        tasks.follow(task)
    elif task and task.result():
        st.success(literal(f"{name} is connected. {catalogue.describe(name)}"))
