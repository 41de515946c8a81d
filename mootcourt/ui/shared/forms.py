"""Inputs derived from a settings class."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st
from pydantic import BaseModel

from core.errors import build
from mootcourt.ui.shared.keeping import kept

_LONGEST_LINE = 1000
_LABELS = {
    "asks_if_altered": "First ask “original or altered?”, with unaltered controls",
    "by": "Break the figures down by the column",
    "changes": "What may change",
    "flags_fail": "A flagged change fails it",
    "combine": "Try it together with its baseline",
    "guard": "Legal guard",
    "held_out": "Only held-out changes",
    "key_variable": "The key's environment variable",
    "max_requests": "Most requests in a run",
    "max_words": "Most words",
    "remote_model": "The server's name for the model",
    "url": "Address",
    "kl": "KL coefficient",
    "lora_rank": "LoRA rank",
    "max_edits": "Most changes",
    "max_queries": "Most queries",
    "max_seconds": "Most seconds",
    "needs_grammar": "It must be grammatical",
    "annotators": "Annotators for each",
    "to_english": "To English",
    "to_french": "To French",
    "unsure_passes": "“Unsure” of the legal effect passes",
}
_CHOICES = {
    None: "the default",
    True: "on",
    False: "off",
    "wording": "wording alone",
    "immaterial": "wording and routine details",
    "unguarded": "any similar word",
    "natural": "ordinary (natural) training",
    "adversarial": "harden quickly",
    "algorithm-2": "harden on examples (Algorithm 2)",
    "backtranslation": "harden by back-translation",
    "ppo": "RL, by PPO",
    "reinforce": "RL, by REINFORCE",
}


def inputs(
    settings: type[BaseModel],
    form: str,
    names: Sequence[str] | None = None,
    defaults: Mapping[str, Any] | None = None,
    across: int = 3,
) -> dict[str, Any]:
    """A widget for each named field, or for all. Gives the values that were changed."""
    fields, changed = settings.model_json_schema()["properties"], {}
    for place, name in enumerate(fields if names is None else names):
        if place % across == 0:
            cells = st.columns(across, vertical_alignment="bottom")
        usual = (defaults or {}).get(name, fields[name].get("default"))
        with cells[place % across]:
            # With the default in its key, a widget follows a change of preset.
            value = _widget(
                label_of(name), fields[name], usual, f"{form} {settings.__name__}.{name} {usual}"
            )
        if value != usual:
            changed[name] = value
    return changed


def settings_from[Settings: BaseModel](
    settings: type[Settings], values: Mapping[str, Any]
) -> Settings:
    return build(settings, values, label_of)


def label_of(name: str) -> str:
    return _LABELS.get(name, name.replace("_", " ").capitalize())


def _widget(label: str, field: dict[str, Any], usual: Any, key: str) -> Any:
    shape, is_optional = field.get("anyOf", [field])[0], "anyOf" in field
    common: dict[str, Any] = {**kept(key), "help": field.get("description")}
    if shape["type"] == "array":
        choices = shape["items"].get("enum")
        return st.multiselect(
            label, choices or usual, usual, accept_new_options=not choices, **common
        )
    if "enum" in shape or (shape["type"] == "boolean" and is_optional):
        choices = [None] * is_optional + shape.get("enum", [True, False])
        return st.selectbox(
            label,
            choices,
            choices.index(usual),
            lambda x: _CHOICES.get(x, x),
            placeholder=_CHOICES[None],
            **common,
        )
    if shape["type"] == "boolean":
        return st.checkbox(label, usual, **common)
    if shape["type"] == "string":
        box = st.text_area if shape.get("maxLength", 0) > _LONGEST_LINE else st.text_input
        return (box(label, usual or "", **common) or "").strip() or (None if is_optional else "")
    common["placeholder"] = "Not set" if is_optional else None
    if shape["type"] == "integer":
        return st.number_input(label, value=usual, step=1, **common)
    return st.number_input(
        label, value=None if usual is None else float(usual), format="%g", **common
    )
