"""A tree's rectangles under the rows' points."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from engine.arrays import Bools, Floats, Ints
from engine.dataset import Dataset
from engine.explain.regions import Box, Plane
from pages.common.figures.chart import axis, layout, named_axis, numbers, padded
from pages.common.figures.style import (
    ACCENT,
    INK,
    MUTED,
    SECOND,
    SHADES,
    colour,
    legend,
    shade,
    symbol,
    translucent,
)
from pages.common.locale import _
from pages.common.player.scene import Chart, Spec
from pages.common.wording import escaping
from pages.common.wording.numbers import times
from pages.common.wording.splits import rows_text

MOST_POINTS = 1000  # of the training rows, and again of the test rows
MOST_COUNTS_DRAWN = 60
ALWAYS = 0, 10**9  # the frames in which a rectangle shows
_REACH = 0.06  # how far from a point a click may land, as a share of the chart's sides

# A box, what is predicted in it, the key that lights it, its first frame and the frame after its last.
Patch = tuple[Box, float, int, int, int]


class DrawnRow(NamedTuple):
    x: float
    y: float
    target: float
    hollow: bool
    copies: int  # to be written beside it


def _some(rows: Ints) -> Ints:
    return np.sort(np.random.default_rng(0).permutation(rows)[:MOST_POINTS])


class RegionChart:
    """With one axis, classes get a lane each and a numeric target is drawn as a step function."""

    def __init__(
        self,
        plane: Plane,
        target: str,
        test: Dataset | None = None,
        validation: bool = False,
        ids: tuple[Ints, Ints] | None = None,
    ) -> None:
        """`ids` name the training rows and the test rows, in a way that no edit of the table changes."""
        test = plane.data.take(np.arange(0)) if test is None else test
        self._ids = ids or (np.arange(len(plane.data)), len(plane.data) + np.arange(len(test)))
        self.hollow = _("hollow: validation set") if validation else _("hollow: test set")
        self.plane, self.data, self.test, self.target = plane, plane.data, test, target
        self.target_range = float(self.data.y.min()), float(self.data.y.max())
        self.steps = self.data.regression and len(plane.axes) == 1
        self.classes = (*self.data.classes, *[_("(a new class)")] * test.has_new_class)
        self.height = (
            padded(np.append(self.data.y, test.y)) if self.steps else [-0.5, len(self.classes) - 0.5]
        )
        self._spots = self._spots_of(self.data), self._spots_of(test)
        self.training, self.testing = (_some(rows) for rows, _copies in self._spots)
        self._places = [7 - int(np.log10(high - low)) for low, high in plane.box]
        self.layout = self._layout()
        self.points = self.traces()

    def chart(
        self, shapes: Sequence[Spec], click: Spec | None = None, traces: list[Spec] | None = None
    ) -> Chart:
        names = ", ".join(self.data.features[feature].name for feature in self.plane.axes)
        alt = _("The rows, and the regions in which the model gives one answer, over {features}").format(
            features=names
        )
        return Chart(traces or self.points, self.layout, alt, shapes, click)

    def legend(self) -> Markup:
        return legend(self.classes, *([self.hollow] if len(self.test) else []))

    def note(self) -> str:
        notes, total = [], len(self.data) + len(self.test)
        unplaced = total - int(self._placed(self.data).sum() + self._placed(self.test).sum())
        if unplaced:
            notes.append(_("Not drawn, because of a missing value: {rows}.").format(rows=rows_text(unplaced)))
        points = sum(len(rows) for rows, _copies in self._spots)
        if (shown := len(self.training) + len(self.testing)) < points:
            notes.append(_("{shown} of {total} points are drawn.").format(shown=shown, total=points))
        return " ".join(notes)

    def shapes(self, patches: Iterable[Patch], outlined: bool = True) -> list[Spec]:
        """One shape a colour. The player draws those of its rectangles that belong to the frame."""
        by_colour = defaultdict(list)
        for patch in patches:
            prediction = patch[1]
            tint = (
                SHADES[shade(prediction, *self.target_range)]
                if self.data.regression
                else colour(int(prediction))
            )
            by_colour[SECOND if self.steps else tint].append(self._rectangle(patch))
        outline = (
            {"color": SECOND, "width": 3}
            if self.steps
            else {"color": translucent(MUTED, 0.8), "width": int(outlined)}
        )
        style = {"line": outline, "layer": "above" if self.steps else "below"}
        opacity = 0.5 if self.data.regression else 0.2
        fills = [
            style | {"rectangles": boxes, "fillcolor": translucent(tint, opacity)}
            for tint, boxes in by_colour.items()
        ]
        return [*self._beyond(), *fills, {"lights": True, "line": {"color": INK, "width": 2.5}}]

    def _beyond(self) -> list[Spec]:
        bands = [[*span, *self.height, -1, *ALWAYS] for span in self.plane.beyond]
        style = {"fillcolor": translucent(MUTED, 0.15), "line": {"width": 0}, "layer": "below"}
        return [style | {"rectangles": bands}] if bands else []

    def unfilled(self, patches: Iterable[Patch]) -> Spec:
        """Regions that show only when lit."""
        return {"rectangles": list(map(self._rectangle, patches)), "line": {"width": 0}, "layer": "below"}

    def _rectangle(self, patch: Patch) -> list[float]:
        box, prediction, *rest = patch
        ends = [round(end, places) for span, places in zip(box, self._places, strict=True) for end in span]
        if len(box) == 1:
            ends += (prediction, prediction) if self.steps else self.height
        return [*ends, *rest]

    def _placed(self, data: Dataset) -> Bools:
        return np.isnan(data.values[list(self.plane.axes)]).sum(axis=0) == 0

    def _spots_of(self, data: Dataset) -> tuple[Ints, Ints]:
        """One row for each point, and how many it stands for."""
        index = np.flatnonzero(self._placed(data))
        first, copies = data.alike(index, *(data.values[j, index] for j in self.plane.axes), data.y[index])
        return index[first], copies

    def _counts(self, data: Dataset, index: Ints, code: int) -> Spec:
        """Beside the points of a small table of counts. They lean inwards, each class its own way."""
        rows, copies = self._spots[data is self.test]
        if data.sources is None or len(rows) > MOST_COUNTS_DRAWN:
            return {}
        middle = np.mean([*self.plane.box, self.height][:2], axis=1)
        places = []
        for x, y in zip(*self._coordinates(data, index), strict=True):
            side = "left" if x > middle[0] else "right"
            inner, outer = ("bottom", "top") if y > middle[1] else ("top", "bottom")
            ways = (f"middle {side}", f"{inner} center", f"{inner} {side}", f"{outer} {side}")
            places.append(ways[(code + 2 * (data is self.test)) % len(ways)])
        return {
            "mode": "markers+text",
            "text": [times(k) * (k > 1) for k in copies[rows.searchsorted(index)].tolist()],
            "textposition": places,
            "textfont": {"weight": 600, "color": INK if data.regression else colour(code)},
            "cliponaxis": False,
        }

    def _layout(self) -> Spec:
        axes = []
        for feature, span in zip(
            (self.data.features[j] for j in self.plane.axes), self.plane.box, strict=True
        ):
            numeric = axis(feature.name, range=list(span), showgrid=False)
            axes.append(
                numeric if feature.levels is None else named_axis(feature.name, feature.levels or [""])
            )
        axes.append(
            axis(self.target, range=self.height)
            if self.data.regression
            else named_axis(self.target, self.classes)
        )
        return layout(axes[0], axes[1])

    def _coordinates(self, data: Dataset, index: Ints) -> list[Floats]:
        """Points on a categorical axis are shaken a little, or they would hide each other."""
        bits = pd.util.hash_array(self._ids[data is self.test][index])
        shake = np.array([bits % 1024, bits // 1024 % 1024]) / 2048 - 0.25
        columns = [(data.values[j, index], data.features[j].numeric) for j in self.plane.axes]
        columns.append((data.y[index].astype(float), data.regression))
        return [
            values if numeric else values + noise
            for (values, numeric), noise in zip(columns, shake, strict=False)
        ]

    def drawn(self) -> list[DrawnRow]:
        """The points, for a figure that Plotly does not draw."""
        found = []
        for data, index, hollow in ((self.test, self.testing, True), (self.data, self.training, False)):
            rows, copies = self._spots[hollow]
            written = (
                copies[rows.searchsorted(index)] if len(rows) <= MOST_COUNTS_DRAWN else np.ones_like(index)
            )
            columns = *self._coordinates(data, index), data.y[index], written
            found += [DrawnRow(x, y, target, hollow, n) for x, y, target, n in zip(*columns, strict=True)]
        return found

    def point_at(self, place: tuple[float, float]) -> tuple[bool, int] | None:
        """The drawn point nearest to a place, if one is near: whether it is a test row, and which row."""
        points = np.hstack(
            [self._coordinates(self.data, self.training), self._coordinates(self.test, self.testing)]
        )
        sides = np.ptp([*self.plane.box, self.height][:2], axis=1)
        distances = np.hypot(*((points.T - place) / sides).T)
        if not len(distances) or distances.min() > _REACH:
            return None
        nearest = int(distances.argmin())
        return nearest >= len(self.training), int(np.append(self.training, self.testing)[nearest])

    def traces(self, weights: Floats | None = None) -> list[Spec]:
        """With `weights`, a training point's area follows its weight."""
        size = 13 if len(self.training) <= 30 else 8 if len(self.training) <= 300 else 6
        traces = []
        for data, index, hollow in ((self.test, self.testing, True), (self.data, self.training, False)):
            x, y = self._coordinates(data, index)
            groups = np.zeros(len(index), dtype=np.intp) if data.regression else data.y[index].astype(np.intp)
            for code in np.unique(groups).tolist():
                members = groups == code
                marker: Spec = {
                    "symbol": symbol(code) + "-open" * hollow,
                    "size": size,
                    "color": colour(code),
                }
                marker["line"] = {"width": 1.3} if hollow else {"width": 0.6, "color": "#fff"}
                if weights is not None and not hollow:
                    marker["size"] = numbers(
                        np.clip(size * np.sqrt(self._mean_weights(weights, index[members])), 2, 40), 3
                    )
                if data.regression:
                    marker |= (
                        {"color": ACCENT, "opacity": 0.55}
                        if self.steps
                        else self._shading(data.y[index].astype(float), hollow)
                    )
                name = escaping.plotly(self.target if data.regression else self.classes[code])
                points = {"x": numbers(x[members]), "y": numbers(y[members]), "marker": marker}
                points |= self._counts(data, index[members], code)
                traces.append(
                    {"type": "scatter", "mode": "markers", "name": name, "hoverinfo": "skip"} | points
                )
        return traces or [{"type": "scatter", "x": [], "y": []}]

    def _mean_weights(self, weights: Floats, index: Ints) -> Floats:
        """Of the rows that each point stands for, against the mean of all."""
        if self.data.sources is not None:
            spot = [*(self.data.values[j] for j in self.plane.axes), self.data.y]
            weights = pd.Series(weights).groupby(spot, dropna=False).transform("mean").to_numpy()
        return weights[index] / weights.mean()

    def _shading(self, y: Floats, hollow: bool) -> Spec:
        scale = [[at / (len(SHADES) - 1), tint] for at, tint in enumerate(SHADES)]
        bar = {
            "title": {"text": escaping.plotly(self.target[:30]), "side": "right"},
            "thickness": 10,
            "outlinewidth": 0,
            "xpad": 4,
        }
        low, high = self.target_range
        return {
            "color": numbers(y, 4),
            "colorscale": scale,
            "cmin": low,
            "cmax": high,
            "showscale": not hollow,
            "colorbar": bar,
        }
