"""A report's folder: its figures as JSON, CSV, LaTeX and one HTML file."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from core.assets import ASSETS
from core.errors import MootcourtError
from core.robustness.report import Report
from core.text.files import replacing
from mootcourt.services import markup, robustness_tables
from mootcourt.services.home import home
from mootcourt.services.shelves import check_name
from mootcourt.services.spreadsheets import csv_bytes

REPORT = "report.json"
STARTER_REPORT = "The starter models"

_LOCK = ".report.lock"
_LATEX_FORMS = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX_FORMS |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}"}


def folder_for(name: str) -> Path:
    return home() / "reports" / check_name(name, "report")


def report_files() -> dict[str, Path]:
    """The starter models' report, then the user's."""
    own = {file.parent.name: file for file in sorted(home().glob(f"reports/*/{REPORT}"))}
    return {STARTER_REPORT: ASSETS / "robustness.json"} | own


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    if folder.is_dir() and any(folder.iterdir()) and not (folder / "models").is_dir():
        raise MootcourtError(f"{folder} holds other files: give a report a folder of its own.")
    (folder / "models").mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / _LOCK, blocking=False):
            yield
    except Timeout as error:
        raise MootcourtError(f"Another report is being written to {folder}.") from error


def exports(report: Report) -> dict[str, Callable[[], bytes]]:
    """Each file by its name."""
    tables = robustness_tables.tables(report)
    return {
        "report.html": lambda: markup.robustness_report(report, tables).encode(),
        "tables.csv": lambda: csv_bytes(list(_figures(report))),
        "tables.tex": lambda: "\n".join(
            _latex(f"{table.title}{suffix}", rows)
            for table in tables
            for suffix, rows in [("", table.rows), (", beside the paper", table.grid)]
            if rows
        ).encode(),
        REPORT: lambda: f"{report.model_dump_json(indent=1)}\n".encode(),
    }


def write(folder: Path, report: Report) -> None:
    for name, content in exports(report).items():
        with replacing(folder / name) as unfinished:
            unfinished.write_bytes(content())


def _figures(report: Report) -> Iterator[dict[str, object]]:
    """A row a score, with a number a cell."""
    for line in report.lines:
        scores = {"clean": line.clean, "fresh attack": line.fresh, "replayed": line.replayed}
        for condition, score in scores.items():
            if score:
                row = line.model_dump(
                    include={"data", "subset", "model", "method", "seeds", "is_smoke_run"}
                )
                row |= {
                    "condition": condition,
                    "cases": score.cases,
                    "macro_f1": round(score.macro_f1, 4),
                }
                for name in ("accuracy", "accuracy_gain", "macro_f1_gain"):
                    for part, value in getattr(score, name) or ():
                        row[f"{name}_{part}".removesuffix("_value")] = round(value, 4)
                row["paper_accuracy"] = robustness_tables.claimed(line, condition != "clean")
                yield row | {
                    f"recall of {label}": round(r, 4) for label, r in score.recalls.items()
                }


def _latex(caption: str, rows: Sequence[dict[str, str]]) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\\~^<>|\[&%$#_{}]", lambda m: _LATEX_FORMS.get(m[0], f"\\{m[0]}"), text)

    header, *body = (
        " & ".join(map(escaped, cells)) + r" \\" for cells in [rows[0], *(r.values() for r in rows)]
    )
    lines = [r"\begin{table}", rf"\caption{{{escaped(caption)}}}", r"\centering\small"]
    lines += [rf"\begin{{tabular}}{{{'l' * len(rows[0])}}}", r"\hline", header, r"\hline", *body]
    return "\n".join([*lines, r"\hline", r"\end{tabular}", r"\end{table}", ""])
