"""Extremely randomised trees: a node tries one split of each feature, drawn at random, and keeps the best."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from engine.arrays import Bools, Floats
from engine.batches.positions import Keys, Positions
from engine.batches.segments import Segments, interleave
from engine.candidates import Candidates, Plan, cuts_at
from engine.ensembles.base import Departure
from engine.ensembles.forest import ForestGrower, RandomForest
from engine.levels import Levels
from engine.methods.two_way import with_missing_on_each_side
from engine.rows import Rows
from engine.splits import Grouping, Split


class OwnDraws(Enum):
    SPLITS = auto()


@dataclass(frozen=True, eq=False, kw_only=True)
class ExtraTreesGrower(ForestGrower):
    def propose(self, rows: Rows) -> Iterator[Candidates]:
        p = len(self.data.features)
        draws = rows.positions.draws(2 * p)[p:]  # (feature, node); the first p choose the features
        for known in _drawn_splits(rows, draws):
            missing_right = draws[np.ix_(known.features, known.nodes)] % 2 == 1
            yield _with_missing_on_one_side(rows, known, missing_right)


def _drawn_splits(rows: Rows, draws: Keys) -> Iterator[Candidates]:
    for block in rows.sorted_blocks():
        thresholds = _between(block.values, block.segments, draws[np.ix_(block.features, block.nodes)])
        yield cuts_at(rows, block, thresholds, Plan.DRAWN)
    for feature in rows.columns.categorical:
        levels = Levels.of(rows, feature)
        if len(levels.codes):
            yield _drawn_grouping(levels, draws[feature])


def _uniform(draws: Keys) -> Floats:
    """In [0, 1), from the 53 leading bits."""
    return (draws >> np.uint64(11)) / 2.0**53


def _between(values: Floats, nodes: Segments, draws: Keys) -> Floats:
    """lowest + u · (highest − lowest) at each node. Rounding must not send every value to one side."""
    lowest, highest = (extreme.reduceat(values, nodes.starts, axis=-1) for extreme in (np.fmin, np.fmax))
    thresholds = lowest + _uniform(draws) * (highest - lowest)
    return np.where(thresholds < highest, thresholds, lowest)


def _drawn_grouping(levels: Levels, draws: Keys) -> Candidates:
    """Each level at a node draws a number, and those numbers are cut as a feature's values would be."""
    nodes = np.flatnonzero(levels.nodes.sizes)
    own, draws = Segments(levels.nodes.sizes[nodes]), draws[nodes]
    seeds = own.spread(draws) + levels.codes.astype(np.uint64)
    numbers = _uniform(Positions.of_roots(seeds.tolist()).draws(1)[0])
    below = numbers <= own.spread(_between(numbers, own, draws))
    goes_left = below == own.firsts(below)  # as in every grouping, the first level does

    def split(_line: int, position: int) -> Split:
        node, is_last = divmod(position, 2)
        here = slice(own.starts[node], own.ends[node])
        codes, left = levels.codes[here], goes_left[here] | bool(is_last)
        return Grouping(levels.feature, (tuple(codes[left].tolist()), tuple(codes[~left].tolist())))

    # Each node has two positions: its grouping, and the last, which is none.
    pairs, stats, sizes = Segments(np.full(len(nodes), 2)), levels.stats[:, None], levels.sizes[None]
    parent, n = own.sum(stats), own.sum(sizes)
    left, n_left = interleave(own.sum(stats * goes_left), parent), interleave(own.sum(sizes * goes_left), n)
    right, n_right = pairs.spread(parent) - left, pairs.spread(n) - n_left
    features, children = np.array([levels.feature]), (left, right)
    return Candidates(
        Plan.DRAWN, features, n_right > 0, parent, children, (n_left, n_right), split, pairs, nodes
    )


def _with_missing_on_one_side(rows: Rows, known: Candidates, missing_right: Bools) -> Candidates:
    """They go to a side that is drawn too. They stand alone only where the other values are all alike."""
    both = with_missing_on_each_side(rows, known)
    if both is known:
        return known
    on_left, on_right, _none, alone = (both.exists[:, place::4] for place in range(4))
    on_right = on_right & missing_right
    kept = [on_left & ~on_right, on_right, np.zeros_like(alone), alone & ~on_left]
    return replace(both, exists=np.stack(kept, axis=-1).reshape(both.exists.shape))


@dataclass(frozen=True, kw_only=True)
class ExtraTrees(RandomForest):
    grower_type = ExtraTreesGrower

    bootstrap: bool = False

    @property
    def departures(self) -> tuple[Enum, ...]:
        return OwnDraws.SPLITS, Departure.CATEGORIES
