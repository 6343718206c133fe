"""The splits of many nodes as arrays, and the rows that they send down."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints, Objects
from engine.batches.segments import Segments, by_branch, grouped
from engine.splits import UNDECIDED, Routing, Split, Threshold, threshold_branches

_SHARED = -2  # in place of a fallback branch: an undecided row goes down several


class Sent(NamedTuple):
    """Rows on their way down. One that is shared out among branches recurs."""

    rows: Ints  # their positions among those that were sent
    branches: Ints
    fractions: Floats  # how much of each

    def take(self, order: Ints) -> "Sent":
        return Sent(self.rows.take(order), self.branches.take(order), self.fractions.take(order))

    def to_children(self, parents: Ints, n_parents: int, n_branches: int) -> "tuple[Sent, Segments]":
        """The same, child after child: first every first child, then every second, and so on."""
        child = self.branches * n_parents + parents.take(self.rows)
        sizes = np.bincount(child, minlength=n_branches * n_parents)
        return self.take(by_branch(self.branches, n_branches)), Segments(sizes)


class Routings(NamedTuple):
    """The routing of each of some nodes. A plain threshold, as most are, is numbers alone."""

    feature: Ints  # −1 in a leaf
    threshold: Floats  # NaN unless it is plain
    missing_branch: Ints
    fallback: Ints  # the branch of an undecided row
    others: Objects  # any routing that is not plain

    @classmethod
    def of_leaves(cls, count: int) -> "Routings":
        feature, missing_branch, fallback = np.full((3, count), UNDECIDED)
        return cls(feature, np.full(count, np.nan), missing_branch, fallback, np.full(count, None))

    @classmethod
    def of_splits(cls, splits: Sequence[Split]) -> "Routings":
        """With no fallback yet."""
        features = [split.feature for split in splits]
        thresholds = [
            split.threshold if type(split) is Threshold and not split.strict else np.nan for split in splits
        ]
        missing = [UNDECIDED if split.missing_branch is None else split.missing_branch for split in splits]
        feature, missing_branch, fallback = np.array([features, missing, [UNDECIDED] * len(splits)], np.intp)
        others = np.empty(len(splits), object)
        routings = cls(feature, np.array(thresholds, float), missing_branch, fallback, others)
        for node in routings._not_plain():
            routings.others[node] = Routing(splits[node], ())
        return routings

    @classmethod
    def of(cls, given: Sequence[Routing | None]) -> "Routings":
        routings = cls.of_leaves(len(given))
        for node, routing in enumerate(given):
            if routing:
                routings.feature[node], routings.others[node] = routing.split.feature, routing
                ways = [branch for branch, share in enumerate(routing.fallback) if share]
                if ways:
                    routings.fallback[node] = ways[0] if len(ways) == 1 else _SHARED
        return routings

    def _not_plain(self) -> list[int]:
        return np.isnan(self.threshold).nonzero()[0].tolist()

    def fall_back_on(self, branches: Ints) -> None:
        """Each node's undecided rows are to take one branch."""
        self.fallback[:] = branches
        for node in self._not_plain():
            split = self.others[node].split
            shares = [0.0] * split.n_branches
            shares[branches[node]] = 1.0
            self.others[node] = Routing(split, tuple(shares))

    def take(self, kept: Ints | slice) -> "Routings":
        return Routings._make(array[kept] for array in self)

    def put(self, nodes: Ints, routings: "Routings") -> None:
        for array, values in zip(self, routings, strict=True):
            array[nodes] = values

    @property
    def shares_rows(self) -> bool:
        """Whether any node sends a part of a row down each of several branches."""
        return _SHARED in self.fallback

    def routing(self, node: int) -> Routing | None:
        if self.feature[node] < 0 or self.others[node]:
            return self.others[node]
        return Routing(self.split(node), (0.0, 1.0) if self.fallback[node] else (1.0, 0.0))

    def split(self, node: int) -> Split:
        """Of an inner node."""
        if self.others[node]:
            return self.others[node].split
        missing_branch = None if self.missing_branch[node] == UNDECIDED else int(self.missing_branch[node])
        return Threshold(int(self.feature[node]), float(self.threshold[node]), missing_branch)

    def branches(self, values: Floats, index: Ints, nodes: Ints) -> Ints:
        """For each of the rows `index` of `values`, at its inner node: the branch that it is told to take."""
        if len(self.feature) == 1 and self.others[0]:
            return self.others[0].branches(values, index)
        asked, thresholds = values[self.feature.take(nodes), index], self.threshold.take(nodes)
        branches = threshold_branches(asked, thresholds, self.missing_branch.take(nodes))
        for node, there in grouped(nodes, np.isnan(thresholds)):
            branches[there] = self.others[node].branches(values, index[there])
        return branches

    def leaves(self, values: Floats, parents: Ints) -> Ints:
        """Where each encoded row ends, in a whole tree that has only plain thresholds."""
        children = np.arange(1, len(parents) + 1).repeat(2)  # depth first, a first child comes next
        second = (parents[1:] != np.arange(len(parents) - 1)).nonzero()[0] + 1
        children[2 * parents[second] + 1] = second
        if_missing = np.where(self.missing_branch == UNDECIDED, self.fallback, self.missing_branch)
        ends = np.zeros(values.shape[1], dtype=np.intp)
        rows, nodes, is_inner = np.arange(len(ends)), ends, self.feature >= 0
        while len(going := is_inner.take(nodes).nonzero()[0]):
            if len(going) < len(nodes):
                ends[rows] = nodes
                rows, nodes = rows.take(going), nodes.take(going)
            asked = values[self.feature.take(nodes), rows]
            branches = threshold_branches(asked, self.threshold.take(nodes), if_missing.take(nodes))
            nodes = children.take(2 * nodes + branches)
        ends[rows] = nodes
        return ends

    def send(self, values: Floats, index: Ints, nodes: Ints) -> Sent:
        """Those of the rows that go on, in their order."""
        return self.follow(self.branches(values, index, nodes), nodes)

    def follow(self, branches: Ints, nodes: Ints) -> Sent:
        """The same, given the branches that they are told to take."""
        undecided = branches == UNDECIDED
        if not np.count_nonzero(undecided):
            return Sent(np.arange(len(nodes)), branches, np.ones(len(nodes)))
        branches = np.where(undecided, self.fallback.take(nodes), branches)
        whole = (branches >= 0).nonzero()[0]
        parts = [Sent(whole, branches[whole], np.ones(len(whole)))]
        for node, shared in grouped(nodes, branches == _SHARED):
            shares = np.array(self.others[node].fallback)
            ways = shares.nonzero()[0]
            taken = np.tile(ways, len(shared))
            parts.append(Sent(shared.repeat(len(ways)), taken, shares[taken]))
        sent = Sent._make(map(np.concatenate, zip(*parts, strict=True)))
        return sent.take(sent.rows.argsort(kind="stable"))
