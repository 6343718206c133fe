"""Under a limit on leaves, the leaf that gains most is split first, and the rest wait for their turns.

A node's best split does not depend on its turn, so that tree is a part of the tree grown by level, which is
far quicker. After each level the turns are played through with the splits found so far. A node that is too
late stays so, since deeper splits can only get ahead of it. One that was in time may yet be overtaken, and
is then cut.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np

from engine.arrays import Bools, Ints


class Turn(NamedTuple):
    """The least goes first."""

    searched: bool  # a split that was settled instead is made whatever the limit
    place: float


class Turns:
    def __init__(self, max_leaves: int | None, n_roots: int) -> None:
        self._max_leaves, self._roots = max_leaves or 0, range(n_roots)
        self._offers: dict[int, tuple[Turn, int]] = {}  # by node, with the number of branches
        self._children: dict[int, list[int]] = defaultdict(list)
        self._most_leaves = 1  # of any one tree, were every offer taken

    def add(self, nodes: Ints, parents: Ints) -> None:
        if self._max_leaves:
            for node, parent in zip(nodes.tolist(), parents.tolist(), strict=True):
                self._children[parent].append(node)

    def in_time(self, nodes: Ints, turns: Iterable[Turn], n_branches: int) -> Bools:
        """Which of some leaves, whose splits are now known, may yet be split."""
        if not self._max_leaves:
            return np.ones(len(nodes), dtype=bool)
        for node, turn in zip(nodes.tolist(), turns, strict=True):
            self._offers[node] = turn, n_branches
        self._most_leaves += len(nodes) * (n_branches - 1)
        late = set(self.too_late())
        return np.array([node not in late for node in nodes.tolist()])

    def too_late(self) -> list[int]:
        """The leaves that are still waiting when their tree is full."""
        if self._most_leaves <= self._max_leaves:
            return []
        return [node for root in self._roots if root in self._offers for node in self._play(root)]

    def _play(self, root: int) -> list[int]:
        waiting, late, n_leaves = [(self._offers[root][0], 0, root)], [], 1
        arrivals = count(1)  # of leaves that tie, the older goes first
        while waiting:
            turn, _arrival, node = heapq.heappop(waiting)
            if turn.searched and n_leaves >= self._max_leaves:
                late.append(node)
                continue
            n_leaves += self._offers[node][1] - 1
            for child in self._children[node]:
                if child in self._offers:
                    heapq.heappush(waiting, (self._offers[child][0], next(arrivals), child))
        return late
