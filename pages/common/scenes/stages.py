"""What Boundaries and Pruning share: one tree seen at several sizes, with its regions."""

import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Ints
from engine.dataset import Dataset
from engine.evaluation.errors import best_first
from engine.explain.regions import Plane, used_features
from engine.tree import Tree
from pages.common.figures.regions import Patch, RegionChart
from pages.common.figures.tree_layout import MOST_NODES
from pages.common.locale import _
from pages.common.player.scene import Chart, Panel, Spec
from pages.common.wording.splits import all_of, value_text

MOST_STOPS = 100
_SMALLEST_KEPT = 30
_MOST_RECTANGLES = 12_000
_LONG_STRETCH, _SHORT_STRETCH = 128, 16


@dataclass(frozen=True, eq=False)
class PlaneSetting:
    """A tree with the rows that it is judged on and the plane that it is drawn on."""

    tree: Tree
    test: Dataset
    target: str
    plane: Plane
    refitted: bool = False
    validation: bool = False  # the test rows prune the tree, which makes them a validation set
    ids: tuple[Ints, Ints] | None = None  # the table's numbers for the training rows and the test rows

    def figure(self) -> RegionChart:
        return RegionChart(self.plane, self.target, self.test, self.validation, self.ids)

    def widened(self) -> "PlaneSetting":
        return replace(self, plane=self.plane.widened())

    def held_features(self, trees: Sequence[Tree] = ()) -> list[int]:
        """Those that the trees ask about and the plane does not show. With any, the picture is a slice."""
        used = dict.fromkeys(feature for tree in trees or [self.tree] for feature in used_features(tree))
        return [feature for feature in used if feature not in self.plane.axes]

    def view_text(self, trees: Sequence[Tree] = ()) -> str:
        """Whether the picture is the whole tree, a refit or a slice."""
        data = self.plane.data
        if self.refitted:
            names = all_of(data.features[feature].name for feature in self.plane.axes)
            return _("Refit: learnt again from {features} alone.").format(features=names)
        if not (held := self.held_features(trees)):
            return ""
        fixed = [f"{data.features[j].name} = {value_text(data, j, self.plane.fixed[j])}" for j in held[:2]]
        values = ", ".join(fixed) + " (…)" * (len(held) > len(fixed))
        return _("Slice at {values}. A point may belong to another slice.").format(values=values)


def spaced(count: int) -> list[int]:
    """At most MOST_STOPS of the numbers below `count`: the first ones, then ever fewer, and the last."""
    if count <= MOST_STOPS:
        return list(range(count))
    later = np.geomspace(_SMALLEST_KEPT, count - 1, MOST_STOPS - _SMALLEST_KEPT).round().astype(int)
    return sorted({*range(_SMALLEST_KEPT), *later.tolist()})


def stretch_for(tree: Tree) -> int:
    """How many frames to prepare at a time. Those of a large tree cost more, and most are never seen."""
    return _LONG_STRETCH if len(tree.is_leaf) <= MOST_NODES else _SHORT_STRETCH


class Regions:
    """The regions of each frame's tree. From frame `first` on, `made` has how many of `splits` it has."""

    def __init__(
        self, setting: PlaneSetting, splits: Sequence[int], made: Sequence[int], first: int = 0
    ) -> None:
        self.boxes, self.drawn = setting.plane.regions(setting.tree, splits, _MOST_RECTANGLES)
        self._tree, self._splits, self._made, self._first = setting.tree, splits[: self.drawn], made, first
        self._figure = setting.figure()
        self._shapes, self._legend = self._figure.shapes(self._patches()), self._figure.legend()
        self._notes = [setting.view_text(), self._figure.note()]

    def panel(self, frame: int, click: Spec | None = None) -> Panel:
        return Panel(self.chart(click), self._legend, self.note(frame))

    def chart(self, click: Spec | None = None) -> Chart:
        return self._figure.chart(self._shapes, click)

    def note(self, frame: int) -> str:
        notes = list(self._notes)
        if self._made[frame - self._first] > self.drawn:
            notes.append(_("Only the first {n} splits are drawn.").format(n=self.drawn))
        return " ".join(filter(None, notes))

    def _patches(self) -> Iterator[Patch]:
        """A node is a leaf from the split of its parent until its own."""
        tree, rising = self._tree, sorted(self._made)
        turn = {node: number + 1 for number, node in enumerate(self._splits)}
        for node, boxes in self.boxes.items():
            first = bisect.bisect_left(rising, turn.get(int(tree.parents[node]), 0))
            after = bisect.bisect_left(rising, turn.get(node, np.inf))
            if first < after:
                if self._made[0] > self._made[-1]:
                    first, after = len(rising) - after, len(rising) - first
                frames = self._first + first, self._first + after
                yield from ((box, float(tree.predictions[node]), node, *frames) for box in boxes)


def leaf_regions(setting: PlaneSetting) -> Regions:
    """Those of the whole tree, in one frame."""
    splits = best_first(setting.tree)
    return Regions(setting, splits, [len(splits)])
