"""Files to and from the browser."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.text.files import File


def uploaded(upload: UploadedFile) -> File:
    return File(upload.name, upload.getvalue())


def offer_file(name: str, content: Callable[[], str | bytes], label: str | None = None) -> None:
    """It is made only when the button is pressed."""
    st.download_button(label or name, content, name, icon=":material/download:", on_click="ignore")
