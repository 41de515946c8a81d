"""Files to and from the browser."""

import threading
from collections.abc import Callable, Sequence
from functools import cache, partial

import streamlit as st
from streamlit import runtime
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.attacks.result import AttackResult
from core.text.document import Document
from core.text.files import File
from mootcourt.presentation import word
from mootcourt.presentation.wording import count
from mootcourt.ui.shared.literal import literal

Uploads = dict[str, File]
"""By an id that is new with every upload."""

_SECONDS_BETWEEN_SWEEPS = 60


def uploaded(upload: UploadedFile) -> File:
    return File(upload.name, upload.getvalue())


def kept_uploads(label: str, suffixes: Sequence[str], key: str, several: bool = False) -> Uploads:
    """Streamlit's box is empty after a change of page, so its files are kept beside it."""
    state, kept = st.session_state, f"{key}, kept"

    def keep() -> None:
        given = state[key] if several else filter(None, [state[key]])
        state[kept] = {upload.file_id: uploaded(upload) for upload in given}

    is_shown = st.file_uploader(label, list(suffixes), several, key, on_change=keep)
    files: Uploads = state.get(kept, {})
    if files and not is_shown:
        names = [file.name for file in files.values()]
        with st.container(horizontal=True, vertical_alignment="center"):
            named = ", ".join(names) if len(names) < 4 else count(len(names), "file")
            st.caption(literal(f"Kept from before: {named}"), width="content")
            st.button("Remove", f"remove {key}", on_click=state.pop, args=[kept, None])
    return files


def offer_file(
    name: str, content: Callable[[], str | bytes], label: str | None = None, place: str = ""
) -> None:
    """It is made only when the button is pressed."""
    _sweep_by_the_clock()
    key, icon = f"{name} {place}" if place else None, ":material/download:"
    st.download_button(label or name, content, name, key=key, icon=icon, on_click="ignore")


def offer_tracked_changes(case: Document, result: AttackResult) -> None:
    content = partial(word.redline_document, case, [each.edit for each in result.edits])
    offer_file("attack.docx", content, "Tracked changes (Word)")


@cache
def _sweep_by_the_clock() -> None:
    """Streamlit sweeps after every run of any visitor's page, and drops a file that it has made at
    the second sweep. On a busy server, that is before the browser has fetched it."""
    files, is_due = runtime.get_instance().media_file_mgr, threading.Lock()
    sweep = files.remove_orphaned_files

    def sweep_now() -> None:
        is_due.release()
        sweep()

    def sweep_later() -> None:
        if is_due.acquire(blocking=False):
            timer = threading.Timer(_SECONDS_BETWEEN_SWEEPS, sweep_now)
            timer.daemon = True
            timer.start()

    files.remove_orphaned_files = sweep_later  # type: ignore[method-assign]
