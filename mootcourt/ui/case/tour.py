"""A prediction, its heatmap and a flip of a sample case, all at once."""

from typing import NamedTuple

import streamlit as st

from core.assets import ASSETS
from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.explain.importance import Importance
from core.text.document import Document
from mootcourt.presentation import attack_wording, markup
from mootcourt.presentation.markup import parts
from mootcourt.presentation.wording import NOT_ADVICE
from mootcourt.services.attacks import attacks
from mootcourt.services.classification import explanations
from mootcourt.services.datasets.samples import sample_cases
from mootcourt.services.models import models
from mootcourt.ui.menu import page
from mootcourt.ui.shared import tasks
from mootcourt.ui.shared.literal import literal

STORED_FLIP = ASSETS / "reports" / "flip.json"

_WORDS_SHOWN = 60


class _Tour(NamedTuple):
    importance: Importance
    attack: AttackResult


def start_tour() -> None:
    """The sample follows to the other pages, unless the visitor has a case of their own."""
    state = st.session_state
    state.update(is_on_tour=True, case_text=state.get("case_text") or _sample()[1])
    tasks.forget_failures()


def show_stored_flip() -> None:
    """It needs no model, so a first visit does not wait for one."""
    result = AttackResult.model_validate_json(STORED_FLIP.read_bytes())
    with st.container(border=True):
        _show_flip(result)
        st.caption("A stored result of the starter model on a fictional case.")


def show_tour() -> None:
    if not (tour := tasks.result_of(f"{tasks.NOT_ABOUT_THE_CASE}tour", None, _make, is_long=True)):
        return
    importance, result = tour
    answer, words, flip = st.columns(3, border=True)
    with answer:
        st.subheader("1. It predicts", anchor=False)
        st.html(parts.answer(result.before, result.labels, importance.card.data.question))
        st.caption(literal(f"The case is “{_sample()[0]}”, which is fictional. {NOT_ADVICE}"))
        st.page_link(page("prediction"), label="Try a case of your own", icon=":material/edit:")
    with words:
        st.subheader("2. It leans on these words", anchor=False)
        first = max(0, importance.strongest(1)[0] - _WORDS_SHOWN // 2)
        shown = range(len(importance.spans))[first : first + _WORDS_SHOWN]
        st.html(markup.legend(importance) + markup.heatmap(importance, shown))
        st.page_link(page("heatmap"), label="See the whole map", icon=":material/highlight:")
    with flip:
        st.subheader("3. It changes its mind", anchor=False)
        _show_flip(result)
        st.page_link(page("attack"), label="Try other changes", icon=":material/swap_horiz:")


def _show_flip(result: AttackResult) -> None:
    st.html(parts.banner(attack_wording.describe_result(result)))
    st.html("".join(markup.passage(_sample()[1], change) for change in result.changes))


def _sample() -> tuple[str, str]:
    return next(iter(sample_cases().items()))


def _make(task: tasks.Task[_Tour]) -> _Tour:
    model, document = models.load(models.DEFAULT_MODEL, task.progress), Document(_sample()[1])
    *_, importance = explanations.explain(model, document, None, progress=task.progress)
    return _Tour(
        importance, attacks.attack(model, document, AttackSettings(), progress=task.progress)
    )
