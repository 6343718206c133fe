"""The questions that a node can ask, and where each answer sends a row."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise
from types import MappingProxyType

import numpy as np

from engine.arrays import Floats, Ints

UNDECIDED = -1  # a missing value that the split has no branch for, or a level that it does not name


@dataclass(frozen=True)
class Condition:
    """The values of one feature that take a branch: an interval or some levels, and perhaps missing."""

    feature: int
    low: float = -math.inf
    high: float = math.inf
    strict: bool = False  # low <= x < high, in place of low < x <= high
    levels: tuple[int, ...] | None = None
    missing: bool = False

    def __and__(self, other: "Condition") -> "Condition":
        both = replace(other, low=max(self.low, other.low), high=min(self.high, other.high))
        if self.levels is not None and other.levels is not None:
            both = replace(both, levels=tuple(sorted(set(self.levels) & set(other.levels))))
        return replace(both, missing=self.missing and other.missing)

    @property
    def only_missing(self) -> bool:
        return self.levels == () or self.low >= self.high


def threshold_branches(values: Floats, threshold: float | Floats, missing_branch: int | Ints) -> Ints:
    return np.where(np.isnan(values), missing_branch, values > threshold)


@dataclass(frozen=True, slots=True)
class Threshold:
    """x <= threshold against the rest. An infinite threshold parts the known values from the missing."""

    feature: int
    threshold: float
    missing_branch: int | None = None
    strict: bool = False  # x < threshold

    @property
    def n_branches(self) -> int:
        return 2

    def branches(self, values: Floats) -> Ints:
        limit = math.nextafter(self.threshold, -math.inf) if self.strict else self.threshold
        return threshold_branches(
            values, limit, UNDECIDED if self.missing_branch is None else self.missing_branch
        )

    def conditions(self) -> tuple[Condition, ...]:
        return (
            Condition(
                self.feature, high=self.threshold, strict=self.strict, missing=self.missing_branch == 0
            ),
            Condition(self.feature, low=self.threshold, strict=self.strict, missing=self.missing_branch == 1),
        )

    def condition(self, branch: int) -> Condition:
        return self.conditions()[branch]


@dataclass(frozen=True)
class Grouping:
    """A branch for each group of levels. A group with no levels is there for the missing values."""

    feature: int
    groups: tuple[tuple[int, ...], ...]
    missing_branch: int | None = None

    @property
    def n_branches(self) -> int:
        return len(self.groups)

    @cached_property
    def _by_level(self) -> Ints:
        """Each level's branch; then that of any later level, and last that of a missing value."""
        named = list(chain.from_iterable(self.groups))
        by_level = np.full(max(named, default=0) + 3, UNDECIDED)
        by_level[named] = [branch for branch, group in enumerate(self.groups) for _level in group]
        by_level[-1] = UNDECIDED if self.missing_branch is None else self.missing_branch
        return by_level

    def branches(self, values: Floats) -> Ints:
        by_level = self._by_level
        return by_level[np.fmax(np.minimum(values, len(by_level) - 2), -1).astype(np.intp)]

    def condition(self, branch: int) -> Condition:
        return Condition(self.feature, levels=self.groups[branch], missing=self.missing_branch == branch)

    def conditions(self) -> tuple[Condition, ...]:
        return tuple(map(self.condition, range(self.n_branches)))


@dataclass(frozen=True)
class Intervals:
    """A branch for each interval low < x <= high between rising cuts, and perhaps a last for missing."""

    feature: int
    cuts: tuple[float, ...]
    missing_branch: int | None = None  # len(cuts) + 1, if there is one

    @property
    def n_branches(self) -> int:
        return len(self.cuts) + 1 + (self.missing_branch is not None)

    def branches(self, values: Floats) -> Ints:
        missing = UNDECIDED if self.missing_branch is None else self.missing_branch
        return np.where(np.isnan(values), missing, np.searchsorted(self.cuts, values))

    def conditions(self) -> tuple[Condition, ...]:
        known = [Condition(self.feature, *ends) for ends in pairwise((-math.inf, *self.cuts, math.inf))]
        return (*known, Condition(self.feature, low=math.inf, missing=True))[: self.n_branches]

    def condition(self, branch: int) -> Condition:
        return self.conditions()[branch]


Split = Threshold | Grouping | Intervals


@dataclass(frozen=True)
class Surrogate:
    """A split on another feature that stands in where the node's own cannot decide."""

    split: Split
    leads_to: tuple[int, ...]  # for each of its branches, the node's branch
    agreeing: float  # the weight that it sends the same way as the node's split,
    majority: float  # against that of the larger side,
    known: float  # out of the weight that the node's split decides


@dataclass(frozen=True)
class Routing:
    """A split, with what becomes of the rows that it cannot decide."""

    split: Split
    fallback: tuple[float, ...]  # how much of such a row goes down each branch
    surrogates: tuple[Surrogate, ...] = ()

    def branches(self, values: Floats, index: Ints) -> Ints:
        """The branch that the split, or else a surrogate, gives each of the rows `index` of `values`."""
        branch = self.split.branches(values[self.split.feature][index])
        for surrogate in self.surrogates:
            waiting = np.flatnonzero(branch == UNDECIDED)
            answer = surrogate.split.branches(values[surrogate.split.feature][index[waiting]])
            branch[waiting] = np.array([*surrogate.leads_to, UNDECIDED])[answer]
        return branch

    def route(self, values: Floats, index: Ints) -> Floats:
        """(branch, row): how much of each takes each branch. For a few rows; `Routings.send` takes many."""
        branch = self.branches(values, index)
        going = (branch == np.arange(self.split.n_branches)[:, None]).astype(float)
        if (undecided := branch == UNDECIDED).any():
            going[:, undecided] = np.array(self.fallback)[:, None]
        return going


Path = tuple[int, ...]  # the branch taken at each node, from the root down
Imposed = Mapping[Path, Split | None]  # the user's own choices; None stops at that node
GREEDY: Imposed = MappingProxyType({})
