"""What a tree remembers of one node."""

from typing import NamedTuple

from engine.arrays import Floats
from engine.splits import Routing
from engine.stops import Stop


class Node(NamedTuple):
    n: float  # rows; fractional where missing values were shared out among branches
    class_counts: Floats  # the same by class; empty in regression
    criterion_stats: Floats  # weighted, as the search saw them
    weighted_counts: Floats  # weighted, as predictions and errors count them; most methods weigh both alike
    value: Floats  # the class probabilities, or the mean alone
    routing: Routing | None = None
    stop: Stop | None = None
    imposed: bool = False  # the user chose this split

    def as_leaf(self, stop: Stop) -> "Node":
        return self._replace(routing=None, stop=stop, imposed=False)
