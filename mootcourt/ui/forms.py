"""Inputs derived from a settings class."""

from typing import Any

import streamlit as st
from pydantic import BaseModel


def number_inputs(settings: type[BaseModel], *names: str) -> dict[str, Any]:
    """A box for a whole number for each named field, with the field's wording and bounds."""
    fields, values = settings.model_json_schema()["properties"], {}
    for name in names:
        field = fields[name]
        number, is_optional = field.get("anyOf", [field])[0], "anyOf" in field
        values[name] = st.number_input(
            field["description"].removesuffix("."),
            min_value=number.get("minimum", 1),
            max_value=number.get("exclusiveMaximum", 10**9) - 1,
            value=field["default"],
            step=1,
            placeholder="No limit" if is_optional else None,
            key=f"{settings.__name__}.{name}",
            persist_state="session",
        )
    return values
