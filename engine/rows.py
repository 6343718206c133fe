"""The rows that reach a node, or each node of a level."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bools, Floats, Ints
from engine.dataset import Dataset
from engine.impurity import Criterion, usual_criterion
from engine.node import Routings
from engine.segments import Segments, by_branch, regroup, scrambled
from engine.splits import Path, Split


class Columns(NamedTuple):
    """The features on offer, with the numeric ones sorted once and handed down the tree."""

    categorical: list[int]
    numeric: Ints
    order: Ints  # (numeric feature, rank): positions among the rows, node by node, with the missing last
    values: Floats  # the values in that order

    @classmethod
    def of(cls, data: Dataset, index: Ints, nodes: Segments, features: Iterable[int]) -> "Columns":
        offered = list(features)
        numeric = np.array([j for j in offered if data.features[j].numeric], dtype=np.intp)
        values = (
            data.values[numeric].take(index, axis=1)
            if 4 * len(index) > len(data)
            else data.values[np.ix_(numeric, index)]
        )
        order = values.argsort(axis=1)
        if len(nodes) > 1:
            order = np.take_along_axis(order, by_branch(nodes.owners()[order]), axis=1)
        categorical = [j for j in offered if not data.features[j].numeric]
        return cls(categorical, numeric, order, np.take_along_axis(values, order, axis=1))


class _Inherited(NamedTuple):
    """Columns that are worked out when first asked for: half of all nodes are leaves, and never searched."""

    columns: Columns  # of earlier rows
    kept: Ints  # each row's position among those
    branches: Ints | None = None  # and its branch, if they were divided
    repeats: bool = False  # some row went down several branches


class Position(NamedTuple):
    """Where a node lies in its tree."""

    path: Path
    depth: int
    parent_split: Split | None


@dataclass(frozen=True, eq=False, repr=False)
class Positions:
    """The same for some nodes of one depth. They link to their parents', so a deep tree copies no paths."""

    depth: int
    parents: Ints
    branches: Ints
    keys: NDArray[np.uint64]  # each follows from the root's and the path: what a node draws at random from
    above: "tuple[Positions, Routings] | None" = None  # of the parents

    @classmethod
    def of_roots(cls, keys: Sequence[int]) -> "Positions":
        return cls(0, np.zeros(len(keys), np.intp), np.arange(len(keys)), np.array(keys, dtype=np.uint64))

    def __getitem__(self, node: int) -> Position:
        steps = list(self._upwards(node))
        routing = steps[0][0].routing(steps[0][1]) if steps else None
        return Position(
            tuple(branch for *_, branch in reversed(steps)), self.depth, routing.split if routing else None
        )

    def splits_above(self, node: int) -> list[Split]:
        """From the root down."""
        found = (routings.routing(parent) for routings, parent, _ in self._upwards(node))
        return [routing.split for routing in found if routing][::-1]

    def _upwards(self, node: int) -> Iterator[tuple[Routings, int, int]]:
        level = self
        while level.above:
            parent, (above, routings) = int(level.parents[node]), level.above
            yield routings, parent, int(level.branches[node])
            node, level = parent, above

    def take(self, nodes: Bools | slice) -> "Positions":
        return Positions(self.depth, self.parents[nodes], self.branches[nodes], self.keys[nodes], self.above)

    def below(self, routings: Routings, parents: Ints, branches: Ints) -> "Positions":
        keys = scrambled(self.keys[parents] + branches.astype(np.uint64))
        return Positions(self.depth + 1, parents, branches, keys, (self, routings))


ROOT = Positions.of_roots([0])


@dataclass(eq=False, repr=False, slots=True)
class Rows:
    """The rows of some nodes of one depth, node after node. A record, and most hooks, have a single node."""

    data: Dataset
    criterion: Criterion
    nodes: Segments
    positions: Positions
    _columns: Columns | _Inherited
    index: Ints  # into the dataset
    shares: Floats  # how much of each row is here: 1, unless it went down several branches
    y: Floats | Ints
    weights: Floats
    stats: Floats  # (statistic, row)
    means: Floats  # of each node, in regression
    totals: Floats  # (statistic, node)

    @classmethod
    def of(
        cls,
        data: Dataset,
        index: Ints | None = None,
        shares: Floats | None = None,
        features: Iterable[int] | None = None,
        criterion: Criterion | None = None,
        positions: Positions = ROOT,
        nodes: Segments | None = None,
    ) -> Self:
        """By default one node, with every row that has any weight, and every feature."""
        index = np.flatnonzero(data.weights) if index is None else index
        shares, node = np.ones(len(index)) if shares is None else shares, nodes or Segments.one(len(index))
        columns = Columns.of(data, index, node, range(len(data.features)) if features is None else features)
        criterion = criterion or usual_criterion(data.regression)
        return cls._measured(
            data, criterion, node, positions, columns, index, shares, shares * data.weights[index]
        )

    @classmethod
    def _measured(
        cls,
        data: Dataset,
        criterion: Criterion,
        nodes: Segments,
        positions: Positions,
        columns: Columns | _Inherited,
        index: Ints,
        shares: Floats,
        weights: Floats,
    ) -> Self:
        y = data.y[index]
        stats, means = criterion.statistics(data, index, weights, nodes)
        return cls(
            data,
            criterion,
            nodes,
            positions,
            columns,
            index,
            shares,
            y,
            weights,
            stats,
            means,
            nodes.sum(stats),
        )

    def __len__(self) -> int:
        return len(self.index)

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

    def values(self, feature: int) -> Floats:
        return self.data.values[feature][self.index]

    @property
    def columns(self) -> Columns:
        if isinstance(inherited := self._columns, _Inherited):
            categorical, numeric, order, values = inherited.columns
            if inherited.repeats:
                self._columns = Columns.of(
                    self.data, self.index, self.nodes, [*numeric.tolist(), *categorical]
                )
            else:
                self._columns = Columns(
                    categorical, numeric, *regroup(order, values, inherited.kept, inherited.branches)
                )
        return self._columns  # type: ignore[return-value]

    @property
    def numeric_features(self) -> Ints:
        """Without sorting them."""
        return (self._columns if isinstance(self._columns, Columns) else self._columns.columns).numeric

    def under(self, data: Dataset, criterion: Criterion) -> "Rows":
        """These rows of a root with another target and other weights, and no new sorting."""
        kept = np.flatnonzero(data.weights[self.index])
        columns = self.columns if len(kept) == len(self) else _Inherited(self.columns, kept)
        index, node = self.index[kept], Segments.one(len(kept))
        return self._measured(
            data, criterion, node, ROOT, columns, index, self.shares[kept], data.weights[index]
        )

    def for_scoring(self) -> "Rows":
        """Without the statistics that only a record shows, unless they bound fractional weights' rounding."""
        whole = (self.weights == self.weights.round()).all()
        stats = self.stats[self.criterion.scored] if whole else self.stats
        return replace(self, _columns=self.columns, stats=stats)

    def with_features(self, features: Iterable[int]) -> "Rows":
        return self._part(slice(None), slice(None), Columns.of(self.data, self.index, self.nodes, features))

    def select(self, nodes: Bools) -> "Rows":
        """The rows of some of the nodes."""
        if nodes.all():
            return self
        kept, earlier = self.nodes.positions_of(nodes), self._columns
        if isinstance(earlier, Columns):
            return self._part(nodes, kept, _Inherited(earlier, kept))
        branches = None if earlier.branches is None else earlier.branches[kept]
        return self._part(nodes, kept, earlier._replace(kept=earlier.kept[kept], branches=branches))

    def each(self) -> Iterator["Rows"]:
        """The rows of each node on its own."""
        if len(self.nodes) == 1:
            yield self
            return
        categorical, numeric, order, values = self.columns
        for node, (start, end) in enumerate(
            zip(self.nodes.starts.tolist(), self.nodes.ends.tolist(), strict=True)
        ):
            columns = Columns(categorical, numeric, order[:, start:end] - start, values[:, start:end].copy())
            yield self._part(slice(node, node + 1), np.arange(start, end), columns)

    def _part(self, nodes: Bools | slice, kept: Ints | slice, columns: Columns | _Inherited) -> "Rows":
        by_row = self.index[kept], self.shares[kept], self.y[kept], self.weights[kept]
        stats = self.stats[:, kept] if isinstance(kept, slice) else self.stats.take(kept, axis=1)
        segments, positions = Segments(self.nodes.sizes[nodes]), self.positions.take(nodes)
        by_node = self.means[nodes], self.totals[:, nodes]
        return Rows(self.data, self.criterion, segments, positions, columns, *by_row, stats, *by_node)

    def divide(self, routings: Routings, n_branches: int) -> "Rows":
        """The rows of the nodes' children: first every first child, then every second, and so on."""
        owners, count = self.nodes.owners(), len(self.nodes)
        going, branches, fractions = routings.send(self.data.values, self.index, owners)
        repeats, order = bool((going[1:] == going[:-1]).any()), by_branch(branches)
        going, branches, fractions = going[order], branches[order], fractions[order]
        children = Segments(np.bincount(branches * count + owners[going], minlength=n_branches * count))
        child_branches, parents = np.divmod(np.arange(len(children)), count)
        earlier = self._columns
        if isinstance(earlier, _Inherited) and earlier.branches is None:
            columns = _Inherited(earlier.columns, earlier.kept[going], branches, repeats)
        else:
            columns = _Inherited(self.columns, going, branches, repeats)
        index, shares = self.index[going], self.shares[going] * fractions
        positions = self.positions.below(routings, parents, child_branches)
        weights = shares * self.data.weights[index]
        return self._measured(self.data, self.criterion, children, positions, columns, index, shares, weights)
