"""What there is to say of a given tree: how its splits rank, and which values its text passes over."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.record import Record, ScoredSplit
from engine.search import Measure, tolerance
from engine.splits import UNDECIDED, Intervals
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
