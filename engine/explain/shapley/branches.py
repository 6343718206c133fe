"""The nodes of some trees laid end to end, with how much of a row takes the branch into each."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.batches.routings import Routings
from engine.splits import UNDECIDED
from engine.tree_sum import Addend

_NODES_AT_ONCE = 2048


class Branches:
    """Each node stands for the branch that leads into it. All of a row takes the one into a root."""

    def __init__(self, addends: Sequence[Addend]) -> None:
        trees = [addend.tree for addend in addends]
        sizes = np.array([len(tree.nodes) for tree in trees])
        self.roots: Ints = sizes.cumsum() - sizes
        self.parents: Ints = np.concatenate([tree.parents for tree in trees]) + self.roots.repeat(sizes)
        self.parents[self.roots] = -1
        self.routings = Routings._make(
            map(np.concatenate, zip(*(t.nodes.routings for t in trees), strict=True))
        )
        self.cover: Floats = np.concatenate([tree.cover for tree in trees])
        self.values: Floats = np.concatenate([addend.factor * addend.values for addend in addends])

        self.children: Ints = self.parents.argsort(kind="stable")[len(trees) :]  # parent by parent
        self.n_children: Ints = np.bincount(self.parents[self.children], minlength=len(self))
        self.first_child: Ints = self.n_children.cumsum() - self.n_children  # its place in `children`
        self.features: Ints = self.routings.feature[self.parents]  # that each branch asks about
        self.features[self.roots] = -1

    @classmethod
    def in_batches(cls, addends: Sequence[Addend]) -> Iterator["Branches"]:
        """Many small trees cost no more NumPy calls than one large one."""
        batches = np.cumsum([len(addend.values) for addend in addends]) // _NODES_AT_ONCE
        for _, numbers in groupby(range(len(addends)), key=batches.__getitem__):
            yield cls([addends[number] for number in numbers])

    def __len__(self) -> int:
        return len(self.parents)

    @cached_property
    def levels(self) -> list[Ints]:
        """The nodes of depth 1, those of depth 2, and so on."""
        levels, level = [], self.roots
        while (counts := self.n_children[level]).any():
            offsets = self.first_child[level] - (counts.cumsum() - counts)
            level = self.children[offsets.repeat(counts) + np.arange(counts.sum())]
            levels.append(level)
        return levels

    @cached_property
    def keeps_rows(self) -> Bools:
        """The inner nodes that themselves answer a row which they cannot send on, as rpart's may."""
        return (self.n_children > 0) & (self.routings.fallback == UNDECIDED)

    @cached_property
    def family_cover(self) -> Floats:
        """Of each inner node: the cover that its branches share."""
        below = np.bincount(self.parents[self.children], self.cover[self.children], len(self))
        return np.where(self.keeps_rows, self.cover, below)

    @cached_property
    def shares(self) -> Floats:
        """How much of a row takes each branch if its feature is unknown. With no cover, equal parts do."""
        parents, shares = self.parents[self.children], np.ones(len(self))
        whole, equal = self.family_cover[parents], 1 / self.n_children[parents]
        shares[self.children] = np.divide(self.cover[self.children], whole, out=equal, where=whole > 0)
        return shares

    def taken(self, seen: Floats) -> Floats:
        """(node, row): how much of each row takes each branch if it gets that far, as when predicting."""
        inner, n_rows = self.n_children.nonzero()[0], seen.shape[1]
        nodes, rows = inner.repeat(n_rows), np.tile(np.arange(n_rows), len(inner))
        going, branches, fractions = self.routings.send(seen, rows, nodes)
        taken = np.zeros((len(self), n_rows))
        taken[self.children[self.first_child[nodes[going]] + branches], rows[going]] = fractions
        taken[self.roots] = 1
        return taken

    def reach(self, parts: Floats) -> Floats:
        """How much of a row gets to each node, given the part that takes each branch."""
        reach = parts.copy()
        for level in self.levels:
            reach[level] *= reach[self.parents[level]]
        return reach

    @cached_property
    def worth(self) -> Floats:
        """(node, output), such that the trees add up to Σ reach · worth.

        A node that keeps rows answers all that reach it, less those that reach its children.
        """
        answers = (self.n_children == 0) | self.keeps_rows
        worth = self.values * answers[:, None]
        relieving = self.children[self.keeps_rows[self.parents[self.children]]]
        worth[relieving] -= self.values[self.parents[relieving]]
        return worth
