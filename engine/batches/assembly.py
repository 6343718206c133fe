"""Putting a tree's arrays together from the pieces in which it grew."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints, Objects
from engine.batches.classes import MANY_CLASSES
from engine.batches.nodes import Contents, Nodes
from engine.batches.routings import Routings
from engine.node import Chooser, Stop


class Assembly:
    """What is known of the nodes so far. They are numbered as they come, and depth first at the end."""

    def __init__(self) -> None:
        self.n_nodes = 0
        self._parents: list[Ints] = []
        self._branches: list[Ints] = []
        self._contents: list[list[Floats | _Sparse]] = []
        self._splits: list[tuple[Ints, Routings, Chooser]] = []
        self._stops: list[tuple[Ints, Stop | Objects]] = []
        self._cut: tuple[list[int], Stop | None] = [], None

    def add(self, parents: Ints, branches: Ints, contents: Contents) -> Ints:
        """The numbers of some new nodes. A root has the parent −1."""
        self._parents.append(parents)
        self._branches.append(branches)
        self._contents.append(_packed(contents))
        self.n_nodes += len(parents)
        return np.arange(self.n_nodes - len(parents), self.n_nodes)

    def split(self, nodes: Ints, routings: Routings, chosen_by: Chooser) -> None:
        self._splits.append((nodes, routings, chosen_by))

    def stop(self, nodes: Ints, why: Stop | Objects) -> None:
        self._stops.append((nodes, why))

    def cut(self, nodes: list[int], why: Stop) -> None:
        """They are to be leaves after all, without whatever grew under them."""
        self._cut = nodes, why

    def trees(self) -> Iterator[tuple[Nodes, Ints]]:
        """Each one's nodes, and their parents."""
        parents = np.concatenate(self._parents)
        renumbered, sizes = _depth_first(parents, np.concatenate(self._branches))
        nodes, new_parents = self._nodes(renumbered), np.empty_like(parents)
        new_parents[renumbered] = np.where(parents < 0, -1, renumbered[parents])
        cut, why = self._cut
        if cut:
            nodes, new_parents = _cut(nodes, new_parents, renumbered[cut], sizes[cut], why)
        roots = (new_parents < 0).nonzero()[0].tolist()
        if len(roots) == 1:
            yield nodes, new_parents
            return
        for root, end in pairwise([*roots, len(nodes)]):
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


class _Sparse(NamedTuple):
    """A (node, class) field without its zeros. With many classes, most nodes have few of them."""

    shape: tuple[int, ...]
    nodes: Ints
    classes: Ints
    amounts: Floats


def _packed(contents: Contents) -> list[Floats | _Sparse]:
    if contents.value.shape[1] < MANY_CLASSES:
        return list(contents)
    packed: dict[int, _Sparse] = {}
    for field in contents[1:]:
        if id(field) not in packed:
            nodes, classes = field.nonzero()
            packed[id(field)] = _Sparse(field.shape, nodes, classes, field[nodes, classes])
    return [contents.n, *(packed[id(field)] for field in contents[1:])]


def _gathered(pieces: list[list[Floats | _Sparse]], numbers: Ints) -> Contents:
    """The pieces' lines, each at its number. The list is emptied, so that a copied field is freed."""
    ends = accumulate((piece[0].shape[0] for piece in pieces), initial=0)
    places = [numbers[start:end] for start, end in pairwise(ends)]
    # Fields that are one array in every piece have one key, and stay one array.
    keys = [tuple(map(id, parts)) for parts in zip(*pieces, strict=True)]
    waiting = dict(zip(keys, zip(*pieces, strict=True), strict=True))
    pieces.clear()
    whole: dict[tuple[int, ...], Floats] = {}
    for key in list(waiting):
        parts = waiting.pop(key)
        field = whole[key] = np.zeros((len(numbers), *parts[0].shape[1:]))
        for there, part in zip(places, parts, strict=True):
            if isinstance(part, _Sparse):
                field[there[part.nodes], part.classes] = part.amounts
            else:
                field[there] = part
    return Contents._make(whole[key] for key in keys)


def _cut(nodes: Nodes, parents: Ints, cut: Ints, sizes: Ints, why: Stop | None) -> tuple[Nodes, Ints]:
    """Of nodes in depth-first order. `sizes` are those of the branches that are cut."""
    stands, is_cut = np.ones(len(nodes), dtype=bool), np.zeros(len(nodes), dtype=bool)
    is_cut[cut] = True
    for node, size in zip(cut.tolist(), sizes.tolist(), strict=True):
        stands[node + 1 : node + size] = False
    kept, renumbered = stands.nonzero()[0], np.append(stands.cumsum() - 1, -1)
    return nodes.take(kept, is_cut[kept], why), renumbered[parents[kept]]


def _depth_first(parents: Ints, branches: Ints) -> tuple[Ints, Ints]:
    """Each node's number in depth-first order, and the size of its branch. Parents come before children."""
    above, sizes = parents.tolist(), [1] * (len(parents) + 1)
    for node in reversed(range(len(above))):
        sizes[above[node]] += sizes[node]
    siblings = np.lexsort((branches, parents))
    own_sizes = np.array(sizes[:-1])
    spans = own_sizes[siblings]
    before = spans.cumsum() - spans
    eldest = np.arange(len(siblings)) - branches[siblings]
    offsets = np.empty_like(before)  # from a node's parent: one, and the branches of its elder siblings
    offsets[siblings] = 1 + before - before[eldest]
    numbers = [*offsets.tolist(), 0]
    for node, parent in enumerate(above):
        numbers[node] += numbers[parent]
    return np.array(numbers[:-1]) - 1, own_sizes
