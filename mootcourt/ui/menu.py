"""The pages, and which of them a visitor is offered. Each page checks for itself too."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import Page

from mootcourt.services.accounts.roles import Actor
from mootcourt.ui.shared import access

ON_A_CASE = ("prediction", "heatmap", "attack", "sensitivity", "summaries")
_OF_A_PROJECT = ("datasets", "training", "studies", "results")
_NEXT = {
    "prediction": ("heatmap", "See which words the model leaned on"),
    "heatmap": ("attack", "Find a small change that flips its answer"),
    "attack": ("sensitivity", "Test whether a name, a gender or a house style would"),
    "sensitivity": ("robustness", "See how models hold up over many cases"),
    "summaries": ("training", "Train a summarizer on your own documents"),
    "robustness": ("datasets", "Measure a model on your own decisions"),
    "datasets": ("training", "Train a model on this data set, or attack one"),
    "studies": ("results", "See how many of the attacks were fair"),
    "results": ("training", "Harden a model on the valid examples"),
}
_FOLDER = Path(__file__).parents[2] / "pages"


def page(name: str, is_listed: bool = True) -> Page:
    title = "Data sets" if name == "datasets" else name.title()
    return st.Page(
        _FOLDER / f"{name}.py", title=title, visibility="visible" if is_listed else "hidden"
    )


def pages_for(actor: Actor | None) -> list[Page]:
    """The first is where they arrive. A link to a private page asks a visitor to sign in."""
    names = ["home", *ON_A_CASE, "robustness"] if access.may_explore(actor) else []
    if not actor:
        private = [page(name, False) for name in (*_OF_A_PROJECT, "annotate", "admin")]
        return [*map(page, [*names, "account"]), *private]
    if not actor.has("researcher"):
        # The first page has no address of its own, so Annotate cannot be that.
        return [page("home", False), page("annotate"), page("account")]
    names += [*_OF_A_PROJECT, "annotate", *["admin"] * actor.has("admin"), "account"]
    return list(map(page, names))


def lead_on(name: str) -> None:
    target, label = _NEXT[name]
    st.page_link(page(target), label=f"Next: {label}", icon=":material/arrow_forward:")


def open_page(name: str, **shown: str) -> None:
    """`shown` has what its address is to name, such as a data set."""
    st.switch_page(page(name), query_params=shown)
