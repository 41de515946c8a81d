import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.support.browser import go_to, settle, signed_in_page

# Each page with what shows that it is drawn, after the tour has chosen a case.
PAGES = {
    "Prediction": ".mc-question",
    "Heatmap": ".vega-embed svg",
    "Sensitivity": ".mc-verdict",
    "Summaries": ".mc-extract",
    "Robustness": ".vega-embed svg",
    "Training": "text=Workers",
    "Studies": "text=A new study",
    "Results": ".mc-table",
    "Annotate": ".mc-passage",
    "Admin": ".mc-table",
    "Attack": "text=What may change",
}


def serious_faults(page):
    if "/account/" not in page.url:
        settle(page)
    page.mouse.move(0, 0)
    page.wait_for_timeout(400)  # Colours fade in.
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [
        (page.url, fault["id"], node["html"][:150], node["failureSummary"][:250])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(theme, new_page, server, study):
    page = signed_in_page(new_page(color_scheme=theme).context, server, f"in the {theme}", "admin")
    page.goto(server.url)
    page.get_by_role("button", name="Show me on a sample case").click()
    expect(page.locator(".mc-answer")).to_be_visible()
    faults = serious_faults(page)
    for title, sign in PAGES.items():
        go_to(page, title)
        page.wait_for_url(f"**/{title.lower()}*")
        expect(page.locator(sign).locator("visible=true").first).to_be_visible()
        faults += serious_faults(page)
    page.get_by_role("button", name="Attack", exact=True).click()
    expect(page.locator(".vega-embed svg")).to_be_visible()
    faults += serious_faults(page)
    page.goto(f"{server.url}/account/sign-in")
    faults += serious_faults(page)
    assert not faults, "\n".join(map(str, faults))
