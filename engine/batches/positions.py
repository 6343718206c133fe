"""Where the nodes of a level lie in their trees, and what each draws at random."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bools, Ints
from engine.batches.routings import Routings
from engine.splits import Path, Split

Keys = NDArray[np.uint64]


class Position(NamedTuple):
    path: Path
    depth: int
    parent_split: Split | None


@dataclass(frozen=True, eq=False, repr=False)
class Positions:
    """Of some nodes of one depth. They link to their parents', so a deep tree copies no paths."""

    depth: int
    parents: Ints
    branches: Ints
    trees: Ints  # which of those that grow together
    keys: Keys  # each follows from the root's and the path
    above: "tuple[Positions, Routings] | None" = None  # of the parents

    @classmethod
    def of_roots(cls, keys: Sequence[int]) -> "Positions":
        trees = np.arange(len(keys))
        return cls(0, np.zeros_like(trees), trees, trees, np.array(keys, dtype=np.uint64))

    def __getitem__(self, node: int) -> Position:
        steps = list(self._upwards(node))
        if not steps:
            return Position((), self.depth, None)
        routings, parent, _branch = steps[0]
        path = tuple(branch for *_, branch in reversed(steps))
        return Position(path, self.depth, routings.split(parent))

    def splits_above(self, node: int) -> list[Split]:
        """From the root down."""
        return [routings.split(parent) for routings, parent, _branch in self._upwards(node)][::-1]

    def _upwards(self, node: int) -> Iterator[tuple[Routings, int, int]]:
        level = self
        while level.above:
            above, routings = level.above
            parent = int(level.parents[node])
            yield routings, parent, int(level.branches[node])
            node, level = parent, above

    def draws(self, count: int) -> Keys:
        """(draw, node): random 64-bit numbers. A node's are the same in any batch, and so in its record."""
        return _scrambled(_scrambled(self.keys) + np.arange(count, dtype=np.uint64)[:, None])

    def take(self, nodes: Bools | slice) -> "Positions":
        parents, branches = self.parents[nodes], self.branches[nodes]
        return Positions(self.depth, parents, branches, self.trees[nodes], self.keys[nodes], self.above)

    def below(self, routings: Routings, parents: Ints, branches: Ints) -> "Positions":
        keys = _scrambled(self.keys[parents] + branches.astype(np.uint64))
        return Positions(self.depth + 1, parents, branches, self.trees[parents], keys, (self, routings))


def _scrambled(keys: Keys) -> Keys:
    """SplitMix64's output function: numbers that look random, for many nodes at once and in any order."""
    keys = keys + np.uint64(0x9E3779B97F4A7C15)
    keys = (keys ^ (keys >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ (keys >> 27)) * np.uint64(0x94D049BB133111EB)
    keys ^= keys >> 31
    return keys
