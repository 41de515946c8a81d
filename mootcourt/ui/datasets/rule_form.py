"""Writing a data set's text rule, with a preview."""

import streamlit as st

from core.text.rule import TextRule
from mootcourt.presentation import markup
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.datasets import datasets
from mootcourt.ui.shared import access
from mootcourt.ui.shared.keeping import kept
from mootcourt.ui.shared.literal import literal

_PREVIEWED = 3
_FIELDS = {
    "start_after": ("Keep what follows the heading", "Background"),
    "stop_before": ("Keep what precedes the heading", "Discussion"),
    "drop_phrase": ("Drop sentences with the phrase", "appeal is dismissed"),
}


def show_rule_form(actor: Actor, name: str, saved: TextRule) -> None:
    st.caption(
        "A rule keeps the outcome out of what a model reads. It is stored with every model that "
        "you train on this data set, and applied again to each case that the model is given. "
        "Write one heading or phrase a line."
    )
    entries = {
        field: column.text_area(
            label,
            "\n".join(getattr(saved, field)),
            placeholder=example,
            **kept(f"{field} of {name}"),
        ).splitlines()
        for column, (field, (label, example)) in zip(st.columns(3), _FIELDS.items(), strict=True)
    }
    facts = st.checkbox(
        "Without headings above, read only the facts of a full ECHR judgment",
        not saved.whole_judgments,
        **kept(f"facts of {name}"),
    )
    rule = TextRule.model_validate(entries | {"whole_judgments": not facts})
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Preview")  # Leaving a box is what sends its text.
        # A callback's arguments, and a disabled button, would predate the text just typed.
        if st.button("Save the rule", type="primary"):
            access.act(None, datasets.set_rule, name, rule)
            st.rerun()
        st.caption("This is the saved rule." if rule == saved else "Not saved yet.")

    previews = datasets.preview(actor, name, rule, _PREVIEWED)
    for column, found in zip(st.columns(_PREVIEWED), previews, strict=False):
        with column:
            st.markdown(f"**{literal(found.case.id)}**")
            if not found.finds_its_headings:
                st.warning("A heading is missing here, so the case would be left out.")
            with st.container(height=420, border=True):
                st.html(markup.struck_out(found.case.text, found.hidden))
