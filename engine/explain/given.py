"""A given tree: how its splits rank, which values its text passes over, and how to see it with no rows."""

from collections.abc import Iterator
from math import isfinite
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.explain.regions import Plane
from engine.measures import Measure
from engine.methods.given.answers import GivenLeaf
from engine.record import Record, ScoredSplit
from engine.search import tolerance
from engine.splits import UNDECIDED, Intervals, Threshold
from engine.tree import Tree


class Rank(NamedTuple):
    candidates: int
    better: int  # of them, by more than rounding
    best: ScoredSplit | None

    @property
    def place(self) -> int:
        return self.better + 1


def rank(record: Record, scored: ScoredSplit) -> Rank:
    """Among every candidate of every feature, by gain."""
    to_beat, candidates, better = scored.measures[Measure.GAIN] + tolerance(record.rows), 0, 0
    for found in filter(None, map(record.scored_splits, range(len(record.grower.data.features)))):
        candidates += len(found)
        better += int((found.measures[Measure.GAIN] > to_beat).sum())
    winners = record.search_result.winners
    return Rank(candidates, better, record.scored(winners[0].split) if winners else None)


class Unnamed(NamedTuple):
    """Values that rows bring to a node, and for which its text has no branch."""

    node: int
    feature: int
    values: Floats


def unnamed_values(tree: Tree) -> Iterator[Unnamed]:
    for node, index, _ in tree.walk(tree.data.values):
        if routing := tree.nodes[node].routing:
            split, values = routing.split, tree.data.values[routing.split.feature, index]
            values = np.unique(values[~np.isnan(values)])
            by_value = isinstance(split, Intervals) and split.values
            strays = ~np.isin(values, by_value) if by_value else split.branches(values) == UNDECIDED
            if strays.any():
                yield Unnamed(node, split.feature, values[strays])


def unplaced_missing(tree: Tree) -> Iterator[tuple[int, int]]:
    """The nodes that get rows with a missing value and have no branch for them, and how many such rows."""
    for node, index, _ in tree.walk(tree.data.values):
        routing = tree.nodes[node].routing
        if routing and routing.split.missing_branch is None:
            missing = np.isnan(tree.data.values[routing.split.feature, index])
            if missing.any():
                yield node, int(missing.sum())


def within_rounding(tree: Tree, decimals: int) -> Iterator[tuple[int, int]]:
    """The nodes where the true threshold may lie on the other side of some rows, and how many those are."""
    for node, index, _ in tree.walk(tree.data.values):
        routing = tree.nodes[node].routing
        if routing and isinstance(split := routing.split, Threshold):
            values = tree.data.values[split.feature, index]
            values = values[~np.isnan(values)]
            exact = np.array_equal(values, values.round(decimals - 1))  # a midpoint has one decimal more
            near = np.abs(values - split.threshold) < 0.5 * 10.0**-decimals
            if near.any() and not exact:
                yield node, int(near.sum())


def miscounted_leaves(tree: Tree) -> Iterator[tuple[GivenLeaf, float]]:
    """Those whose text counts other rows than the table brings, by more than its two decimals explain."""
    for stop, n in zip(tree.nodes.stops.tolist(), tree.nodes.contents.n.tolist(), strict=True):
        if (
            len(tree.data)
            and isinstance(stop, GivenLeaf)
            and stop.rows is not None
            and abs(stop.rows - n) > 0.05
        ):
            yield stop, n


def way_of(tree: Tree, case: Floats) -> list[int]:
    """The nodes that a case reaches, as far as it has answers. With no rows, no branch is the largest."""
    way = [0]
    while routing := tree.nodes[way[-1]].routing:
        if (branch := int(routing.split.branches(case[[routing.split.feature]])[0])) == UNDECIDED:
            break
        way.append(tree.children[way[-1]][branch])
    return way


def thresholds(tree: Tree, feature: int) -> list[float]:
    below = np.flatnonzero(tree.features[tree.parents[1:]] == feature) + 1
    return sorted({high for node in below.tolist() if isfinite(high := tree.condition(node).high)})


def plane_of(tree: Tree, axes: tuple[int, ...], case: Floats) -> Plane:
    """Wide enough for every threshold. Other features are as in the case, or else at their lowest."""
    spans, lowest = [], []
    for position, feature in enumerate(tree.data.features):
        cuts = thresholds(tree, position) or [0.0]
        room = (cuts[-1] - cuts[0]) / max(len(cuts) - 1, 1) or abs(cuts[0]) or 1.0
        low, high = cuts[0] - room, cuts[-1] + room
        lowest.append(0.0 if feature.levels else low)
        if not np.isnan(value := case[position]):
            low, high = min(low, value - room / 4), max(high, value + room / 4)
        spans.append((-0.5, len(feature.levels) - 0.5) if feature.levels else (float(low), float(high)))
    return Plane(tree.data, axes, tuple(spans[j] for j in axes), np.where(np.isnan(case), lowest, case))
