"""One node of a tree, and why a node is a leaf."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine.arrays import Floats
from engine.splits import Routing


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
