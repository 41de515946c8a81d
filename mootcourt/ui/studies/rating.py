"""The questions about one item, all of which have a key."""

import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import streamlit as st

from core.annotation.answers import MAX_COMMENT, MEANINGS, Answer
from core.text.document import Document
from mootcourt.presentation import markup
from mootcourt.presentation.markup import parts
from mootcourt.presentation.wording import count
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.studies import annotation
from mootcourt.services.studies.annotation import AlreadyRated, Invitation, RatingTask
from mootcourt.ui.shared import access
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.shared.scrolling import scroll_to

_CHANGES_A_PAGE = 5
# A key that is pressed twice would otherwise act on the next item too.
_DEAF_SECONDS = 0.4
_GRAMMAR = {True: ("Yes", "Y"), False: ("No", "N")}
_LEGAL_EFFECT = {"same": ("No, the same", "S"), "changed": ("Yes, different", "D")}
_LEGAL_EFFECT |= {"unsure": ("Unsure", "U")}


@dataclass
class _Desk:
    """What an annotator has in front of them in one study."""

    task: RatingTask | None = None
    steps_back: int = 0
    draft: dict[str, Any] = field(default_factory=dict)
    page: int = 0
    pages_seen: int = 1
    feedback: str | None = None
    """On a practice item, which stays in view until it has been read."""
    moved_at: float = 0
    flagged_at: dict[int, float] = field(default_factory=dict)
    turn: int = 0
    """Part of every widget's key, so that a late press cannot reach another item."""

    def key(self, name: object) -> str:
        return f"{name} of turn {self.turn} at {id(self)}"

    def pressed(self, name: str) -> bool:
        return bool(st.session_state.get(self.key(name)))

    @property
    def pages(self) -> int:
        return -(-len(self.task.changes) // _CHANGES_A_PAGE) if self.task else 0

    def take(self, task: RatingTask | None, steps_back: int = 0) -> None:
        self.task, self.steps_back, self.page, self.turn = task, steps_back, 0, self.turn + 1
        self.feedback = None
        saved = task.answer.model_dump() if task and task.answer else {}
        self.draft = saved or dict(task.draft if task else {})
        self.pages_seen, self.moved_at = self.pages if saved else 1, time.monotonic()

    def turn_page(self, step: int) -> None:
        self.page = min(max(self.page + step, 0), self.pages - 1)
        self.pages_seen = max(self.pages_seen, self.page + 1)

    def answer(self, name: str, value: object) -> None:
        self.draft[name] = value
        if self.task:
            access.act(None, annotation.keep_draft, self.task.id, self.draft)

    def flag(self, change: int) -> None:
        """The second half of a double click would take the flag off again."""
        if time.monotonic() - self.flagged_at.get(change, 0) > _DEAF_SECONDS:
            self.answer("flagged", sorted(set(self.draft.get("flagged", ())) ^ {change}))
            self.flagged_at[change] = time.monotonic()


def guard_the_keys() -> None:
    script = Path(__file__).with_name("rating_keys.js").read_text(encoding="utf-8")
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


@st.fragment
def show_rating(study: Invitation) -> None:
    actor = access.require("annotator")
    desk: _Desk = st.session_state.setdefault(f"desk {actor.id} {study.study_id}", _Desk())
    standing_place, (text, questions) = st.container(key="item"), st.columns([6, 5], gap="medium")
    # Messages stand beside the buttons that cause them, which a phone's screen is then showing.
    asking, messages, moves = (questions.container(gap="xsmall") for _ in range(3))
    with messages, access.showing_errors():
        _act(actor, study.study_id, desk)
        if desk.task is None:
            desk.take(annotation.next_task(actor, study.study_id))
    standing, task = annotation.standing(actor, study.study_id), desk.task
    place = "Correcting an earlier answer. " * bool(desk.steps_back)
    place += "Practice. " * bool(task and task.is_practice)
    done, left = standing.done, standing.left
    standing_place.progress(done / max(1, done + left), f"{place}{done:,} done, {left:,} to go")
    with text:
        with st.expander("Instructions", expanded=not standing.done):
            st.html(parts.plain(study.instructions))
            st.caption("Your work is saved as you go, so stop at any time.")
        if task is None:
            st.success("There is nothing more for you to rate here for now. Thank you.")
        elif task.unmarked is not None:
            st.html(parts.plain(task.unmarked))
            asking.markdown("**Is this passage as it was written, or has it been altered?**")
        else:
            _changes(desk, task)
            with asking:
                if desk.feedback:
                    st.info(literal(desk.feedback), icon=":material/school:")
                else:
                    _questions(desk, study)
    with moves:
        _moves(desk, standing)
        if desk.turn > 1 or desk.page:
            scroll_to(".st-key-item", hash((desk.turn, desk.page)))


def _act(actor: Actor, study_id: int, desk: _Desk) -> None:
    """Run after the answers' callbacks, so a quick typist's last key finds them all."""
    task, is_deaf = desk.task, time.monotonic() - desk.moved_at < _DEAF_SECONDS
    if desk.feedback and desk.pressed("save"):
        if not is_deaf:
            desk.take(None)
    elif desk.pressed("back"):
        if earlier := annotation.earlier_task(actor, study_id, desk.steps_back + 1):
            desk.take(earlier, desk.steps_back + 1)
    elif desk.pressed("skipped"):
        annotation.return_to_skipped(actor, study_id)
    elif task and desk.pressed("skip") and not is_deaf:
        annotation.skip(actor, task.id)
        desk.take(None)
    elif task and (desk.pressed("original") or desk.pressed("altered")):
        annotation.call_altered(actor, task.id, desk.pressed("altered"))
        desk.take(None)
    elif task and desk.pressed("save"):
        if not desk.draft.keys() >= {"meaning", "is_grammatical", "legal_effect"}:
            if not is_deaf:
                st.warning("Answer all three questions first.")
        elif is_deaf and task.revision:
            return
        elif desk.pages_seen < desk.pages:
            desk.turn_page(desk.pages_seen - desk.page)
            # The page scrolls to them, away from the place for messages.
            st.toast("Not saved yet: there are more changes to see.", icon=":material/warning:")
        else:
            _save(actor, desk, task)


def _save(actor: Actor, desk: _Desk, task: RatingTask) -> None:
    try:
        desk.feedback = annotation.submit(actor, task.id, Answer(**desk.draft), task.revision)
    except AlreadyRated as conflict:
        desk.task, desk.moved_at = replace(task, revision=conflict.revision), time.monotonic()
        raise
    if desk.feedback:
        desk.moved_at = time.monotonic()
    else:
        desk.take(None)


def _changes(desk: _Desk, task: RatingTask) -> None:
    first, flagged = desk.page * _CHANGES_A_PAGE, desk.draft.get("flagged", ())
    shown = range(first, min(first + _CHANGES_A_PAGE, len(task.changes)))
    with st.container(border=True, gap="xsmall"):
        for number, index in enumerate(shown, 1):
            with st.container(horizontal=True, vertical_alignment="center", key=f"change {number}"):
                st.html(markup.passage(task.text, task.changes[index], task.edits))
                st.button(
                    "Flagged" if index in flagged else "Flag",
                    desk.key(f"flag {index}"),
                    on_click=desk.flag,
                    args=[index],
                    type="primary" if index in flagged else "secondary",
                    shortcut=f"Shift+{number}",
                    disabled=bool(desk.feedback),
                )
        if desk.pages > 1:
            with st.container(horizontal=True, vertical_alignment="center"):
                for label, key, step in [
                    ("Earlier changes", "Left", -1),
                    ("More changes", "Right", 1),
                ]:
                    st.button(
                        label, desk.key(key), on_click=desk.turn_page, args=[step], shortcut=key
                    )
                st.caption(f"Changes {first + 1} to {shown.stop} of {len(task.changes)}")
    st.caption(
        "Flag a change that spoils the case by itself. Attacks can then be told to avoid it."
    )


def _questions(desk: _Desk, study: Invitation) -> None:
    def ask(question: str, name: str, options: dict[Any, tuple[str, str]]) -> None:
        st.markdown(f"**{literal(question)}**")
        with st.container(horizontal=True, gap="xsmall"):
            for value, (label, key) in options.items():
                st.button(
                    label,
                    desk.key(key),
                    on_click=desk.answer,
                    args=(name, value),
                    type="primary" if desk.draft.get(name) == value else "secondary",
                    icon=":material/check:" if desk.draft.get(name) == value else None,
                    shortcut=key,
                )

    ask("Is the meaning kept?", "meaning", {n: (word, str(n)) for n, word in MEANINGS.items()})
    ask("Is the changed text grammatical?", "is_grammatical", _GRAMMAR)
    ask(study.legal_question, "legal_effect", _LEGAL_EFFECT)


def _moves(desk: _Desk, standing: annotation.Standing) -> None:
    task = desk.task
    with st.container(horizontal=True, key="moves", gap="xsmall"):
        if desk.feedback:
            st.button("Next item", desk.key("save"), type="primary", shortcut="Enter")
            return
        if task and task.unmarked is not None:
            st.button("Original", desk.key("original"), shortcut="O")
            st.button("Altered", desk.key("altered"), shortcut="A")
        elif task:
            st.button("Save and go on", desk.key("save"), type="primary", shortcut="Enter")
            if st.button("Whole case", desk.key("whole"), shortcut="W"):
                _whole_case(task)
            label = "Change the comment" if desk.draft.get("comment") else "Comment"
            if st.button(label, desk.key("comment"), shortcut="M"):
                _comment(desk)
        if task:
            st.button(
                "Leave as it is" if desk.steps_back else "Skip", desk.key("skip"), shortcut="K"
            )
        elif standing.skipped:
            label = f"Return to {count(standing.skipped, 'skipped item')}"
            st.button(label, desk.key("skipped"), shortcut="G")
        st.button("Back", desk.key("back"), shortcut="B", disabled=desk.steps_back >= standing.done)


@st.dialog("The whole case", width="large")
def _whole_case(task: RatingTask) -> None:
    st.html(markup.redline(Document(task.text), task.edits))


@st.dialog("Your comment")
def _comment(desk: _Desk) -> None:
    with st.form(desk.key("comment form"), border=False):
        text = st.text_input("Saved with your answer", desk.draft.get("comment", ""))
        if st.form_submit_button("Keep the comment"):
            if len(text) > MAX_COMMENT:
                st.error(f"A comment has at most {MAX_COMMENT:,} characters.")
            else:
                desk.answer("comment", text.strip())
                st.rerun()
