"""Pruning that goes node by node, kept as a list of decisions that can be played again."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from engine.node import Node
from engine.stops import Stop
from engine.terms import Line
from engine.tree import Tree


class Outcome(Enum):
    KEPT = auto()
    LEAF = auto()
    RAISED = auto()  # one of the node's branches takes its place
    REGROUPED = auto()  # the node keeps its feature, with fewer branches or levels


@dataclass(frozen=True)
class Decision(ABC):
    node: int  # in the grown tree: look for it in the `origin` of the tree as it stood
    outcome: Outcome

    @property
    @abstractmethod
    def compared(self) -> dict[Enum, float]:
        """The few numbers that settle it, by quantity."""

    @abstractmethod
    def working(self) -> list[Line]:
        """The arithmetic behind them."""


class Place(NamedTuple):
    """A position in the tree. A raised branch moves to its parent's, and keeps its own origin."""

    node: Node
    children: tuple[int, ...]
    origin: int


class Pruning:
    """A tree being pruned. Only what each decision changed is kept, so any stage can be made on request."""

    def __init__(self, grown: Tree) -> None:
        self.grown = grown
        self.decisions: list[Decision] = []
        self.places = self._start()
        self._changes: list[dict[int, Place]] = []

    def _start(self) -> list[Place]:
        return list(map(Place, self.grown.nodes, self.grown.children, range(len(self.grown.nodes))))

    def decide(self, decision: Decision, changes: dict[int, Place]) -> None:
        self.decisions.append(decision)
        self._changes.append(changes)
        for number, place in changes.items():
            self.places[number] = place

    def cut(self, number: int, decision: Decision, stop: Stop) -> None:
        place = self.places[number]
        self.decide(decision, {number: Place(place.node.as_leaf(stop), (), place.origin)})

    def standing(self) -> list[int]:
        """The places that can still be reached, in the order of the present tree's nodes."""
        order, stack = [], [0]
        while stack:
            order.append(stack.pop())
            stack += reversed(self.places[order[-1]].children)
        return order

    def after(self, count: int) -> Tree:
        """The tree once `count` decisions are taken: decision k turns `after(k)` into `after(k + 1)`."""
        places = self._start()
        for changes in self._changes[:count]:
            for number, place in changes.items():
                places[number] = place
        nodes, children, origins = zip(*places, strict=True)
        tree = Tree.assemble(self.grown.parts, nodes, children, cut_from=self.grown)
        return replace(tree, origin=tuple(origins[number] for number in tree.origin))

    @property
    def tree(self) -> Tree:
        return self.after(len(self.decisions))
