"""A level is scored a block at a time: a few features at a few nodes, which fit the processor's cache."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.arrays import AnyArray, Bools, Floats, Ints
from engine.batches.classes import ClassWeights
from engine.batches.columns import CACHED, Columns
from engine.batches.pairs import paired, unpaired
from engine.batches.segments import Run, Segments, are_whole

_HELD = 2**20  # running sums held at a time, unless one node has more: with many classes they are large
_FEW = 4096  # values, for which a trick costs more than it saves
_FEW_LEVELS = 4  # up to here, a call costs more than the groupings do


class Block(NamedTuple):
    """Some numeric features at some nodes. Arrays end in (feature, position), sorted within each node."""

    features: Ints
    nodes: Ints  # which of the level's
    segments: Segments  # the positions of each
    order: Ints  # the row at each position
    values: Floats
    known: Bools | None  # None if the table has no missing value in these features
    n_up_to: Ints  # the rows of its node up to each position
    n_after: Ints  # and those after it
    stats: Floats | ClassWeights  # of the level's rows, as integers if they are whole
    counts_rows: bool  # the first statistic is 1 in every row

    def running_sums(self) -> Floats:
        """At each position, the statistics of its node's rows so far that have a value."""
        if isinstance(self.stats, ClassWeights):
            return self.stats.running_sums(self.order, self.known, self.segments)
        if self.stats.dtype.kind == "f" and len(self.stats) > 1 + self.counts_rows:
            return unpaired(self._accumulated(paired(self.stats).take(self.order, axis=1)), len(self.stats))
        sums = np.empty((len(self.stats), *self.values.shape), self.stats.dtype)
        first = 0
        if self.counts_rows and self.known is None:  # then the first running sum is known already
            sums[0], first = self.n_up_to, 1
        self._accumulated(self.stats[first:].take(self.order, axis=1, out=sums[first:], mode="clip"))
        return sums.astype(float, copy=False)

    def _accumulated(self, in_order: AnyArray) -> AnyArray:
        """In place."""
        if self.known is not None:
            in_order *= self.known
        self.segments.accumulate(in_order)
        return in_order

    def sizes(self) -> tuple[Ints, Ints]:
        """How many rows with a value lie up to each position, and how many after it."""
        if self.known is None:
            return self.n_up_to, self.n_after
        n_known = self.segments.spread(self.segments.sum(self.known))
        return self.n_up_to, n_known - self.n_up_to

    def rises(self) -> Bools:
        """Whether a higher value follows each position within its node."""
        rises = np.empty(self.values.shape, dtype=bool)
        np.less(self.values[:, :-1], self.values[:, 1:], out=rises[:, :-1])
        rises[:, self.segments.lasts] = False
        return rises


def blocks(
    columns: Columns,
    level: Segments,
    stats: Floats | ClassWeights,
    incomplete: frozenset[int],
    wanted: Bools | None = None,
) -> Iterator[Block]:
    """`incomplete` are the features that have missing values. `wanted` is (numeric feature, node)."""
    counts_rows = False
    if isinstance(stats, np.ndarray):
        counts_rows = bool((stats[0] == 1).all())
        if columns.order.size > _FEW and are_whole(stats[-1]) and are_whole(stats):
            stats = stats.astype(np.intp)  # whose running sums take a quarter of the time
    for (segments, nodes, positions), offered in _runs(columns, level, _HELD // len(stats), wanted):
        n_up_to = segments.ranks() + 1
        n_after = segments.spread(segments.sizes) - n_up_to
        at_once = max(1, CACHED // (len(stats) * len(n_up_to)))
        for start in offered[::at_once]:
            lines = slice(start, min(start + at_once, offered.stop))
            features = columns.numeric[lines]
            order, values = columns.order[lines, positions], columns.values[lines, positions]
            known = None if incomplete.isdisjoint(features.tolist()) else ~np.isnan(values)
            yield Block(features, nodes, segments, order, values, known, n_up_to, n_after, stats, counts_rows)


def _runs(columns: Columns, level: Segments, size: int, wanted: Bools | None) -> Iterator[tuple[Run, range]]:
    """Some nodes, with the lines of the features to try at them."""
    if wanted is None:
        yield from ((run, range(len(columns.numeric))) for run in level.runs(size))
        return
    for line in np.flatnonzero(wanted.any(axis=1)).tolist():
        nodes = wanted[line].nonzero()[0]
        positions = level.positions_of(nodes)
        for segments, own, there in Segments(level.sizes[nodes]).runs(size):
            yield Run(segments, nodes[own], positions[there]), range(line, line + 1)


def categories_together(n_levels: dict[int, int], most: int, n_stats: int) -> Iterator[list[int]]:
    """Features in blocks, each of about equally many levels. One with more than `most` stands alone."""
    alike = defaultdict(list)
    for feature, q in n_levels.items():
        alike[max(q, _FEW_LEVELS)].append(feature)
    for q, features in alike.items():
        at_once = 1 if q > most else max(1, 2 * CACHED // n_stats)
        yield from (features[start : start + at_once] for start in range(0, len(features), at_once))


def nodes_together(n_levels: Ints, among: Bools, n_stats: int) -> Iterator[Ints]:
    """Some nodes in blocks, each of equally many levels, and so of groupings. A few nodes are one block."""
    nodes = among.nonzero()[0]
    if not len(nodes):
        return
    if len(nodes) * n_stats * 2 ** n_levels[nodes].max() <= CACHED // 2:
        yield nodes
        return
    for q in np.unique(n_levels[nodes]).tolist():
        alike = nodes[n_levels[nodes] == q]
        at_once = max(1, 2 * CACHED // 2**q // n_stats)
        yield from (alike[start : start + at_once] for start in range(0, len(alike), at_once))
