"""A first visit, scrolling a 50,000-word heatmap, and five visitors who attack at once."""

import json
import os
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.speed import Texts
from benchmarks.support.browser import Server, open_page, running_browser, running_server
from benchmarks.support.cases import corpus_parser
from benchmarks.support.interfaces import HEATMAP, PREDICTION, UNGUARDED, prepare, until_answered
from benchmarks.support.measuring import seconds, watching_memory
from core.attacks.result import AttackResult, undo_edits
from mootcourt.services.models.models import DEFAULT_MODEL

# 120 pixels a frame is a fast turn of the wheel.
_SCROLL = """async () => {
    let box = document.querySelector(".mc-long");
    while (!/auto|scroll/.test(getComputedStyle(box).overflowY)) box = box.parentElement;
    const frames = [];
    for (let last = await new Promise(requestAnimationFrame); frames.length < 300;) {
        box.scrollTop += 120;
        const now = await new Promise(requestAnimationFrame);
        frames.push(now - last);
        last = now;
    }
    return box.scrollTop > 30000 ? frames : null;
}"""


def new_page(browser: Browser, server: Server, title: str) -> Page:
    (page := browser.new_page()).set_default_timeout(300_000)
    open_page(page, server, title)
    return page


def time_scrolling(page: Page, text: str) -> None:
    until_answered(page, ".vega-embed", prepare(page, HEATMAP, text, DEFAULT_MODEL))
    page.wait_for_timeout(2000)
    frames = page.evaluate(_SCROLL)
    print(f"a frame: median {np.median(frames):.0f} ms, 95% {np.percentile(frames, 95):.0f} ms")


def time_crowd(browser: Browser, server: Server, texts: Texts) -> None:
    cases = [texts.of_length(1500)[0] for _ in range(5)]
    pages = [new_page(browser, server, "Attack") for _ in cases]
    clicks = [prepare(p, UNGUARDED, c, DEFAULT_MODEL) for p, c in zip(pages, cases, strict=True)]
    sixth = new_page(browser, server, "Prediction")
    predict = prepare(sixth, PREDICTION, texts.of_length(1500)[0], DEFAULT_MODEL)
    with watching_memory(server.pid) as sizes:
        started = time.perf_counter()
        for click in clicks:
            click()
        pages[-1].get_by_test_id("stProgress").wait_for()
        told = sum(page.get_by_text("Waiting for your turn").count() for page in pages)
        meanwhile = seconds(partial(until_answered, sixth, PREDICTION.answer, predict))
        for page in pages:
            page.locator(UNGUARDED.answer).wait_for()
        taken = time.perf_counter() - started
    own = 0
    for page, case in zip(pages, cases, strict=True):
        with page.expect_download() as download:
            page.get_by_role("button", name="Data (JSON)").click()
        result = AttackResult(**json.loads(download.value.path().read_bytes()))
        own += undo_edits(result.adversarial_text, result.edits) == case
    print(f"five attacks: {taken:.0f} s, {max(sizes)} MB; {own} got their own result")
    print(f"told to wait: {told}; a sixth visitor's prediction: {meanwhile:.1f} s")


def main() -> None:
    echr = corpus_parser(__doc__).parse_args().echr
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MOOTCOURT_HOME"] = scratch
        texts = Texts(echr, Path(scratch), seed=2)
        with running_browser() as browser, running_server(Path(scratch)) as server:
            page = browser.new_page()
            visit = partial(page.goto, server.url, wait_until="commit")
            print(f"first page: {seconds(partial(until_answered, page, 'h3', visit)):.1f} s")
            time_scrolling(new_page(browser, server, "Heatmap"), texts.of_length(50_000)[0])
            time_crowd(browser, server, texts)


if __name__ == "__main__":
    main()
