"""A quick count that tells whether a small table has a clear best split.

Few tables give a tree without ties, so thousands are tried, and only those that are shown are grown.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import multimode
from typing import NamedTuple

import numpy as np

from engine.dataset import Dataset
from engine.impurity import Criterion

CLEAR_LEAD = 0.01  # of a winning score: more than work in three decimals can be off

Classes = tuple[int, ...]  # the class of each of some rows, sorted


class Winner(NamedTuple):
    feature: int
    branches: list[list[int]]  # the rows of each
    worst: int  # the feature whose best split is the worst


@dataclass
class Sieve:
    """A category has at most three levels, so that each two-way grouping is one level against the rest."""

    data: Dataset
    criterion: Criterion
    multiway: bool

    def __post_init__(self) -> None:
        self._columns: list[list[float]] = self.data.values.tolist()
        self._y: list[int] = self.data.y.astype(np.intp).tolist()

    def classes(self, rows: Sequence[int]) -> Classes:
        return tuple(sorted(map(self._y.__getitem__, rows)))

    def majority(self, rows: Sequence[int]) -> int | None:
        """None in a tie."""
        commonest = multimode(self.classes(rows))
        return commonest[0] if len(commonest) == 1 else None

    def winner(self, rows: Sequence[int]) -> Winner | None:
        """None unless it has a rival, leads clearly, and leaves no branch empty."""
        scored = sorted(
            (sum(map(self._total, branches)) / len(rows), feature, branches)
            for feature in range(len(self._columns))
            for branches in self._splits(feature, rows)
        )
        if len(scored) < 2 or scored[1][0] - scored[0][0] < CLEAR_LEAD:
            return None
        _score, best, branches = scored[0]
        if self.multiway and len(branches) < self.data.features[best].n_levels:
            return None
        ranking = list(dict.fromkeys(feature for _score, feature, _branches in scored))
        return Winner(best, branches, ranking[-1])

    def _total(self, rows: list[int]) -> float:
        return _total(self.criterion, self.classes(rows))

    def _splits(self, feature: int, rows: Sequence[int]) -> Iterator[list[list[int]]]:
        by_value: dict[float, list[int]] = {}
        for row in rows:
            by_value.setdefault(self._columns[feature][row], []).append(row)
        groups = [by_value[value] for value in sorted(by_value)]
        if len(groups) < 2:
            return
        if self.multiway or len(groups) == 2:
            yield groups
        elif self.data.features[feature].numeric:
            yield from ([_joined(groups[:at]), _joined(groups[at:])] for at in range(1, len(groups)))
        else:
            yield from ([group, _joined(groups[:at] + groups[at + 1 :])] for at, group in enumerate(groups))


def _joined(groups: list[list[int]]) -> list[int]:
    return [row for group in groups for row in group]


@lru_cache(maxsize=4096)
def _total(criterion: Criterion, classes: Classes) -> float:
    return float(criterion.total(np.bincount(classes).astype(float)))
