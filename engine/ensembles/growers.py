"""How XGBoost, LightGBM and CatBoost grow one tree."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.batches.nodes import Contents
from engine.batches.routings import Routings
from engine.batches.segments import Segments, interleave, sums_by
from engine.candidates import Candidates, Plan, every_cut, given
from engine.dataset import Dataset
from engine.grower import Grower, Reasons
from engine.measures import Measure
from engine.methods.cart import CartGrower
from engine.methods.multiway import bin_cuts
from engine.methods.two_way import groupings, with_missing_on_each_side
from engine.node import DepthLimit, Empty, Pruned, Stop
from engine.rows import Rows
from engine.search import Scores, Winners, gain, tolerances
from engine.splits import Split, Threshold
from engine.tree import Tree

NODE_GAIN = Measure("node_gain")  # in a symmetric tree, one node's part of its level's gain
_SLACK = 1 - 1e-9  # a cover that equals its minimum but for rounding is enough


@dataclass(frozen=True)
class NoPositiveGain(Stop):
    """No split that is allowed scores more than the node does whole."""


@dataclass(frozen=True)
class BelowGamma(Pruned):
    gamma: float


@dataclass(frozen=True, eq=False, kw_only=True)
class SimilarityGrower(CartGrower):
    min_cover: float = 0.0

    def score(self, rows: Rows, candidates: Candidates) -> Scores:
        scores = super().score(rows, candidates)
        if self.min_cover:
            for cover, *_ in candidates.children:
                scores.allowed = scores.allowed & (cover >= self.min_cover * _SLACK)
        return scores

    def vetoes(self, rows: Rows, winners: Winners) -> dict[int, Stop]:
        return dict.fromkeys(np.flatnonzero(winners.gains <= tolerances(rows)).tolist(), NoPositiveGain())


def reaches_gamma(tree: Tree, gamma: float) -> Bools:
    return ~tree.is_leaf & (tree.impurity_decreases >= gamma * _SLACK)


def prune_by_gamma(tree: Tree, gamma: float) -> Tree:
    """From the leaves up: a split that gains less than γ stays only if one beneath it stays."""
    enough_before = np.append(0, reaches_gamma(tree, gamma).cumsum())
    enough_in_branch = enough_before[tree.ends] - enough_before[:-1]
    goes = ~tree.is_leaf & (enough_in_branch == 0)
    return tree.collapse(np.flatnonzero(goes), BelowGamma(gamma)) if goes.any() else tree


@dataclass(frozen=True, eq=False)
class Bins:
    """Of each numeric feature, drawn once for all the trees: one for each value, or equally full."""

    borders: tuple[tuple[float, ...], ...]
    codes: Ints  # (feature, row): a missing value comes after the last bin

    @classmethod
    def of(cls, data: Dataset, most: int) -> "Bins":
        borders = tuple(
            bin_cuts(j, data.values[j, data.weights > 0], most) if feature.numeric else ()
            for j, feature in enumerate(data.features)
        )
        codes = [
            np.searchsorted(own, values) + np.isnan(values)
            for own, values in zip(borders, data.values, strict=True)
        ]
        return cls(borders, np.array(codes))

    def histogram(self, rows: Rows, feature: int) -> Floats:
        """(statistic, node, bin), followed by a line that counts the rows."""
        width = len(self.borders[feature]) + 2
        cells = rows.nodes.owners() * width + self.codes[feature][rows.index]
        sums = sums_by(cells, np.vstack([rows.stats, np.ones(len(rows))]), len(rows.nodes) * width)
        return sums.reshape(len(sums), len(rows.nodes), width)


@dataclass(frozen=True, eq=False, kw_only=True)
class BinnedGrower(SimilarityGrower):
    """A threshold lies on a border between two bins."""

    bins: Bins

    def cover(self, contents: Contents) -> Floats:
        """LightGBM counts rows."""
        return contents.n

    def propose(self, rows: Rows) -> Iterator[Candidates]:
        for block in rows.sorted_blocks():
            candidates = every_cut(rows, block, self._border)
            codes = self.bins.codes[block.features[:, None], rows.index[block.order]]
            candidates.exists[:, :-1] &= codes[:, :-1] < codes[:, 1:]
            yield with_missing_on_each_side(rows, candidates)
        yield from groupings(rows)

    def _border(self, feature: int, low: float, high: float) -> Threshold:
        borders = self.bins.borders[feature]
        return Threshold(feature, borders[np.searchsorted(borders, low)])


@dataclass(frozen=True, eq=False, kw_only=True)
class SymmetricGrower(Grower):
    """All the nodes of a level ask one question. Its gain is the sum of what it gains at each."""

    by_level = True
    bins: Bins

    def contents(self, rows: Rows, parent_values: Floats | None = None) -> Contents:
        """An empty leaf adds 0."""
        return super().contents(rows)

    def reasons_to_stop(self, rows: Rows, contents: Contents) -> Reasons:
        deepest = rows.positions.depth >= (self.max_depth or math.inf)
        return [
            (rows.nodes.sizes == 0, Empty()),
            ((rows.nodes.sizes > 0) & deepest, DepthLimit(rows.positions.depth)),
        ]

    def propose(self, rows: Rows) -> Iterator[Candidates]:
        return map(partial(self._borders, rows), rows.numeric_features.tolist())

    def _borders(self, rows: Rows, feature: int) -> Candidates:
        """Every border at every node, even where all of its rows fall on one side."""
        histogram, borders = self.bins.histogram(rows, feature), (*self.bins.borders[feature], math.inf)
        missing, left = histogram[:, :, -1:], histogram[:, :, :-1].cumsum(axis=2)
        parent = left[:, :, -1:] + missing
        sides = 2 if feature in self.data.features_with_missing else 1  # on which missing values are tried
        if sides == 2:
            left = interleave(left + missing, left)
        exists = np.ones(left.shape[2], dtype=bool)
        exists[-sides] = False  # there every row goes left
        left, right = (side.reshape(len(parent), 1, -1) for side in (left, parent - left))

        def split(_: int, position: int) -> Split:
            border, side = divmod(position % len(exists), sides)
            return Threshold(feature, borders[border], side if sides == 2 else None)

        nodes = np.arange(len(rows.nodes))
        return Candidates(
            Plan.CUTS,
            features=np.array([feature]),
            exists=np.tile(exists, (1, len(nodes))),
            parent=parent[:-1].swapaxes(1, 2),
            children=(left[:-1], right[:-1]),
            sizes=(left[-1], right[-1]),
            split=split,
            segments=Segments(np.full(len(nodes), len(exists))),
            nodes=nodes,
        )

    def score(self, rows: Rows, candidates: Candidates) -> Scores:
        own, level = gain(self.criterion, rows, candidates), self.level(rows)
        if candidates.plan is not Plan.CUTS:
            split = candidates.split(0, 0)
            gains = np.array([gain(self.criterion, alone, given(alone, split)) for alone in level.each()])
        elif level is not rows:
            gains = gain(self.criterion, level, self._borders(level, int(candidates.features[0])))
        else:
            gains = own
        summed = gains.reshape(len(level.nodes), -1).sum(axis=0)
        at_each_node = np.tile(summed, (1, len(rows.nodes)))
        return Scores({Measure.GAIN: at_each_node, NODE_GAIN: own}, candidates.exists)

    def level(self, rows: Rows) -> Rows:
        """The rows of all the nodes of this depth, found again for the record of one of them."""
        if len(rows) == np.count_nonzero(self.data.weights):
            return rows
        level = Rows.of(self.data, features=(), criterion=self.criterion)
        for split in rows.positions.splits_above(0):
            level = level.divide(Routings.of_splits([split] * len(level.nodes)), 2)
            level = level.select(level.nodes.sizes > 0)
        return level

    def vetoes(self, rows: Rows, winners: Winners) -> dict[int, Stop]:
        """Asking an earlier question again gains 0, so a level that gains no more adds nothing."""
        useless = (winners.gains <= tolerances(rows)) & (rows.positions.depth > 0)
        return dict.fromkeys(np.flatnonzero(useless).tolist(), NoPositiveGain())
