"""What a visitor waits for, from the click to the answer, in a real browser on a warm server."""

import json
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page

from benchmarks.browser import go_to, running_browser, running_server
from benchmarks.cases import corpus_parser, echr_cases

_IS_SHOWN = """([selector, earlier]) => {
    const found = document.querySelector(selector);
    return found && found.textContent !== earlier;
}"""


def seconds_until(
    page: Page, selector: str, action: Callable[[], object], earlier: str | None = None
) -> float:
    """Until an element shows, with other text than `earlier`. The page itself does the watching."""
    started = time.perf_counter()
    action()
    page.wait_for_function(_IS_SHOWN, arg=[selector, earlier], polling=50, timeout=120_000)
    return time.perf_counter() - started


def time_prediction(page: Page, text: str) -> float:
    page.get_by_label("The facts of the case").fill(text)
    predict = page.get_by_role("button", name="Predict", exact=True)
    seconds = seconds_until(page, '[data-testid="stColumn"]:first-child .mc-answer', predict.click)
    page.locator(".mc-answer").nth(1).wait_for()
    return seconds


def visit(page: Page, text: str) -> dict[str, float]:
    """One case through each page. The attack runs with the guard, and then without."""
    times = {"prediction": time_prediction(page, text)}
    times["heatmap"] = seconds_until(page, ".mc-long", lambda: go_to(page, "Heatmap"))
    page.locator(".js-plotly-plot").nth(1).wait_for()

    go_to(page, "Attack")
    attack, earlier = page.get_by_role("button", name="Attack", exact=True), None
    for name, guard in [("guarded", "on"), ("unguarded", "off")]:
        page.get_by_text(guard.title(), exact=True).click()
        page.get_by_text(f"guided, guard {guard}").wait_for()
        times[f"{name} attack"] = seconds_until(page, ".mc-verdict", attack.click, earlier)
        earlier = page.locator(".mc-verdict").text_content() or ""
        if "Flipped" in earlier:
            times[f"{name} flip"] = times[f"{name} attack"]
    return times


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
        first_page = seconds_until(
            page, "textarea", lambda: page.goto(server.url, wait_until="commit")
        )
        print(f"first page: {first_page:.2f} s", flush=True)
        visit(page, warm_up.text)
        for case in cases:
            page.goto(server.url)
            found = visit(page, case.text)
            print(case.id, json.dumps({name: round(s, 2) for name, s in found.items()}), flush=True)
            for name, seconds in found.items():
                times[name].append(seconds)
        finished.set()

    for name, values in times.items():
        print(f"{name} ({len(values)}): median {median(values):.2f} s, slowest {max(values):.2f} s")
    print(f"peak memory: {max(memory) // 10**6} MB")


if __name__ == "__main__":
    main()
