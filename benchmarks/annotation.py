"""Fifty simulated annotators at once, and the wait for the next item among 100,000 ratings."""

import argparse
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from sqlalchemy import insert, select, update

from benchmarks.support import annotators
from benchmarks.support.browser import running_browser, running_server, signed_in_page
from db.tables import Assignment, Item, RatingRevision
from mootcourt.presentation import study_wording
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.storage.database import writing
from mootcourt.services.studies import study_results

# From the key's event to the frame that shows the new count and the new item's unanswered buttons.
_TIME_NEXT_ITEM = """() => { window.wait = new Promise(done => addEventListener("keydown", key => {
    const count = () => document.querySelector('[data-testid="stProgress"]').textContent;
    const chosen = () => document.querySelectorAll('[data-testid="stBaseButton-primary"]').length;
    const before = count(), look = () => count() !== before && chosen() === 1
        ? done(performance.now() - key.timeStamp) : requestAnimationFrame(look);
    look();
}, {once: true, capture: true})) }"""


def time_load(people: list[int]) -> None:
    study, began = annotators.made_up_study("load", 2500, annotators=4), time.perf_counter()
    with ThreadPoolExecutor(5) as pool:
        outputs = pool.map(
            lambda process: process.communicate()[0], annotators.start(study, people, 5)
        )
    saved, seconds = "".join(outputs).splitlines(), time.perf_counter() - began
    faults = list(annotators.faults(study, saved))
    print(f"{len(saved):,} ratings in {seconds:.0f} s; faults: {faults}")


def time_page(people: list[int], folder: Path) -> None:
    study = annotators.made_up_study("large", 34_000)
    answer = {"meaning": 4, "is_grammatical": True, "legal_effect": "same"}
    done = {"study_id": study, "kind": "example", "state": "done", "revision": 1, "seconds": 9}
    done |= {"served_at": 0, "rated_at": 0, "shows_altered": False}
    with writing() as session:
        items = session.scalars(select(Item.id).filter_by(study_id=study).order_by(Item.id)).all()
        rows = [
            done | {"item_id": items[n // 3], "user_id": people[n % len(people)]}
            for n in range(100_002)
        ]
        tasks = session.scalars(insert(Assignment).returning(Assignment.id), rows).all()
        session.execute(
            insert(RatingRevision),
            [{"assignment_id": t, "revision": 1, "answer": answer} for t in tasks],
        )
        is_full = (Item.study_id == study) & (Item.id < items[len(rows) // 3])
        session.execute(update(Item).where(is_full).values(places_left=0))

    with running_browser() as browser, running_server(folder) as server:
        page, times = signed_in_page(browser.new_context(), server, "timed", "annotator"), []
        page.goto(f"{server.url}/annotate?study=large")
        for _ in range(101):
            page.get_by_role("button", name="Save and go on").wait_for()
            for key in "4ys":
                page.keyboard.press(key)
            page.get_by_test_id("stBaseButton-primary").nth(3).wait_for()
            page.wait_for_timeout(100)
            page.evaluate(_TIME_NEXT_ITEM)
            page.keyboard.press("Enter")
            times.append(page.evaluate("window.wait"))
    print(f"next item: median {np.median(times):.0f} ms, 95% {np.percentile(times, 95):.0f} ms")
    began = time.perf_counter()
    found = study_results.findings(COMMAND_LINE, study)
    study_wording.rate_rows(found.results), study_wording.agreement_rows(found.results)
    print(f"its results: {time.perf_counter() - began:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", default="", help="an empty PostgreSQL database's URL")
    parser.add_argument("--only", choices=["load", "page"])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(MOOTCOURT_HOME=folder, MOOTCOURT_DATABASE_URL=given.database)
        people = annotators.add_annotators(50)
        if given.only != "page":
            time_load(people)
        if given.only != "load":
            time_page(people, Path(folder))


if __name__ == "__main__":
    main()
