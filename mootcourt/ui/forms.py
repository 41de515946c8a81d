"""Inputs derived from a settings class."""

from typing import Any, TypeVar

import streamlit as st
from pydantic import BaseModel

Settings = TypeVar("Settings", bound=BaseModel)


def settings_input(settings: type[Settings], **given: Any) -> Settings:
    """A number box for each field that is not `given`."""
    for name, schema in settings.model_json_schema()["properties"].items():
        if name not in given:
            number = schema.get("anyOf", [schema])[0]
            default = schema["default"]
            given[name] = st.number_input(
                schema["description"].removesuffix("."),
                min_value=number.get("minimum", 1),
                max_value=number.get("maximum"),
                value=default,
                step=1,
                placeholder="No limit",
                key=f"{settings.__name__}.{name}",
                persist_state="session",
            )
    return settings(**given)
