import json

from playwright.sync_api import expect

from benchmarks.support.browser import choose, go_to
from tests.browser.actions import download

MARKUP = "Fined $500 and $2,000; *Id.* :red[x] <b>y</b> ![z](z.png) in all."
TEXT = f"{MARKUP} The tenant appealed. The appeal fails. Costs follow the event. It rained."


def test_summaries_are_compared_scored_and_downloaded(page):
    go_to(page, "Summaries")
    page.get_by_label("The document").fill(TEXT)
    page.get_by_role("button", name="Summarize", exact=True).click()
    expect(page.locator(".mc-extract")).to_have_count(2)
    for part in MARKUP.split("!"):  # A sentence ends there.
        expect(page.locator(".mc-extract").first).to_contain_text(part)

    page.get_by_label("Sentences", exact=True).fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".mc-extract p")).to_have_count(2)
    page.get_by_role("button", name="Reference summary").click()
    page.get_by_label("A headnote").fill("The appeal fails.")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".mc-extract")).to_have_count(3)
    page.keyboard.press("Escape")
    choose(page, "Summarizers and baselines", "oracle")
    page.keyboard.press("Escape")
    expect(page.locator(".mc-extract")).to_have_count(4)
    expect(page.locator(".mc-verdict")).to_contain_text("to your reference")
    assert download(page, "oracle (text)") == "The appeal fails.\n"
    assert json.loads(download(page, "Data (JSON)"))["compared"][1]["rouge2"] == 1
    assert "&lt;b&gt;y" in download(page, "All, with the source")

    page.locator("summary", has_text="Your case").click()
    page.get_by_label("The document").fill(f"{TEXT} It cleared up.")
    page.get_by_role("button", name="Summarize", exact=True).click()
    expect(page.get_by_text("The document has 7 sentences")).to_be_visible()
    page.get_by_role("button", name="Reference summary").click()
    bad = {"name": "a.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.4 cut"}
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(bad)
    expect(page.get_by_test_id("stPopoverBody").get_by_role("alert")).to_be_visible()
    expect(page.locator(".mc-extract")).to_have_count(4)
    page.keyboard.press("Escape")

    page.get_by_role("tab", name="How the summarizers score").click()
    expect(page.get_by_text("The models, beside untrained baselines")).to_be_visible()
