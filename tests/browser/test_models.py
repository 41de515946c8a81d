import re

from playwright.sync_api import expect

import mootcourt
from benchmarks.support.browser import choose, go_to, settle
from mootcourt.services.datasets.samples import sample_cases
from tests.browser.actions import paste


def test_an_admin_connects_a_chat_model_and_no_case_is_sent_unannounced(admin, chat_server):
    go_to(admin, "Training")
    admin.get_by_text("Models", exact=True).click()
    admin.get_by_text("Connect a chat model").click()
    for label, value in [
        ("Address", chat_server.url),
        ("The server's name", "m"),
        ("The question", "Was there a violation?"),
        ("Its answers", "no violation, violation"),
        ("A name for the chat model", "judge"),
    ]:
        admin.get_by_role("textbox", name=label).fill(value)
    admin.keyboard.press("Enter")
    admin.get_by_role("button", name="Connect", exact=True).dblclick()
    expect(admin.get_by_text("judge is connected")).to_be_visible()
    assert len(chat_server.requests) == 9
    paste(admin, sample_cases()["Detention on remand"])
    choose(admin, "Models to compare", "judge")
    admin.keyboard.press("Escape")
    expect(admin.get_by_text("The text will be sent to 127")).to_be_visible()
    go_to(admin, "Heatmap")
    choose(admin, "Model", "judge")
    expect(admin.get_by_text("in up to 55 requests")).to_be_visible()
    settle(admin)
    assert len(chat_server.requests) == 9
    admin.get_by_role("button", name="Send it to").click()
    expect(admin.get_by_text("No paragraph moves the model's answer")).to_be_visible()
    go_to(admin, "Attack")
    expect(admin.get_by_text("in up to 131 requests")).to_be_visible()
    admin.get_by_role("button", name="Attack", exact=True).click()
    expect(admin.locator(".mc-verdict")).to_contain_text("confirmed by 4 repeated requests")


def test_an_article_leads_to_its_heatmap_and_its_attack(page):
    paste(page, text := sample_cases()["Detention on remand"])
    expect(page.locator(".mc-question")).to_have_count(10)
    chances = mootcourt.predict(text, "echr-articles").probabilities
    likeliest = max(chances, key=chances.get)
    expect(page.locator(".mc-question").first).to_contain_text(f"Article {likeliest}: ")
    second = page.locator(".mc-question > span:first-child").nth(1).inner_text()
    page.get_by_role("button", name="Heatmap", exact=True).nth(1).click()
    expect(page.locator(".mc-legend")).to_be_visible()
    expect(page.locator("b", has_text=second)).to_be_visible()
    page.get_by_text("paragraph", exact=True).click()
    expect(page.get_by_text("The weightiest paragraphs")).to_be_visible()
    go_to(page, "Attack")
    page.get_by_role("button", name="Attack", exact=True).click()
    expect(page.locator(".mc-verdict")).to_contain_text(re.compile(f"On “{second}”"))
