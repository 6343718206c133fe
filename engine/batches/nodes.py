"""A tree's nodes as arrays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Bools, Floats, Ints, Objects, read_only
from engine.batches.routings import Routings
from engine.node import Node, Stop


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
        *fields, routings, stops, chosen_by = zip(*nodes, strict=True)
        contents = Contents._make(map(np.array, fields))
        return cls(contents, Routings.of(routings), np.array(stops, object), np.array(chosen_by, object))

    def __len__(self) -> int:
        return len(self.stops)

    def __getitem__(self, node: int | np.integer[Any]) -> Node:
        n, counts, stats, weighted, value = self.contents
        outcome = self.routings.routing(int(node)), self.stops[node], self.chosen_by[node]
        return Node(float(n[node]), counts[node], stats[node], weighted[node], value[node], *outcome)

    def __iter__(self) -> Iterator[Node]:
        return map(self.__getitem__, range(len(self)))

    def take(self, kept: Ints | slice, leaves: Bools | None = None, stop: Stop | None = None) -> "Nodes":
        """Some of the nodes, of which `leaves` lose their splits."""
        routings, stops, chosen_by = self.routings.take(kept), self.stops[kept], self.chosen_by[kept]
        if leaves is not None:
            routings.put(leaves.nonzero()[0], Routings.of_leaves(1))
            stops[leaves], chosen_by[leaves] = stop, None
        return Nodes(self.contents.take(kept), routings, stops, chosen_by)
