"""Which splits to try at a node, with the statistics of the children that each would make.

Two-way splits are drawn up for all the nodes of a level at once.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum, auto
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bools, Floats, Ints
from engine.rows import Rows
from engine.segments import Run, Segments, distinct, sums_by
from engine.splits import Grouping, Split, Threshold

_BLOCK = 2**16  # numbers scored at a time, so that they stay in the processor's cache
_RUN = 2**20  # running sums held at a time, unless one node has more: with many classes they are large
_HALF = Decimal("0.5")
_ONE_NODE = Segments.one(1)


class Plan(Enum):
    """How a feature's candidates were drawn up."""

    CUTS = auto()
    ALL_GROUPINGS = auto()
    ORDERED_LEVELS = auto()  # by class share or mean; no other grouping can be better
    RANKED_LEVELS = auto()  # an ordered category, in its own order
    PROJECTED_LEVELS = auto()  # along the class shares' first principal component: a heuristic
    BRANCH_PER_LEVEL = auto()
    MERGED_LEVELS = auto()
    GIVEN = auto()


@dataclass(slots=True)
class Candidates:
    """The splits of a few features. Arrays end in (feature, position), or broadcast to that.

    Of two-way splits, a node's last position is none: it sends every row that has a value to the left.
    """

    plan: Plan
    features: Ints
    exists: Bools  # false where a position holds no split, as between two equal values
    parent: Floats  # (statistic, feature, node), of the rows that the splits decide
    children: Sequence[Floats] | Floats  # the statistics of each branch
    sizes: Sequence[NDArray[Any]] | NDArray[Any]  # the number of rows in each branch
    split: Callable[[int, int], Split]  # the split at (feature, position)
    segments: Segments = _ONE_NODE  # the positions of each node
    nodes: Ints = field(default_factory=lambda: _ONE_NODE.starts)  # which nodes of the level those are
    branches: Ints | None = None  # which branches are listed, if the empty ones are left out


def midpoint(feature: int, low: float, high: float) -> Threshold:
    """Halfway in decimal, as on paper, so that a new row on the printed threshold goes where it says."""
    middle = float((Decimal(repr(low)) + Decimal(repr(high))) * _HALF)
    return Threshold(feature, middle if middle < high else low)


def cuts(rows: Rows, place: Callable[[int, float, float], Threshold] = midpoint) -> Iterator[Candidates]:
    """A cut between each two neighbouring values of each numeric feature, on the rows where it is known."""
    counts_rows = bool((rows.stats[0] == 1).all())  # then that statistic's running sum is known
    for run in rows.nodes.runs(_RUN // len(rows.stats)):
        n_left = run.segments.ranks() + 1
        sizes = n_left, run.segments.spread(run.segments.sizes) - n_left
        width = max(1, _BLOCK // (len(rows.stats) * len(n_left)))
        for start in range(0, len(rows.columns.numeric), width):
            yield _cuts(rows, run, slice(start, start + width), sizes, counts_rows, place)


def _cuts(
    rows: Rows,
    run: Run,
    block: slice,
    sizes: tuple[Ints, Ints],
    counts_rows: bool,
    place: Callable[[int, float, float], Threshold],
) -> Candidates:
    nodes, features = run.segments, rows.columns.numeric[block]
    order, values = rows.columns.order[block, run.positions], rows.columns.values[block, run.positions]
    left, names = np.empty((len(rows.stats), *values.shape)), features.tolist()
    complete = rows.data.features_with_missing.isdisjoint(names)
    summed = left[(skipped := int(counts_rows and complete)) :]
    left[:skipped] = sizes[0]
    rows.stats[skipped:].take(order, axis=1, out=summed, mode="clip")
    if not complete:
        is_known = ~np.isnan(values)
        summed *= is_known
        sizes = sizes[0], nodes.spread(nodes.sum(is_known)) - sizes[0]
    nodes.accumulate(summed)
    known = left.take(nodes.lasts, axis=2)
    right = known.repeat(nodes.sizes, axis=2)
    right -= left
    exists = np.empty(values.shape, dtype=bool)
    np.less(values[:, :-1], values[:, 1:], out=exists[:, :-1])
    exists[:, nodes.lasts] = False

    def split(line: int, position: int) -> Split:
        return place(names[line], values.item(line, position), values.item(line, position + 1))

    return Candidates(Plan.CUTS, features, exists, known, (left, right), sizes, split, nodes, run.numbers)


@dataclass(frozen=True)
class Levels:
    """The levels of one feature that occur in a node; for several nodes, one node's after another's."""

    feature: int
    codes: Ints
    stats: Floats  # (statistic, level)
    sizes: Ints
    nodes: Segments

    @classmethod
    def of(cls, rows: Rows, feature: int) -> "Levels":
        values, stats, owners = rows.values(feature), rows.stats, rows.nodes.owners()
        if feature in rows.data.features_with_missing:
            known = ~np.isnan(values)
            values, stats, owners = values[known], stats[:, known], owners[known]
        declared = len(rows.data.features[feature].levels or ()) + 1
        keys, places, sizes = distinct(owners * declared + values.astype(np.intp), len(rows.nodes) * declared)
        nodes = Segments(np.bincount(keys // declared, minlength=len(rows.nodes)))
        return cls(feature, keys % declared, sums_by(places, stats, len(keys)), sizes, nodes)

    def of_node(self, node: int) -> "Levels":
        own = slice(self.nodes.starts[node], self.nodes.ends[node])
        return Levels(
            self.feature,
            self.codes[own],
            self.stats[:, own],
            self.sizes[own],
            Segments.one(own.stop - own.start),
        )

    def two_way(
        self, plan: Plan, left: Floats, n_left: Ints, goes_left: Callable[[int], Bools]
    ) -> Candidates:
        """Some groupings of a single node's levels."""
        known, n_known = self.stats.sum(axis=1)[:, None, None], self.sizes.sum()
        return Candidates(
            plan,
            np.array([self.feature]),
            (n_left < n_known)[None],
            known,
            (left[:, None], known - left[:, None]),
            (n_left, n_known - n_left),
            lambda _, position: self._grouping(self.codes, goes_left(position)),
            Segments.one(len(n_left)),
        )

    def _grouping(self, codes: Ints, left: Bools) -> Grouping:
        return Grouping(self.feature, (tuple(codes[left].tolist()), tuple(codes[~left].tolist())))


@cache
def _memberships(q: int) -> Bools:
    """(level, grouping): the left side of the 2^(q−1) − 1 groupings, which has the first level; then all."""
    return (2 * np.arange(2 ** (q - 1)) + 1) >> np.arange(q)[:, None] & 1 == 1


def all_groupings(levels: Levels, nodes: Ints = _ONE_NODE.starts) -> Candidates:
    """Of some nodes that have equally many levels."""
    left_side = _memberships(int(levels.nodes.sizes[nodes[0]]))
    q, count = left_side.shape
    own = levels.nodes.starts[nodes][:, None] + np.arange(q)  # (node, level)
    stats, sizes = levels.stats[:, own], levels.sizes[own]
    known, left, n_left = stats.sum(axis=2), stats @ left_side, sizes @ left_side
    n_right = (n_left[:, -1:] - n_left).ravel()
    return Candidates(
        Plan.ALL_GROUPINGS,
        np.array([levels.feature]),
        (n_right > 0)[None],
        known[:, None],
        [side.reshape(len(stats), 1, -1) for side in (left, known[:, :, None] - left)],
        (n_left.ravel(), n_right),
        lambda _, at: levels._grouping(levels.codes[own[at // count]], left_side[:, at % count]),
        Segments(np.full(len(nodes), count)),
        nodes,
    )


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


def groupings_along(levels: Levels, plan: Plan, scores: Floats) -> Candidates:
    """The q − 1 cuts of a single node's levels, put in order of their scores."""
    order = scores.argsort(kind="stable")
    rank = order.argsort()
    left, n_left = levels.stats[:, order].cumsum(axis=1), levels.sizes[order].cumsum()
    return levels.two_way(plan, left, n_left, lambda position: rank <= position)


def ordered_groupings(levels: Levels, regression: bool) -> Candidates:
    return groupings_along(levels, *level_scores(levels, regression))


def ranked_cuts(rows: Rows, levels: Levels) -> Candidates:
    """The cuts of an ordered category at a single node. A level that is not here goes with the nearer one
    that is, or halfway between them with the lower."""
    feature, codes = levels.feature, levels.codes.tolist()

    def split(_line: int, position: int) -> Split:
        arriving = set(range(len(rows.data.features[feature].levels or ())))
        for above, branch in zip(rows.positions.splits_above(0), rows.position.path, strict=True):
            if isinstance(above, Grouping) and above.feature == feature:
                arriving -= set().union(*above.groups) - set(above.groups[branch])
        return cut_ranks(feature, sorted(arriving), (codes[position] + codes[position + 1]) / 2)

    return replace(groupings_along(levels, Plan.RANKED_LEVELS, levels.codes.astype(float)), split=split)


def cut_ranks(feature: int, codes: Sequence[int], middle: float) -> Grouping:
    return Grouping(feature, (tuple(c for c in codes if c <= middle), tuple(c for c in codes if c > middle)))


def one_split(rows: Rows, plan: Plan, feature: int, branches: Ints, split: Callable[[], Split]) -> Candidates:
    """A single node's rows by their branch, of which there may be thousands with hardly any in use."""
    decided = branches >= 0
    stats, branches = (rows.stats, branches) if decided.all() else (rows.stats[:, decided], branches[decided])
    used, places, sizes = distinct(branches, int(branches.max(initial=0)) + 1)
    children = sums_by(places, stats, len(used))
    return Candidates(
        plan,
        np.array([feature]),
        np.array([[len(used) > 1]]),
        children.sum(axis=1)[:, None, None],
        children.T[:, :, None, None],
        sizes[:, None],
        lambda *_: split(),
        branches=used,
    )


def given(rows: Rows, split: Split, plan: Plan = Plan.GIVEN) -> Candidates:
    """One split of any kind, on the rows that it decides."""
    return one_split(rows, plan, split.feature, split.branches(rows.values(split.feature)), lambda: split)


def branch_per_level(rows: Rows, feature: int, and_missing: bool = False) -> Candidates:
    """A branch for every declared level, whether or not it occurs in the node; perhaps one for missing."""
    declared, values = len(rows.data.features[feature].levels or ()), rows.values(feature)
    branches = np.where(np.isnan(values), declared if and_missing else -1, values).astype(np.intp)

    def split() -> Split:
        groups = tuple((code,) for code in range(declared))
        return Grouping(feature, (*groups, ()), declared) if and_missing else Grouping(feature, groups)

    return one_split(rows, Plan.BRANCH_PER_LEVEL, feature, branches, split)


def with_missing_on_each_side(rows: Rows, known: Candidates) -> Candidates:
    """Each two-way split twice, with the missing values on the left and on the right; last, those alone."""
    if rows.data.features_with_missing.isdisjoint(known.features.tolist()):
        return known
    features, segments, known_split = known.features, known.segments, known.split
    n_rows, own = rows.nodes.sizes[known.nodes], rows.nodes.positions_of(known.nodes)
    missing = np.isnan(rows.data.values[features[:, None], rows.index[own]])
    if not missing.any():
        return known
    nodes = Segments(n_rows)
    n_missing, missing_stats = nodes.sum(missing), nodes.sum(rows.stats.take(own, axis=1)[:, None] * missing)
    doubled, any_missing = Segments(2 * segments.sizes), n_missing > 0

    def interleave(missing_left: NDArray[Any], missing_right: NDArray[Any]) -> NDArray[Any]:
        merged = np.empty((*missing_left.shape[:-1], 2 * missing_left.shape[-1]), dtype=missing_left.dtype)
        merged[..., ::2], merged[..., 1::2] = missing_left, missing_right
        return merged

    def split(line: int, position: int) -> Split:
        node = doubled.ends.searchsorted(position, side="right")
        if position == doubled.lasts[node] and rows.data.features[features[line]].numeric:
            return Threshold(int(features[line]), math.inf, missing_branch=1)
        plain = known_split(line, position // 2)
        return replace(plain, missing_branch=position % 2) if any_missing[line, node] else plain

    exists = interleave(known.exists, known.exists & segments.spread(any_missing))
    exists[:, doubled.lasts] = any_missing & (n_missing < n_rows)
    left = interleave(known.children[0] + segments.spread(missing_stats), known.children[0])
    n_left = interleave(known.sizes[0] + segments.spread(n_missing), known.sizes[0])
    n_left[:, doubled.lasts], parent = n_rows - n_missing, known.parent + missing_stats
    children, sizes = (left, doubled.spread(parent) - left), (n_left, doubled.spread(n_rows) - n_left)
    return Candidates(known.plan, features, exists, parent, children, sizes, split, doubled, known.nodes)


def two_way(rows: Rows, every_grouping_up_to: int) -> Iterator[Candidates]:
    """CART's candidates: every cut and every grouping, with the missing values tried on each side."""
    yield from map(partial(with_missing_on_each_side, rows), cuts(rows))  # a loop would hold the last block
    yield from groupings(rows, every_grouping_up_to)


def groupings(rows: Rows, every_grouping_up_to: int) -> Iterator[Candidates]:
    for feature in rows.columns.categorical:
        levels = Levels.of(rows, feature)
        q = levels.nodes.sizes
        q = np.where((q > 1) | (levels.nodes.sum(levels.sizes) < rows.nodes.sizes), q, 0)  # or all are alike
        for few in np.unique(q[(q > 0) & (q <= every_grouping_up_to)]).tolist():
            alike, at_once = (q == few).nonzero()[0], max(1, (4 * _BLOCK >> few) // len(rows.stats))
            for start in range(0, len(alike), at_once):
                yield with_missing_on_each_side(rows, all_groupings(levels, alike[start : start + at_once]))
        for node in (q > every_grouping_up_to).nonzero()[0].tolist():
            ordered = ordered_groupings(levels.of_node(node), rows.data.regression)
            ordered.nodes = np.array([node])
            yield with_missing_on_each_side(rows, ordered)
