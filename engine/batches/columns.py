"""Each numeric feature is sorted once, at the root, and its order is handed down the tree."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.batches.segments import Segments, by_branch
from engine.dataset import Dataset

CACHED = 2**16  # numbers handled at a time, so that they stay in the processor's cache


class Columns(NamedTuple):
    """The features on offer at some nodes."""

    categorical: list[int]
    numeric: Ints
    order: Ints  # (numeric feature, rank): positions among the rows, node by node, with the missing last
    values: Floats  # the values in that order

    @classmethod
    def of(cls, data: Dataset, index: Ints, nodes: Segments, features: Iterable[int]) -> "Columns":
        offered = list(features)
        categorical = [j for j in offered if not data.features[j].numeric]
        numeric = np.array([j for j in offered if data.features[j].numeric], dtype=np.intp)
        if 4 * len(index) > len(data):  # for many rows, copying whole columns first is quicker
            values = data.values[numeric].take(index, axis=1)
        else:
            values = data.values[np.ix_(numeric, index)]
        order = values.argsort(axis=1)
        if len(nodes) > 1:
            by_node = by_branch(nodes.owners()[order], len(nodes))
            order = np.take_along_axis(order, by_node, axis=1)
        return cls(categorical, numeric, order, np.take_along_axis(values, order, axis=1))

    def can_be_cut(self, nodes: Segments, least: int) -> Bools:
        """(numeric feature, node): true only if some cut leaves `least` rows on each side."""
        large = nodes.sizes >= 2 * least
        low, high = (nodes.starts + least - 1) * large, (nodes.ends - least) * large
        return self.values.take(low, axis=1) < self.values.take(high, axis=1)

    def between(self, start: int, end: int) -> "Columns":
        """Those of the one node whose rows lie there."""
        order, values = self.order[:, start:end] - start, self.values[:, start:end].copy()
        return Columns(self.categorical, self.numeric, order, values)

    def select(self, kept: Ints) -> "Inherited":
        return Inherited(self, kept)


class Inherited(NamedTuple):
    """Columns that are worked out when first asked for: half of all nodes are leaves, and never searched."""

    earlier: Columns
    kept: Ints  # each row's position among the earlier rows
    branches: Ints | None = None  # and its branch, if they were divided
    repeats: bool = False  # some row went down several branches

    @property
    def numeric(self) -> Ints:
        return self.earlier.numeric

    def select(self, kept: Ints) -> "Inherited":
        branches = None if self.branches is None else self.branches[kept]
        return Inherited(self.earlier, self.kept[kept], branches, self.repeats)

    def worked_out(self, data: Dataset, index: Ints, nodes: Segments) -> Columns:
        categorical, numeric, order, values = self.earlier
        if self.repeats:
            return Columns.of(data, index, nodes, [*numeric.tolist(), *categorical])
        return Columns(categorical, numeric, *_regroup(order, values, self.kept, self.branches))


def _regroup(order: Ints, values: Floats, kept: Ints, branches: Ints | None) -> tuple[Ints, Floats]:
    """Sorted (line, position) arrays, for the positions `kept`, which lie branch after branch.

    Taking rows out leaves the rest in order, so nothing is sorted again.
    """
    if not (len(kept) and len(order)):
        return np.empty((len(order), len(kept)), np.intp), np.empty((len(order), len(kept)))
    new_position, size = np.full(order.shape[1], -1), len(kept)
    new_position[kept] = np.arange(size)
    sizes = np.array([size]) if branches is None else np.bincount(branches)
    new_order, new_values = np.empty((len(order), size), np.intp), np.empty((len(order), size))
    step = max(1, CACHED // order.shape[1])
    for start in range(0, len(order), step):
        lines = slice(start, start + step)
        moved = new_position.take(order[lines])
        slots = _slots(moved, sizes)
        moved.take(slots, out=new_order[lines], mode="clip")
        values[lines].take(slots, out=new_values[lines], mode="clip")
    return new_order, new_values


def _slots(moved: Ints, sizes: Ints) -> Ints:
    """Where in `moved`, flattened, each line's new positions stand: branch by branch, and without the −1s."""
    n_lines, width = moved.shape
    if len(sizes) > 2:
        branch_at = np.append(Segments(sizes).owners(), len(sizes))  # so that −1 sorts last
        line_starts = np.arange(n_lines)[:, None] * width
        return by_branch(branch_at.take(moved), len(sizes))[:, : sizes.sum()] + line_starts
    sides = moved.view(np.uintp) < sizes[0], moved >= sizes[0]  # without its sign, −1 is huge
    found = [side.ravel().nonzero()[0].reshape(n_lines, -1) for side in sides[: len(sizes)]]
    return np.concatenate(found, axis=1)
