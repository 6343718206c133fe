"""Why a node is a leaf. A method may add reasons of its own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stop:
    pass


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
