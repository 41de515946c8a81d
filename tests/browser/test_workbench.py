import csv
import http.client
import io
import json
import os
import re
import time
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.support.browser import choose, go_to, settle
from mootcourt.services.datasets.samples import sample_cases
from tests import tiny
from tests.browser.actions import download, paste

HOSTILE = "Fined $500 and $2,000; *Id.* :red[x] <b>y</b> ![z](z.png) :smile: zanzibarian"


def test_from_paste_to_redline_with_the_starter_model(page, browser, server):
    paste(page, f"{sample_cases()['Newspaper article']}\n{HOSTILE}")
    expect(page.locator(".mc-answer")).to_have_count(2)
    expect(page.locator(".mc-answer").first).to_have_text(re.compile("violation"))
    page.get_by_text("How far can this model be trusted?").first.click()
    expect(page.locator(".mc-card").first).to_contain_text("CC BY-NC-SA")

    go_to(page, "Heatmap")
    expect(page.locator(".mc-long p").last).to_have_text(HOSTILE)
    expect(page.locator(".mc-long .mc-for4, .mc-long .mc-against4").first).to_be_attached()
    expect(page.locator(".vega-embed")).to_have_count(2)

    go_to(page, "Attack")
    page.get_by_role("button", name="Attack", exact=True).click()
    expect(page.locator(".mc-verdict")).to_contain_text("changed the answer from violation")
    expect(page.locator(".mc-edit > span").last).to_contain_text("%")
    result = json.loads(download(page, "Data (JSON)"))
    assert result["edits"][-1]["probabilities"] == pytest.approx(
        result["after"]["probabilities"], abs=1e-4
    )
    replacements = [edit["replacement"] for edit in result["edits"]]
    expect(page.locator(".mc-long ins")).to_have_text(replacements)
    assert download(page, "Report (HTML)").count("<ins>") == 2 * len(replacements) > 0

    other_visitor = browser.new_page()
    other_visitor.goto(f"{server.url}/prediction")
    expect(other_visitor.get_by_label("The facts of the case")).to_have_value("")
    other_visitor.close()
    stored = [server.log, *Path(os.environ["MOOTCOURT_HOME"]).rglob("*.*")]
    assert not [file for file in stored if b"zanzibarian" in file.read_bytes()]


def attack_sample(page, title):
    go_to(page, "Attack")
    page.get_by_role("button", name=title).click()
    page.get_by_role("button", name="Attack", exact=True).click()
    expect(page.locator(".mc-verdict")).to_contain_text("Flipped.")
    settle(page)
    return page.locator(".mc-verdict")


def test_a_newcomer_sees_a_flip_without_scrolling_and_can_try_wording_alone(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    verdict = attack_sample(page, "Detention on remand")
    expect(verdict).to_contain_text("Adding one routine sentence changed the answer from violation")
    expect(page.locator(".mc-edit ins")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Try wording alone").click()
    expect(verdict).to_contain_text("Wording alone")
    page.get_by_role("tab", name="Compare the attacks").click()
    expect(page.locator(".mc-table td:first-child")).to_have_count(2)
    page.locator(".mc-table").scroll_into_view_if_needed()
    page.mouse.wheel(0, 300)
    expect(verdict).to_be_in_viewport()


def test_the_banner_and_the_files_follow_switches_replays_and_own_wording(page):
    def data():
        settle(page)
        return json.loads(download(page, "Data (JSON)"))

    verdict = attack_sample(page, "Planning permission")
    changes = page.locator(".mc-edit").count()
    page.get_by_test_id("stCheckbox").first.click()
    expect(verdict).to_contain_text("1 change switched off")
    found = data()
    assert (found["status"], found["after"]["label"]) == ("held", 0)
    assert len({edit["change"] for edit in found["edits"]}) == changes - 1
    assert "Not flipped." in download(page, "Report (HTML)")

    page.get_by_role("tab", name="Reword it yourself").click()
    page.get_by_label("Your wording").fill(own := sample_cases()["Newspaper article"])
    page.get_by_role("button", name="Predict my wording").click()
    expect(verdict).to_contain_text("reworded by hand")
    assert (data()["status"], data()["adversarial_text"]) == ("flipped", own)
    choose(page, "another model", "echr-linear")
    expect(verdict).to_contain_text("Replayed on echr-linear, from echr")
    assert (data()["made_with"]["model"], data()["adversarial_text"]) == ("echr-linear", own)

    page.get_by_role("button", name="Attack", exact=True).dblclick()
    expect(verdict).to_contain_text("Model echr · Wording and routine details")
    page.get_by_role("tab", name="Reword it yourself").click()
    expect(page.get_by_label("Your wording")).to_have_value(own)
    page.get_by_text("My wording", exact=True).click()
    expect(verdict).to_contain_text("reworded by hand")


def test_recipes_are_compared_a_limit_is_named_and_the_guard_returns_for_the_next_case(page):
    paste(page, tiny.text(1, 200))
    expect(page.locator(".mc-answer")).to_have_count(2)
    go_to(page, "Attack")
    choose(page, "Model", "tiny-flat-linear")
    page.get_by_text("Any word, without the legal guard").click()
    page.get_by_role("button", name="Recipes and limits").click()
    choose(page, "Recipes", "typos")
    page.get_by_role("spinbutton", name="Most changes").fill("1")
    page.keyboard.press("Enter")
    page.get_by_role("heading", level=1).click()
    settle(page)
    page.get_by_role("button", name="Attack", exact=True).click()
    verdict = page.locator(".mc-verdict")
    expect(verdict).to_contain_text("Stopped at its limit.")
    page.get_by_text("Wording alone", exact=True).click()
    settle(page)
    expect(verdict).to_contain_text("without the legal guard")
    page.get_by_role("button", name="Go on, with up to 2 changes").click()
    expect(verdict).to_contain_text("max edits 2")
    page.get_by_role("tab", name="Compare the attacks").click()
    expect(page.locator(".mc-table td:first-child")).to_contain_text(["guard", "typos", "edits 2"])

    page.get_by_text("Any word, without the legal guard", exact=True).click()
    paste(page, sample_cases()["Newspaper article"])
    go_to(page, "Attack")
    page.get_by_role("button", name="Attack", exact=True).click()
    expect(verdict).to_contain_text("Wording and routine details")


def test_the_exact_map_can_be_stopped_and_resumed_and_unread_text_is_marked(page):
    def measured():
        rows = csv.DictReader(io.StringIO(download(page, "Its weights (CSV)")))
        return {row["start"]: row["weight"] for row in rows if row["weight"]}

    def measure_and_stop(button, painted):
        page.get_by_role("button", name=re.compile(button + r" \(about \d+")).click()
        expect(page.get_by_text("Deleting each word")).to_be_visible()
        while page.locator(".mc-long span[title]").count() <= painted:
            page.wait_for_timeout(200)
        page.get_by_role("button", name="Stop", exact=True).click()
        expect(page.get_by_text("Stopped. The map shows")).to_be_visible()
        settle(page)
        return measured()

    go_to(page, "Heatmap")
    page.get_by_role("button", name="Detention on remand").click()
    page.get_by_text("Exact, word by word").click()
    choose(page, "From", "5")
    first = measure_and_stop("Measure", 0)
    expect(page.locator(".mc-long .mc-unmeasured").first).to_be_attached()
    expect(page.locator(".mc-long p").first).not_to_be_in_viewport()
    expect(page.locator(".mc-long p").nth(4)).to_be_in_viewport()
    painted = page.locator(".mc-long span[title]").count()
    assert measure_and_stop(r"Go on with \d+ more words", painted).items() > first.items()
    assert "<script" not in download(page, "The map (HTML)")

    page.get_by_text("Quick estimate").click()
    choose(page, "Model", "tiny-flat")
    expect(page.locator(".mc-long .mc-unread").first).to_contain_text("The applicant was born")


def test_closing_the_tab_stops_the_work(page, server):
    paste(page, "\n\n".join(sample_cases().values()) * 8)
    expect(page.locator(".mc-answer")).to_have_count(2)
    go_to(page, "Heatmap")
    page.get_by_text("Exact, word by word").click()
    page.get_by_role("button", name=re.compile(r"Measure \(about \S+ (minutes|hours)")).click()
    expect(page.get_by_text("Deleting each word")).to_be_visible()
    page.close()
    process, deadline = psutil.Process(server.pid), time.monotonic() + 60
    while process.cpu_percent(interval=1) > 5:
        assert time.monotonic() < deadline, "the server is still working"


@pytest.mark.parametrize(("text", "message"), [("", "Paste a case first"), ("§ ¶", "has no words")])
def test_input_without_words_gets_a_plain_message(page, text, message):
    paste(page, text)
    expect(page.get_by_text(message)).to_be_visible()


def test_the_server_answers_this_machine_only(server):
    listening = [
        c.laddr.ip for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]
    connection = http.client.HTTPConnection(server.url.removeprefix("http://"))
    connection.request("GET", "/", headers={"Host": "rebound.example"})
    assert connection.getresponse().status == 400


def test_the_robustness_page_opens_with_the_starter_models(page):
    go_to(page, "Robustness")
    expect(page.locator(".vega-embed")).to_have_count(1)
    expect(page.locator(".mc-table").first).to_contain_text("ECHR, judgments")
    expect(page.get_by_text("Hardening has cost it accuracy: without it, 76%")).to_have_count(2)
    expect(page.get_by_text("commonest answer is at least as accurate")).to_have_count(3)
    page.get_by_role("button", name="Save the chart").click()
    assert "echr-robust (hardened)" in download(page, "SVG")
    page.keyboard.press("Escape")
    assert "Table 5" in download(page, "report.html")
