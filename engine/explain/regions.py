"""The exact rectangles into which a tree cuts a plane. A categorical axis has its levels at 0, 1, 2, ..."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.splits import UNDECIDED, Routing, Split
from engine.tree import Tree

Span = tuple[float, float]
Box = tuple[Span, ...]  # one span for each axis


@dataclass(frozen=True, eq=False)
class Plane:
    """One or two features that vary, while every other stays at its value in `fixed`."""

    data: Dataset
    axes: tuple[int, ...]
    box: Box
    fixed: Floats
    beyond: tuple[Span, ...] = ()  # the stretches outside the training rows, once it is widened

    @classmethod
    def through(cls, data: Dataset, axes: tuple[int, ...], more: Dataset) -> "Plane":
        """The slice through the typical row, wide enough for the rows of both tables."""
        box = tuple(_extent(data, axis, more.values[axis]) for axis in axes)
        return cls(
            data, axes, box, np.array([_typical(data, feature) for feature in range(len(data.features))])
        )

    @property
    def can_widen(self) -> bool:
        """Whether it shows a numeric target against one numeric feature that has values."""
        first, *others = self.axes
        is_curve = self.data.regression and not others and self.data.features[first].numeric
        return is_curve and not np.isnan(self.fixed[first])

    def widened(self) -> "Plane":
        """Twice as wide, about the same middle."""
        [(low, high)], known = self.box, _known(self.data.values[self.axes[0]])
        room = (high - low) / 2
        beyond = (low - room, float(known.min())), (float(known.max()), high + room)
        return replace(self, box=((low - room, high + room),), beyond=beyond)

    def regions(self, tree: Tree, splits: Iterable[int], most: int) -> tuple[dict[int, list[Box]], int]:
        """The boxes of the root and of the children of `splits`, which lists parents first.

        It stops short of `most` boxes in all, and says how many of the splits it made.
        """
        boxes, made = {0: [self.box]}, 0
        for node in splits:
            routing = tree.nodes[node].routing
            assert routing
            parts = [part for box in boxes.get(node, ()) for part in self._divide(routing, box)]
            if (most := most - len(parts)) <= 0:
                break
            for branch, box in parts:
                boxes.setdefault(tree.children[node][branch], []).append(box)
            made += 1
        return boxes, made

    def _divide(self, routing: Routing, box: Box) -> Iterator[tuple[int, Box]]:
        deciders = [(routing.split, tuple(range(routing.split.n_branches)))]
        deciders += [(surrogate.split, surrogate.leads_to) for surrogate in routing.surrogates]
        undecided = [box]
        for split, leads_to in deciders:
            parts = [part for waiting in undecided for part in self._cut(split, waiting)]
            yield from ((leads_to[branch], part) for branch, part in parts if branch != UNDECIDED)
            undecided = [part for branch, part in parts if branch == UNDECIDED]
        yield from ((int(np.argmax(routing.fallback)), part) for part in undecided)

    def _cut(self, split: Split, box: Box) -> list[tuple[int, Box]]:
        if split.feature not in self.axes:
            return [(int(split.branches(self.fixed[[split.feature]])[0]), box)]
        axis = self.axes.index(split.feature)
        low, high = box[axis]
        spans = []
        if self.data.features[split.feature].numeric:
            for branch, condition in enumerate(split.conditions()):
                spans.append((branch, (max(low, condition.low), min(high, condition.high))))
        else:
            for branch, run in itertools.groupby(split.branches(np.arange(low + 0.5, high)).tolist()):
                spans.append((branch, (low, low := low + len(list(run)))))
        return [
            (branch, (*box[:axis], span, *box[axis + 1 :])) for branch, span in spans if span[0] < span[1]
        ]


def _known(values: Floats) -> Floats:
    return values[~np.isnan(values)]


def _extent(data: Dataset, feature: int, more: Floats) -> Span:
    if (levels := data.features[feature].levels) is not None:
        return -0.5, max(len(levels), 1) - 0.5
    known = _known(np.append(data.values[feature], more))
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
    room = 0.06 * (high - low) or 0.1 * abs(low) or 0.5
    return low - room, high + room


def _typical(data: Dataset, feature: int) -> float:
    """The median, or the commonest level."""
    known = _known(data.values[feature])
    if not len(known):
        return np.nan
    return float(
        np.median(known) if data.features[feature].numeric else np.bincount(known.astype(int)).argmax()
    )


def used_features(tree: Tree) -> list[int]:
    """The features that the tree asks about, the most important first."""
    used = set(np.flatnonzero(np.bincount(tree.features + 1)[1:]).tolist())
    return [int(j) for j in np.argsort(-tree.feature_importances.to_numpy(), kind="stable") if j in used]
