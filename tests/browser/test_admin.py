import shutil

from playwright.sync_api import expect

import mootcourt
from benchmarks.support.browser import choose, go_to
from mootcourt.presentation.wording import percent
from mootcourt.services.storage.home import home
from tests import tiny
from tests.browser.actions import paste


def test_a_training_is_launched_survives_a_refresh_and_predicts(admin, bert, table, command):
    shutil.copytree(bert, home() / "encoders/small")
    command("data", "import", "toy", table)
    go_to(admin, "Training")
    admin.get_by_text("New job", exact=True).click()
    for form in [
        "Train a summarizer",
        "Attack campaign",
        "Robustness report",
        "Train a classifier",
    ]:
        admin.get_by_text(form, exact=True).click()
        expect(
            admin.get_by_text("Give it a name").or_(admin.get_by_text("no data set with summ"))
        ).to_be_visible()
    choose(admin, "Data set", "toy")
    admin.get_by_label("A name for the model").fill("from-the-page")
    admin.get_by_text("All other settings").click()
    admin.get_by_role("textbox", name="Encoder").fill("../../small")
    admin.keyboard.press("Enter")
    expect(admin.get_by_text("is not the name of a Hugging Face model")).to_be_visible()
    admin.get_by_role("textbox", name="Encoder").fill("small")
    for label, value in [
        ("Overlap", "8"),
        ("Chunk tokens", "40"),
        ("Head learning rate", "0.01"),
        ("Learning rate", "0.003"),
    ]:
        admin.get_by_role("spinbutton", name=label, exact=True).fill(value)
    admin.keyboard.press("Enter")
    expect(admin.get_by_text("A rough estimate")).to_be_visible()
    admin.get_by_role("button", name="Launch").click()
    expect(admin.get_by_text("Train from", exact=False)).to_be_visible()

    admin.reload()
    expect(admin.get_by_text("done", exact=True).first).to_be_visible()
    expect(admin.get_by_text("IDF baseline (")).to_be_visible()
    expect(admin.locator(".vega-embed").first).to_contain_text("loss")
    admin.get_by_text("Models", exact=True).click()
    expect(admin.get_by_role("cell", name="from-the-page")).to_be_visible()
    admin.get_by_text("Jobs", exact=True).click()
    admin.get_by_role("button", name="Try the model").first.click()
    expect(admin.get_by_text("What would a model decide?")).to_be_visible()
    paste(admin, tiny.text(1, 40))
    expected = mootcourt.predict(tiny.text(1, 40), "from-the-page")
    expect(admin.locator(".mc-answer")).to_have_text(expected.label)
    expect(admin.locator(".mc-bars")).to_contain_text(percent(expected.probabilities["1"]))
    go_to(admin, "Heatmap")
    expect(admin.locator(".mc-legend")).to_contain_text(f"for “{expected.label}”")
    assert mootcourt.load("from-the-page").card.training.settings["learning_rate"] == 0.003
