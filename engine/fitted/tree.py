"""The grower that takes scikit-learn's splits, and the tree that answers as scikit-learn does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints
from engine.batches.best import BestSplits
from engine.batches.routings import Routings
from engine.dataset import Inputs
from engine.fitted.precision import SingleRouting, single
from engine.measures import Measure
from engine.methods.cart import CartGrower
from engine.node import Stop
from engine.record import Record
from engine.rows import Rows
from engine.search import Choice, Exclusion, Winners
from engine.splits import Split, Threshold
from engine.tree import Tree


class Stored(Threshold):
    """A split as scikit-learn keeps it. It has a side for missing values even if it met none."""

    __slots__ = ()


@dataclass(frozen=True)
class Overlooked(Exclusion):
    """The feature has a better split than the one that was taken, so scikit-learn cannot have seen it."""

    deserved = False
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
        features = np.array([split.feature for split in theirs])
        thresholds = np.array([split.threshold for split in theirs])
        values = self.data.values[features[owners], rows.index]
        left = single(values) <= thresholds[owners]
        low, high = np.full(len(theirs), -np.inf), np.full(len(theirs), np.inf)
        np.fmax.at(low, owners[left], values[left])
        np.fmin.at(high, owners[~left], values[~left])
        any_missing = rows.nodes.sum(np.isnan(values)) > 0
        found = map(SingleRouting.of, theirs, low.tolist(), high.tolist(), any_missing.tolist())
        return Routings.of(list(found))

    def choose(self, rows: Rows, best: BestSplits) -> Choice:
        """The feature that was taken wins, and any better one is marked."""
        if self.taken is None or not self._took_a_winner(best):
            return super().choose(rows, best)
        gains, within = best.measures[Measure.GAIN], best.tolerances(Measure.GAIN)
        lead = gains - gains[self.taken.feature]
        overlooked = (lead > within, Overlooked(self.max_features is not None))
        return Choice(np.abs(lead) <= within, [overlooked], taken=np.array([self.taken.feature]))

    def vetoes(self, rows: Rows, winners: Winners) -> dict[int, Stop]:
        return {} if self._took_a_winner(winners.best) else super().vetoes(rows, winners)

    def _took_a_winner(self, best: BestSplits) -> bool:
        """A random threshold is none."""
        return bool(self.taken and not self.random_thresholds and best.found[self.taken.feature, 0])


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
