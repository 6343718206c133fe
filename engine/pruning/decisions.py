"""Pruning that goes node by node, kept as a list of decisions that can be played again."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from engine.node import Node, Pruned, Stop
from engine.terms import Line, Named
from engine.tree import Tree


class Outcome(Enum):
    KEPT = auto()
    LEAF = auto()
    RAISED = auto()  # one of the node's branches takes its place
    REGROUPED = auto()  # the node keeps its feature, with fewer branches or levels


@dataclass(frozen=True)
class Decision(ABC):
    node: int  # in the grown tree; `Pruning.position` finds it in the tree as it stood
    outcome: Outcome

    @property
    @abstractmethod
    def compared(self) -> dict[Named, float]:
        """The few numbers that settle it, by quantity."""

    @abstractmethod
    def working(self) -> list[Line]:
        """The arithmetic behind them."""


class Place(NamedTuple):
    """A position in the tree. A raised branch moves to its parent's, and keeps its own origin."""

    node: Node
    children: tuple[int, ...]
    origin: int  # a node grown during the pruning takes that of the node that it grew from


class Pruning:
    """A tree being pruned. Only what each decision changed is kept, so any stage can be made on request."""

    def __init__(self, grown: Tree) -> None:
        self.grown = grown
        self.decisions: list[Decision] = []
        self._start = dict(enumerate(map(Place, grown.nodes, grown.children, range(len(grown.nodes)))))
        self.places = dict(self._start)  # numbered from 0 without holes, in that order
        self._steps: list[tuple[int, dict[int, Place]]] = []

    def decide(self, at: int, decision: Decision, changes: dict[int, Place]) -> None:
        self.decisions.append(decision)
        self._steps.append((at, changes))
        self.places.update(sorted(changes.items()))

    def cut(self, at: int, decision: Decision, stop: Stop) -> None:
        place = self.places[at]
        self.decide(at, decision, {at: Place(place.node.as_leaf(stop), (), place.origin)})

    def _places(self, count: int) -> list[Place]:
        places = dict(self._start)
        for _, changes in self._steps[:count]:
            places.update(sorted(changes.items()))
        return list(places.values())

    def standing(self, count: int) -> list[int]:
        """The place of each node of `after(count)`."""
        places, order, stack = self._places(count), [], [0]
        while stack:
            order.append(stack.pop())
            stack += reversed(places[order[-1]].children)
        return order

    def position(self, decision: int) -> int:
        """The number of a decision's node, in the trees just before it and just after it alike."""
        return self.standing(decision).index(self._steps[decision][0])

    def after(self, count: int) -> Tree:
        """The tree once `count` decisions are taken: decision k turns `after(k)` into `after(k + 1)`."""
        nodes, children, origins = zip(*self._places(count), strict=True)
        tree = self.grown.assemble(self.grown.grower, nodes, children)
        return replace(tree, source=self.grown, origin=tuple(origins[at] for at in self.standing(count)))

    @property
    def tree(self) -> Tree:
        return self.after(len(self.decisions))

    def whole(self, count: int) -> Line | None:
        """What the tree costs once `count` decisions are taken, if the rule gives a whole tree a cost."""
        return None


class Cuts(Pruning):
    """From the leaves up, each inner node of the grown tree stays or becomes a leaf."""

    def __init__(self, grown: Tree, judge: Callable[[int], Decision]) -> None:
        super().__init__(grown)
        for node in sorted(np.flatnonzero(~grown.is_leaf).tolist(), key=lambda t: (grown.ends[t], -t)):
            if (decision := judge(node)).outcome is Outcome.LEAF:
                self.cut(node, decision, Pruned())
            else:
                self.decide(node, decision, {})

    def after(self, count: int) -> Tree:
        """Nothing moves, so the tree can cut itself, and stays the kind of tree that it is."""
        return self.grown.collapse(cut.node for cut in self.decisions[:count] if cut.outcome is Outcome.LEAF)


class PrunesItself(ABC):
    """The grower of a method whose own pruning goes node by node."""

    @abstractmethod
    def pruning(self, grown: Tree) -> Pruning: ...


def own_pruning(tree: Tree) -> Pruning | None:
    return tree.grower.pruning(tree.grown) if isinstance(tree.grower, PrunesItself) else None
