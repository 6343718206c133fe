"""The decisions that the growth loop leaves to a method. A method overrides those in which it differs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.arrays import Floats
from engine.candidates import Candidates
from engine.dataset import Dataset
from engine.impurity import Criterion
from engine.node import Node
from engine.rows import Rows
from engine.search import BestSplit, Measure, Scores, SearchResult, gain, highest
from engine.splits import Routing, Split
from engine.stops import DepthLimit, Empty, Pure, Stop, TooFewRows

if TYPE_CHECKING:
    from engine.pruning.decisions import Pruning
    from engine.record import ScoredSplit
    from engine.terms import Line
    from engine.tree import Tree


@dataclass(frozen=True)
class Rationale:
    """Why a node is about to be split, for a method that names its cases."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Grower(ABC):
    data: Dataset  # with the weights that the search uses
    criterion: Criterion
    max_depth: int | None = None
    max_leaves: int | None = None
    min_split: float = 2
    min_leaf: float = 1
    loss: Floats | None = None  # [true class][predicted class]

    @property
    def shown(self) -> tuple[Measure, ...]:
        """The measures by which a person compares the features. The last one decides."""
        return (Measure.GAIN,)

    def describe(self, rows: Rows, parent: Node | None) -> Node:
        """The node as a leaf. One with no rows answers as its parent does."""
        n = float(rows.shares.sum())
        if self.data.regression:
            counts, value = np.zeros(0), np.array([rows.mean])
        else:
            counts = np.bincount(rows.y.astype(np.intp, copy=False), rows.shares, len(rows.total)).astype(
                float
            )
            value = rows.total / (rows.total.sum() or 1)
        return Node(n, counts, rows.total, rows.total, parent.value if parent and not n else value)

    def stop(self, rows: Rows, node: Node, depth: int) -> Stop | None:
        """A reason not to search at all."""
        if not len(rows):
            return Empty()
        if rows.pure:
            return Pure()
        if self.max_depth is not None and depth >= self.max_depth:
            return DepthLimit(self.max_depth)
        return TooFewRows(self.min_split) if node.n < self.min_split else None

    @abstractmethod
    def propose(self, rows: Rows) -> Iterable[Candidates]:
        """The splits to try on the features of `rows.columns`. A feature's splits come all together."""

    def score(self, rows: Rows, candidates: Candidates) -> Scores:
        allowed = candidates.exists
        if self.min_leaf > 1:
            for size in candidates.sizes:
                allowed = allowed & (size >= self.min_leaf)
        return Scores({Measure.GAIN: gain(self.criterion, rows, candidates)}, allowed, self.min_leaf)

    def choose(self, rows: Rows, best_splits: list[BestSplit], tolerance: float) -> SearchResult:
        return SearchResult(best_splits, highest(best_splits, Measure.GAIN, tolerance))

    def routing(self, rows: Rows, split: Split) -> Routing:
        """Rows that the split cannot decide follow the largest branch."""
        sizes = np.bincount(split.branches(rows.values(split.feature)) + 1, minlength=split.n_branches + 1)[
            1:
        ]
        largest = int(sizes.argmax())
        return Routing(split, tuple(float(branch == largest) for branch in range(split.n_branches)))

    def working(self, rows: Rows, scored: "ScoredSplit") -> list["Line"]:
        """The arithmetic that follows a candidate's gain, for a method with further measures."""
        return []

    def rationale(self, rows: Rows) -> Rationale | None:
        return None

    def pruning(self, grown: "Tree") -> "Pruning | None":
        """The method's own pruning, for one that decides node by node."""
        return None
