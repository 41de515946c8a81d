"""What a visitor waits for, from the click to the answer, in a real browser on a warm server."""

import json
import re
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Locator, Page

from benchmarks.browser import go_to, running_browser, running_server
from benchmarks.cases import corpus_parser, echr_cases


def seconds_until(shown: Locator, action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    while not shown.count():  # Playwright's own wait looks only twice a second.
        time.sleep(0.02)
    return time.perf_counter() - started


def visit(page: Page, text: str, times: dict[str, list[float]]) -> None:
    """One case through each page. The attack runs with the guard, and then without."""
    page.get_by_label("The facts of the case").fill(text)
    predict = page.get_by_role("button", name="Predict", exact=True)
    answer = page.locator('[data-testid="stColumn"]').first.locator(".mc-answer")
    times["prediction"].append(seconds_until(answer, predict.click))
    page.wait_for_timeout(500)
    times["heatmap"].append(seconds_until(page.locator(".mc-long"), lambda: go_to(page, "Heatmap")))
    page.locator(".js-plotly-plot").nth(1).wait_for()

    go_to(page, "Attack")
    for name, guard in [("guarded", "on"), ("unguarded", "off")]:
        page.get_by_text(guard.title(), exact=True).click()
        page.get_by_text(f"guided, guard {guard}").wait_for()
        page.wait_for_timeout(500)
        verdict = page.locator(".mc-verdict")
        earlier = verdict.inner_text().split("\n")[0] if verdict.count() else None
        fresh = verdict.filter(has_not_text=earlier) if earlier else verdict
        seconds = seconds_until(fresh, page.get_by_role("button", name="Attack", exact=True).click)
        times[f"{name} attack"].append(seconds)
        if re.match("Flipped", verdict.inner_text()):
            times[f"{name} flip"].append(seconds)


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--cases", type=int, default=20)
    given = parser.parse_args()
    warm_up, *cases = islice(echr_cases(given.echr, "test", 1300, 1700), given.cases + 1)
    times: dict[str, list[float]] = defaultdict(list)

    with (
        tempfile.TemporaryDirectory() as folder,
        running_browser() as browser,
        running_server(Path(folder)) as server,
    ):
        memory, finished = [0], threading.Event()

        def watch_memory() -> None:
            while not finished.wait(0.1):
                memory.append(psutil.Process(server.pid).memory_info().rss)

        threading.Thread(target=watch_memory, daemon=True).start()
        page = browser.new_page()
        box = page.get_by_label("The facts of the case")
        first_page = seconds_until(box, lambda: page.goto(server.url, wait_until="commit"))
        visit(page, warm_up.text, defaultdict(list))
        for case in cases:
            page.goto(server.url)
            visit(page, case.text, times)
        finished.set()

    for name, values in times.items():
        print(f"{name} ({len(values)}): median {median(values):.2f} s, slowest {max(values):.2f} s")
    print(json.dumps({"first_page_seconds": round(first_page, 2), "peak_mb": max(memory) // 10**6}))


if __name__ == "__main__":
    main()
