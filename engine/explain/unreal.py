"""Where setting a feature in every row makes cases that do not occur, such as a tall person of 30 kg."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.dataset import Dataset

_NEAR_SHARE, _FEWEST_NEAR = 0.1, 8  # of the rows: those that count as having about the value
_LEAST_SHARE = 0.2  # of the changed rows, to be worth a warning
_CHANCE = 0.002  # of a false warning at one value; a curve has up to 20


class Unreal(NamedTuple):
    """The real rows with about the value that was set cover only a part of another feature's values."""

    other: int
    seen: Floats  # its least and its greatest value among them, or its levels
    outside: Bools  # for each of the rows

    @property
    def share(self) -> float:
        return float(self.outside.mean())


def unreal_cases(
    data: Dataset, rows: Ints, feature: int, value: float, others: Sequence[int]
) -> Unreal | None:
    """By the one of `others` that leaves most of the rows outside, if chance would not explain that."""
    values, found = data.values[:, rows], []
    near = _near(values[feature], value, data.features[feature].numeric)
    for other in others:
        known = ~np.isnan(values[other])
        there = values[other, near & known]
        if not len(there):
            continue
        if data.features[other].numeric:
            seen = np.array([there.min(), there.max()])
            outside = (values[other] < seen[0]) | (values[other] > seen[1])
            ways = len(there)
        else:
            seen = np.unique(there)
            outside = known & ~np.isin(values[other], seen)
            ways = math.comb(len(np.unique(values[other, known])), len(seen))
        # Of unrelated features, so many rows would fall within some such part with about this chance.
        log_chance = math.log(ways) + (len(there) - 1) * math.log1p(-outside.sum() / known.sum())
        if outside.mean() >= _LEAST_SHARE and log_chance < math.log(_CHANCE / len(values)):
            found.append(Unreal(other, seen, outside))
    return max(found, key=lambda each: each.share, default=None)


def _near(values: Floats, value: float, numeric: bool) -> Bools:
    if not numeric:
        return values == value
    distances = np.nan_to_num(np.abs(values - value), nan=np.inf)
    count = min(max(round(_NEAR_SHARE * len(values)), _FEWEST_NEAR), len(values))
    return (distances <= np.sort(distances)[count - 1]) & ~np.isnan(values)
