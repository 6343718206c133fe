"""Error against the size of the tree."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.evaluation.cross_validation import ValidatedPath
from pages.figures.chart import axis, layout, level, numbers, ring, thinned, upright
from pages.figures.style import ACCENT, SECOND, THIRD
from pages.locale import _
from pages.player.scene import Chart, Spec

MOST_POINTS = 200
_MOST_BARS = 20
_LOGARITHMIC_FROM = 40  # leaves


@dataclass(frozen=True, eq=False)
class ErrorCurves:
    """Each array has an entry for each tree."""

    regression: bool
    leaves: Ints
    training: Floats
    held_out: Floats | None = None
    validated: ValidatedPath | None = None


class ErrorChart:
    def __init__(self, curves: ErrorCurves) -> None:
        self.curves = curves
        self.traces = [self._trace(_("training"), curves.training, ACCENT, "circle", "solid")]
        self._marks: list[Spec] = []
        tops = [curves.training]
        if curves.held_out is not None:
            self.traces.append(self._trace(_("held out"), curves.held_out, SECOND, "diamond-open", "dash"))
            tops.append(curves.held_out)
        if validated := curves.validated:
            self._add_validated(validated)
            tops.append(validated.errors + validated.standard_errors)
        top = float(np.max(tops)) or 1
        up = axis(
            _("Mean squared error") if curves.regression else _("Error rate"), range=[-0.04 * top, 1.08 * top]
        )
        self.layout = layout(
            self._leaves_axis(), up if curves.regression else up | {"tickformat": ".1~%"}, legend=True
        )
        if len(self.traces) > 2:
            self.layout["legend"] |= {"font": {"size": 11}}

    def _leaves_axis(self) -> Spec:
        most = int(self.curves.leaves.max())
        if most < _LOGARITHMIC_FROM:
            return axis(_("Leaves"), range=[0.5, most + 0.5], tickformat="d", dtick=1 + most // 8)
        ticks = [digit * 10**power for power in range(7) for digit in (1, 3)]
        return axis(
            _("Leaves (log scale)"), type="log", range=[-0.05, float(np.log10(most)) + 0.05], tickvals=ticks
        )

    def _add_validated(self, validated: ValidatedPath) -> None:
        """Bars for the standard errors, a ring on the minimum, and a line one standard error above it."""
        leaves, errors, least = self.curves.leaves, validated.errors, validated.minimum
        drawn = self._drawn(errors)
        barred = drawn
        if len(drawn) > _MOST_BARS:  # they would merge into a wall
            barred = drawn[np.unique(np.log(leaves[drawn]) // (np.log(leaves.max()) / _MOST_BARS), True)[1]]
        spread = np.where(np.isin(drawn, [*barred, least]), validated.standard_errors[drawn], np.nan)
        bars = {"array": numbers(spread, 4), "thickness": 1, "width": 2, "color": THIRD}
        self.traces.append(self._trace(_("CV"), errors, THIRD, "square", "dot") | {"error_y": bars})
        self._marks = [level(validated.limit, THIRD), ring(float(leaves[least]), float(errors[least]), THIRD)]

    def at(self, tree: int) -> Chart:
        marker = upright(float(self.curves.leaves[tree]), dash="dot")
        return Chart(
            self.traces, self.layout, _("Error against the number of leaves"), [*self._marks, marker]
        )

    def note(self) -> str:
        shown, total = len(self.traces[0]["x"]), len(self.curves.leaves)
        return (
            _("{shown} of {total} points are drawn.").format(shown=shown, total=total)
            if shown < total
            else ""
        )

    def _drawn(self, errors: Floats) -> Ints:
        """The small trees, where the curve bends, are all drawn."""
        return np.union1d(
            thinned(errors, MOST_POINTS), np.flatnonzero(self.curves.leaves <= _LOGARITHMIC_FROM)
        )

    def _trace(self, name: str, errors: Floats, colour: str, symbol: str, dash: str) -> Spec:
        drawn = self._drawn(errors)
        return {
            "type": "scatter",
            "mode": "lines+markers" if len(drawn) <= _LOGARITHMIC_FROM else "lines",
            "name": name,
            "x": self.curves.leaves[drawn].tolist(),
            "y": numbers(errors[drawn], 5),
            "line": {"color": colour, "dash": dash, "width": 2},
            "marker": {"symbol": symbol, "size": 6},
        }
