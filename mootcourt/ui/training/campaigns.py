"""What a campaign found, and the cases that it flipped."""

from functools import partial

import streamlit as st

from core.attacks.result import AttackResult, undo_edits
from core.errors import MootcourtError
from core.text.document import Document
from mootcourt.presentation import campaign_wording, markup
from mootcourt.presentation.markup import parts
from mootcourt.presentation.wording import count
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.attacks import named_campaigns
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact
from mootcourt.ui.menu import page
from mootcourt.ui.shared import access, tasks
from mootcourt.ui.shared.files import offer_file, offer_tracked_changes
from mootcourt.ui.shared.keeping import in_address, kept
from mootcourt.ui.training.artifacts import offer_deletion


def show_campaigns() -> None:
    actor = access.require("researcher")
    if not (names := artifacts.names(Artifact.CAMPAIGN)):
        st.info("There is no campaign yet. Launch one under New job.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Campaign", names, width=300, **in_address("campaign"))
        is_finished = name in named_campaigns.names(actor)
        for file in named_campaigns.FILES if is_finished else ():
            offer_file(file, partial(_content, actor, name, file))
        offer_deletion(actor, Artifact.CAMPAIGN, name)
    if not is_finished:
        st.caption("It has not finished.")
        return
    summary = named_campaigns.summary(actor, name)
    st.html(parts.banner(campaign_wording.headline(summary)))
    slot = f"{tasks.NOT_ABOUT_THE_CASE}flips"
    if flips := tasks.result_of(
        slot, (name, summary), lambda _: named_campaigns.flips(actor, name)
    ):
        _show_flips(name, flips)
    for title, rows in campaign_wording.tables(summary).items():
        if title == campaign_wording.COSTS:
            with st.expander(title):
                st.caption(f"The recipe was {summary.settings.recipe}.")
                st.html(parts.table(rows))
        else:
            st.subheader(title, anchor=False)
            st.html(parts.table(rows))
    st.caption(" ".join(campaign_wording.notes(summary, many=True)))
    st.page_link(page("studies"), label="Next: Have people judge these flips")


def _show_flips(name: str, flips: list[tuple[str, AttackResult]]) -> None:
    place = st.selectbox(
        "Read a flipped case",
        range(len(flips)),
        format_func=lambda n: f"{flips[n][0]} · {count(len(flips[n][1].changes), 'change')}",
        width=400,
        **kept(f"flip of {name}"),
    )
    result = flips[place][1]
    if (text := undo_edits(result.adversarial_text, result.edits)) is None:
        raise MootcourtError("This result is damaged: its changes do not fit its text.")
    case = Document(text)
    with st.container(border=True):
        st.html(parts.verdict(result))
        st.html("".join(parts.change(case.whole, own, None, 0) for own in result.changes))
        st.expander("The whole case").html(markup.redline(case, result.edits))
        offer_tracked_changes(case, result)


def _content(actor: Actor, name: str, file: str) -> bytes:
    return named_campaigns.file(actor, name, file).content
