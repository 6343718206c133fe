"""The rows that reach a node."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from engine.impurity import Criterion, usual_criterion
from engine.splits import ROOT, Position, Split


@dataclass(frozen=True)
class Columns:
    """The features on offer, with the numeric ones sorted once and handed down the tree."""

    categorical: list[int]
    numeric: Ints
    order: Ints  # (numeric feature, rank): positions among the node's rows, missing values last
    values: Floats  # the values in that order

    def keeping(self, kept: Ints, size: int) -> "Columns":
        """The same for some of the `size` rows. Removing rows leaves the rest in order."""
        new_position = np.full(size, -1)
        new_position[kept] = np.arange(len(kept))
        order = new_position.take(self.order)
        slots = (order.ravel() >= 0).nonzero()[0].reshape(len(self.numeric), len(kept))
        return Columns(self.categorical, self.numeric, order.take(slots), self.values.take(slots))


class Rows:
    """With their statistics under a criterion, and the position of their node."""

    def __init__(
        self,
        data: Dataset,
        index: Ints,
        shares: Floats,
        columns: Columns | Callable[[], Columns],
        criterion: Criterion,
        position: Position,
    ) -> None:
        self.data, self.criterion, self.position = data, criterion, position
        self.index = index  # into the dataset
        self.shares = shares  # how much of each row is here: 1, unless it went down several branches
        self._columns = columns
        self.y = data.y[index]
        self.weights = shares * data.weights[index]
        self.stats, self.mean = criterion.statistics(self.y, self.weights, len(data.classes))
        self.total: Floats = self.stats.sum(axis=1)

    @classmethod
    def of(
        cls,
        data: Dataset,
        index: Ints | None = None,
        shares: Floats | None = None,
        features: Iterable[int] | None = None,
        criterion: Criterion | None = None,
        position: Position = ROOT,
    ) -> Self:
        """By default every row that has any weight, and every feature."""
        index = np.flatnonzero(data.weights) if index is None else index
        offered = list(range(len(data.features)) if features is None else features)
        numeric = np.array([j for j in offered if data.features[j].numeric], dtype=np.intp)
        values = data.values[np.ix_(numeric, index)]
        order = values.argsort(axis=1)
        categorical = [j for j in offered if not data.features[j].numeric]
        columns = Columns(categorical, numeric, order, np.take_along_axis(values, order, axis=1))
        shares = np.ones(len(index)) if shares is None else shares
        return cls(data, index, shares, columns, criterion or usual_criterion(data.regression), position)

    def __len__(self) -> int:
        return len(self.index)

    @property
    def columns(self) -> Columns:
        """Worked out when first asked for: half of all nodes are leaves, which are never searched."""
        if callable(self._columns):
            self._columns = self._columns()
        return self._columns

    @property
    def pure(self) -> bool:
        return not (self.y != self.y[:1]).any()

    def values(self, feature: int) -> Floats:
        return self.data.values[feature][self.index]

    def with_features(self, features: Iterable[int]) -> "Rows":
        return Rows.of(self.data, self.index, self.shares, features, self.criterion, self.position)

    def child(self, split: Split, branch: int, going: Floats) -> "Rows":
        """The rows of one branch, given how much of each row goes that way."""
        kept = going.nonzero()[0]
        shares = self.shares[kept] * going[kept]
        columns, position = lambda: self.columns.keeping(kept, len(self)), self.position.below(split, branch)
        return Rows(self.data, self.index[kept], shares, columns, self.criterion, position)
