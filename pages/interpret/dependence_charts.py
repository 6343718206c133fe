"""The charts of partial dependence. A category stands at 0, 1, 2 and so on."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.explain.dependence import Dependence
from engine.explain.unreal import Unreal
from pages.common.figures.chart import axis, layout, named_axis, numbers, padded, upright
from pages.common.figures.style import ACCENT, MUTED, SECOND, translucent
from pages.common.locale import _
from pages.common.player.scene import Chart, Spec

MOST_CURVES, _MOST_POINTS = 50, 400


def _trace(name: str, mode: str, x: Floats, y: Floats, **style: object) -> Spec:
    return {"type": "scatter", "mode": mode, "name": name, "x": numbers(x), "y": numbers(y, 4)} | style


def _spread(total: int, most: int) -> list[int]:
    return np.linspace(0, total - 1, min(total, most)).round().astype(int).tolist()


def curve_chart(
    found: Dependence,
    output: int,
    heading: str,
    predicted: int,
    averaged: int,
    doubtful: Sequence[int],
    at: int | None,
) -> Chart:
    """The rows' curves over the first `predicted` values, and their mean over the first `averaged`."""
    feature, means = found.model.data.features[found.feature], found.means(output)
    curves = found.curves[:, _spread(len(found.rows), MOST_CURVES), output]
    if feature.levels is None:
        x, across = found.grid, axis(feature.name, range=padded(found.grid))
    else:
        names = [feature.levels[int(code)] for code in found.grid]
        x, across = np.arange(len(names), dtype=float), named_axis(feature.name, names)
    # One trace for all the rows, with a gap after each.
    own_x = np.tile(np.append(x[:predicted], np.nan), curves.shape[1])
    own_y = np.vstack([curves[:predicted], np.full(curves.shape[1], np.nan)]).T.ravel()
    faint = {"line": {"color": translucent(MUTED, 0.5), "width": 1.5}, "hoverinfo": "skip"}
    faint["marker"] = {"color": translucent(MUTED, 0.6), "size": 7 if predicted == 1 else 3}
    symbols = ["circle-open" if place in doubtful else "circle" for place in range(averaged)]
    bold = {
        "line": {"color": ACCENT, "width": 3},
        "marker": {"symbol": symbols, "size": 12, "line": {"width": 2, "color": ACCENT}},
    }
    traces = [
        _trace(_("one row"), "lines+markers", own_x, own_y, **faint),
        _trace(
            _("the mean"),
            "lines+markers" if feature.numeric else "markers",
            x[:averaged],
            means[:averaged],
            **bold,
        ),
    ]
    up = axis(heading, range=padded(np.append(curves, means)))
    shapes = [] if at is None else [upright(float(x[at]), "dot")]
    return Chart(traces, layout(across, up, legend=True), _("Partial dependence"), shapes)


def _feature_axis(data: Dataset, feature: int) -> Spec:
    own = data.features[feature]
    return axis(own.name) if own.levels is None else named_axis(own.name, own.levels)


def unreal_chart(found: Dependence, place: int, unreal: Unreal) -> Chart:
    data, drawn = found.model.data, _spread(len(found.rows), _MOST_POINTS)
    x, y = data.values[:, found.rows[drawn]][[found.feature, unreal.other]]
    outside = y[unreal.outside[drawn]]
    traces = [
        _trace(_("real rows"), "markers", x, y, marker={"color": translucent(ACCENT, 0.6), "size": 8}),
        _trace(
            _("changed rows that do not occur"),
            "markers",
            np.full(len(outside), found.grid[place]),
            outside,
            marker={"color": SECOND, "size": 10, "symbol": "x"},
        ),
    ]
    axes = _feature_axis(data, found.feature), _feature_axis(data, unreal.other)
    return Chart(traces, layout(*axes, legend=True), _("Real rows and changed rows"))
