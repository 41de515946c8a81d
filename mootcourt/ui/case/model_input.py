"""The chosen models, which stay as a visitor moves between pages."""

import streamlit as st

from core.judgment.folder import baseline_of
from mootcourt.presentation.glossary import GLOSSARY
from mootcourt.services.models import models


def model_input() -> str:
    names = list(models.model_folders())
    return st.selectbox(
        "Model",
        names,
        names.index(models.DEFAULT_MODEL),
        key="model",
        help=GLOSSARY["Model"],
        persist_state="session",
    )


def models_input() -> list[str]:
    """Starts with the default model beside its baseline."""
    names = list(models.model_folders())
    pair = [models.DEFAULT_MODEL, baseline_of(models.DEFAULT_MODEL)]
    return st.multiselect(
        "Models to compare",
        names,
        pair,
        key="models",
        max_selections=4,
        help=GLOSSARY["Model"],
        persist_state="session",
    )
