"""Keys, reloads, second tabs and double clicks act on what the user meant."""

import pytest
from playwright.sync_api import expect

from benchmarks.support.browser import choose, go_to, settle, signed_in_page
from core.annotation.examples import pool_of
from core.annotation.settings import StudySettings
from mootcourt.services.accounts import accounts, links
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.studies import studies, study_results
from tests.browser.test_study import answer, press
from tests.stores import attack, person


@pytest.fixture
def desk(new_page, server):
    page = signed_in_page(new_page().context, server, "keys", "annotator")
    pool = pool_of(list(map(attack, range(5))), ["test"])
    study_id = studies.create(COMMAND_LINE, "keys", pool, StudySettings(known_items=()), ["keys"])
    page.goto(server.url)
    yield page, study_id
    studies.remove(COMMAND_LINE, study_id, 5)


def stored(study_id):
    return [
        rating.answer for rating in study_results.findings(COMMAND_LINE, study_id).results.ratings
    ]


def test_no_key_or_reload_loses_or_alters_an_answer(desk, server):
    page, study_id = desk
    press(page, "5 y s m Tab")
    page.keyboard.type("fine, good")
    box = page.get_by_label("Saved with your answer")
    expect(box).to_have_value("fine, good")
    expect(box).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Change the comment")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Change the comment")).to_be_visible()
    press(page, "w")
    expect(page.get_by_role("dialog")).to_be_visible()
    for key in ("1", "n", "d", "Escape"):
        page.keyboard.press(key)
    expect(page.get_by_role("dialog")).to_be_hidden()
    answer(page, "Enter", 1)
    (first,) = stored(study_id)
    assert (first.meaning, first.is_grammatical, first.legal_effect, first.comment) == (
        5,
        True,
        "same",
        "fine, good",
    )

    chosen = page.get_by_test_id("stBaseButton-primary").filter(has_text="check")
    press(page, "4 n d")
    expect(chosen).to_have_count(3)
    press(page, "b")
    expect(page.get_by_text("Correcting an earlier answer")).to_be_visible()
    press(page, "k")
    expect(page.get_by_text("Correcting an earlier answer")).to_be_hidden()
    expect(chosen.filter(has_text="Yes, different")).to_be_visible()
    press(page, "")
    page.get_by_role("button", name="Skip").focus()
    page.keyboard.press("Enter")
    expect(chosen).to_have_count(0)
    assert len(stored(study_id)) == 1

    (other := page.context.new_page()).goto(server.url)
    answer(other, "5 y s Enter", 2)
    page.bring_to_front()
    press(page, "1 n d Enter")
    expect(page.get_by_text("rated this item in another tab")).to_be_visible()
    assert [rating.meaning for rating in stored(study_id)] == [5, 5]


def test_an_action_reaches_the_chosen_person_once(admin):
    chosen = person("zoe")
    go_to(admin, "Admin")
    choose(admin, "Account", "zoe")
    reset = admin.get_by_role("button", name="Make a password reset link")
    expect(reset).to_be_visible()
    person("aaron")
    reset.click()
    expect(admin.get_by_text("resets the password of zoe")).to_be_visible()
    assert [link.note for link in links.unused(COMMAND_LINE) if link.purpose == "reset"] == ["zoe"]

    place = admin.get_by_role("button", name="Deactivate").bounding_box()
    for _ in range(2):
        admin.mouse.click(place["x"] + 10, place["y"] + 10)
        expect(admin.get_by_text("zoe is deactivated")).to_be_visible()
        settle(admin)
    assert not next(
        one for one in accounts.everyone(COMMAND_LINE) if one.name == chosen.name
    ).is_active
