"""The rows that reach a node, or each node of a level."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Bools, Floats, Ints, everywhere
from engine.batches.blocks import Block, blocks
from engine.batches.classes import MANY_CLASSES, ClassWeights
from engine.batches.columns import Columns, Inherited
from engine.batches.positions import Position, Positions
from engine.batches.routings import Routings
from engine.batches.segments import Segments, are_whole
from engine.dataset import Dataset
from engine.impurity import Criterion, usual_criterion
from engine.splits import UNDECIDED

ROOT = Positions.of_roots([0])


@dataclass(eq=False, repr=False, slots=True)
class Rows:
    """The rows of some nodes of one depth, node after node. A record has a single node."""

    data: Dataset
    criterion: Criterion
    nodes: Segments
    positions: Positions
    _columns: Columns | Inherited
    index: Ints  # into the dataset
    shares: Floats  # how much of each row is here: 1, unless it went down several branches
    y: Floats | Ints
    weights: Floats
    whole: bool  # the weights are, so their sums are exact
    _stats: Floats | ClassWeights
    means: Floats  # of each node, in regression
    totals: Floats  # (statistic, node)
    _told: tuple[Routings, Ints] | None = None

    @staticmethod
    def of(
        data: Dataset,
        index: Ints | None = None,
        shares: Floats | None = None,
        features: Iterable[int] | None = None,
        criterion: Criterion | None = None,
        positions: Positions = ROOT,
        nodes: Segments | None = None,
    ) -> "Rows":
        """By default one node, with every row that has any weight, and every feature."""
        index = np.flatnonzero(data.weights) if index is None else index
        shares = np.ones(len(index)) if shares is None else shares
        features = range(len(data.features)) if features is None else features
        criterion = criterion or usual_criterion(data.regression)
        nodes = nodes or Segments.one(len(index))
        columns = Columns.of(data, index, nodes, features)
        return _measured(data, criterion, nodes, positions, columns, index, shares)

    def __len__(self) -> int:
        return len(self.index)

    @property
    def stats(self) -> Floats:
        """(statistic, row)."""
        if isinstance(self._stats, ClassWeights):
            self._stats, _means = self.criterion.statistics(self.data, self.index, self.weights, self.nodes)
        return self._stats

    @property
    def total(self) -> Floats:
        """The statistics of a single node."""
        return self.totals[:, 0]

    @property
    def mean(self) -> float:
        return float(self.means[0])

    @property
    def position(self) -> Position:
        return self.positions[0]

    @property
    def pure(self) -> bool:
        return bool(self.pure_nodes()[0])

    def pure_nodes(self) -> Bools:
        return self.nodes.sum(self.y != self.nodes.firsts(self.y)) == 0

    def class_counts(self) -> Floats:
        """(node, class), whatever the rows' weights."""
        if self.data.regression:
            return np.zeros((len(self.nodes), 0))
        return self.nodes.tally(self.y.astype(np.intp, copy=False), len(self.data.classes), self.shares)

    def values(self, feature: int) -> Floats:
        return self.data.values[feature][self.index]

    @property
    def columns(self) -> Columns:
        if isinstance(self._columns, Inherited):
            self._columns = self._columns.worked_out(self.data, self.index, self.nodes)
        return self._columns

    @property
    def numeric_features(self) -> Ints:
        """Without sorting them."""
        return self._columns.numeric

    def sorted_blocks(self, wanted: Bools | None = None) -> Iterator[Block]:
        """The rows in the order of each numeric feature; perhaps only some (numeric feature, node)."""
        return blocks(self.columns, self.nodes, self._stats, self.data.features_with_missing, wanted)

    def under(self, data: Dataset, criterion: Criterion) -> "Rows":
        """These rows of a root with another target and other weights, and no new sorting."""
        kept = np.flatnonzero(data.weights[self.index])
        columns = self.columns if len(kept) == len(self) else self.columns.select(kept)
        node = Segments.one(len(kept))
        return _measured(data, criterion, node, ROOT, columns, self.index[kept], self.shares[kept])

    def for_scoring(self) -> "Rows":
        """Without the statistics that only a record shows, unless they bound fractional weights' rounding."""
        stats = self._stats
        if isinstance(stats, np.ndarray) and self.whole:
            stats = stats[self.criterion.scored]
        return replace(self, _columns=self.columns, _stats=stats)

    def unsorted(self) -> "Rows":
        """With the same features on offer, and no orders to hand down."""
        columns = self.columns
        return replace(self, _columns=columns._replace(order=columns.order[:0], values=columns.values[:0]))

    def with_features(self, features: Iterable[int]) -> "Rows":
        return replace(self, _columns=Columns.of(self.data, self.index, self.nodes, features))

    def select(self, nodes: Bools) -> "Rows":
        """The rows of some of the nodes."""
        if everywhere(nodes):
            return self
        kept = self.nodes.positions_of(nodes)
        return self._part(nodes, kept, self._columns.select(kept))

    def each(self) -> Iterator["Rows"]:
        """The rows of each node on its own."""
        if len(self.nodes) == 1:
            yield self
            return
        spans = zip(self.nodes.starts.tolist(), self.nodes.ends.tolist(), strict=True)
        for node, (start, end) in enumerate(spans):
            yield self._part(slice(node, node + 1), np.arange(start, end), self.columns.between(start, end))

    def _part(self, nodes: Bools | slice, kept: Ints, columns: Columns | Inherited) -> "Rows":
        return Rows(
            self.data,
            self.criterion,
            Segments(self.nodes.sizes[nodes]),
            self.positions.take(nodes),
            columns,
            self.index.take(kept),
            self.shares.take(kept),
            self.y.take(kept),
            self.weights.take(kept),
            self.whole,
            self._stats.take(kept, axis=1),
            self.means[nodes],
            self.totals[:, nodes],
        )

    def _branches(self, routings: Routings) -> Ints:
        """The one that each row is told to take. Growth counts them first, and then divides by them."""
        told = self._told
        if not told or told[0] is not routings:
            told = self._told = routings, routings.branches(self.data.values, self.index, self.nodes.owners())
        return told[1]

    def branch_sizes(self, routings: Routings, n_branches: int) -> Ints:
        """(node, branch): how many rows are told to take each."""
        places = self._branches(routings) - UNDECIDED  # the undecided are counted first, and left out
        return self.nodes.count(places, n_branches + 1)[:, 1:]

    def divide(self, routings: Routings, n_branches: int) -> "Rows":
        """The rows of the nodes' children: first every first child, then every second, and so on."""
        owners, shared = self.nodes.owners(), routings.shares_rows
        sent = routings.follow(self._branches(routings), owners)
        repeats = shared and bool((sent.rows[1:] == sent.rows[:-1]).any())
        sent, children = sent.to_children(owners, len(self.nodes), n_branches)
        # Sorted columns can follow a selection and one division in a single step, but not two divisions.
        undivided = isinstance(self._columns, Inherited) and self._columns.branches is None
        earlier = self._columns if undivided else self.columns
        columns = earlier.select(sent.rows)._replace(branches=sent.branches, repeats=repeats)
        branches, parents = np.divmod(np.arange(len(children)), len(self.nodes))
        positions = self.positions.below(routings, parents, branches)
        index, shares = self.index.take(sent.rows), self.shares.take(sent.rows) * sent.fractions
        still_whole = self.whole and not shared
        return _measured(self.data, self.criterion, children, positions, columns, index, shares, still_whole)


def _measured(
    data: Dataset,
    criterion: Criterion,
    nodes: Segments,
    positions: Positions,
    columns: Columns | Inherited,
    index: Ints,
    shares: Floats,
    known_whole: bool = False,
) -> Rows:
    y, weights = data.y.take(index), shares * data.weights.take(index)
    whole = known_whole or are_whole(weights)
    stats: Floats | ClassWeights
    if len(data.classes) >= MANY_CLASSES and whole:
        stats, means = ClassWeights(y.astype(np.intp), weights, len(data.classes)), np.zeros(len(nodes))
        totals = nodes.tally(stats.classes, len(stats), weights).T
    else:
        stats, means = criterion.statistics(data, index, weights, nodes)
        totals = nodes.sum(stats)
    return Rows(
        data, criterion, nodes, positions, columns, index, shares, y, weights, whole, stats, means, totals
    )
