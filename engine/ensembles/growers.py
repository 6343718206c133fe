"""How XGBoost, LightGBM and CatBoost grow one tree."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.batches.columns import CACHED
from engine.batches.nodes import Contents
from engine.batches.routings import Routings
from engine.batches.segments import Segments, interleave
from engine.candidates import Candidates, Plan, every_cut, given
from engine.dataset import Dataset
from engine.ensembles.criteria import Similarity
from engine.grower import Grower, Reasons
from engine.measures import Measure
from engine.methods.cart import CartGrower
from engine.methods.multiway import bin_cuts
from engine.methods.two_way import groupings, with_missing_on_each_side
from engine.node import DepthLimit, Empty, Pruned, Stop
from engine.rows import Rows
from engine.search import Scores, Winners, decrease, tolerances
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
    criterion: Similarity
    min_cover: float = 0.0

    def together(self, growers: Sequence[Self], stacked: Dataset, index: Ints) -> Self:
        sizes = tuple(size for grower in growers for size in grower.criterion.sizes)
        return replace(self, data=stacked, criterion=replace(self.criterion, sizes=sizes))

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

    @cached_property
    def n_borders(self) -> Ints:
        return np.array([len(own) for own in self.borders])

    def histograms(self, rows: Rows, features: Ints, stats: Floats) -> Floats:
        """(statistic, node, feature, bin). A feature with fewer bins than another ends in empty ones."""
        shape = len(rows.nodes), len(features), self.n_borders[features].max() + 2
        cells = self.codes[features].take(rows.index, axis=1)
        cells += rows.nodes.owners() * (shape[1] * shape[2])
        cells += np.arange(shape[1])[:, None] * shape[2]
        sums = np.empty((len(stats), *shape))
        for own, amounts in zip(sums, stats, strict=True):
            own[:] = np.bincount(cells.ravel(), np.tile(amounts, shape[1]), own.size).reshape(shape)
        return sums

    def in_blocks(self, features: Ints, rows: Rows) -> Iterator[Ints]:
        """As many at a time as have histograms that fit the processor's cache."""
        widest = max(len(rows), len(rows.nodes) * self.n_borders.max())
        at_once = max(1, CACHED // 2 // widest)
        return (features[start : start + at_once] for start in range(0, len(features), at_once))


@dataclass(frozen=True, eq=False, kw_only=True)
class BinnedGrower(SimilarityGrower):
    """A threshold lies on a border between two bins."""

    bins: Bins

    def together(self, growers: Sequence[Self], stacked: Dataset, index: Ints) -> Self:
        bins = Bins(self.bins.borders, self.bins.codes.take(index, axis=1))
        return replace(super().together(growers, stacked, index), bins=bins)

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
        return Threshold(feature, borders[bisect_left(borders, low)])


@dataclass(frozen=True, eq=False, kw_only=True)
class SymmetricGrower(Grower):
    """All the nodes of a level ask one question. Its gain is the sum of what it gains at each."""

    by_level, sorts = True, False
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
        features = rows.numeric_features
        incomplete = np.array([j in self.data.features_with_missing for j in features.tolist()], dtype=bool)
        for alike in (features[~incomplete], features[incomplete]):
            for block in self.bins.in_blocks(alike, rows):
                yield self._borders(rows, block)

    def _borders(self, rows: Rows, features: Ints) -> Candidates:
        """Every border, even where all of a node's rows fall on one side.

        Several nodes share their candidates, and have an axis of their own before the features'.
        """
        alone = len(rows.nodes) == 1  # only then can a record want the children's sizes
        stats = np.vstack([rows.stats, np.ones(len(rows))]) if alone else rows.stats
        histograms, n_borders = self.bins.histograms(rows, features, stats), self.bins.n_borders[features]
        histograms, lines = histograms[:, 0] if alone else histograms, np.arange(len(features))
        missing = histograms[..., lines, n_borders + 1, None]
        left = histograms.cumsum(axis=-1, out=histograms)
        parent, exists = left[..., -1:], np.arange(left.shape[-1]) < n_borders[:, None]
        sides = 2 if features[0] in self.data.features_with_missing else 1  # where missing values are tried
        if sides == 2:
            left, exists = interleave(left + missing, left), exists.repeat(2, axis=1)
            exists[lines, 2 * n_borders + 1] = True  # the missing values against the rest
        right, scored = parent - left, slice(len(rows.stats))

        def split(line: int, position: int) -> Split:
            feature, (border, side) = features.item(line), divmod(position, sides)
            threshold = self.bins.borders[feature][border] if border < n_borders[line] else math.inf
            return Threshold(feature, threshold, side if sides == 2 else None)

        return Candidates(
            Plan.CUTS,
            features,
            exists,
            parent=parent[scored].copy(),
            children=(left[scored], right[scored]),
            sizes=(left[-1], right[-1]) if alone else (),
            split=split,
            segments=Segments.one(exists.shape[1]),
            nodes=np.arange(len(rows.nodes)),
        )

    def score(self, rows: Rows, candidates: Candidates) -> Scores:
        own = decrease(self.criterion, candidates)
        if len(rows.nodes) > 1:
            return Scores({Measure.GAIN: own.sum(axis=0)}, candidates.exists)
        level = self.level(rows)
        if candidates.plan is not Plan.CUTS:
            split = candidates.split(0, 0)
            gains = np.array([decrease(self.criterion, given(alone, split)) for alone in level.each()])
        elif level is not rows:
            gains = decrease(self.criterion, self._borders(level, candidates.features))
        else:
            gains = own
        summed = gains.reshape(-1, *own.shape).sum(axis=0)
        return Scores({Measure.GAIN: summed, NODE_GAIN: own}, candidates.exists)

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
