"""What a tree remembers of one node."""

from typing import NamedTuple

from engine.arrays import Floats
from engine.splits import Division
from engine.stops import Stop


class Node(NamedTuple):
    n: float  # rows; fractional where gaps were shared out among branches
    counts: Floats  # the same by class; empty in regression
    stats: Floats  # weighted, as the search saw them
    tally: Floats  # weighted, as predictions and errors count them; most methods weigh both alike
    value: Floats  # the class probabilities, or the mean alone
    division: Division | None = None
    stop: Stop | None = None
    imposed: bool = False  # the user chose this split

    def as_leaf(self, stop: Stop) -> "Node":
        return self._replace(division=None, stop=stop, imposed=False)
