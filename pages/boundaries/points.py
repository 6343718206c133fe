"""Adding and removing rows by clicking on the plane. No Streamlit."""

from dataclasses import replace
from enum import Enum

import numpy as np

from engine.explain.regions import Plane
from engine.reading import Cell
from pages.common.lesson.data_choice import DataChoice, Generated, Upload
from pages.common.lesson.plane import boundary_setting, plane_axes
from pages.common.lesson.results import Results


class Unremovable(Enum):
    NO_POINT = "no_point"
    GENERATED = "generated"  # a generator's test point is no row of the table
    SECOND_FILE = "second_file"


def with_point(results: Results, place: tuple[float, float], target: Cell) -> DataChoice:
    """A new row at `place`, typical in its other features. On a step function the height is its target."""
    plane, data = Plane.through(results.train, plane_axes(results), results.test), results.train
    values = plane.fixed.copy()
    for feature, value, (low, high) in zip(plane.axes, place, plane.box, strict=False):
        values[feature] = _rounded(value, high - low) if data.features[feature].numeric else round(value)
    if data.regression and len(plane.axes) == 1:
        target = _rounded(place[1], float(np.ptp(data.y)) or 1)
    if results.problem.cuts:
        target = _typical_value(results, target)
    cells: dict[str, Cell] = {results.problem.target: target}
    counts = results.problem.counts
    cells |= {name: float(len(counts) == 1 or name == target) for name in counts}
    for column, value in zip(data.features, values.tolist(), strict=True):
        if not np.isnan(value):
            levels = column.levels
            cells[column.name] = (
                value if levels is None else str(levels[max(0, min(int(value), len(levels) - 1))])
            )
    row = results.names.stable([cells.get(column.name) for column in results.table.columns])
    return replace(results.lesson.data, edits=results.lesson.data.edits.with_row(row))


def _typical_value(results: Results, label: Cell) -> float:
    """A value of the target's column that the cuts put in this class."""
    problem = results.problem
    rows = problem.y.index[problem.y == label]
    return float(results.table.frame[problem.target].loc[rows].quantile(0.5, interpolation="lower"))


def without_point(results: Results, place: tuple[float, float]) -> DataChoice | Unremovable:
    """Without the row whose point is drawn at `place`."""
    choice, problem = results.lesson.data, results.problem
    if (found := boundary_setting(results).figure().point_at(place)) is None:
        return Unremovable.NO_POINT
    is_test, row = found
    if is_test and isinstance(choice.source, Generated) and not choice.validation:
        return Unremovable.GENERATED
    if is_test and isinstance(choice.validation, Upload):
        return Unremovable.SECOND_FILE
    y = problem.y_test if is_test else problem.y
    label = y.index[row]
    if len(problem.counts) > 1:  # the row's other classes stay
        return replace(
            choice, edits=choice.edits.with_cell(int(label), results.names.stable(y.iloc[row]), 0.0)
        )
    return replace(choice, edits=choice.edits.without_rows([label]))


def _rounded(value: float, extent: float) -> float:
    """To about a pixel, so that the thresholds stay short."""
    return round(value, 2 - int(np.floor(np.log10(extent))))
