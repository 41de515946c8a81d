"""A report's folder: its figures as JSON, CSV, LaTeX and one HTML file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from core.assets import ASSETS
from core.errors import MootcourtError
from core.robustness.report import Report
from core.sensitivity.report import SENSITIVITY_REPORT, SensitivityReport
from core.summaries.report import SUMMARY_REPORT, SummaryReport
from core.text.files import replacing
from mootcourt.presentation import (
    latex,
    markup,
    robustness_tables,
    sensitivity_wording,
    summary_wording,
)
from mootcourt.presentation.spreadsheets import csv_bytes
from mootcourt.services.accounts.roles import Actor, require
from mootcourt.services.storage.artifacts import exclusively
from mootcourt.services.storage.home import home

AnyReport = Report | SummaryReport | SensitivityReport

REPORT = "report.json"
STARTER_REPORT = "The starter models"

_LOCK = ".report.lock"


def report_files(actor: Actor | None, kind: str) -> dict[str, Path]:
    """The starter models' report and, for a researcher, the others. `kind` is its file's name."""
    files = {STARTER_REPORT: ASSETS / "reports" / kind}
    if actor and require(actor, "annotator").has("researcher"):
        files |= {file.parent.name: file for file in sorted(home().glob(f"reports/*/{kind}"))}
    return files


@contextmanager
def writing_to(folder: Path, kind: str) -> Iterator[None]:
    is_ours = any((folder / part).exists() for part in ("models", "predictions", kind))
    is_foreign = folder.is_dir() and any(folder.iterdir()) and not is_ours
    if is_foreign or any(
        (folder / other).exists() for other in {REPORT, SUMMARY_REPORT, SENSITIVITY_REPORT} - {kind}
    ):
        raise MootcourtError(f"{folder} holds other files: give a report a folder of its own.")
    (folder / "models").mkdir(parents=True, exist_ok=True)
    with exclusively(folder / _LOCK, f"Another report is being written to {folder}."):
        yield


def exports(report: AnyReport) -> dict[str, Callable[[], bytes]]:
    """Each file by its name."""
    if isinstance(report, SummaryReport):
        name, tables = SUMMARY_REPORT, summary_wording.tables(report)
        page, cells = partial(markup.summary_report, report), list(_summary_figures(report))
        scores = [line.score for line in report.lines]
        caveats = [summary_wording.METHOD_NOTE, *summary_wording.cautions(scores)]
    elif isinstance(report, SensitivityReport):
        name, tables = SENSITIVITY_REPORT, sensitivity_wording.tables(report)
        caveats = [sensitivity_wording.METHOD_NOTE]
        page, cells = (
            partial(markup.sensitivity_report, report),
            list(sensitivity_wording.figures(report)),
        )
    else:
        name, numbered = REPORT, robustness_tables.tables(report)
        page, cells = partial(markup.robustness_report, report, numbered), list(figures(report))
        caveats = [robustness_tables.method_note(report), *robustness_tables.cautions(report)]
        overview = robustness_tables.overview_rows(report)
        tables = ({robustness_tables.OVERVIEW: overview} if overview else {}) | {
            f"{table.title}{suffix}": rows
            for table in numbered
            for suffix, rows in [("", table.rows), (", beside the paper", table.grid)]
            if rows
        }
    return {
        "report.html": lambda: page().encode(),
        "tables.csv": lambda: csv_bytes(cells),
        "tables.tex": lambda: "".join(
            latex.table(*table, caveats) for table in tables.items()
        ).encode(),
        name: lambda: f"{report.model_dump_json(indent=1)}\n".encode(),
    }


def write(folder: Path, report: AnyReport) -> None:
    for name, content in exports(report).items():
        with replacing(folder / name) as unfinished:
            unfinished.write_bytes(content())


def figures(report: Report) -> Iterator[dict[str, object]]:
    """A row a score, with a number a cell."""
    for line in report.lines:
        scores = {"clean": line.clean, "fresh attack": line.fresh, "replayed": line.replayed}
        scores |= {
            f"{level.replace(' ', '-')} changes": found.score
            for level, found in line.guarded.items()
        }
        for condition, score in scores.items():
            if score:
                row = line.model_dump(
                    include={"data", "subset", "model", "method", "seeds", "is_smoke_run"}
                )
                row |= {
                    "names": ", ".join(line.names),
                    "condition": condition,
                    "cases": score.cases,
                    "macro_f1": round(score.macro_f1, 4),
                    "balanced_accuracy": round(score.balanced_accuracy, 4),
                }
                row |= _spread(score, "accuracy", "accuracy_gain", "macro_f1_gain")
                theirs = robustness_tables.claimed(line, condition != "clean")
                row["paper_accuracy"] = None if condition.endswith("changes") else theirs
                yield row | {
                    f"recall of {label}": round(r, 4) for label, r in score.recalls.items()
                }


def _summary_figures(report: SummaryReport) -> Iterator[dict[str, object]]:
    for line in report.lines:
        row = {"data": line.data} | line.score.model_dump(exclude={"mean_rouge", "gain"})
        yield row | _spread(line.score, "mean_rouge", "gain")


def _spread(score: object, *estimates: str) -> dict[str, object]:
    """Each estimate as three columns."""
    return {
        f"{name}_{part}".removesuffix("_value"): value and round(value, 4)
        for name in estimates
        for part, value in getattr(score, name) or ()
    }
