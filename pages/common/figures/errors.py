"""Error against the size of the model. Its legend gives the errors of the model in view."""

import math
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from engine.arrays import Floats, Ints
from engine.evaluation.cross_validation import ValidatedPath
from engine.explain.curves import ErrorCurves, ErrorMeasure
from pages.common.figures.chart import axis, layout, level, numbers, ring, thinned, upright
from pages.common.figures.style import ACCENT, MUTED, SECOND, THIRD, legend
from pages.common.locale import N_, _
from pages.common.player.scene import Chart, Panel, Spec
from pages.common.wording.numbers import error_text

_MOST_POINTS = 100  # for each tenfold size
_MOST_BARS = 20
_STEPS = np.array([1, 2, 5])  # between an axis's ticks, times a power of ten
_LOGARITHMIC_FROM = 40  # leaves
_RING_LABEL_RISE, _LEVEL_LABEL_RISE = 0.1, 0.3  # above the level line, as shares of the chart's height
_LABEL_HEIGHT = 0.12
_MEASURES = {
    ErrorMeasure.RATE: N_("Error rate"),
    ErrorMeasure.WEIGHTED_RATE: N_("Weighted error rate"),
    ErrorMeasure.LOSS: N_("Mean loss"),
    ErrorMeasure.SQUARED: N_("Mean squared error"),
    ErrorMeasure.LOG_LOSS: N_("Log loss"),
}
_DASHES = {"solid": "none", "dash": "7 4", "dot": "2 3"}
_SAMPLE = Markup(
    '<span class="sl-class"><svg class="sl-mark" style="width:1.4em" viewBox="0 0 20 10" aria-hidden="true">'
    '<path d="M0 5H20" stroke="{}" stroke-width="3" stroke-dasharray="{}"/></svg>{} <b>{}</b></span>'
)


class _Curve(NamedTuple):
    name: str
    errors: Floats
    colour: str
    symbol: str
    dash: str


def _is_share(measure: ErrorMeasure) -> bool:
    return measure in (ErrorMeasure.RATE, ErrorMeasure.WEIGHTED_RATE)


def measured_text(error: float, measure: ErrorMeasure) -> str:
    return "–" if np.isnan(error) else error_text(error, not _is_share(measure))


class ErrorChart:
    def __init__(self, curves: ErrorCurves, members: str = "") -> None:
        """`members` names what the sizes count, unless it is leaves."""
        self.curves, validated = curves, curves.validated
        by_loss = curves.measure is ErrorMeasure.LOSS or curves.validation is not None
        training = _("Training loss") if by_loss else _("Training error")
        self._lines = [_Curve(training, curves.training, ACCENT, "circle", "solid")]
        self._marks: list[Spec] = []
        if curves.test is not None:
            test = _("Test loss") if by_loss else _("Test error")
            self._lines.append(_Curve(test, curves.test, SECOND, "diamond-open", "dash"))
        if validated:
            cross = _("Cross-validation loss") if by_loss else _("Cross-validation error")
            self._lines.append(_Curve(cross, validated.errors, THIRD, "square", "dot"))
        if curves.validation is not None:
            self._lines.append(_Curve(_("Validation loss"), curves.validation, THIRD, "square", "dot"))
        if curves.out_of_bag is not None:
            self._lines.append(_Curve(_("Out-of-bag error"), curves.out_of_bag, THIRD, "square", "dot"))
        if curves.single is not None:
            single = _("One full tree, training") if curves.test is None else _("One full tree, test")
            self._lines.append(_Curve(single, np.full(len(curves.sizes), curves.single), MUTED, "", "solid"))
        self.traces = [self._trace(line) for line in self._lines]
        tops = [line.errors for line in self._lines]
        if validated:
            self._mark_validated(validated)
            tops.append(validated.errors + validated.standard_errors)
        top = float(np.nanmax(tops)) or 1
        if validated:
            top = max(top, validated.limit / (1 - _LEVEL_LABEL_RISE - _LABEL_HEIGHT))
        up = axis(_(_MEASURES[curves.measure]), range=[-0.04 * top, 1.05 * top])
        self.layout = layout(
            self._sizes_axis(members), up | {"tickformat": ".1~%"} if _is_share(curves.measure) else up
        )
        if validated:
            self.layout["annotations"] = self._labels(validated, top)
        self._alt = _("Error against the size of the model")

    def _sizes_axis(self, members: str) -> Spec:
        most = int(self.curves.sizes.max())
        if members or most < _LOGARITHMIC_FROM:
            every = next(step for power in range(7) for step in _STEPS * 10**power if most <= 8 * step)
            return axis(members or _("Leaves"), range=[0.5, most + 0.5], tickformat="d", dtick=int(every))
        digits = (1, 3) if most < 3000 else (1,)
        ticks = [digit * 10**power for power in range(7) for digit in digits]
        span = [-0.05, float(np.log10(most)) + 0.05]
        return axis(_("Leaves (log scale)"), type="log", range=span, tickvals=ticks, tickformat="d")

    def _mark_validated(self, validated: ValidatedPath) -> None:
        """Bars for the standard errors, a ring on the minimum, and a line one standard error above it."""
        leaves, errors, least = self.curves.sizes, validated.errors, validated.minimum
        barred = drawn = self._drawn(errors)
        if len(drawn) > _MOST_BARS:  # they would merge into a wall
            barred = drawn[np.unique(np.log(leaves[drawn]) // (np.log(leaves.max()) / _MOST_BARS), True)[1]]
        spread = np.where(np.isin(drawn, [*barred, least]), validated.standard_errors[drawn], np.nan)
        self.traces[-1]["error_y"] = {"array": numbers(spread, 4), "thickness": 1, "width": 2, "color": THIRD}
        self._marks = [level(validated.limit, THIRD), ring(float(leaves[least]), float(errors[least]), THIRD)]

    def _labels(self, validated: ValidatedPath, top: float) -> list[Spec]:
        """The ring's and the level line's, each at the end of an arrow that clears the curves."""
        leaves, most = float(self.curves.sizes[validated.minimum]), float(self.curves.sizes.max())
        if self.layout["xaxis"].get("type") == "log":  # there Plotly places a label by the logarithm
            leaves, most = math.log10(leaves), math.log10(most)
        shared = {
            "ax": 0,
            "ayref": "y",
            "yanchor": "bottom",
            "arrowcolor": THIRD,
            "arrowwidth": 1.5,
            "arrowhead": 2,
        }
        on_ring = {
            "text": _("Lowest error"),
            "x": leaves,
            "y": float(validated.errors[validated.minimum]),
            "ay": validated.limit + _RING_LABEL_RISE * top,
            "xanchor": "right" if leaves > most / 2 else "left",
            "standoff": 8,
        }
        on_level = {
            "text": _("Under this line: about as good"),
            "xref": "paper",
            "x": 0.88,  # clear of the line that marks the largest tree
            "y": validated.limit,
            "ay": validated.limit + _LEVEL_LABEL_RISE * top,
            "xanchor": "right",
        }
        return [shared | on_ring, shared | on_level]

    def mark_stop(self, at: int) -> None:
        """A ring on the validation loss of the round with which the model ends."""
        assert self.curves.validation is not None
        self._marks = [ring(float(self.curves.sizes[at]), float(self.curves.validation[at]), THIRD)]

    def values(self, at: int) -> dict[str, str]:
        """Each error of one model, by its name."""
        return {line.name: measured_text(line.errors[at], self.curves.measure) for line in self._lines}

    def text(self, at: int) -> str:
        return " ".join(f"{name}: {value}." for name, value in self.values(at).items())

    def panel(self, at: int | None) -> Panel:
        """With None, no model is in view yet."""
        markers = [] if at is None else [upright(float(self.curves.sizes[at]), dash="dot")]
        values = {} if at is None else self.values(at)
        entries = [
            _SAMPLE.format(line.colour, _DASHES[line.dash], line.name, values.get(line.name, "–"))
            for line in self._lines
        ]
        chart = Chart(self.traces, self.layout, self._alt, [*self._marks, *markers])
        return Panel(chart, legend([], *entries))

    def _drawn(self, errors: Floats) -> Ints:
        """The small trees, where the curve bends, are all drawn, and of the rest the highs and lows."""
        sizes = self.curves.sizes
        decades = [np.flatnonzero(np.log10(sizes).astype(int) == power) for power in range(8)]
        kept = [index[thinned(errors[index], _MOST_POINTS)] for index in decades]
        return np.unique(np.concatenate(kept))

    def _trace(self, line: _Curve) -> Spec:
        drawn = self._drawn(line.errors)
        return {
            "type": "scatter",
            "mode": "lines+markers" if line.symbol and len(drawn) <= _LOGARITHMIC_FROM else "lines",
            "name": line.name,
            "x": self.curves.sizes[drawn].tolist(),
            "y": numbers(line.errors[drawn], 5),
            "line": {"color": line.colour, "dash": line.dash, "width": 2},
            "marker": {"symbol": line.symbol or "circle", "size": 6},
        }
