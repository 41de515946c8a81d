"""Choosing the recipes for an attack, and their settings."""

import streamlit as st

from core.attacks.recipes import Recipe
from core.attacks.settings import AttackSettings
from core.judgment.card import Card
from mootcourt.services import attacks, extras
from mootcourt.services.glossary import GLOSSARY
from mootcourt.ui.forms import inputs, settings_from
from mootcourt.ui.literal import literal

_GUARD = {"Recipe's own": None, "On": True, "Off": False}


def attack_inputs(card: Card) -> list[AttackSettings]:
    """Settings for each chosen recipe."""
    recipes = st.multiselect(
        "Recipes: one, or several to compare",
        attacks.available_recipes(),
        ["guided"],
        key="recipes",
        help=GLOSSARY["Recipe"],
        persist_state="session",
    )
    st.session_state.setdefault("guard", next(iter(_GUARD)))
    guard = st.segmented_control(
        "Legal guard",
        list(_GUARD),
        required=True,
        key="guard",
        persist_state="session",
        help=GLOSSARY["Legal guard"],
    )
    with st.popover("More", icon=":material/tune:"):
        target = st.selectbox("Label to aim at", card.labels, None, placeholder="Any other")
        numbers = inputs(
            AttackSettings, "attack", ["max_edits", "max_queries", "max_seconds", "seed"], across=2
        )
        use = extras.is_installed("use") and st.toggle("Use the Universal Sentence Encoder")
        for extra in ("textattack", "use"):
            if not extras.is_installed(extra):
                st.caption(literal(extras.how_to_get(extra)))
    common = numbers | {"guard": _GUARD[guard or "Recipe's own"], "target": target}
    common["sentence_encoder"] = "use" if use else "minilm"
    return [settings_from(AttackSettings, common | {"recipe": recipe}) for recipe in recipes]


def describe_recipes(plans: list[AttackSettings]) -> None:
    lines = []
    for recipe in map(attacks.check, plans):
        guard = "on" if isinstance(recipe, Recipe) and recipe.guard else "off"
        lines.append(f"**{recipe.name}**, guard {guard}. {recipe.summary}")
    st.caption("  \n".join(lines) or "Choose a recipe.")
