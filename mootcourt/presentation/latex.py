"""Tables for a paper. They need no package, and fit the width of the text."""

import re
from collections.abc import Sequence

from pylatexenc.latexencode import unicode_to_latex

from mootcourt.presentation.wording import NOT_RUN

Rows = Sequence[dict[str, str]]

# A longer cell is wrapped, and so needs no wider a column.
_WIDEST = 24
_NEEDS_A_PACKAGE = re.compile(
    r"[^\s -~§¶·×À-ÏÑ-Ýß-ïñ-ýÿĀ-ăĆ-ďĒ-ėĚ-ģĹ-ľŁ-ňŌ-ťŨ-űŴ-žα-ξπ-ω–—‘’“”…−→≤≥]"
)


def table(caption: str, rows: Rows, caveats: Sequence[str]) -> str:
    """Without the rows and the columns in which nothing was run."""
    if not (rows := _measured(rows)):
        return ""
    lines = [list(rows[0]), *(list(row.values()) for row in rows)]
    widths = [_width(head, cells) for head, *cells in zip(*lines, strict=True)]
    columns = "".join(
        rf"p{{\dimexpr {width / sum(widths) - 0.001:.3f}\linewidth - 2\tabcolsep}}"
        for width in widths
    )
    # The braces keep a cell that opens with a bracket from being read as an option.
    header, *body = (
        " & ".join(rf"\raggedright\hspace{{0pt}}{{{_escaped(cell)}}}" for cell in cells)
        + r" \tabularnewline"
        for cells in lines
    )
    return "\n".join(
        [
            *(r"\begin{table}", rf"\caption{{{_escaped(caption)}}}", r"\scriptsize"),
            *(r"\setlength{\tabcolsep}{3pt}", rf"\begin{{tabular}}{{{columns}}}", r"\hline"),
            *(header, r"\hline", *body, r"\hline", r"\end{tabular}"),
            *(rf"\par\smallskip {_escaped(' '.join(caveats))}", r"\end{table}", ""),
        ]
    )


def _measured(rows: Rows) -> Rows:
    names = [name for name in rows[0] if not all(_is_blank(row[name]) for row in rows)]
    kept = [{name: row[name] for name in names} for row in rows]
    return [row for row in kept if not all(map(_is_blank, list(row.values())[1:]))]


def _is_blank(cell: str) -> bool:
    return not cell or cell.startswith(NOT_RUN)


def _width(head: str, cells: Sequence[str]) -> int:
    longest_word = max(map(len, " ".join([head, *cells, "-"]).split()))
    return 2 + min(max(longest_word, *(len(cell) // 2 for cell in cells)), _WIDEST)


def _escaped(text: str) -> str:
    """pdfLaTeX's usual fonts lack other scripts, whose letters are given by their numbers."""
    return str(
        unicode_to_latex(
            " ".join(_NEEDS_A_PACKAGE.sub(lambda m: f"U+{ord(m[0]):04X}", text).split()),
            replacement_latex_protection="braces-all",
        )
    ).replace("|", r"\textbar{}")
