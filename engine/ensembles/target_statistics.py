"""CatBoost's ordered target statistics: a category becomes a number made from the earlier rows alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from engine.arrays import Floats, Ints
from engine.dataset import Dataset, Feature

PRIOR_WEIGHT = 1.0  # a
# With a single order, the trees would learn its accidents. A long table has fewer of those.
_FEWEST_ORDERS, _MOST_ORDERS = 2, 8
_ROWS_IN_ALL_ORDERS = 80_000


def _statistic(sums: Floats, counts: Floats, prior: float) -> Floats:
    """(Σy + a · prior) / (n + a)."""
    return (sums + PRIOR_WEIGHT * prior) / (counts + PRIOR_WEIGHT)


def _codes(feature: Feature, values: Floats) -> Ints:
    """Missing is a category of its own, after the one for those that training never saw."""
    return np.nan_to_num(values, nan=len(feature.levels or ()) + 1).astype(np.intp)


@dataclass(frozen=True, eq=False)
class TargetStatistics:
    """A row that counted its own target would give it away. With two classes, y is 0 or 1.

    A feature with only two categories needs no statistic: they are 0 and 1.
    """

    data: Dataset
    orders: Sequence[Ints]  # of the rows, at random; the rounds take them in turn
    prior: float
    by_statistic: tuple[int, ...]  # features
    ones: dict[int, int]  # each of the other categorical features, with the category that is 1

    @classmethod
    def of(cls, data: Dataset, random: np.random.Generator) -> "TargetStatistics":
        present = {
            j: np.unique(_codes(feature, data.values[j, data.weights > 0]))
            for j, feature in enumerate(data.features)
            if not feature.numeric
        }
        ones = {j: int(codes[-1]) for j, codes in present.items() if len(codes) <= 2}
        by_statistic = tuple(j for j in present if j not in ones)
        n_orders = np.clip(_ROWS_IN_ALL_ORDERS // len(data), _FEWEST_ORDERS, _MOST_ORDERS)
        orders = [random.permutation(len(data)) for _ in range(n_orders if by_statistic else 1)]
        prior = float(np.average(data.y, weights=data.weights)) if data.regression else 0.5
        return cls(data, orders, prior, by_statistic, ones)

    @property
    def features(self) -> list[int]:
        """All that are encoded."""
        return sorted([*self.by_statistic, *self.ones])

    def earlier(self, feature: int, order: Ints) -> tuple[Floats, Floats]:
        """Σy and n of each row's category, before that row."""
        data = self.data
        amounts = pd.DataFrame({"y": data.weights * data.y, "n": data.weights}).iloc[order]
        codes = _codes(data.features[feature], data.values[feature, order])
        before = amounts.groupby(codes).shift(fill_value=0.0).groupby(codes).cumsum().sort_index()
        return before["y"].to_numpy(), before["n"].to_numpy()

    def training(self, order: Ints) -> Dataset:
        """The table as the trees learn from it."""
        values = self.encode(self.data.values)
        for j in self.by_statistic:
            sums, counts = self.earlier(j, order)
            values[j] = _statistic(sums, counts, self.prior)
        numbers = tuple(Feature(each.name) for each in self.data.features)
        return replace(self.data, features=numbers, values=values)

    def encode(self, values: Floats) -> Floats:
        """A row to predict comes after all the training rows."""
        data, encoded = self.data, values.copy()
        for j, one in self.ones.items():
            encoded[j] = _codes(data.features[j], values[j]) == one
        for j in self.by_statistic:
            feature, width = data.features[j], len(data.features[j].levels or ()) + 2
            codes = _codes(feature, data.values[j])
            sums, counts = (
                np.bincount(codes, each, width).astype(float)
                for each in (data.weights * data.y, data.weights)
            )
            encoded[j] = _statistic(sums, counts, self.prior)[_codes(feature, values[j])]
        return encoded
