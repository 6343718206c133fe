"""A tree's nodes as arrays, one node as a view of them, and why a node is a leaf."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bools, Floats, Ints, read_only
from engine.segments import grouped
from engine.splits import UNDECIDED, Routing, Split, Threshold, threshold_branches

Objects = NDArray[np.object_]
_SHARED = -2  # in place of a fallback branch: an undecided row goes down several


@dataclass(frozen=True)
class Stop:
    """Why a node is a leaf. A method may add reasons of its own."""


@dataclass(frozen=True)
class Pure(Stop):
    """Every row has the same target."""


@dataclass(frozen=True)
class Empty(Stop):
    """No row takes this branch."""


@dataclass(frozen=True)
class NothingToSplit(Stop):
    """No feature tells the rows apart."""


@dataclass(frozen=True)
class DepthLimit(Stop):
    depth: int


@dataclass(frozen=True)
class TooFewRows(Stop):
    minimum: float


@dataclass(frozen=True)
class NoSplitAllowed(Stop):
    """There are splits, and each leaves a child too small."""


@dataclass(frozen=True)
class SmallDecrease(Stop):
    decrease: float  # the best gain, times the node's share of all the weight
    minimum: float


@dataclass(frozen=True)
class LeafLimit(Stop):
    leaves: int


@dataclass(frozen=True)
class OutOfBudget(Stop):
    row_visits: int


@dataclass(frozen=True)
class OutOfNodes(OutOfBudget):
    """The budget that ran out is that of nodes, which bounds the memory."""

    nodes: int


@dataclass(frozen=True)
class StoppedByUser(Stop):
    pass


@dataclass(frozen=True)
class Pruned(Stop):
    pass


class Chooser(Enum):
    """Who chose a node's split."""

    METHOD = auto()
    USER = auto()
    TEXT = auto()  # a tree that was given in writing
    LIBRARY = auto()  # which fitted the tree


class Node(NamedTuple):
    n: float  # rows; fractional where some were shared out among branches
    class_counts: Floats  # the same by class; empty in regression
    criterion_stats: Floats  # weighted, as the search saw them
    weighted_counts: Floats  # as predictions and errors count them; most methods weigh both alike
    value: Floats  # the class probabilities, or the mean alone
    routing: Routing | None = None
    stop: Stop | None = None
    chosen_by: Chooser | None = None  # None in a leaf

    def as_leaf(self, stop: Stop) -> "Node":
        return self._replace(routing=None, stop=stop, chosen_by=None)


class Contents(NamedTuple):
    """The first fields of a Node, with a line for each of some nodes.

    With many classes they are most of a tree's memory, so fields that are equal may be one array.
    """

    n: Floats
    class_counts: Floats
    criterion_stats: Floats
    weighted_counts: Floats
    value: Floats

    def node(self, number: int) -> Node:
        return Node(float(self.n[number]), *(field[number] for field in self[1:]))

    def take(self, kept: Ints | slice) -> "Contents":
        distinct = {id(field): field for field in self}
        taken = {key: field[kept] for key, field in distinct.items()}
        return Contents._make(taken[id(field)] for field in self)

    @classmethod
    def gather(cls, pieces: list["Contents"], numbers: Ints) -> "Contents":
        """The pieces' lines, each at its number. The list is emptied, so that a copied field is freed."""
        places = np.split(numbers, np.cumsum([len(piece.n) for piece in pieces[:-1]], dtype=np.intp))
        keys = [tuple(map(id, field)) for field in zip(*pieces, strict=True)]
        fields, whole = dict(zip(keys, zip(*pieces, strict=True), strict=True)), {}
        pieces.clear()
        for key in list(fields):
            whole[key] = np.empty((len(numbers), *fields[key][0].shape[1:]))
            for there, part in zip(places, fields.pop(key), strict=True):
                whole[key][there] = part
        return cls._make(whole[key] for key in keys)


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
        routings = cls.of_leaves(len(splits))
        routings.feature[:] = [split.feature for split in splits]
        routings.threshold[:] = [
            s.threshold if type(s) is Threshold and not s.strict else np.nan for s in splits
        ]
        routings.missing_branch[:] = [
            UNDECIDED if s.missing_branch is None else s.missing_branch for s in splits
        ]
        for node in np.isnan(routings.threshold).nonzero()[0].tolist():
            routings.others[node] = Routing(splits[node], ())
        return routings

    @classmethod
    def of(cls, given: Sequence[Routing | None]) -> "Routings":
        routings = cls.of_leaves(len(given))
        for node, routing in enumerate(given):
            if routing:
                ways = [branch for branch, share in enumerate(routing.fallback) if share]
                routings.fallback[node] = _SHARED if len(ways) > 1 else ways[0] if ways else UNDECIDED
                routings.feature[node], routings.others[node] = routing.split.feature, routing
        return routings

    @property
    def shares_rows(self) -> bool:
        """Whether any node sends a part of a row down each of several branches."""
        return bool((self.fallback == _SHARED).any())

    def routing(self, node: int) -> Routing | None:
        if self.feature[node] < 0 or self.others[node]:
            return self.others[node]
        missing = int(self.missing_branch[node])
        split = Threshold(
            int(self.feature[node]), float(self.threshold[node]), None if missing < 0 else missing
        )
        return Routing(split, (0.0, 1.0) if self.fallback[node] else (1.0, 0.0))

    def branches(self, values: Floats, index: Ints, nodes: Ints) -> Ints:
        """For each of the rows `index` of `values`, at its inner node: the branch that it is told to take."""
        if len(self.feature) == 1 and self.others[0]:
            return self.others[0].branches(values, index)
        thresholds = self.threshold[nodes]
        branches = threshold_branches(
            values[self.feature[nodes], index], thresholds, self.missing_branch[nodes]
        )
        for node, there in grouped(nodes, np.isnan(thresholds)):
            branches[there] = self.others[node].branches(values, index[there])
        return branches

    def send(self, values: Floats, index: Ints, nodes: Ints) -> tuple[Ints, Ints, Floats]:
        """Which of those rows go on, down which branch, and how much of each. A shared row recurs."""
        branches = self.branches(values, index, nodes)
        if not (undecided := branches == UNDECIDED).any():
            return np.arange(len(index)), branches, np.ones(len(index))
        branches[undecided] = self.fallback[nodes[undecided]]
        whole = (branches >= 0).nonzero()[0]
        parts = [(whole, branches[whole], np.ones(len(whole)))]
        for node, shared in grouped(nodes, branches == _SHARED):
            shares = np.array(self.others[node].fallback)
            ways = np.tile(shares.nonzero()[0], len(shared))
            parts.append((shared.repeat(len(ways) // len(shared)), ways, shares[ways]))
        going, branches, fractions = map(np.concatenate, zip(*parts, strict=True))
        order = going.argsort(kind="stable")
        return going[order], branches[order], fractions[order]


@dataclass(frozen=True, eq=False)
class Nodes:
    """A sequence of Node. Work on a whole tree reads the arrays, and makes no view."""

    contents: Contents
    routings: Routings
    stops: Objects
    chosen_by: Objects

    def __post_init__(self) -> None:
        for array in (*self.contents, *self.routings, self.stops, self.chosen_by):
            read_only(array)

    @classmethod
    def of(cls, nodes: Iterable[Node]) -> "Nodes":
        *contents, routings, stops, chosen_by = zip(*nodes, strict=True)
        arrays: Iterator[Any] = map(np.array, contents)
        return cls(
            Contents(*arrays),
            Routings.of(routings),
            np.array(stops, dtype=object),
            np.array(chosen_by, dtype=object),
        )

    def __len__(self) -> int:
        return len(self.stops)

    def __getitem__(self, node: int | np.integer[Any]) -> Node:
        n, counts, stats, weighted, value = self.contents
        rest = self.routings.routing(int(node)), self.stops[node], self.chosen_by[node]
        return Node(float(n[node]), counts[node], stats[node], weighted[node], value[node], *rest)

    def __iter__(self) -> Iterator[Node]:
        return map(self.__getitem__, range(len(self)))

    def take(self, kept: Ints | slice, leaves: Bools | None = None, stop: Stop | None = None) -> "Nodes":
        """Some of the nodes, of which `leaves` lose their splits."""
        contents, routings = self.contents.take(kept), Routings._make(a[kept] for a in self.routings)
        stops, chosen_by = self.stops[kept], self.chosen_by[kept]
        if leaves is not None:
            for array, blank in zip(routings, Routings.of_leaves(1), strict=True):
                array[leaves] = blank
            stops[leaves], chosen_by[leaves] = stop, None
        return Nodes(contents, routings, stops, chosen_by)
