"""The pages, and which of them a visitor is offered. Each page checks for itself too."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import Page

from mootcourt.services.accounts.roles import Actor
from mootcourt.ui.shared import access

ON_A_CASE = ("prediction", "heatmap", "attack", "sensitivity", "summaries")
_NEXT = {
    "prediction": ("heatmap", "See which words the model leaned on"),
    "heatmap": ("attack", "Find a small change that flips its answer"),
    "attack": ("sensitivity", "Test whether a name, a gender or a house style would"),
    "sensitivity": ("robustness", "See how models hold up over many cases"),
}
_FOLDER = Path(__file__).parents[2] / "pages"


def page(name: str) -> Page:
    return st.Page(
        _FOLDER / f"{name}.py", title="Data sets" if name == "datasets" else name.title()
    )


def pages_for(actor: Actor | None) -> list[Page]:
    """The first is where they arrive."""
    names = ["home", *ON_A_CASE, "robustness"] if access.may_explore(actor) else []
    if actor and actor.has("researcher"):
        names += ["datasets", "studies", "results", "admin"]
    return list(map(page, [*names, *["annotate"] * bool(actor), "account"]))


def lead_on(name: str) -> None:
    """From one page on a case to the next."""
    target, label = _NEXT[name]
    st.page_link(page(target), label=f"Next: {label}", icon=":material/arrow_forward:")
