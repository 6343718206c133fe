"""The rows that reach a node."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.arrays import Floats, Ints
from engine.dataset import Dataset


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
    def __init__(
        self, data: Dataset, index: Ints, shares: Floats, columns: Columns | Callable[[], Columns]
    ) -> None:
        self.data = data
        self.index = index  # into the dataset
        self.shares = (
            shares  # how much of each row is here: 1, unless a missing value sent it down several branches
        )
        self._columns = columns
        self.y = data.y[index]
        self.weights = shares * data.weights[index]
        self.mean = 0.0
        if data.regression:
            self.stats = self._deviations()
        else:
            self.stats = (self.y == np.arange(len(data.classes))[:, None]) * self.weights
        self.total: Floats = self.stats.sum(axis=1)

    @classmethod
    def of(
        cls,
        data: Dataset,
        index: Ints | None = None,
        shares: Floats | None = None,
        features: Iterable[int] | None = None,
    ) -> Self:
        """By default every row that has any weight, and every feature."""
        index = np.flatnonzero(data.weights) if index is None else index
        offered = list(range(len(data.features)) if features is None else features)
        numeric = np.array([j for j in offered if data.features[j].numeric], dtype=np.intp)
        values = data.values[np.ix_(numeric, index)]
        order = values.argsort(axis=1)
        categorical = [j for j in offered if not data.features[j].numeric]
        columns = Columns(categorical, numeric, order, np.take_along_axis(values, order, axis=1))
        return cls(data, index, np.ones(len(index)) if shares is None else shares, columns)

    def __len__(self) -> int:
        return len(self.index)

    def _deviations(self) -> Floats:
        """Centred before squaring, or targets far from zero would lose their differences."""
        if not len(self):
            return np.zeros((3, 0))
        shifted = self.y - self.y[0]
        offset = shifted @ self.weights / self.weights.sum()
        self.mean = float(self.y[0] + offset)
        deviations = shifted - offset
        weighted = self.weights * deviations
        return np.array([self.weights, weighted, weighted * deviations])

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
        return Rows.of(self.data, self.index, self.shares, features)

    def child(self, going: Floats) -> "Rows":
        """The rows of one branch, given how much of each row goes that way."""
        kept = going.nonzero()[0]
        shares = self.shares[kept] * going[kept]
        return Rows(self.data, self.index[kept], shares, lambda: self.columns.keeping(kept, len(self)))
