"""A researcher reads a campaign's flips, and can take back a verdict or a refusal."""

from playwright.sync_api import expect

from benchmarks.support.browser import choose, go_to
from core.annotation.answers import Answer
from core.progress import ignore_progress
from mootcourt.jobs import kinds
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.attacks import refusals
from mootcourt.services.studies import annotation, studies, study_results
from tests.stores import person


def test_any_verdict_can_be_changed_and_a_refusal_undone(admin, study):
    for place, name in enumerate(["fen", "gil", "hal"]):
        rater, flagged = person(name), [0] * (place == 0)
        while task := annotation.next_task(rater, study):
            said = Answer(meaning=5, is_grammatical=True, legal_effect="same", flagged=flagged)
            annotation.submit(rater, task.id, said)
    first, second, *_ = study_results.findings(COMMAND_LINE, study).results.disputed()
    for item in (first, second):
        studies.adjudicate(COMMAND_LINE, item, True)

    go_to(admin, "Results")
    admin.get_by_role("tab", name="Your verdicts").click()
    choose(admin, "Adjudicated example", str(first))
    admin.wait_for_timeout(500)
    admin.get_by_role("button", name="Not fair").click()
    expect(admin.get_by_text("The verdict is: not fair")).to_be_visible()
    verdicts = study_results.findings(COMMAND_LINE, study).results.adjudicated
    assert verdicts == {first: False, second: True}

    admin.get_by_role("tab", name="Rejected changes").click()
    for box, button, said, refused in [
        ("to forbid", "Add to the legal guard", "now refuses", {("began", "started")}),
        ("to allow again", "Take out of the guard", "no longer refuses", set()),
    ]:
        choose(admin, box, "began → started")
        admin.keyboard.press("Escape")
        admin.wait_for_timeout(900)
        admin.get_by_role("button", name=button).click()
        expect(admin.get_by_text(said)).to_be_visible()
        assert refusals.refused() == refused


def test_a_campaign_opens_with_its_rate_and_a_flipped_case(admin, server, linear, table):
    work = kinds.RunCampaign(
        name="read", data=str(table), model="tiny-linear", cases=4, settings={"guard": False}
    )
    said = work.run(ignore_progress)
    admin.goto(f"{server.url}/training?section=Campaigns&campaign=read")
    expect(admin.locator(".mc-verdict").first).to_contain_text(f"flipped {said.split()[0]} of")
    expect(admin.locator(".mc-edit ins").first).to_be_visible()
