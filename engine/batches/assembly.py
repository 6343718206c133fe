"""Putting a tree's arrays together from the pieces in which it grew."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from engine.arrays import Floats, Ints, Objects
from engine.batches.nodes import Contents, Nodes
from engine.batches.routings import Routings
from engine.node import Chooser, Stop


class Assembly:
    """What is known of the nodes so far. They are numbered as they come, and depth first at the end."""

    def __init__(self) -> None:
        self.n_nodes = 0
        self._parents: list[Ints] = []
        self._branches: list[Ints] = []
        self._contents: list[Contents] = []
        self._splits: list[tuple[Ints, Routings, Chooser]] = []
        self._stops: list[tuple[Ints, Stop | Objects]] = []

    def add(self, parents: Ints, branches: Ints, contents: Contents) -> Ints:
        """The numbers of some new nodes. A root has the parent −1."""
        self._parents.append(parents)
        self._branches.append(branches)
        self._contents.append(contents)
        self.n_nodes += len(parents)
        return np.arange(self.n_nodes - len(parents), self.n_nodes)

    def split(self, nodes: Ints, routings: Routings, chosen_by: Chooser) -> None:
        self._splits.append((nodes, routings, chosen_by))

    def stop(self, nodes: Ints, why: Stop | Objects) -> None:
        self._stops.append((nodes, why))

    def trees(self) -> Iterator[tuple[Nodes, Ints]]:
        """Each one's nodes, and their parents."""
        parents = np.concatenate(self._parents)
        order = _depth_first(parents, np.concatenate(self._branches))
        renumbered = order.argsort()
        nodes, new_parents = self._nodes(renumbered), renumbered[parents[order]]
        roots = renumbered[parents < 0].tolist()
        for root, end in pairwise([*roots, self.n_nodes]):
            yield nodes.take(slice(root, end)), np.append(-1, new_parents[root + 1 : end] - root)

    def _nodes(self, renumbered: Ints) -> Nodes:
        contents = _gathered(self._contents, renumbered)
        routings = Routings.of_leaves(self.n_nodes)
        stops, chosen_by = np.full(self.n_nodes, None), np.full(self.n_nodes, None)
        for nodes, why in self._stops:
            stops[renumbered[nodes]] = why
        for nodes, own, chooser in self._splits:
            there = renumbered[nodes]
            routings.put(there, own)
            chosen_by[there] = chooser
        return Nodes(contents, routings, stops, chosen_by)


def _gathered(pieces: list[Contents], numbers: Ints) -> Contents:
    """The pieces' lines, each at its number. The list is emptied, so that a copied field is freed."""
    ends = np.cumsum([len(piece.n) for piece in pieces])
    places = np.split(numbers, ends[:-1])
    # Fields that are one array in every piece have one key, and stay one array.
    keys = [tuple(map(id, parts)) for parts in zip(*pieces, strict=True)]
    waiting = dict(zip(keys, zip(*pieces, strict=True), strict=True))
    pieces.clear()
    whole: dict[tuple[int, ...], Floats] = {}
    for key in list(waiting):
        parts = waiting.pop(key)
        whole[key] = np.empty((len(numbers), *parts[0].shape[1:]))
        for there, part in zip(places, parts, strict=True):
            whole[key][there] = part
    return Contents._make(whole[key] for key in keys)


def _depth_first(parents: Ints, branches: Ints) -> Ints:
    """Nodes in depth-first order, given with every parent before its children."""
    above, sizes = parents.tolist(), [1] * (len(parents) + 1)
    for node in reversed(range(len(above))):
        sizes[above[node]] += sizes[node]
    siblings = np.lexsort((branches, parents))
    spans = np.array(sizes)[siblings]
    before = spans.cumsum() - spans
    eldest = np.arange(len(siblings)) - branches[siblings]
    offsets = np.empty_like(before)  # from a node's parent: one, and the branches of its elder siblings
    offsets[siblings] = 1 + before - before[eldest]
    numbers = [*offsets.tolist(), 0]
    for node, parent in enumerate(above):
        numbers[node] += numbers[parent]
    return np.argsort(numbers[:-1])
