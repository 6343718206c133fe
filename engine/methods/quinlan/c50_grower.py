"""Where one C5.0 tree differs from C4.5's."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from engine.arrays import Bools, Floats, Ints, read_only
from engine.batches.best import BestSplits
from engine.candidates import Candidates, Plan
from engine.growth import grow
from engine.levels import Levels
from engine.methods.quinlan import error_based, gain_ratio
from engine.methods.quinlan.c45 import C45Grower, sorted_values
from engine.methods.quinlan.global_pruning import join_leaves, prune_globally
from engine.methods.quinlan.merging import MOST_MERGED, merged_levels, ways_to_group
from engine.methods.quinlan.pessimistic import SLACK
from engine.node import Node
from engine.pruning.decisions import Pruning
from engine.rows import Rows
from engine.search import Choice
from engine.splits import UNDECIDED, Split, Threshold
from engine.tree import Tree

RAISED_SHARE = 0.1  # of its parent's weight, for a branch to be raised
_TIE_BREAK = 1e-9


@dataclass(frozen=True, eq=False, kw_only=True)
class C50Grower(C45Grower):
    confidence: float
    subset: bool
    global_pruning: bool
    by_cost: Floats  # how much more each class weighs in `data` for what its mistakes cost

    def weighted_counts(self, rows: Rows) -> Floats:
        """Costs steer the search. The shares leave them out, or choosing a class would count them twice."""
        return rows.totals / self.by_cost[:, None]

    def _groupings(self, rows: Rows, feature: int) -> Candidates:
        levels = Levels.of(rows, feature)
        if self._merges(levels):
            return merged_levels(levels, len(self.data.features[feature].levels or ()))
        return super()._groupings(rows, feature)

    def _merges(self, levels: Levels) -> bool:
        return self.subset and 2 <= len(levels.codes) <= MOST_MERGED

    def _threshold(self, feature: int, low: float, high: float) -> Threshold:
        """As in C4.5, but C5.0 compares in single precision, which decides for a value on the midpoint."""
        observed = self.observed[feature]
        between = observed[observed.searchsorted(low) : observed.searchsorted(high)]
        with np.errstate(over="ignore", invalid="ignore"):
            middle = (np.float32(low) + np.float32(high)) / np.float32(2)
            not_above = between[between.astype(np.float32) <= middle]
        return Threshold(feature, float(not_above.max(initial=low)))

    def _least_branch(self, candidates: Candidates) -> float:
        """Where levels can be merged, one row in each of two branches is enough."""
        levels = self.data.features[candidates.features[0]].levels or ()
        return 1 if self.subset and len(levels) > 2 else self.min_leaf

    def _choices(self, rows: Rows, candidates: Candidates, allowed: Bools) -> Floats:
        """A cut in a wide interval is easier to name: it is one of at most range / interval."""
        if candidates.plan is Plan.MERGED_LEVELS:
            return ways_to_group(allowed.shape[1] + 1)
        choices = super()._choices(rows, candidates, allowed)
        if candidates.plan is not Plan.CUTS:
            return choices
        values = sorted_values(rows, candidates)
        span = np.fmax.reduce(values, axis=1, keepdims=True) - values[:, :1]
        distances = np.where(candidates.exists, np.diff(values, append=np.nan), np.nan)
        return np.fmin(choices, span / distances)

    def _choices_behind(self, rows: Rows, split: Split) -> float:
        """Any grouping pays as the stage of the merging that has as many groups."""
        if self.data.features[split.feature].numeric:
            return super()._choices_behind(rows, split)
        levels = Levels.of(rows, split.feature)
        branches = split.branches(levels.codes.astype(float))
        n_levels, n_groups = len(levels.codes), len(set(branches.tolist()) - {UNDECIDED})
        if not self._merges(levels) or n_groups < 2:
            return 1
        return float(ways_to_group(n_levels)[n_levels - n_groups])

    def choose(self, rows: Rows, best: BestSplits) -> Choice:
        choice = gain_ratio.best_ratio(self.data, best, self.uncounted, self.winnowed, SLACK)
        return gain_ratio.near_ties_by_gain(self.data, best, choice)

    def _regrow(self, rows: Rows) -> Tree:
        data = replace(self.data.take(rows.index), weights=rows.weights)
        return error_based.collapsed(grow(replace(self, data=data))).tree

    def _raisable(self, node: Node, children: list[Node]) -> list[int]:
        assert node.routing
        feature, least = node.routing.split.feature, RAISED_SHARE * node.criterion_stats.sum() - SLACK
        cut = feature if self.data.features[feature].numeric else None
        return [
            branch
            for branch, child in enumerate(children)
            if child.routing and child.routing.split.feature != cut and child.criterion_stats.sum() >= least
        ]

    def pruning(self, grown: Tree) -> Pruning:
        pruning = error_based.collapsed(grown)
        error_based.prune(pruning, self.confidence, self._raisable, self._regrow)
        if self.global_pruning:
            prune_globally(pruning)
        join_leaves(pruning)
        return pruning


class C50Tree(Tree):
    """A tree that decides by its leaves' shares, and reports them drawn towards the root's."""

    def candidates(self, node: int = 0) -> pd.DataFrame:
        """A split made during the pruning has no record in the grown tree, so it is worked out here."""
        table = super().candidates(node)
        here, there = self.nodes[node], self.grown.nodes[self.origin[node]]
        return self.record(node).table() if here.routing and abs(here.n - there.n) > SLACK else table

    @cached_property
    def predictions(self) -> Floats | Ints:
        return read_only(super().decide(self.nodes.contents.value))

    def decide(self, estimates: Floats) -> Floats | Ints:
        """A leaf with a tie is named after the first class, but a row gets the root's if that ties too."""
        favoured = np.arange(len(self.classes)) == self.predictions[0]
        return super().decide(estimates + _TIE_BREAK * favoured)

    @cached_property
    def _sizes(self) -> Floats:
        """(node, 1): the weight behind each node's answer. An empty one has its parent's."""
        answering = np.where(self.nodes.contents.n > 0, np.arange(len(self.nodes)), self.parents)
        return self.cover[answering, None]

    def _tempered(self, estimates: Floats, sizes: Floats) -> Floats:
        """(counts + the root's shares) / (n + 1)."""
        return (sizes * estimates + self.nodes[0].value) / (sizes + 1)

    def probabilities(self, values: Floats) -> Floats:
        """For a row in several leaves, n is their blended size."""
        return self._tempered(self.estimate(values), self.blend(values, self._sizes))

    @property
    def reported_values(self) -> Floats:
        return self._tempered(self.nodes.contents.value, self._sizes)

    def reports_its_leaves(self, values: Floats) -> Bools:
        """Not for a row in several leaves, which is tempered after they are blended."""
        whole = np.ones(values.shape[1], dtype=bool)
        for visits in self.descend(values):
            whole[visits.rows[visits.shares < 1]] = False
        return whole
