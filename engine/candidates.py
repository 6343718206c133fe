"""Which splits to try at a node, with the statistics of the children that each would make."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, auto
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bools, Floats, Ints
from engine.rows import Rows
from engine.splits import Grouping, Split, Threshold

_BLOCK = 2**17  # numbers scored at a time, so that they stay in the processor's cache


class Plan(Enum):
    """How a feature's candidates were drawn up."""

    CUTS = auto()
    ALL_GROUPINGS = auto()
    ORDERED_LEVELS = auto()  # by class share or mean; no other grouping can be better
    PROJECTED_LEVELS = auto()  # along the class shares' first principal component: a heuristic
    BRANCH_PER_LEVEL = auto()
    MERGED_LEVELS = auto()
    GIVEN = auto()


@dataclass(slots=True)
class Candidates:
    """The splits of a few features. Arrays end in (feature, position), or broadcast to that."""

    plan: Plan
    features: Ints
    exists: Bools  # false where a position holds no split, as between two equal values
    parent: Floats  # the statistics of the rows that the splits decide
    children: tuple[Floats, ...]  # those of each branch
    sizes: tuple[NDArray[Any], ...]  # the number of rows in each branch
    split: Callable[[int, int], Split]  # the split at (feature, position)


def midpoint(feature: int, low: float, high: float) -> Threshold:
    """Halfway in decimal, as on paper, so that a new row on the printed threshold goes where it says."""
    middle = float((Decimal(repr(low)) + Decimal(repr(high))) / 2)
    return Threshold(feature, middle if middle < high else low)


def cuts(rows: Rows, place: Callable[[int, float, float], Threshold] = midpoint) -> Iterator[Candidates]:
    """A cut between each two neighbouring values of each numeric feature, on the rows where it is known."""
    width = max(1, _BLOCK // rows.stats.size)
    for start in range(0, len(rows.columns.numeric), width):
        yield _cuts(rows, slice(start, start + width), place)


def _cuts(rows: Rows, block: slice, place: Callable[[int, float, float], Threshold]) -> Candidates:
    features, values = rows.columns.numeric[block], rows.columns.values[block]
    left = rows.stats.take(rows.columns.order[block], axis=1)
    n_left = np.arange(1, len(rows) + 1)
    n_known = n_left[-1:]
    if rows.data.has_missing:
        is_known = ~np.isnan(values)
        left *= is_known
        n_known = is_known.sum(axis=1, keepdims=True)
    left.cumsum(axis=2, out=left)
    known = left[:, :, -1:]
    exists = np.zeros(values.shape, dtype=bool)
    np.less(values[:, :-1], values[:, 1:], out=exists[:, :-1])

    def split(line: int, position: int) -> Split:
        return place(int(features[line]), *values[line, position : position + 2].tolist())

    return Candidates(
        Plan.CUTS, features, exists, known, (left, known - left), (n_left, n_known - n_left), split
    )


def _sums(stats: Floats, groups: Ints, n_groups: int) -> Floats:
    """(statistic, group): the rows' statistics added up within each group."""
    cells = np.arange(len(stats))[:, None] * n_groups + groups
    sums = np.bincount(cells.ravel(), stats.ravel(), len(stats) * n_groups)
    return sums.astype(float, copy=False).reshape(len(stats), n_groups)


@dataclass(frozen=True)
class Levels:
    """The levels of one feature that occur in a node."""

    feature: int
    codes: Ints
    stats: Floats  # (statistic, level)
    sizes: Ints

    @classmethod
    def of(cls, rows: Rows, feature: int) -> "Levels":
        values, stats = rows.values(feature), rows.stats
        if feature in rows.data.features_with_missing:
            known = ~np.isnan(values)
            values, stats = values[known], stats[:, known]
        codes = values.astype(np.intp)
        sizes = np.bincount(codes)
        present = sizes.nonzero()[0]
        return cls(feature, present, _sums(stats, present.searchsorted(codes), len(present)), sizes[present])

    def two_way(
        self, plan: Plan, left: Floats, n_left: Ints, goes_left: Callable[[int], Bools]
    ) -> Candidates:
        def split(_: int, position: int) -> Split:
            chosen = goes_left(position)
            return Grouping(
                self.feature, (tuple(self.codes[chosen].tolist()), tuple(self.codes[~chosen].tolist()))
            )

        known, left = self.stats.sum(axis=1)[:, None, None], left[:, None, :]
        exists = np.ones((1, len(n_left)), dtype=bool)
        sizes = (n_left, self.sizes.sum() - n_left)
        return Candidates(plan, np.array([self.feature]), exists, known, (left, known - left), sizes, split)


@cache
def _memberships(q: int) -> Bools:
    """(level, grouping): the left side of the 2^(q−1) − 1 groupings. It always has the first level."""
    return (2 * np.arange(2 ** max(q - 1, 0) - 1) + 1) >> np.arange(q)[:, None] & 1 == 1


def all_groupings(levels: Levels) -> Candidates:
    left = _memberships(len(levels.codes))
    return levels.two_way(Plan.ALL_GROUPINGS, levels.stats @ left, levels.sizes @ left, lambda m: left[:, m])


def level_scores(levels: Levels, regression: bool) -> tuple[Plan, Floats]:
    """What to sort the levels by: their mean, their share of the second class, or with more classes
    their place along the direction in which the class shares differ most."""
    if regression:
        return Plan.ORDERED_LEVELS, levels.stats[1] / levels.stats[0]
    counts = levels.stats[levels.stats.any(axis=1)]
    weights = counts.sum(axis=0)
    shares = counts / weights
    if len(shares) <= 2:
        return Plan.ORDERED_LEVELS, shares[-1:].sum(axis=0)
    direction = np.linalg.eigh(np.cov(shares, aweights=weights, ddof=0))[1][:, -1]
    return Plan.PROJECTED_LEVELS, np.sign(direction[np.abs(direction).argmax()]) * direction @ shares


def ordered_groupings(levels: Levels, regression: bool) -> Candidates:
    """The q − 1 cuts of the levels put in order."""
    plan, scores = level_scores(levels, regression)
    order = scores.argsort(kind="stable")
    rank = order.argsort()
    left, n_left = levels.stats[:, order[:-1]].cumsum(axis=1), levels.sizes[order[:-1]].cumsum()
    return levels.two_way(plan, left, n_left, lambda position: rank <= position)


def given(rows: Rows, split: Split, plan: Plan = Plan.GIVEN) -> Candidates:
    """One split of any kind, on the rows that it decides."""
    shifted, width = split.branches(rows.values(split.feature)) + 1, split.n_branches + 1  # 0: undecided
    stats = _sums(rows.stats, shifted, width)[:, 1:]
    sizes = np.bincount(shifted, minlength=width)[1:]
    exists = np.array([[np.count_nonzero(sizes) > 1]])
    parent, children = stats.sum(axis=1)[:, None, None], tuple(stats.T[:, :, None, None])
    return Candidates(
        plan, np.array([split.feature]), exists, parent, children, tuple(sizes[:, None]), lambda *_: split
    )


def branch_per_level(rows: Rows, feature: int) -> Candidates:
    """A branch for every declared level, whether or not it occurs in the node."""
    groups = tuple((code,) for code in range(len(rows.data.features[feature].levels or ())))
    return given(rows, Grouping(feature, groups), Plan.BRANCH_PER_LEVEL)


def with_missing_on_each_side(rows: Rows, known: Candidates) -> Candidates:
    """Each two-way split twice, with the missing values on the left and on the right; last, those alone."""
    if rows.data.features_with_missing.isdisjoint(known.features.tolist()):
        return known
    missing = np.isnan(rows.data.values[known.features[:, None], rows.index])
    if not missing.any():
        return known
    n_missing, missing_stats = missing.sum(axis=1, keepdims=True), (rows.stats @ missing.T)[:, :, None]
    features, known_split, last = known.features, known.split, 2 * known.exists.shape[1]

    def interleave(
        missing_left: NDArray[Any], missing_right: NDArray[Any], apart: NDArray[Any]
    ) -> NDArray[Any]:
        merged = np.empty((*apart.shape[:-1], last + 1), dtype=apart.dtype)
        merged[..., :last:2], merged[..., 1::2], merged[..., last:] = missing_left, missing_right, apart
        return merged

    def split(line: int, position: int) -> Split:
        if position == last:
            return _missing_apart(rows, int(features[line]))
        return replace(
            known_split(line, position // 2), missing_branch=position % 2 if n_missing[line, 0] else None
        )

    exists = interleave(
        known.exists, known.exists & (n_missing > 0), (n_missing > 0) & (n_missing < len(rows))
    )
    left = interleave(known.children[0] + missing_stats, known.children[0], known.parent)
    n_left = interleave(known.sizes[0] + n_missing, known.sizes[0], len(rows) - n_missing)
    parent = known.parent + missing_stats
    return Candidates(
        known.plan, features, exists, parent, (left, parent - left), (n_left, len(rows) - n_left), split
    )


def _missing_apart(rows: Rows, feature: int) -> Split:
    if rows.data.features[feature].numeric:
        return Threshold(feature, math.inf, missing_branch=1)
    return Grouping(feature, (tuple(Levels.of(rows, feature).codes.tolist()), ()), missing_branch=1)


def two_way(rows: Rows, every_grouping_up_to: int) -> Iterator[Candidates]:
    """CART's candidates: every cut and every grouping, with the missing values tried on each side."""
    for candidates in cuts(rows):
        yield with_missing_on_each_side(rows, candidates)
    for feature in rows.columns.categorical:
        levels = Levels.of(rows, feature)
        if len(levels.codes) == 1 and levels.sizes[0] == len(rows):
            continue  # every row has the same level, as most do deep in a tree
        few = len(levels.codes) <= every_grouping_up_to
        groupings = all_groupings(levels) if few else ordered_groupings(levels, rows.data.regression)
        yield with_missing_on_each_side(rows, groupings)
