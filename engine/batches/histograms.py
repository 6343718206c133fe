"""The rows of many nodes added up by bin, for a few features at a time."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints
from engine.batches.columns import CACHED
from engine.batches.segments import Run


class Histograms(NamedTuple):
    """Arrays end in (feature, node, bin). A feature with fewer bins than another ends in empty ones."""

    features: Ints
    nodes: Ints  # which of the level's
    rows: slice | Ints  # those nodes' positions
    cells: Ints  # where each row falls, feature after feature, in such an array flattened
    n_bins: Ints  # of each feature; the missing values come after them

    @classmethod
    def of(cls, codes: Ints, n_bins: Ints, features: Ints, index: Ints, run: Run) -> "Histograms":
        """`codes` is (feature, row) and `index` the level's rows."""
        width = n_bins[features].max() + 1
        cells = np.array([codes[feature].take(index[run.positions]) for feature in features.tolist()])
        cells += run.segments.owners() * width
        cells += np.arange(len(features))[:, None] * (len(run.numbers) * width)
        return cls(features, run.numbers, run.positions, cells.ravel(), n_bins[features])

    @property
    def shape(self) -> tuple[int, int, int]:
        return len(self.features), len(self.nodes), self.n_bins.max() + 1

    def sums(self, amounts: Floats | None = None) -> tuple[NDArray[Any], NDArray[Any]]:
        """By bin, and for the missing values. Without amounts, it counts rows."""
        shape, lines = self.shape, np.arange(len(self.features))
        weights = None if amounts is None else np.tile(amounts[self.rows], len(lines))
        sums = np.bincount(self.cells, weights, math.prod(shape)).reshape(shape)
        missing = sums[lines, :, self.n_bins]
        sums[lines, :, self.n_bins] = 0
        return sums, missing

    def running_sums(self, stats: Floats) -> tuple[Floats, Floats]:
        """Each statistic up to each bin, and (statistic, feature, node) for the missing values."""
        running = np.empty((len(stats), *self.shape))
        missing = np.empty(running.shape[:-1])
        for line, amounts in enumerate(stats):
            by_bin, missing[line] = self.sums(amounts)
            by_bin.cumsum(axis=-1, out=running[line])
        return running, missing


def in_blocks(codes: Ints, n_bins: Ints, features: Ints, index: Ints, run: Run) -> Iterator[Histograms]:
    """Of as many features at a time as fit the processor's cache."""
    widest = max(run.segments.ends[-1], len(run.numbers) * n_bins.max())
    at_once = max(1, CACHED // 2 // widest)
    for start in range(0, len(features), at_once):
        yield Histograms.of(codes, n_bins, features[start : start + at_once], index, run)
