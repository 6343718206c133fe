"""The decisions that the growth loop leaves to a method. A method overrides those in which it differs.

Each is given a node's rows, whose `position` says which node it is.
"""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.node import Node
from engine.rows import Rows
from engine.search import Splitter
from engine.splits import Routing, Split
from engine.stops import DepthLimit, Empty, Pure, Stop, TooFewRows


@dataclass(frozen=True, eq=False, kw_only=True)
class Grower(Splitter):
    data: Dataset  # with the weights that the search uses
    max_depth: int | None = None
    max_leaves: int | None = None
    min_split: float = 2
    loss: Floats | None = None  # [true class][predicted class]

    def root_rows(self) -> Rows:
        return Rows.of(self.data, criterion=self.criterion)

    def describe(self, rows: Rows, parent: Node | None) -> Node:
        """The node as a leaf. One with no rows answers as its parent does."""
        n, n_classes = float(rows.shares.sum()), len(self.data.classes)
        counts = np.bincount(rows.y.astype(np.intp), rows.shares, n_classes) if n_classes else np.zeros(0)
        value = parent.value if parent and not n else self.criterion.leaf_value(rows.total, rows.mean)
        return Node(n, counts.astype(float), rows.total, rows.total, value)

    def stop(self, rows: Rows, node: Node) -> Stop | None:
        """A reason not to search at all."""
        if not len(rows):
            return Empty()
        if rows.pure:
            return Pure()
        if self.max_depth is not None and rows.position.depth >= self.max_depth:
            return DepthLimit(self.max_depth)
        return TooFewRows(self.min_split) if node.n < self.min_split else None

    def routing(self, rows: Rows, split: Split) -> Routing:
        """Rows that the split cannot decide follow the largest branch."""
        branches = split.branches(rows.values(split.feature))
        largest = int(np.bincount(branches + 1, minlength=split.n_branches + 1)[1:].argmax())
        return Routing(split, tuple(float(branch == largest) for branch in range(split.n_branches)))
