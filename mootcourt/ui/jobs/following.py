"""Jobs as they run, and the workers that run them."""

from collections.abc import Sequence
from itertools import batched, count

import streamlit as st

from core.errors import MootcourtError, explaining
from core.text.files import File
from mootcourt.jobs import control, wording
from mootcourt.jobs.control import JobView
from mootcourt.jobs.kinds import QuickTry
from mootcourt.jobs.spec import JobSpec
from mootcourt.presentation.figures.many_cases import training_curve
from mootcourt.presentation.markup import parts
from mootcourt.presentation.wording import duration
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.storage import artifacts
from mootcourt.ui.jobs.outputs import offer_what_it_made
from mootcourt.ui.shared import access
from mootcourt.ui.shared.charts import show_chart
from mootcourt.ui.shared.keeping import clear_form
from mootcourt.ui.shared.literal import literal

_REFRESH_SECONDS = 2
_COLOURS = {"running": "blue", "done": "green", "failed": "red", "interrupted": "orange"}
_SHOWN = 20
_CURVES_ACROSS = 3


def launch(actor: Actor, work: JobSpec, files: Sequence[File] = (), form: str = "") -> None:
    """The `form` that it came from is emptied."""
    st.session_state.update(shown_job=control.launch(actor, work, files), has_launched=True)
    clear_form(form)
    st.rerun()


def launch_quick_try(actor: Actor) -> None:
    taken = {
        name for kind in (QuickTry.makes, *QuickTry.also_makes) for name in artifacts.names(kind)
    }
    names = ("quick-try" + f"-{number}" * (number > 1) for number in count(1))
    work = QuickTry(name=next(name for name in names if name not in taken))
    st.session_state.shown_job = control.launch(actor, work)


@st.fragment(run_every=_REFRESH_SECONDS)
def show_jobs() -> None:
    actor = access.require("researcher")
    with access.showing_errors():
        jobs, machines = control.listed(actor, _SHOWN), control.workers(actor)
        if not jobs:
            st.markdown("No job has run yet. With no data of your own, see the whole cycle first:")
        shown = st.session_state.get("shown_job", jobs[0].id if jobs else None)
        for job in jobs:
            with st.container(border=True, key=f"job {job.id}"):
                show_job(job, can_open=job.id != shown)
                if job.id == shown:
                    _details(actor, job)
        if st.button("Quick try on fictional data", icon=":material/science:"):
            launch_quick_try(actor)
            st.rerun()
        st.subheader("Workers", anchor=False)
        if machines:
            st.html(parts.table(wording.worker_rows(machines)))
        else:
            st.warning("No worker is running, so jobs wait. One starts with `mootcourt worker`.")


def show_job(job: JobView, can_open: bool = False) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        ran = f" · {duration(job.seconds)}" if job.seconds else ""
        where = f" · on {job.worker}" if job.state == "running" else ""
        st.markdown(
            f":{_COLOURS.get(job.state, 'gray')}-badge[{job.state}] **{literal(job.title)}** "
            f":small[{literal(f'job {job.id} · by {job.owner}{ran}{where}')}]",
            width="stretch",
        )
        if can_open:
            opened = {"shown_job": job.id}
            st.button("Details", f"open {job.id}", on_click=st.session_state.update, kwargs=opened)
        # Each keeps its place, so that the second half of a double click finds no other there.
        obstacle = _obstacle(job) if job.state in control.STOPPED and job.is_own else None
        for label, done, service, is_possible in [
            ("Cancel", "cancelled", control.cancel, job.is_active),
            ("Resume", "resumed", control.resume, job.state in control.STOPPED and not obstacle),
            ("Remove", "removed", control.remove, not job.is_active),
        ] * job.is_own:
            result = wording.describe_action(job, done)
            access.action(label, result, service, job.id, disabled=not is_possible)
    if job.is_active:
        st.progress(min(1.0, job.done / max(1, job.total)), literal(wording.describe_progress(job)))
    elif job.message:
        st.markdown(literal(job.message))
    if obstacle and obstacle != job.message:
        st.caption(literal(obstacle))
    if job.state == "done":
        offer_what_it_made(job)


def _obstacle(job: JobView) -> str | None:
    try:
        with explaining():
            control.check_resumable(access.require("researcher"), job)
    except MootcourtError as error:
        return str(error)
    return None


@st.fragment(run_every=1)
def follow(job_id: int) -> None:
    """On another page, which runs again when the job ends."""
    if not (job := control.view(access.require("researcher"), job_id)).is_active:
        st.rerun()
    show_job(job)


def _details(actor: Actor, job: JobView) -> None:
    points = control.curves(actor, job.id)
    metrics = list(dict.fromkeys(name for own in points.values() for name in own))
    for some in batched(metrics, _CURVES_ACROSS, strict=False):
        for column, metric in zip(st.columns(_CURVES_ACROSS), some, strict=False):
            with column:
                show_chart(training_curve(points, metric), job.id)
    with st.expander("Log and settings", key=f"log {job.id}"):
        st.code(control.log(actor, job.id) or "Nothing has been logged.", None, height=200)
        st.json(job.work.as_json(), expanded=2)
