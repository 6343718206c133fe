"""The decisions that the growth loop leaves to a method. A method overrides those in which it differs.

Each is given the rows of some nodes, whose `positions` say which nodes they are.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.arrays import Bools, Floats, Ints, Objects, everywhere
from engine.batches.nodes import Contents
from engine.batches.positions import Positions
from engine.batches.routings import Routings
from engine.dataset import Dataset
from engine.node import DepthLimit, Empty, Pure, Stop, TooFewRows
from engine.outline import Outline
from engine.rows import Rows
from engine.search import Splitter
from engine.splits import Split

Reasons = list[tuple[Bools | int, Stop]]  # the nodes to which each applies; the first that applies is given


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

    def together(self, growers: Sequence[Self], stacked: Dataset, index: Ints) -> Self:
        """One grower for the trees of several, whose tables' rows `index` lie end to end in `stacked`."""
        return replace(self, data=stacked)

    def contents(self, rows: Rows, parent_values: Floats | None = None) -> Contents:
        """The nodes as leaves. One with no rows answers as its parent does."""
        n, stats, weighted = rows.nodes.sum(rows.shares), rows.totals.T, self.weighted_counts(rows)
        values = self.criterion.leaf_value(weighted, rows.means).T
        if parent_values is not None and not everywhere(n):
            values = np.where(n[:, None] > 0, values, parent_values)
        counts = rows.class_counts()
        class_counts = stats if np.array_equal(counts, stats) else counts  # equal fields are stored once
        weighted_counts = stats if weighted is rows.totals else weighted.T
        return Contents(n, class_counts, stats, weighted_counts, values)

    def weighted_counts(self, rows: Rows) -> Floats:
        """(statistic, node), as predictions count them. Most methods weigh them as the search does."""
        return rows.totals

    def cover(self, contents: Contents) -> Floats:
        """Each node's weight. In XGBoost that is the sum of its hessians."""
        weighted = contents.weighted_counts
        return weighted[:, 0] if self.data.regression else weighted.sum(axis=1)

    def reasons_to_stop(self, rows: Rows, contents: Contents) -> Reasons:
        """Not to search at all."""
        return [
            (rows.nodes.sizes == 0, Empty()),
            (rows.pure_nodes(), Pure()),
            *self.too_deep(rows),
            (contents.n < self.min_split, TooFewRows(self.min_split)),
        ]

    def too_deep(self, rows: Rows) -> Reasons:
        if self.max_depth is None or rows.positions.depth < self.max_depth:
            return []
        return [(rows.nodes.sizes > 0, DepthLimit(self.max_depth))]

    def stops(self, rows: Rows, contents: Contents) -> Objects:
        stops = np.empty(len(rows.nodes), object)
        for nodes, stop in reversed(self.reasons_to_stop(rows, contents)):
            stops[nodes] = stop
        return stops

    def stop(self, rows: Rows) -> Stop | None:
        """Of a single node."""
        return self.stops(rows, self.contents(rows))[0]

    def routings(self, rows: Rows, splits: Sequence[Split]) -> Routings:
        """Rows that a split cannot decide follow its largest branch."""
        routings = Routings.of_splits(splits)
        routings.fall_back_on(rows.branch_sizes(routings, splits[0].n_branches).argmax(axis=1))
        return routings
