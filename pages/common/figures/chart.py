"""A Plotly chart as plain dictionaries, which cost a twentieth of Plotly's own objects."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats, Ints
from pages.common.figures.style import INK
from pages.common.player.scene import Spec
from pages.common.wording import escaping
from pages.common.wording.text import shorten

_GRID = "rgba(128,128,128,0.18)"
_CLEAR = "rgba(0,0,0,0)"
_RING = "M8,0C8,4.4 4.4,8 0,8C-4.4,8 -8,4.4 -8,0C-8,-4.4 -4.4,-8 0,-8C4.4,-8 8,-4.4 8,0Z"


def axis(title: str = "", **settings: Any) -> Spec:
    return {
        "title": {"text": escaping.plotly(shorten(title, 44)), "standoff": 4},
        "gridcolor": _GRID,
        "zeroline": False,
        "automargin": True,
        "fixedrange": True,
        "exponentformat": "power",  # Plotly's own is 200μ for 0.0002
        "minexponent": 6,
    } | settings


def named_axis(title: str, names: Sequence[object], **settings: Any) -> Spec:
    """Names at 0, 1, 2 and so on. Plotly's own category axis would take some names for numbers or dates."""
    ticks = range(0, len(names), 1 + len(names) // 25)
    texts = [escaping.plotly(shorten(str(names[tick]), 16)) for tick in ticks]
    span = [-0.5, len(names) - 0.5]
    return axis(
        title, **{"tickvals": list(ticks), "ticktext": texts, "range": span, "showgrid": False} | settings
    )


def layout(x: Spec, y: Spec, legend: bool = False, **settings: Any) -> Spec:
    return {
        "xaxis": x,
        "yaxis": y,
        "margin": {"l": 44, "r": 10, "t": 24 if legend else 6, "b": 36},
        "paper_bgcolor": _CLEAR,
        "plot_bgcolor": _CLEAR,
        "showlegend": legend,
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1,
            "yanchor": "bottom",
            "itemclick": False,
            "itemwidth": 30,
        },
        "hovermode": "closest",
        "dragmode": False,
    } | settings


def numbers(values: ArrayLike, digits: int = 6) -> list[float | None]:
    """Short enough to send: `digits` counts from the values' spread, so large, close values stay apart."""
    array = np.asarray(values, dtype=float)
    finite = array[np.isfinite(array)]
    spread = float(np.ptp(finite) or np.abs(finite).max()) if len(finite) else 0.0
    places = digits - int(np.ceil(np.log10(spread or 1)))
    return [round(value, places) if abs(value) < np.inf else None for value in array.tolist()]


def padded(values: Iterable[float] | Floats, margin: float = 0.06) -> list[float]:
    array = np.fromiter(values, dtype=float)
    finite = array[np.isfinite(array)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    room = margin * (high - low) or 0.1 * abs(low) or 0.5
    return [low - room, high + room]


def thinned(values: Floats, most: int) -> Ints:
    """The positions to draw of a long curve: the lowest and the highest of each stretch, and both ends."""
    if len(values) <= most:
        return np.arange(len(values))
    stretches = np.array_split(np.arange(len(values)), most // 2)
    extremes = [part[pick(values[part])] for part in stretches for pick in (np.argmin, np.argmax)]
    return np.unique([0, *extremes, len(values) - 1])


def upright(x: float, dash: str = "dash") -> Spec:
    line = {"color": INK, "width": 2, "dash": dash}
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": line}


def level(y: float, colour: str = INK) -> Spec:
    line = {"color": colour, "width": 1, "dash": "dot"}
    return {"type": "line", "y0": y, "y1": y, "xref": "paper", "x0": 0, "x1": 1, "line": line}


def ring(x: float, y: float, colour: str = INK) -> Spec:
    """A path, since on a log axis Plotly drops a circle's negative bound, even one in pixels."""
    place = {"xsizemode": "pixel", "ysizemode": "pixel", "xanchor": x, "yanchor": y}
    return {"type": "path", "path": _RING, "line": {"color": colour, "width": 2}} | place


def as_path(shape: Spec) -> Spec:
    """Only the player knows a shape's `rectangles` or `cursor`. Anywhere else they must be Plotly's own."""
    if "cursor" in shape:
        return ring(*shape["cursor"])
    if "rectangles" not in shape:
        return shape
    outlines = (f"M{x0},{y0}H{x1}V{y1}H{x0}Z" for x0, x1, y0, y1, *_rest in shape["rectangles"])
    style = {key: value for key, value in shape.items() if key != "rectangles"}
    return style | {"type": "path", "path": "".join(outlines)}
