"""Which splits to try at a node, with the statistics of the children that each would make.

A number is cut halfway between each two neighbouring values. A category with q levels has 2^(q−1) − 1 two-way
groupings; with two classes, or in regression, the best is among the q − 1 cuts of its levels put in order.
Statistics add over rows, so the left child's are a running sum, and the right child has the rest.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bools, Floats, Ints
from engine.batches.blocks import Block
from engine.batches.segments import Segments, distinct, interleave, sums_by
from engine.levels import Levels
from engine.rows import Rows
from engine.splits import UNDECIDED, Grouping, Split, Threshold

_HALF = Decimal("0.5")
_ONE_NODE = Segments.one(1)

Placing = Callable[[int, float, float], Threshold]  # of a feature's threshold between two values


class Plan(Enum):
    """How a feature's candidates were drawn up."""

    CUTS = auto()
    ALL_GROUPINGS = auto()
    ORDERED_LEVELS = auto()  # by class share or mean; no other grouping can be better
    RANKED_LEVELS = auto()  # an ordered category, in its own order
    PROJECTED_LEVELS = auto()  # along the class shares' first principal component: a heuristic
    BRANCH_PER_LEVEL = auto()
    MERGED_LEVELS = auto()
    DRAWN = auto()  # at random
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


def cuts(rows: Rows, place: Placing = midpoint) -> Iterator[Candidates]:
    """A cut between each two neighbouring values of each numeric feature, on the rows where it is known."""
    return (every_cut(block, place) for block in rows.sorted_blocks())


def every_cut(block: Block, place: Placing = midpoint) -> Candidates:
    """With the rows in order, the cut after a row sends it and all those before it to the left."""
    features, values, segments = block.features, block.values, block.segments
    left = block.running_sums()
    parent = left.take(segments.lasts, axis=-1)
    right = segments.spread(parent) - left

    def split(line: int, position: int) -> Split:
        low, high = values.item(line, position), values.item(line, position + 1)
        return place(features.item(line), low, high)

    exists, sizes = block.rises(), block.sizes()
    return Candidates(Plan.CUTS, features, exists, parent, (left, right), sizes, split, segments, block.nodes)


def cuts_at(rows: Rows, block: Block, thresholds: Floats, plan: Plan) -> Candidates:
    """A single cut of each of a block's features at each of its nodes, given (feature, node) thresholds."""
    features, segments, stats = block.features, block.segments, rows.stats.take(block.order, axis=1)
    goes_left, has_value = block.values <= segments.spread(thresholds), ~np.isnan(block.values)
    left, n_left = segments.sum(stats * goes_left), segments.sum(goes_left)
    parent, n = segments.sum(stats * has_value), segments.sum(has_value)

    def split(line: int, position: int) -> Split:
        return Threshold(features.item(line), thresholds.item(line, position // 2))

    # Each node has two positions: its cut, and the last, which is none.
    pairs = Segments(np.full(len(segments), 2))
    left, n_left = interleave(left, parent), interleave(n_left, n)
    right, n_right = pairs.spread(parent) - left, pairs.spread(n) - n_left
    exists, sizes = (n_left > 0) & (n_right > 0), (n_left, n_right)
    return Candidates(plan, features, exists, parent, (left, right), sizes, split, pairs, block.nodes)


def all_groupings(levels: Levels, nodes: Ints = _ONE_NODE.starts) -> Candidates:
    """Of each feature at some nodes. Where there are fewer levels than elsewhere, the last ones are empty."""
    own, occurs = levels.side_by_side(nodes)  # (feature, node, level)
    n_features, q = len(own), own.shape[-1]
    goes_left, count = _left_sides(q), 2 ** (q - 1)
    stats, sizes = levels.stats.take(own, axis=1) * occurs, levels.sizes[own] * occurs
    left, n_left = _sums_on(goes_left, stats), _sums_on(goes_left, sizes).astype(np.intp)
    parent = stats.sum(axis=-1)
    right, n_right = parent[..., None] - left, n_left[..., -1:] - n_left
    n_groupings = 2 ** occurs.sum(axis=-1, keepdims=True) // 2 - 1

    def split(line: int, position: int) -> Split:
        node, grouping = divmod(position, count)
        here = occurs[line, node]
        codes = levels.codes[own[line, node, here]]
        return _grouping(levels.features.item(line), codes, goes_left[here, grouping] > 0)

    return Candidates(
        Plan.ALL_GROUPINGS,
        levels.features,
        exists=(np.arange(count) < n_groupings).reshape(n_features, -1),
        parent=parent,
        children=[side.reshape(len(stats), n_features, -1) for side in (left, right)],
        sizes=[side.reshape(n_features, -1) for side in (n_left, n_right)],
        split=split,
        segments=Segments(np.full(len(nodes), count)),
        nodes=nodes,
    )


@cache
def _left_sides(q: int) -> Floats:
    """(level, grouping): the binary digits of the odd numbers, so that the first level always goes left."""
    odd_numbers, digits = np.arange(1, 2**q, 2), np.arange(q)[:, None]
    return ((odd_numbers >> digits) % 2).astype(float)


def _sums_on(sides: Floats, by_level: NDArray[Any]) -> Floats:
    """The last axis goes from levels to groupings. One product of matrices is quicker than many."""
    return (by_level.reshape(-1, len(sides)) @ sides).reshape(*by_level.shape[:-1], -1)


def _grouping(feature: int, codes: Ints, goes_left: Bools) -> Grouping:
    left, right = codes[goes_left].tolist(), codes[~goes_left].tolist()
    return Grouping(feature, (tuple(left), tuple(right)))


def ordered_groupings(levels: Levels, regression: bool) -> Candidates:
    return groupings_along(levels, *level_scores(levels, regression))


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
    _variances, directions = np.linalg.eigh(np.cov(shares, aweights=weights, ddof=0))
    widest = directions[:, -1]
    sign = np.sign(widest[np.abs(widest).argmax()])  # either way along it would do, so fix one
    return Plan.PROJECTED_LEVELS, sign * widest @ shares


def groupings_along(levels: Levels, plan: Plan, scores: Floats) -> Candidates:
    """The q − 1 cuts of a single node's levels, put in order of their scores."""
    order = scores.argsort(kind="stable")
    rank = order.argsort()
    left, n_left = levels.stats[:, order].cumsum(axis=1), levels.sizes[order].cumsum()

    def split(_line: int, position: int) -> Split:
        return _grouping(levels.feature, levels.codes, rank <= position)

    return some_groupings(levels, plan, left, n_left, split)


def some_groupings(
    levels: Levels, plan: Plan, left: Floats, n_left: Ints, split: Callable[[int, int], Split]
) -> Candidates:
    """Of a single node's levels, given the left child of each."""
    parent, n = levels.stats.sum(axis=1)[:, None, None], levels.sizes.sum()
    children, sizes = (left[:, None], parent - left[:, None]), (n_left, n - n_left)
    features, exists = levels.features, (n_left < n)[None]
    return Candidates(plan, features, exists, parent, children, sizes, split, Segments.one(len(n_left)))


def branch_per_level(rows: Rows, feature: int, and_missing: bool = False) -> Candidates:
    """A branch for every declared level, whether or not it occurs in the node; perhaps one for missing."""
    declared, values = rows.data.features[feature].n_levels, rows.values(feature)
    branches = np.where(np.isnan(values), declared if and_missing else UNDECIDED, values).astype(np.intp)

    def split() -> Split:
        groups = tuple((code,) for code in range(declared))
        return Grouping(feature, (*groups, ()), declared) if and_missing else Grouping(feature, groups)

    return _one_split(rows, Plan.BRANCH_PER_LEVEL, feature, branches, split)


def given(rows: Rows, split: Split, plan: Plan = Plan.GIVEN) -> Candidates:
    """One split of any kind, on the rows that it decides."""
    branches = split.branches(rows.values(split.feature))
    return _one_split(rows, plan, split.feature, branches, lambda: split)


def _one_split(
    rows: Rows, plan: Plan, feature: int, branches: Ints, split: Callable[[], Split]
) -> Candidates:
    """A single node's rows by their branch, of which there may be thousands with hardly any in use."""
    stats, decided = rows.stats, branches != UNDECIDED
    if not decided.all():
        stats, branches = stats[:, decided], branches[decided]
    used, places, sizes = distinct(branches, int(branches.max(initial=0)) + 1)
    children = sums_by(places, stats, len(used))
    return Candidates(
        plan,
        features=np.array([feature]),
        exists=np.array([[len(used) > 1]]),
        parent=children.sum(axis=1)[:, None, None],
        children=children.T[:, :, None, None],
        sizes=sizes[:, None],
        split=lambda _line, _position: split(),
        branches=used,
    )
