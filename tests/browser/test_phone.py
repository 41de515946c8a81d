"""A first visit and a spell of annotation, at 390 × 844 and on a small laptop."""

from playwright.sync_api import expect

from benchmarks.support.browser import settle, signed_in_page

PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}


def fits_the_width(page):
    return page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_one_tap_shows_a_prediction_a_heatmap_and_a_flip_and_the_case_follows(new_page, server):
    (page := new_page(**PHONE)).goto(server.url)
    stored = page.locator(".mc-passage").inner_text()
    button = page.get_by_role("button", name="Show me on a sample case")
    expect(button).to_be_in_viewport()
    button.tap()
    expect(page.locator(".mc-answer")).to_have_text("violation")
    expect(page.locator(".mc-long span[title]").first).to_be_attached()
    expect(page.locator(".mc-passage")).to_have_text(stored)
    assert fits_the_width(page)

    page.get_by_role("link", name="Try a case of your own").tap()
    expect(page.locator(".mc-question")).to_have_count(10)
    assert page.locator(".mc-question").first.bounding_box()["width"] > 250
    for way, sign in [("which words", ".mc-legend"), ("a small change", "text=What may change")]:
        assert fits_the_width(page)
        page.get_by_role("link", name=way).tap()
        expect(page.locator(sign)).to_be_visible()
    page.get_by_role("button", name="Attack", exact=True).tap()
    expect(page.locator(".mc-verdict")).to_contain_text("Flipped.")
    assert fits_the_width(page)


def test_on_a_phone_a_warning_and_the_next_item_are_in_view(new_page, server, study):
    page = signed_in_page(new_page(**PHONE).context, server, "on a phone", "annotator")
    page.goto(server.url)
    expect(page.get_by_role("heading", name="Open study")).to_be_visible()
    assert page.locator(".mc-passage").first.bounding_box()["width"] > 280
    save = page.get_by_role("button", name="Save and go on")
    for done in (1, 2):
        expect(save).to_be_visible()
        page.wait_for_timeout(450)
        save.tap()
        expect(page.get_by_text("Answer all three questions")).to_be_in_viewport()
        for answer in ("Exactly kept", "Yes Shortcut", "No, the same"):
            page.get_by_role("button", name=answer).tap()
            settle(page)
        expect(page.locator(".mc-passage").first).not_to_be_in_viewport()
        save.tap()
        expect(page.get_by_text(f"{done} done, {5 - done} to go")).to_be_in_viewport()
        expect(page.locator(".mc-passage").first).to_be_in_viewport()
    assert fits_the_width(page)


def test_on_a_laptop_every_question_is_above_the_fold(new_page, server, study):
    page = signed_in_page(new_page(1280, 680).context, server, "on a laptop", "annotator")
    page.goto(server.url)
    for name in ("Wholly changed", "Unsure", "Save and go on"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
