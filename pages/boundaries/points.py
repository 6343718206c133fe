"""Adding and removing rows by clicking on the plane. No Streamlit."""

from dataclasses import replace

import numpy as np

from engine.explain.regions import Plane
from engine.reading.edits import Cell
from pages.lesson.data_choice import DataChoice
from pages.lesson.plane import plane_axes
from pages.lesson.results import Results

_REACH = 0.1  # how far from a point a click may land, as a share of the plane's sides


def _plane(results: Results) -> Plane:
    return Plane.through(results.train, plane_axes(results), results.test)


def with_point(results: Results, place: tuple[float, float], target: Cell) -> DataChoice:
    """A new row at `place`, typical in its other features. On a step function the height is its target."""
    plane, data = _plane(results), results.train
    values = plane.fixed.copy()
    for feature, value, (low, high) in zip(plane.axes, place, plane.box, strict=False):
        values[feature] = _rounded(value, high - low) if data.features[feature].numeric else round(value)
    if data.regression and len(plane.axes) == 1:
        target = _rounded(place[1], float(np.ptp(data.y)) or 1)
    cells: dict[str, Cell] = {results.problem.target: target}
    for column, value in zip(data.features, values.tolist(), strict=True):
        if not np.isnan(value):
            levels = column.levels
            cells[column.name] = (
                value if levels is None else str(levels[max(0, min(int(value), len(levels) - 1))])
            )
    choice = results.lesson.data
    return replace(
        choice, edits=choice.edits.with_row([cells.get(each.name) for each in results.table.columns])
    )


def without_point(results: Results, place: tuple[float, float]) -> DataChoice:
    """Without the training row nearest to `place`, if one is near."""
    plane, data, choice = _plane(results), results.train, results.lesson.data
    points = [*data.values[list(plane.axes)], data.y][:2]
    sides = [*(high - low for low, high in plane.box), np.ptp(data.y) or 1]
    numeric = [*(data.features[feature].numeric for feature in plane.axes), data.regression]
    offsets = [
        (values - at) / side if is_number else values - round(at)  # a level is hit anywhere in its lane
        for values, at, side, is_number in zip(points, place, sides, numeric, strict=False)
    ]
    distances = np.nan_to_num(np.hypot(*offsets), nan=np.inf)
    if distances.min() > _REACH:
        return choice
    return replace(choice, edits=choice.edits.without_rows([results.problem.X.index[distances.argmin()]]))


def _rounded(value: float, extent: float) -> float:
    """To about a pixel, so that the thresholds stay short."""
    return round(value, 2 - int(np.floor(np.log10(extent))))
