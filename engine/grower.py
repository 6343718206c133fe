"""The decisions that the growth loop leaves to a method. A method overrides those in which it differs.

Each is given the rows of some nodes, whose `positions` say which nodes they are.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from engine.arrays import Bools, Floats
from engine.dataset import Dataset
from engine.node import (
    Chooser,
    Contents,
    DepthLimit,
    Empty,
    Objects,
    Pure,
    Routings,
    Stop,
    StoppedByUser,
    TooFewRows,
)
from engine.rows import Positions, Rows
from engine.search import Splitter
from engine.splits import Imposed, Routing, Split

Reasons = list[tuple[Bools | int, Stop]]  # the nodes to which each applies; the first that applies is given


@dataclass(eq=False, repr=False, slots=True)
class Outline:
    """What is settled about a node, and those under it, before growing. The method decides the rest."""

    split: Split | None = None  # made even if no row comes here, and whatever the limits
    stop: Stop | None = None  # or why it is a leaf
    children: dict[int, "Outline"] = field(default_factory=dict)  # by branch
    value: Floats | None = None  # what it predicts, in place of what its rows say
    chosen_by: Chooser = Chooser.METHOD

    @property
    def imposed(self) -> bool:
        """The user's decision, which holds only if some row comes here."""
        return self.chosen_by is Chooser.USER

    def overruled(self, imposed: Imposed) -> "Outline":
        """With the user's own decisions. What was settled under a split goes with that split."""
        root = replace(self, children=dict(self.children))
        for path in sorted(imposed, key=len):
            node, split = root, imposed[path]
            for branch in path:
                child = node.children.get(branch, Outline())
                node.children[branch] = child = replace(child, children=dict(child.children))
                node = child
            if split != node.split:
                node.children, node.value = {}, None
            node.split, node.chosen_by = split, Chooser.USER
            node.stop = None if split else StoppedByUser()
        return root


@dataclass(frozen=True, eq=False, kw_only=True)
class Grower(Splitter):
    data: Dataset  # with the weights that the search uses
    max_depth: int | None = None
    max_leaves: int | None = None
    min_split: float = 2
    loss: Floats | None = None  # [true class][predicted class]
    key: int = 0  # of the root, for a method that draws at random
    outline: Outline | None = None  # a tree that is given, which the growth follows

    def root_rows(self) -> Rows:
        return Rows.of(self.data, criterion=self.criterion, positions=Positions.of_roots([self.key]))

    def contents(self, rows: Rows, parent_values: Floats | None = None) -> Contents:
        """The nodes as leaves. One with no rows answers as its parent does."""
        n, n_classes, counts = rows.nodes.sum(rows.shares), len(self.data.classes), np.zeros(0)
        if n_classes:
            cells = rows.nodes.owners() * n_classes + rows.y.astype(np.intp, copy=False)
            counts = np.bincount(cells, rows.shares, len(n) * n_classes).astype(float, copy=False)
        weighted = self.weighted_counts(rows)
        values = self.criterion.leaf_value(weighted, rows.means).T
        if parent_values is not None and not n.all():
            values = np.where(n[:, None] > 0, values, parent_values)
        by_class, stats = counts.reshape(len(n), n_classes), rows.totals.T
        class_counts = stats if np.array_equal(by_class, stats) else by_class
        return Contents(n, class_counts, stats, stats if weighted is rows.totals else weighted.T, values)

    def weighted_counts(self, rows: Rows) -> Floats:
        """(statistic, node), as predictions count them. Most methods weigh them as the search does."""
        return rows.totals

    def cover(self, contents: Contents) -> Floats:
        """Each node's weight. In XGBoost that is the sum of its hessians."""
        weighted = contents.weighted_counts
        return weighted[:, 0] if self.data.regression else weighted.sum(axis=1)

    def reasons_to_stop(self, rows: Rows, contents: Contents) -> Reasons:
        """Not to search at all."""
        reasons: Reasons = [(rows.nodes.sizes == 0, Empty()), (rows.pure_nodes(), Pure())]
        return [*reasons, *self.too_deep(rows), (contents.n < self.min_split, TooFewRows(self.min_split))]

    def too_deep(self, rows: Rows) -> Reasons:
        if self.max_depth is None or rows.positions.depth < self.max_depth:
            return []
        return [(rows.nodes.sizes > 0, DepthLimit(self.max_depth))]

    def stops(self, rows: Rows, contents: Contents) -> Objects:
        stops = np.full(len(rows.nodes), None)
        for nodes, stop in reversed(self.reasons_to_stop(rows, contents)):
            stops[nodes] = stop
        return stops

    def stop(self, rows: Rows) -> Stop | None:
        """Of a single node."""
        return self.stops(rows, self.contents(rows))[0]

    def routings(self, rows: Rows, splits: Sequence[Split]) -> Routings:
        """Rows that a split cannot decide follow its largest branch."""
        routings, owners, width = Routings.of_splits(splits), rows.nodes.owners(), splits[0].n_branches
        cells = owners * (width + 1) + routings.branches(self.data.values, rows.index, owners) + 1
        sizes = np.bincount(cells, minlength=len(splits) * (width + 1)).reshape(len(splits), -1)
        routings.fallback[:] = sizes[:, 1:].argmax(axis=1)
        for node in np.isnan(routings.threshold).nonzero()[0].tolist():
            largest = int(routings.fallback[node])
            routings.others[node] = Routing(
                splits[node], (0.0,) * largest + (1.0,) + (0.0,) * (width - largest - 1)
            )
        return routings
