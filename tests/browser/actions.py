import contextlib
from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout


def paste(page, text):
    page.get_by_label("The facts of the case").fill(text)
    page.get_by_role("button", name="Predict", exact=True).click()


def choose(page, label, name):
    option = page.get_by_role("option", name=name, exact=True)
    # The list closes again if the page is still scrolling or being drawn.
    for _ in range(5):
        page.get_by_role("combobox", name=label).click()
        with contextlib.suppress(PlaywrightTimeout):
            return option.click(timeout=2000)
    pytest.fail(f"{name} was never offered under {label}")


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return Path(started.value.path()).read_text(encoding="utf-8-sig")


def upload(page, name, content, box=0):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").nth(box).set_input_files(file)
