"""A chart as its data and a Vega-Lite specification, in which users' words are only ever data."""

from dataclasses import dataclass
from typing import Any

from mootcourt.presentation.spreadsheets import csv_bytes

Spec = dict[str, Any]

SERIES = ["#288cdc", "#e68c00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#c8b400", "#8a8a8a"]
"""Colours for a chart's lines, after Okabe and Ito's colour-blind palette."""
NEUTRAL = "#8a8a8a"

# The converter carries the first of these fonts. Without one that it finds, a PDF has no text.
_FONTS = "Liberation Sans, Arial, sans-serif"
_PRINTED = {"width": 480, "config": {"font": _FONTS, "view": {"stroke": None}}}


@dataclass(frozen=True)
class Figure:
    title: str
    rows: list[dict[str, Any]]
    layout: Spec
    """The specification without its data."""

    @property
    def spec(self) -> Spec:
        return {"description": self.title, "data": {"values": self.rows}} | self.layout

    def svg(self) -> str:
        import vl_convert  # Loads a JavaScript engine.

        return vl_convert.vegalite_to_svg(_PRINTED | self.spec, allowed_base_urls=[])

    def pdf(self) -> bytes:
        import vl_convert

        return vl_convert.svg_to_pdf(self.svg())

    def csv(self) -> bytes:
        return csv_bytes(self.rows)


def number(field: str, **more: Any) -> Spec:
    return {"field": field, "type": "quantitative"} | more


def share(field: str) -> Spec:
    return number(field, scale={"domain": [0, 1]}, axis={"format": "%", "tickCount": 5})


def whole(field: str, **more: Any) -> Spec:
    return number(field, axis={"tickMinStep": 1, "format": ",d", "grid": False}) | more


def series(field: str) -> Spec:
    """A colour for each value, in the order of the rows."""
    legend = {"orient": "top", "direction": "vertical", "title": None, "labelLimit": 340}
    return {"field": field, "sort": None, "scale": {"range": SERIES}, "legend": legend}


def layer(mark: str, look: Spec | None = None, **encoding: Any) -> Spec:
    return {"mark": {"type": mark, "tooltip": True} | (look or {}), "encoding": encoding}


def guide(axis: str, value: float) -> Spec:
    """A dotted line across the chart."""
    look = {"strokeDash": [2, 3], "color": NEUTRAL, "tooltip": False, "aria": False}
    return layer("rule", look, **{axis: {"datum": value}}) | {"transform": [{"sample": 1}]}
