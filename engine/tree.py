"""A fitted tree."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from engine import checks
from engine.arrays import Bools, Floats, Ints, read_only
from engine.dataset import Dataset
from engine.grower import Grower
from engine.node import Node
from engine.predictor import Predictor
from engine.pruning.cost_complexity import PruningPath, Risk
from engine.record import Record
from engine.rows import Rows
from engine.splits import ROOT, Condition, Path, Split
from engine.stops import Pruned, Stop


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Predictor):
    """Nodes are numbered depth first from the root, 0, so the branch under a node is a range of numbers."""

    grower: Grower
    nodes: tuple[Node, ...]
    children: tuple[tuple[int, ...], ...]
    source: "Tree | None"  # the grown tree that this one was pruned from
    origin: tuple[int, ...]  # each node's number there

    @classmethod
    def assemble(
        cls,
        grower: Grower,
        nodes: Sequence[Node],
        children: Sequence[Sequence[int]],
        cut_from: "Tree | None" = None,
    ) -> Self:
        """The tree that can be reached from node 0. With `cut_from`, nodes are numbered as in that tree."""
        order, stack = [], [0]
        while stack:
            order.append(old := stack.pop())
            if nodes[old].routing:
                stack += reversed(children[old])
        number = {old: new for new, old in enumerate(order)}
        links = tuple(tuple(number[c] for c in children[old]) if nodes[old].routing else () for old in order)
        origin = tuple(cut_from.origin[old] for old in order) if cut_from else tuple(range(len(order)))
        return cls(grower, tuple(nodes[old] for old in order), links, cut_from and cut_from.grown, origin)

    @classmethod
    def of(cls, tree: "Tree") -> Self:
        """The same tree as one of a method's own kind, which whatever is pruned from it keeps."""
        return cls(tree.grower, tree.nodes, tree.children, tree.source, tree.origin)

    def __repr__(self) -> str:
        return f"<Tree: {self.n_leaves} leaves, depth {self.depth}>"

    @property
    def data(self) -> Dataset:
        return self.grower.data

    @property
    def loss(self) -> Floats | None:
        return self.grower.loss

    @property
    def trees(self) -> tuple["Tree", ...]:
        return (self,)

    @property
    def grown(self) -> "Tree":
        return self.source or self

    @cached_property
    def is_leaf(self) -> Bools:
        return read_only(np.array([not below for below in self.children]))

    @property
    def n_leaves(self) -> int:
        return int(self.is_leaf.sum())

    @property
    def depth(self) -> int:
        return int(self.depths.max())

    @cached_property
    def parents(self) -> Ints:
        """−1 for the root."""
        parents = np.full(len(self.nodes), -1)
        for node, below in enumerate(self.children):
            for child in below:
                parents[child] = node
        return read_only(parents)

    @cached_property
    def depths(self) -> Ints:
        depths = [0]
        for parent in self.parents[1:].tolist():
            depths.append(depths[parent] + 1)
        return read_only(np.array(depths))

    @cached_property
    def ends(self) -> Ints:
        """The branch under node t is range(t, ends[t])."""
        ends = list(range(1, len(self.nodes) + 1))
        for node in reversed(range(len(self.nodes))):
            if self.children[node]:
                ends[node] = ends[self.children[node][-1]]
        return read_only(np.array(ends))

    @cached_property
    def predictions(self) -> Floats | Ints:
        """What each node would answer as a leaf."""
        return read_only(self.decide(np.array([node.value for node in self.nodes])))

    @cached_property
    def totals(self) -> Floats:
        """N·Q of each node."""
        stats = np.array([node.criterion_stats for node in self.nodes]).T
        return read_only(np.maximum(self.grower.criterion.total(stats), 0))

    @cached_property
    def impurity_decreases(self) -> Floats:
        """How much each node's split lowers N·Q; 0 for a leaf."""
        below = np.bincount(self.parents[1:], self.totals[1:], len(self.nodes))
        return read_only(np.where(self.is_leaf, 0.0, np.maximum(self.totals - below, 0)))

    @property
    def feature_importances(self) -> "pd.Series[Any]":
        """Each feature's share of the decrease in N·Q."""
        impurity_decreases = np.zeros(len(self.data.features))
        for node, decrease in zip(self.nodes, self.impurity_decreases, strict=True):
            if node.routing:
                impurity_decreases[node.routing.split.feature] += decrease
        return pd.Series(
            impurity_decreases / (impurity_decreases.sum() or 1),
            index=[feature.name for feature in self.data.features],
        )

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        line = [node]
        while line[-1]:
            line.append(int(self.parents[line[-1]]))
        return line[::-1]

    def branch(self, node: int) -> int:
        """Which of its parent's branches leads to a node."""
        return self.children[self.parents[node]].index(node)

    def path(self, node: int) -> Path:
        return tuple(self.branch(step) for step in self.lineage(node)[1:])

    def condition(self, node: int) -> Condition:
        """What the edge into a node asks of a row."""
        routing = self.nodes[self.parents[node]].routing
        assert node and routing, "no edge leads into the root"
        return routing.split.conditions()[self.branch(node)]

    def rule(self, node: int) -> list[Condition]:
        """The conditions that lead to a node, one a feature."""
        merged: dict[int, Condition] = {}
        for condition in map(self.condition, self.lineage(node)[1:]):
            merged[condition.feature] = merged.get(condition.feature, condition) & condition
        return list(merged.values())

    def walk(self, values: Floats) -> Iterator[tuple[int, Ints, Floats]]:
        """Each node that encoded rows reach, parents first: the node, which rows, and how much of each."""
        stack = [(0, np.arange(values.shape[1]), np.ones(values.shape[1]))]
        while stack:
            node, index, shares = stack.pop()
            yield node, index, shares
            if routing := self.nodes[node].routing:
                for child, going in zip(
                    self.children[node][::-1], routing.route(values, index)[::-1], strict=True
                ):
                    if len(kept := going.nonzero()[0]):
                        stack.append((child, index[kept], shares[kept] * going[kept]))

    def estimate(self, values: Floats) -> Floats:
        """A row gets the answer of the node where it ends: a leaf, or one that has no branch for it."""
        estimates = np.zeros((values.shape[1], len(self.nodes[0].value)))
        for node, index, shares in self.walk(values):
            routing, value = self.nodes[node].routing, self.nodes[node].value
            if not routing:
                estimates[index] += shares[:, None] * value
            elif not any(routing.fallback):
                stays = ~routing.route(values, index).any(axis=0)
                estimates[index[stays]] += shares[stays, None] * value
        return estimates

    def rows(self, node: int) -> Rows:
        """The training rows in a node, found by sending them down again. No feature is sorted yet."""
        index = np.flatnonzero(self.data.weights)
        shares, position = np.ones(len(index)), ROOT
        for step in self.lineage(node)[1:]:
            routing = self.nodes[self.parents[step]].routing
            assert routing
            shares = shares * routing.route(self.data.values, index)[self.branch(step)]
            index, shares = index[shares > 0], shares[shares > 0]
            position = position.below(routing.split, self.branch(step))
        return Rows.of(self.data, index, shares, (), self.grower.criterion, position)

    def record(self, node: int) -> Record:
        routing = self.nodes[node].routing
        return Record(self.grower, self.rows(node), routing.split if routing else None)

    def greedy_split(self, node: int, record: Record) -> Split | None:
        """What the method does at a node when left to itself. None is a leaf."""
        if self.grower.stop(record.rows, self.nodes[node]) or record.search_result.stop:
            return None
        return record.search_result.winners[0].split

    def candidates(self, node: int = 0) -> pd.DataFrame:
        """Every split that can be tried at a node, with its calculation."""
        if not isinstance(node, int | np.integer) or not 0 <= node < len(self.nodes):
            raise ValueError(f"no node {node!r}: this tree's nodes are 0 to {len(self.nodes) - 1}")
        return self.grown.record(self.origin[node]).table()

    def collapse(self, nodes: Iterable[int], stop: Stop | None = None) -> Self:
        """A new tree in which these nodes are leaves."""
        kept = list(self.nodes)
        for node in nodes:
            if kept[node].routing:
                kept[node] = kept[node].as_leaf(stop or Pruned())
        return self.assemble(self.grower, kept, self.children, cut_from=self)

    def pruning_path(self, risk: Risk | str = "impurity") -> PruningPath:
        """The weakest-link sequence, with the risk as "impurity", "errors" or "loss"."""
        checks.one_of("risk", risk, [kind.value for kind in Risk])
        return PruningPath.of(self, Risk(risk))
