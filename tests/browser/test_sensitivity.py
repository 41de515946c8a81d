from playwright.sync_api import expect

from benchmarks.support.browser import go_to
from tests.browser.actions import paste
from tests.core.sensitivity.cases import case


def test_the_page_opens_with_findings_and_then_tests_the_case_in_hand(page):
    go_to(page, "Sensitivity")
    expect(page.get_by_text("echr is sensitive to").first).to_be_visible()
    expect(page.locator(".vega-embed .mark-symbol path").first).to_be_attached()
    go_to(page, "Prediction")
    paste(page, case(0))
    go_to(page, "Sensitivity")
    expect(page.get_by_text("changes that could be made")).to_be_visible()
    page.locator("summary", has_text="gender").click()
    expect(page.locator("ins", has_text="She")).to_be_visible()
