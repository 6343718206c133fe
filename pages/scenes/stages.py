"""What Boundaries and Pruning share: one tree seen at several sizes, with its regions and its errors."""

import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from engine.evaluation.errors import staged_errors
from engine.explain.regions import Plane, used_features
from engine.tree import Tree
from pages.figures.errors import ErrorCurves
from pages.figures.regions import Patch, RegionChart
from pages.locale import _
from pages.wording.numbers import error_text
from pages.wording.splits import all_of, value_text

MOST_STOPS = 100
_SMALLEST_KEPT = 30
_MOST_RECTANGLES = 12_000


@dataclass(frozen=True, eq=False)
class PlaneSetting:
    """A tree with the rows that it is judged on and the plane that it is drawn on."""

    tree: Tree
    test: Dataset
    target: str
    plane: Plane
    refitted: bool = False

    def view_text(self, trees: Sequence[Tree] = ()) -> str:
        """Whether the picture is the whole tree, a refit or a slice."""
        data = self.tree.data
        if self.refitted:
            names = all_of(data.features[feature].name for feature in self.plane.axes)
            return _("Refit: a new tree, grown on {features} alone.").format(features=names)
        used = dict.fromkeys(feature for tree in trees or [self.tree] for feature in used_features(tree))
        others = [feature for feature in used if feature not in self.plane.axes]
        fixed = [f"{data.features[j].name} = {value_text(data, j, self.plane.fixed[j])}" for j in others]
        held = ", ".join(fixed[:3]) + " (…)" * (len(fixed) > 3)
        return (
            _("Slice at {values}. A point may belong to another slice.").format(values=held) if fixed else ""
        )


def spaced(count: int) -> list[int]:
    """At most MOST_STOPS of the numbers below `count`: the first ones, then ever fewer, and the last."""
    if count <= MOST_STOPS:
        return list(range(count))
    later = np.geomspace(_SMALLEST_KEPT, count - 1, MOST_STOPS - _SMALLEST_KEPT).round().astype(int)
    return sorted({*range(_SMALLEST_KEPT), *later.tolist()})


def error_curves(setting: PlaneSetting, splits: Sequence[int], made: Ints) -> ErrorCurves:
    """For the trees that have the first `made` of `splits`."""
    tree = setting.tree

    def mean_errors(data: Dataset) -> Floats:
        return staged_errors(tree, splits, data)[0, made] / len(data)

    leaves = np.cumsum([1, *(len(tree.children[node]) - 1 for node in splits)])[made]
    held_out = mean_errors(setting.test) if len(setting.test) else None
    return ErrorCurves(tree.data.regression, leaves, mean_errors(tree.data), held_out)


def errors_text(curves: ErrorCurves, at: int) -> str:
    training = error_text(curves.training[at], curves.regression)
    if curves.held_out is None:
        return _("Training error: {training}.").format(training=training)
    return _("Training error: {training}; held out: {held}.").format(
        training=training, held=error_text(curves.held_out[at], curves.regression)
    )


class Regions:
    """The regions of each frame's tree. `made` has, for each frame, how many of `splits` that tree has."""

    def __init__(self, setting: PlaneSetting, splits: Sequence[int], made: Sequence[int]) -> None:
        self._boxes, drawn = setting.plane.regions(setting.tree, splits, _MOST_RECTANGLES)
        self.setting, self.splits, self.made = setting, splits[:drawn], made
        self.figure = RegionChart(setting.plane, setting.target, setting.test)
        self.shapes = self.figure.shapes(self._patches())
        self.legend: Markup = self.figure.legend()
        self._notes = [setting.view_text(), self.figure.note()]

    def note(self, frame: int) -> str:
        coarse = _("Only the first {n} splits are drawn.").format(n=len(self.splits))
        return " ".join([*self._notes, coarse if self.made[frame] > len(self.splits) else ""]).strip()

    def _patches(self) -> Iterator[Patch]:
        """A node is a leaf from the split of its parent until its own."""
        tree, rising = self.setting.tree, sorted(self.made)
        turn = {node: number + 1 for number, node in enumerate(self.splits)}
        for node, boxes in self._boxes.items():
            first = bisect.bisect_left(rising, turn.get(int(tree.parents[node]), 0))
            after = bisect.bisect_left(rising, turn.get(node, np.inf))
            if first < after:
                if self.made[0] > self.made[-1]:
                    first, after = len(rising) - after, len(rising) - first
                yield from ((box, float(tree.predictions[node]), node, first, after) for box in boxes)
