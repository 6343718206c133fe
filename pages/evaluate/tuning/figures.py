"""The errors of a grid: as curves along the first setting, or as a heat map."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from engine.arrays import Floats
from pages.common.figures.chart import axis, layout, level, numbers
from pages.common.figures.style import ACCENT, MUTED, SECOND, THIRD, colour, symbol
from pages.common.locale import _
from pages.common.player.scene import Chart, Spec
from pages.common.wording.numbers import decimal, in_full, percent
from pages.evaluate.tuning.grid import Tuning

WINNER, SIMPLER = "★", "◇"

_MOST_MARKED = 30  # values that get a marker each
_MOST_TICKS = 14
_LOGARITHMIC_FROM = 30  # the largest value over the least
_ZERO_GAP = 4  # on a log scale, 0 stands this many times below the least value


class Measure(NamedTuple):
    name: str
    write: Callable[[float], str]
    ticks: Spec


def measure_of(tuning: Tuning) -> Measure:
    if tuning.results.model.loss is not None:
        return Measure(_("Mean loss"), decimal, {})
    if tuning.results.train.regression:
        return Measure(_("Mean squared error"), decimal, {})
    return Measure(_("Error rate"), percent, {"tickformat": ".1~%"})


class Scale:
    """Values stand where their sizes put them: on a log scale, if they grow by factors."""

    def __init__(self, values: Sequence[float]) -> None:
        self.values, positive = values, [value for value in values if value > 0]
        wide = len(positive) > 2 and positive[-1] >= _LOGARITHMIC_FROM * positive[0] and values[0] >= 0
        self.logarithmic = wide and float(np.median(positive)) < positive[-1] / 4
        self.has_gap = self.logarithmic and not values[0]
        self.places = [positive[0] / _ZERO_GAP, *positive] if self.has_gap else list(values)

    def axis(self, title: str) -> Spec:
        ticks: Spec = {}
        if len(self.values) <= _MOST_TICKS:
            ticks = {"tickvals": self.places, "ticktext": [in_full(value) for value in self.values]}
        if self.logarithmic:
            return axis(_("{setting} (log scale)").format(setting=title), type="log", **ticks)
        return axis(title, **ticks)

    def nearest(self, x: float) -> int:
        places = np.array(self.places)
        return int(abs(np.log(places / x) if self.logarithmic else places - x).argmin())

    def line(self, name: str, errors: Floats, hue: str, marker: str, dash: str = "solid") -> Spec:
        x: list[float | None] = list(self.places)
        y = numbers(errors, 5)
        if self.has_gap:  # 0 is not on the scale, so no line leads to it
            x.insert(1, None)
            y.insert(1, None)
        return {
            "type": "scatter",
            "mode": "lines+markers" if len(errors) <= _MOST_MARKED else "lines",
            "name": name,
            "x": x,
            "y": y,
            "line": {"color": hue, "dash": dash, "width": 2},
            "marker": {"symbol": marker, "size": 7},
        }


def curves(tuning: Tuning) -> Callable[[int, Spec | None], Chart]:
    """The chart with a ring on one cell, and what a click sends."""
    trials, scale, measure = tuning.trials, Scale(tuning.grid.values[0]), measure_of(tuning)
    width, marks = len(scale.places), []

    def mark(cell: int, name: str, marker: str) -> Spec:
        point = {"x": [scale.places[cell % width]], "y": [float(trials.errors[cell])]}
        style = {"symbol": marker, "size": 15, "color": SECOND, "line": {"width": 2, "color": SECOND}}
        return {"type": "scatter", "mode": "markers", "name": name, "marker": style} | point

    traces = _one_setting(tuning, scale) if len(tuning.settings) == 1 else _two_settings(tuning, scale)
    if tuning.crossed:
        traces.append(mark(trials.winner, _("winner"), "star"))
        traces.append(mark(trials.one_standard_error, _("one standard error"), "diamond-open"))
        marks.append(level(trials.limit, MUTED))
    up = axis(measure.name, **measure.ticks)
    frame = layout(scale.axis(tuning.grid.names[0]), up, legend=True)

    def chart(cell: int, click: Spec | None) -> Chart:
        cursor = {"cursor": [scale.places[cell % width], float(trials.errors[cell])]}
        return Chart(traces, frame, _("Error against one setting"), [*marks, cursor], click)

    return chart


def _one_setting(tuning: Tuning, scale: Scale) -> list[Spec]:
    trials = tuning.trials
    training = scale.line(_("training"), trials.training_errors, ACCENT, "circle")
    if tuning.crossed:
        return [training, scale.line(_("cross-validated"), trials.errors, THIRD, "square", "dot")]
    return [training, scale.line(_("test"), trials.errors, SECOND, "diamond-open", "dash")]


def _two_settings(tuning: Tuning, scale: Scale) -> list[Spec]:
    name, values = tuning.grid.names[1], tuning.grid.values[1]
    errors = tuning.trials.errors.reshape(len(values), -1)
    return [
        scale.line(f"{name} = {in_full(value)}", errors[at], colour(at), symbol(at))
        for at, value in enumerate(values)
    ]


def nearest_cell(tuning: Tuning, x: float, y: float) -> int:
    """To a click on the curves."""
    width = len(tuning.grid.values[0])
    column = Scale(tuning.grid.values[0]).nearest(x)
    return column + width * int(abs(tuning.trials.errors[column::width] - y).argmin())


def fits_a_map(tuning: Tuning) -> bool:
    return len(tuning.settings) > 1 and len(tuning.grid.values[0]) <= _MOST_TICKS


def heat_map(tuning: Tuning, current: int) -> list[Markup]:
    """A cell leads to its own step. The shades go by rank, so that one very bad cell hides nothing."""
    trials, write = tuning.trials, measure_of(tuning).write
    (across, down), (columns, rows) = tuning.grid.names, tuning.grid.values
    levels, ranks = np.unique([float(f"{error:.9g}") for error in trials.errors], return_inverse=True)
    signs = {trials.one_standard_error: SIMPLER, trials.winner: WINNER} if tuning.crossed else {}

    def cell(at: int) -> Markup:
        return Markup(
            '<td style="--share:{:.0%}"><button type="button" data-goto="{}" aria-pressed="{}" title="{}">'
            "{}<small>{}</small></button></td>"
        ).format(
            0.45 * (1 - ranks[at] / max(len(levels) - 1, 1)),
            at,
            "true" if at == current else "false",
            tuning.text(at),
            write(float(f"{trials.errors[at]:.4g}")),  # a cell has room for four digits
            signs.get(at, ""),
        )

    heads = Markup().join(Markup('<th scope="col">{}</th>').format(in_full(value)) for value in columns)
    pieces = [
        Markup('<table class="sl-heat sl-graphic"><tr><td></td><th colspan="{}">{}</th></tr>').format(
            len(columns), across
        ),
        Markup('<tr><th scope="col">{}</th>{}</tr>').format(down, heads),
    ]
    for row, value in enumerate(rows):
        cells = Markup().join(cell(row * len(columns) + column) for column in range(len(columns)))
        pieces.append(Markup('<tr><th scope="row">{}</th>{}</tr>').format(in_full(value), cells))
    return [*pieces, Markup("</table>")]
