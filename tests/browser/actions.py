from pathlib import Path

from benchmarks.support.browser import go_to


def paste(page, text):
    go_to(page, "Prediction")
    page.get_by_label("The facts of the case").fill(text)
    page.get_by_role("button", name="Predict", exact=True).click()


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return Path(started.value.path()).read_text(encoding="utf-8-sig")


def upload(page, name, content, box=0):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").nth(box).set_input_files(file)
