"""The questions that a node can ask, and where each answer sends a row."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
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
    includes_low: bool = False
    includes_high: bool = True
    levels: tuple[int, ...] | None = None
    missing: bool = False
    value: float | None = None  # the one number that the interval stands for, as in x = 1

    def __and__(self, other: "Condition") -> "Condition":
        low = max(self, other, key=lambda each: (each.low, not each.includes_low))
        high = min(self, other, key=lambda each: (each.high, each.includes_high))
        levels = other.levels
        if self.levels is not None and other.levels is not None:
            levels = tuple(sorted(set(self.levels) & set(other.levels)))
        ends = low.low, high.high, low.includes_low, high.includes_high
        value = self.value if other.value is None else other.value
        return Condition(self.feature, *ends, levels, self.missing and other.missing, value)

    @property
    def only_missing(self) -> bool:
        closed = self.includes_low and self.includes_high and math.isfinite(self.low)
        return self.levels == () or self.low > self.high or (self.low == self.high and not closed)

    def interval_text(self, name: str, number: Callable[[float], str], at_most: str, at_least: str) -> str:
        """Empty if it has no end."""
        if self.value is not None:
            return f"{name} = {number(self.value)}"
        below = (
            f"{name} {at_most if self.includes_high else '<'} {number(self.high)}"
            if self.high < math.inf
            else ""
        )
        if self.low == -math.inf:
            return below
        if below:
            return f"{number(self.low)} {at_most if self.includes_low else '<'} {below}"
        return f"{name} {at_least if self.includes_low else '>'} {number(self.low)}"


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
        feature, at, missing = self.feature, self.threshold, self.missing_branch
        return (
            Condition(feature, high=at, includes_high=not self.strict, missing=missing == 0),
            Condition(feature, low=at, includes_low=self.strict, missing=missing == 1),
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
        capped = np.minimum(values, len(by_level) - 2)
        return by_level[np.fmax(capped, -1).astype(np.intp)]  # fmax turns NaN into −1

    def condition(self, branch: int) -> Condition:
        return Condition(self.feature, levels=self.groups[branch], missing=self.missing_branch == branch)

    def conditions(self) -> tuple[Condition, ...]:
        return tuple(map(self.condition, range(self.n_branches)))


@dataclass(frozen=True)
class Intervals:
    """A branch for each interval low < x <= high between rising cuts, and perhaps a last for missing."""

    feature: int
    cuts: tuple[float, ...]
    missing_branch: int | None = None  # len(cuts) + 1, if it has a branch of its own
    strict: frozenset[int] = frozenset()  # the positions of the cuts that ask x < cut
    values: tuple[float, ...] = ()  # the one number that each interval stands for, if it does

    @property
    def n_branches(self) -> int:
        return max(len(self.cuts), self.missing_branch or 0) + 1

    def branches(self, values: Floats) -> Ints:
        missing = UNDECIDED if self.missing_branch is None else self.missing_branch
        limits = [math.nextafter(c, -math.inf) if k in self.strict else c for k, c in enumerate(self.cuts)]
        return np.where(np.isnan(values), missing, np.searchsorted(limits, values))

    def conditions(self) -> tuple[Condition, ...]:
        known = [
            Condition(
                self.feature,
                low,
                high,
                includes_low=branch - 1 in self.strict,
                includes_high=branch not in self.strict,
                missing=branch == self.missing_branch,
                value=self.values[branch] if self.values else None,
            )
            for branch, (low, high) in enumerate(pairwise((-math.inf, *self.cuts, math.inf)))
        ]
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
        undecided = branch == UNDECIDED
        if undecided.any():
            going[:, undecided] = np.array(self.fallback)[:, None]
        return going


Path = tuple[int, ...]  # the branch taken at each node, from the root down
Imposed = Mapping[Path, Split | None]  # the user's own choices; None stops at that node
GREEDY: Imposed = MappingProxyType({})
