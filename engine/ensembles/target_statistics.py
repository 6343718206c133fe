"""CatBoost's ordered target statistics: a category becomes a number made from the earlier rows alone."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from engine.arrays import Floats, Ints
from engine.dataset import Dataset, Feature

PRIOR_WEIGHT = 1.0  # a


def _statistic(sums: Floats, counts: Floats, prior: float) -> Floats:
    """(Σy + a · prior) / (n + a)."""
    return (sums + PRIOR_WEIGHT * prior) / (counts + PRIOR_WEIGHT)


def _codes(feature: Feature, values: Floats) -> Ints:
    """Missing is a category of its own, after the one for those that training never saw."""
    return np.nan_to_num(values, nan=len(feature.levels or ()) + 1).astype(np.intp)


@dataclass(frozen=True, eq=False)
class TargetStatistics:
    """A row that counted its own target would give it away. With two classes, y is 0 or 1."""

    data: Dataset
    order: Ints  # the rows, in the random order in which they come
    prior: float  # the mean of y
    earlier: dict[int, tuple[Floats, Floats]]  # by feature: Σy and n of each row's category, before that row

    @classmethod
    def of(cls, data: Dataset, order: Ints) -> "TargetStatistics":
        amounts, earlier = pd.DataFrame({"y": data.weights * data.y, "n": data.weights}).iloc[order], {}
        for j, feature in enumerate(data.features):
            if not feature.numeric:
                codes = _codes(feature, data.values[j, order])
                before = amounts.groupby(codes).shift(fill_value=0.0).groupby(codes).cumsum().sort_index()
                earlier[j] = before["y"].to_numpy(), before["n"].to_numpy()
        return cls(data, order, float(np.average(data.y, weights=data.weights)), earlier)

    @property
    def training(self) -> Dataset:
        """The table as the trees learn from it."""
        values = self.data.values.copy()
        for j, (sums, counts) in self.earlier.items():
            values[j] = _statistic(sums, counts, self.prior)
        return replace(
            self.data, features=tuple(Feature(each.name) for each in self.data.features), values=values
        )

    def encode(self, values: Floats) -> Floats:
        """A row to predict comes after all the training rows."""
        data, encoded = self.data, values.copy()
        for j in self.earlier:
            feature, width = data.features[j], len(data.features[j].levels or ()) + 2
            codes = _codes(feature, data.values[j])
            sums, counts = (
                np.bincount(codes, each, width).astype(float)
                for each in (data.weights * data.y, data.weights)
            )
            encoded[j] = _statistic(sums, counts, self.prior)[_codes(feature, values[j])]
        return encoded
