"""Where one C5.0 tree differs from C4.5's."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Floats
from engine.candidates import Candidates, Levels, Plan
from engine.methods.c45 import C45Parts, sorted_values
from engine.methods.merging import MOST_MERGED, merged_levels, ways_to_group
from engine.node import Node
from engine.pruning.decisions import Pruning
from engine.pruning.global_pruning import join_leaves, prune_globally
from engine.pruning.pessimistic import SLACK
from engine.rows import Rows
from engine.splits import Threshold
from engine.stops import Stop
from engine.tree import Tree

RAISED_SHARE = 0.1  # of its parent's weight, for a branch to be raised


@dataclass(frozen=True, eq=False, kw_only=True)
class C50Parts(C45Parts):
    subset: bool
    global_pruning: bool
    by_cost: Floats  # how much more each class weighs in `data` for what its mistakes cost

    def _penalises(self) -> bool:
        return self.subset or super()._penalises()

    def describe(self, rows: Rows, parent: Node | None) -> Node:
        """Costs steer the search. The shares leave them out, or choosing a class would count them twice."""
        node = super().describe(rows, parent)
        if self.loss is None or not len(rows):
            return node
        tally = node.stats / self.by_cost
        return node._replace(tally=tally, value=tally / tally.sum())

    def _groupings(self, rows: Rows, feature: int) -> Candidates:
        levels = Levels.of(rows, feature)
        if self.subset and 2 <= len(levels.codes) <= MOST_MERGED:
            return merged_levels(levels, len(self.data.features[feature].levels or ()))
        return super()._groupings(rows, feature)

    def _threshold(self, feature: int, low: float, high: float) -> Threshold:
        """As in C4.5, but C5.0 compares in single precision, which decides for a value on the midpoint."""
        observed = self._observed[feature]
        between = observed[observed.searchsorted(low) : observed.searchsorted(high)]
        with np.errstate(over="ignore", invalid="ignore"):
            middle = (np.float32(low) + np.float32(high)) / np.float32(2)
            return Threshold(feature, float(between[between.astype(np.float32) <= middle].max(initial=low)))

    def _choices(self, rows: Rows, candidates: Candidates, allowed: Bools) -> Floats:
        """A cut in a wide gap is easier to name: it is one of at most range / gap."""
        if candidates.plan is Plan.MERGED_LEVELS:
            return ways_to_group(allowed.shape[1] + 1)
        choices = super()._choices(rows, candidates, allowed)
        if candidates.plan is not Plan.CUTS:
            return choices
        values = sorted_values(rows, candidates)
        span = np.fmax.reduce(values, axis=1, keepdims=True) - values[:, :1]
        gaps = np.where(candidates.exists, np.diff(values, append=np.nan), np.nan)
        return np.fmin(choices, span / gaps)

    def _raisable(self, node: Node, children: list[Node]) -> list[int]:
        assert node.division
        feature, least = node.division.split.feature, RAISED_SHARE * node.stats.sum() - SLACK
        cut = feature if self.data.features[feature].numeric else None
        return [
            branch
            for branch, child in enumerate(children)
            if child.division and child.division.split.feature != cut and child.stats.sum() >= least
        ]

    def pruning(self, grown: Tree) -> Pruning:
        pruning = super().pruning(grown)
        if self.global_pruning:
            prune_globally(pruning)
        join_leaves(pruning)
        return pruning


class C50Tree(Tree):
    """A tree that decides by its leaves' shares, and reports them drawn towards the root's."""

    @classmethod
    def of(cls, tree: Tree) -> "C50Tree":
        return cls(tree.parts, tree.nodes, tree.children, tree.source, tree.origin)

    def collapse(self, nodes: Iterable[int], stop: Stop | None = None) -> "C50Tree":
        return C50Tree.of(super().collapse(nodes, stop))

    def probabilities(self, values: Floats) -> Floats:
        """(counts + the root's shares) / (n + 1). For a row in several leaves, n is their blended size."""
        sizes = np.zeros((values.shape[1], 1))
        for node, index, shares in self.walk(values):
            if not self.children[node]:
                answering = node if self.nodes[node].n else self.parents[node]
                sizes[index, 0] += shares * self.nodes[answering].tally.sum()
        return (sizes * self.estimate(values) + self.nodes[0].value) / (sizes + 1)
