"""The grower that takes scikit-learn's splits, and the tree that answers as scikit-learn does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints
from engine.dataset import Inputs
from engine.fitted.precision import SingleRouting, single
from engine.measures import Measure
from engine.methods.cart import CartGrower
from engine.node import Routings
from engine.record import Record
from engine.rows import Rows
from engine.search import BestSplit, Exclusion, SearchResult
from engine.splits import Split, Threshold
from engine.tree import Tree


class Stored(Threshold):
    """A split as scikit-learn keeps it. It has a side for missing values even if it met none."""

    __slots__ = ()


@dataclass(frozen=True)
class Overlooked(Exclusion):
    """The feature has a better split than the one that was taken, so scikit-learn cannot have seen it."""

    undrawn: bool  # if not, rounding hid it


@dataclass(frozen=True, eq=False, kw_only=True)
class FollowingGrower(CartGrower):
    max_features: int | None = None  # how many a node draws, if not all
    random_thresholds: bool = False
    ccp_alpha: float = 0.0
    regrown: bool = False  # the pruned branches are CART's own, since scikit-learn's could not be had
    taken: Split | None = None  # at the one node whose record is being made

    @property
    def draws(self) -> bool:
        return self.random_thresholds or self.max_features is not None

    def routings(self, rows: Rows, splits: Sequence[Split]) -> Routings:
        theirs = [split for split in splits if isinstance(split, Stored)]
        if not theirs:
            return super().routings(rows, splits)
        owners = rows.nodes.owners()
        values = self.data.values[np.array([split.feature for split in theirs])[owners], rows.index]
        left = single(values) <= np.array([split.threshold for split in theirs])[owners]
        low, high = np.full(len(theirs), -np.inf), np.full(len(theirs), np.inf)
        np.fmax.at(low, owners[left], values[left])
        np.fmin.at(high, owners[~left], values[~left])
        any_missing = rows.nodes.sum(np.isnan(values)) > 0
        found = map(SingleRouting.of, theirs, low.tolist(), high.tolist(), any_missing.tolist())
        return Routings.of(list(found))

    def choose(self, rows: Rows, best_splits: list[BestSplit], tolerance: float) -> SearchResult:
        """The feature that was taken wins, and any better one is marked. A random threshold is no winner."""
        own = next((best for best in best_splits if self.taken and best.feature == self.taken.feature), None)
        if own is None or self.random_thresholds:
            return super().choose(rows, best_splits, tolerance)
        lead = [(best, best.measures[Measure.GAIN] - own.measures[Measure.GAIN]) for best in best_splits]
        tied = [best for best, by in lead if abs(by) <= tolerance and best is not own]
        overlooked = Overlooked(self.max_features is not None)
        excluded = {best.feature: overlooked for best, by in lead if by > tolerance}
        return SearchResult(best_splits, [own, *tied], None, excluded)


class FollowedTree(Tree):
    grower: FollowingGrower

    def record(self, node: int) -> Record:
        record = super().record(node)
        return replace(record, grower=replace(self.grower, taken=record.taken))

    def decide(self, estimates: Floats) -> Floats | Ints:
        """With no tolerance: rounding settles some of scikit-learn's tied votes."""
        return super().decide(estimates) if self.data.regression else estimates.argmax(axis=-1)

    def predict(self, X: Inputs) -> NDArray[Any]:
        return super().predict(dense(X))

    def predict_proba(self, X: Inputs) -> Floats:
        return super().predict_proba(dense(X))


def dense(X: Any) -> Any:
    """A one-hot encoder hands its tree a sparse matrix."""
    return X.toarray() if hasattr(type(X), "toarray") else X
