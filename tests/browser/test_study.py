import csv
import io
import re

from playwright.sync_api import expect

from benchmarks.support.browser import choose, go_to, running_server, settle
from tests import tiny
from tests.browser.actions import download, paste, upload
from tests.stores import MANY_SWAPS, attack, results_file

NAME = ":red[Bo] <b>y</b> *Id.*"
PASSWORD = "a long password"


def type_in(page, *fields):
    page.get_by_label("Name").focus()
    for field in fields:
        page.keyboard.type(field)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")


def join(page, link, name):
    page.goto(link)
    type_in(page, name, PASSWORD, PASSWORD)
    expect(page.get_by_role("link", name="Annotate")).to_be_visible()


def press(page, keys):
    """Once the buttons are drawn, and the page no longer takes a key for a double press."""
    expect(page.get_by_role("button", name="Back Shortcut")).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.wait_for_timeout(450)
    for key in keys.split():
        page.keyboard.press(key)


def answer(page, keys, done):
    press(page, keys)
    expect(page.get_by_text(f"{done} done")).to_be_visible()
    expect(page.get_by_test_id("stBaseButton-primary").nth(1)).to_be_hidden()


def go_on(page):
    """From a practice item's feedback."""
    expect(page.get_by_role("button", name="Next item")).to_be_visible()
    page.wait_for_timeout(450)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Save and go on")).to_be_visible()


def test_from_the_first_admin_to_exported_ratings(browser, own_home, tmp_path, new_page):
    with running_server(tmp_path) as server:
        admin, annotator = new_page(), new_page()
        join(admin, re.search(r"http\S+/account/join\S+", server.log.read_text())[0], "Ana")
        go_to(admin, "Studies")
        admin.get_by_text("Results files").click()
        attacks = [
            attack(0, swaps=MANY_SWAPS),
            attack(1, swaps=MANY_SWAPS),
            attack(2, "held"),
            attack(3, "held"),
        ]
        upload(admin, "results.jsonl", results_file(attacks))
        admin.get_by_role("textbox", name="The study's name").fill("Pilot")
        admin.get_by_role("spinbutton", name="Annotators for each").fill("1")
        admin.get_by_text("Practice and known-answer items").click()
        admin.get_by_role("spinbutton", name="Check every").fill("1000000")
        admin.keyboard.press("Enter")
        expect(admin.get_by_text("2 examples, 1 annotator each")).to_be_visible()
        admin.get_by_role("button", name="Make the study").click()
        expect(admin.get_by_text("2 examples from")).to_be_visible()

        go_to(admin, "Admin")
        choose(admin, "To the study", "Pilot")
        admin.get_by_role("button", name="Make an invitation link").click()
        invitation = admin.locator("code").filter(has_text="token=").text_content()
        join(annotator, invitation, NAME)
        expect(annotator.get_by_role("link", name="Attack")).to_have_count(0)
        expect(annotator.get_by_text("Practice. 0 done")).to_be_visible()
        answer(annotator, "5 y s Enter Enter", 1)
        expect(annotator.get_by_text("this one is a fair rewording")).to_be_visible()
        expect(annotator.locator(".mc-passage")).to_contain_text("The hearing began")
        for done, keys in enumerate(["2 y d", "4 n s", "5 y s", "5 y s"], 2):
            go_on(annotator)
            answer(annotator, f"{keys} Enter", done)
        go_on(annotator)
        annotator.reload()
        expect(annotator.locator(".mc-passage").first).to_contain_text("*award* of <b>$500</b>")
        assert not re.search("hidden-model|guided|grave", annotator.content())
        press(annotator, "w")
        expect(annotator.get_by_role("dialog")).to_contain_text("The hearing")
        annotator.keyboard.press("Escape")
        expect(annotator.get_by_role("dialog")).to_be_hidden()
        press(annotator, "5 y s Enter")
        expect(annotator.get_by_text("there are more changes to see")).to_be_visible()
        answer(annotator, "Enter", 6)
        answer(annotator, "5 y s ArrowRight Enter", 7)
        expect(annotator.get_by_text("nothing more for you")).to_be_visible()

        press(annotator, "b")
        expect(annotator.get_by_text("Correcting an earlier answer")).to_be_visible()
        expect(annotator.get_by_role("button", name="Comment")).to_be_visible()
        press(annotator, "Shift+2")
        expect(annotator.get_by_role("button", name="Flagged")).to_be_visible()
        press(annotator, "m")
        expect(annotator.get_by_label("Saved with your answer")).to_be_focused()
        annotator.keyboard.type("=odd, 5 keys\n")
        expect(annotator.get_by_role("button", name="Change the comment")).to_be_visible()
        expect(annotator.get_by_role("dialog")).to_be_hidden()
        press(annotator, "Enter")
        expect(annotator.get_by_text("nothing more for you")).to_be_visible()

        go_to(admin, "Results")
        expect(admin.locator(".mc-verdict")).to_contain_text("about 25% can be flipped fairly")
        row = admin.get_by_role("row").filter(has_text="hidden-model")
        expect(row).to_contain_text(re.compile(r"25% \(.*50% \(.*50% \(.*1 / 2 / 2"))
        admin.get_by_role("tab", name="Annotators").click()
        expect(admin).to_have_url(re.compile("tab=Annotators"))
        admin.reload()
        expect(admin.get_by_role("cell", name=NAME)).to_be_visible()
        admin.get_by_role("tab", name="Export").click()
        rows = list(csv.DictReader(io.StringIO(download(admin, "ratings.csv"))))
        assert (len(rows), rows[-1]["comment"], rows[-1]["flagged"]) == (
            8,
            "'=odd, 5 keys",
            "late → tardy",
        )

        for path in ("attack", "results", "admin"):
            annotator.goto(f"{server.url}/{path}")
            expect(annotator.get_by_text("nothing more for you")).to_be_visible()
        annotator.keyboard.press("Escape")
        go_to(annotator, "Account")
        annotator.get_by_role("button", name="Sign out").click()
        annotator.get_by_role("link", name="Sign in").click()
        type_in(annotator, NAME, PASSWORD)
        expect(annotator.get_by_text("nothing more for you")).to_be_visible()
    assert "Traceback" not in server.log.read_text()


def test_an_attack_on_the_page_becomes_a_study_without_a_rate(admin, linear):
    paste(admin, tiny.text(0, 20))
    expect(admin.locator(".mc-answer")).to_have_count(2)
    go_to(admin, "Attack")
    choose(admin, "Model", "tiny-linear")
    admin.get_by_text("Any word, without the legal guard").click()
    settle(admin)
    admin.get_by_role("button", name="Attack", exact=True).click()
    admin.get_by_role("button", name="Keep for a study").click()
    expect(admin.get_by_text("make the study under Studies")).to_be_visible()
    go_to(admin, "Studies")
    expect(admin.get_by_role("row").filter(has_text="tiny-linear")).to_contain_text("picked one by")
