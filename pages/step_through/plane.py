"""A table of two numbers as a plane: the node's region, the threshold in it, and the leaves so far."""

from functools import cached_property, lru_cache

import numpy as np
from markupsafe import Markup

from engine.arrays import Bools, Ints
from engine.dataset import Dataset
from engine.explain.replay import Replay, Stage, Step
from engine.splits import Split
from pages.common.figures.chart import padded
from pages.common.figures.style import colour, marker_path
from pages.common.locale import _
from pages.common.player.scene import Panel
from pages.step_through.along import Along, unplaced_note
from pages.step_through.sketch import Scale, Sketch, some_of

_MOST_LEAVES = 200  # that are tinted; a larger tree shows only the latest
_LARGE_POINTS_UP_TO = 40


def is_plane(data: Dataset) -> bool:
    return not data.regression and [feature.numeric for feature in data.features] == [True, True]


class PlanePicture:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.tree, self.data = replay, replay.tree, replay.tree.data
        self.spans = [padded(values) for values in self.data.values]
        self.sketch = Sketch(
            *(Scale(f.name, low, high) for f, (low, high) in zip(self.data.features, self.spans, strict=True))
        )
        self.placed: Bools = np.isnan(self.data.values).sum(axis=0) == 0
        self._leaf = lru_cache(2 * _MOST_LEAVES)(self._tinted)
        self._points = lru_cache(2)(self._node_points)

    def panel(self, step: Step, split: Split | None) -> Panel:
        box, (points, note) = self._box(step.node), self._points(step.node)
        leaves = np.flatnonzero(self.replay.progress(step)[1])[-_MOST_LEAVES:].tolist()
        pieces = [
            *map(self._leaf, leaves),
            self._all_points,
            self.sketch.rectangle(box[0], box[1], "sl-region"),
            points,
        ]
        if split:
            borders = Along.of(self.replay.record(step.node).rows, split.feature, split).borders
            pieces += [
                self.sketch.threshold(split.feature, border, box, step.stage is Stage.BEST, at)
                for at, border in enumerate(borders)
            ]
        alt = _("The rows on the plane, with this node's region outlined")
        key = _("The outline is this node's region. Finished leaves are tinted.")
        return Panel(self.sketch.html(pieces, alt), note=f"{key} {note}".strip())

    def _box(self, node: int) -> list[list[float]]:
        box = list(self.spans)
        for condition in self.tree.rule(node):
            low, high = box[condition.feature]
            box[condition.feature] = [max(low, condition.low), min(high, condition.high)]
        return box

    def _tinted(self, leaf: int) -> Markup:
        across, up = self._box(leaf)
        return self.sketch.rectangle(across, up, "sl-leaf-region", colour(int(self.tree.predictions[leaf])))

    @cached_property
    def _all_points(self) -> Markup:
        first = self._spots(np.arange(len(self.data)))[0]
        dot = Markup('<circle cx="{}%" cy="{}%" r="2" fill="{}" opacity=".35"/>')
        return Markup().join(
            dot.format(*self.sketch.place(*self.data.values[:, row]), colour(int(self.data.y[row])))
            for row in first[some_of(self.placed[first])[0]]
        )

    def _spots(self, index: Ints) -> tuple[Ints, Ints]:
        """One row for each point, and how many it stands for."""
        first, copies = self.data.alike(index, *self.data.values[:, index], self.data.y[index])
        return index[first], copies

    def _node_points(self, node: int) -> tuple[Markup, str]:
        index = self.replay.record(node).rows.index
        spots, copies = self._spots(index)
        some, thinning = some_of(self.placed[spots])
        size = "scale(5)" if self.data.n_distinct <= _LARGE_POINTS_UP_TO else "scale(3.2)"
        (across, up), codes = self.data.values[:, spots[some]], self.data.y[spots[some]].astype(np.intp)
        points = Markup().join(
            self.sketch.pinned(x, y, marker_path(int(code), size))
            for x, y, code in zip(across, up, codes, strict=True)
        )
        counts = self.sketch.counts(across, up, codes, copies[some])
        return points + counts, f"{unplaced_note(self.placed[index])} {thinning}".strip()
