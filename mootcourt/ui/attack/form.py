"""Choosing what an attack may change and, for those who want to, its recipes and limits."""

import streamlit as st

from core.attacks.levels import Level
from core.attacks.recipes import Recipe, find_recipe
from core.attacks.settings import AttackSettings
from core.judgment.card import Card
from mootcourt.presentation.attack_wording import WHAT_MAY_CHANGE
from mootcourt.presentation.glossary import GLOSSARY
from mootcourt.services.attacks import attacks, extras
from mootcourt.ui.shared.forms import inputs, settings_from
from mootcourt.ui.shared.keeping import kept
from mootcourt.ui.shared.literal import literal


def attack_inputs(card: Card, case: str) -> list[AttackSettings]:
    """Settings for each chosen recipe. What may change is chosen anew for each `case`."""
    level = st.segmented_control(
        "What may change",
        list(WHAT_MAY_CHANGE),
        default="immaterial",
        required=True,
        format_func=WHAT_MAY_CHANGE.__getitem__,
        help=f"{GLOSSARY['What may change']} The legal guard: {GLOSSARY['Legal guard']}",
        **kept(f"level {case}"),
    )
    with st.popover("Recipes and limits", icon=":material/tune:"):
        recipes = st.multiselect(
            "Recipes: one, or several to compare",
            attacks.available_recipes(),
            ["guided"],
            help=GLOSSARY["Recipe"],
            **kept(f"recipes {case}"),
        )
        st.caption("  \n".join(f"**{name}**. {find_recipe(name).summary}" for name in recipes))
        guards_all = st.toggle(
            "Put the published recipes and typos under the legal guard too",
            **kept(f"guards all {case}"),
        )
        target = st.selectbox(
            "Label to aim at",
            card.labels,
            None,
            placeholder="Any other",
            **kept(f"target among {card.labels}"),
        )
        numbers = inputs(
            AttackSettings, "attack", ["max_edits", "max_queries", "max_seconds", "seed"], across=2
        )
        use = extras.is_installed("use") and st.toggle(
            "Use the Universal Sentence Encoder", **kept("use")
        )
        for extra in ("textattack", "use"):
            if not extras.is_installed(extra):
                st.caption(literal(extras.how_to_get(extra)))
    common = numbers | {"target": target, "sentence_encoder": "use" if use else "minilm"}
    plans = [settings_from(AttackSettings, common | {"recipe": recipe}) for recipe in recipes]
    return [at_level(settings, level, guards_all) for settings in plans]


def at_level(settings: AttackSettings, level: Level, guards_all: bool = False) -> AttackSettings:
    """As near to the level as the recipe can come."""
    recipe = find_recipe(settings.recipe)
    if not isinstance(recipe, Recipe):
        return settings
    is_guarded = level != "unguarded" and (recipe.guard or guards_all)
    changes = level if is_guarded and recipe.changes else None
    return settings.model_copy(update={"guard": is_guarded, "changes": changes})
