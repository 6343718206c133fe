"""Our limits on a whole tree's work and memory."""

from engine.dataset import Dataset
from engine.frontier import Leaves
from engine.node import Chooser, OutOfBudget, OutOfNodes, Stop


def budget(n_rows: int) -> int:
    """How many rows the splits of one tree may handle in all.

    Labels that alternate along x peel off one row a level, which would take n²/2.
    """
    return max(20_000_000, 200 * n_rows)


def node_limit(data: Dataset) -> int:
    """It bounds the memory. A leaf for every row is within it, but with many rows and many classes."""
    return max(200_000, min(2 * len(data), 20_000_000 // max(len(data.classes), 1)))


def may_outgrow(data: Dataset) -> bool:
    """Whether a full two-way tree could pass the limit on nodes."""
    return 2 * len(data) - 1 > node_limit(data)


class Limits:
    def __init__(self, data: Dataset, n_roots: int) -> None:
        self._max_nodes, self._budget = node_limit(data), budget(len(data))
        self._n_nodes, self._handled = n_roots, 0

    def reached(self, leaves: Leaves) -> Stop | None:
        """Why these leaves may not be split. A tree that is given is whole."""
        if leaves.chosen_by in (Chooser.TEXT, Chooser.LIBRARY):
            return None
        if self._handled > self._budget:
            return OutOfBudget(self._handled)
        if self._n_nodes + _n_children(leaves) > self._max_nodes:
            return OutOfNodes(self._handled, self._max_nodes)
        return None

    def count(self, split: Leaves) -> None:
        self._n_nodes += _n_children(split)
        self._handled += len(split.rows)


def _n_children(leaves: Leaves) -> int:
    return leaves.splits[0].n_branches * len(leaves.numbers)
