"""How XGBoost, LightGBM and CatBoost grow one tree."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.batches.histograms import Histograms, in_blocks
from engine.batches.nodes import Contents
from engine.batches.routings import Routings
from engine.batches.segments import Run, Segments, interleave
from engine.candidates import Candidates, Plan, given
from engine.dataset import Dataset
from engine.ensembles.criteria import Similarity
from engine.grower import Grower, Reasons
from engine.measures import Measure
from engine.methods.cart import CartGrower
from engine.methods.multiway import bin_cuts
from engine.methods.two_way import groupings, with_missing_on_each_side
from engine.node import DepthLimit, Empty, Pruned, Stop
from engine.rows import Rows
from engine.search import Scores, Winners, decrease
from engine.splits import Split, Threshold
from engine.tree import Tree

NODE_GAIN = Measure("node_gain")  # in a symmetric tree, one node's part of its level's gain
_BINS_AT_ONCE = 2**18  # of one feature, over some nodes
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
            for stats in candidates.children:
                scores.allowed = scores.allowed & (stats[0] >= self.min_cover * _SLACK)
        return scores

    def vetoes(self, rows: Rows, winners: Winners) -> dict[int, Stop]:
        return dict.fromkeys(_gain_nothing(winners), NoPositiveGain())


def _gain_nothing(winners: Winners) -> list[int]:
    return (winners.gains <= winners.best.tolerances(Measure.GAIN)).nonzero()[0].tolist()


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
    codes: Ints  # (feature, row): a missing value comes after every feature's last bin

    @classmethod
    def of(cls, data: Dataset, most: int) -> "Bins":
        borders = tuple(
            bin_cuts(j, data.values[j, data.weights > 0], most) if feature.numeric else ()
            for j, feature in enumerate(data.features)
        )
        missing = max(map(len, borders), default=0) + 1
        codes = [
            np.where(np.isnan(values), missing, np.searchsorted(own, values))
            for own, values in zip(borders, data.values, strict=True)
        ]
        return cls(borders, np.array(codes))

    @cached_property
    def n_bins(self) -> Ints:
        return np.array([len(own) + 1 for own in self.borders])

    @cached_property
    def width(self) -> int:
        """Of a histogram, with the bin of the missing values."""
        return int(self.n_bins.max()) + 1

    def histograms(self, rows: Rows, features: Ints, run: Run) -> Iterator[Histograms]:
        return in_blocks(self.codes, self.width, features, rows.index, run)

    def threshold(self, feature: int, border: int) -> float:
        """The last bin has no border above it."""
        return self.borders[feature][border] if border < len(self.borders[feature]) else math.inf


@dataclass(frozen=True, eq=False, kw_only=True)
class BinnedGrower(SimilarityGrower):
    """A threshold lies on a border between two bins."""

    sorts = False
    bins: Bins

    def together(self, growers: Sequence[Self], stacked: Dataset, index: Ints) -> Self:
        bins = Bins(self.bins.borders, self.bins.codes.take(index, axis=1))
        return replace(super().together(growers, stacked, index), bins=bins)

    def cover(self, contents: Contents) -> Floats:
        """LightGBM counts rows."""
        return contents.n

    def propose(self, rows: Rows) -> Iterator[Candidates]:
        for run in rows.nodes.runs(_BINS_AT_ONCE, each=self.bins.width):
            for histograms in self.bins.histograms(rows, rows.numeric_features, run):
                yield with_missing_on_each_side(rows, self._borders(rows, histograms))
        yield from groupings(rows)

    def _borders(self, rows: Rows, histograms: Histograms) -> Candidates:
        """The border above each bin that holds some of a node's rows."""
        features, (n_features, n_nodes, width) = histograms.features, histograms.shape
        left, _missing = histograms.running_sums(rows.stats)
        n_in_bin = histograms.counts()
        n_left = n_in_bin.cumsum(axis=-1)
        right, n_right = left[..., -1:] - left, n_left[..., -1:] - n_left

        def split(line: int, position: int) -> Split:
            return Threshold(features.item(line), self.bins.threshold(features.item(line), position % width))

        return Candidates(
            Plan.CUTS,
            features,
            exists=((n_in_bin > 0) & (n_right > 0)).reshape(n_features, -1),
            parent=left[..., -1],
            children=[side.reshape(len(side), n_features, -1) for side in (left, right)],
            sizes=[side.reshape(n_features, -1) for side in (n_left, n_right)],
            split=split,
            segments=Segments(np.full(n_nodes, width)),
            nodes=histograms.nodes,
        )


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
            yield from self._borders(rows, alike)

    def _borders(self, rows: Rows, features: Ints) -> Iterator[Candidates]:
        for histograms in self.bins.histograms(rows, features, rows.nodes.whole()):
            yield self._every_border(rows, histograms)

    def _every_border(self, rows: Rows, histograms: Histograms) -> Candidates:
        """Even where all of a node's rows fall on one side.

        Several nodes share their candidates, and have an axis of their own after the features'.
        """
        features, alone = histograms.features, len(rows.nodes) == 1
        n_borders = self.bins.n_bins[features] - 1
        stats = np.vstack([rows.stats, np.ones(len(rows))]) if alone else rows.stats  # a record shows sizes
        left, missing = histograms.running_sums(stats)
        left, missing = (left[:, :, 0], missing) if alone else (left, missing[..., None])
        parent, exists = left[..., -1:] + missing, np.arange(left.shape[-1]) < n_borders[:, None]
        sides = 2 if features[0] in self.data.features_with_missing else 1  # where missing values are tried
        if sides == 2:
            left, exists = interleave(left + missing, left), exists.repeat(2, axis=1)
            exists[np.arange(len(features)), 2 * n_borders + 1] = True  # the missing values against the rest
        right, scored = parent - left, slice(len(rows.stats))

        def split(line: int, position: int) -> Split:
            feature, (border, side) = features.item(line), divmod(position, sides)
            return Threshold(feature, self.bins.threshold(feature, border), side if sides == 2 else None)

        return Candidates(
            Plan.CUTS,
            features,
            exists,
            parent=parent[scored],
            children=(left[scored], right[scored]),
            sizes=(left[-1], right[-1]) if alone else (),
            split=split,
            segments=Segments.one(exists.shape[1]),
            nodes=histograms.nodes,
        )

    def score(self, rows: Rows, candidates: Candidates) -> Scores:
        own = decrease(self.criterion, candidates)
        if len(rows.nodes) > 1:
            return Scores({Measure.GAIN: own.sum(axis=1)}, candidates.exists)
        level = self.level(rows)
        summed = own if level is rows else self._over_the_level(level, candidates)
        return Scores({Measure.GAIN: summed, NODE_GAIN: own}, candidates.exists)

    def _over_the_level(self, level: Rows, candidates: Candidates) -> Floats:
        """What one node's candidates gain at all the nodes of its level."""
        if candidates.plan is not Plan.CUTS:
            split = candidates.split(0, 0)
            return np.sum([decrease(self.criterion, given(alone, split)) for alone in level.each()], axis=0)
        summed = np.zeros(candidates.exists.shape)
        for line, feature in enumerate(candidates.features):
            [borders] = self._borders(level, np.array([feature]))
            gains = decrease(self.criterion, borders).reshape(len(level.nodes), -1)
            summed[line, : gains.shape[1]] = gains.sum(axis=0)
        return summed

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
        return dict.fromkeys(_gain_nothing(winners), NoPositiveGain()) if rows.positions.depth else {}
