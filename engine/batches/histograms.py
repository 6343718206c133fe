"""The rows of many nodes added up by bin, for a few features at a time."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints
from engine.batches.columns import CACHED
from engine.batches.pairs import paired, unpaired
from engine.batches.segments import Run


class Histograms(NamedTuple):
    """Arrays end in (feature, node, bin). A feature with fewer bins than another ends in empty ones."""

    features: Ints
    nodes: Ints  # which of the level's
    rows: slice | Ints  # those nodes' positions
    cells: Ints  # where each row falls, feature after feature, in such an array flattened
    shape: tuple[int, int, int]

    def counts(self) -> Ints:
        """The rows in each bin."""
        counts = np.bincount(self.cells, minlength=math.prod(self.shape)).reshape(self.shape)
        _take_out_missing(counts)
        return counts

    def running_sums(self, stats: Floats) -> tuple[Floats, Floats]:
        """Each statistic up to each bin, and (statistic, feature, node) for the missing values."""
        pairs = paired(stats[:, self.rows])
        sums = np.zeros((len(pairs), *self.shape), complex)
        for by_bin, amounts in zip(sums, pairs, strict=True):
            for_each_feature = amounts[None].repeat(len(self.features), axis=0)
            np.add.at(by_bin.ravel(), self.cells, for_each_feature.ravel())
        missing = _take_out_missing(sums)
        sums.cumsum(axis=-1, out=sums)
        return unpaired(sums, len(stats)), unpaired(missing, len(stats))


def _take_out_missing(sums: NDArray[Any]) -> NDArray[Any]:
    """Those of the missing values, whose bin is the last."""
    missing = sums[..., -1].copy()
    sums[..., -1] = 0
    return missing


def in_blocks(codes: Ints, width: int, features: Ints, index: Ints, run: Run) -> Iterator[Histograms]:
    """Of as many features at a time as fit the processor's cache.

    `codes` is (feature, row), each below `width`, and `index` has the level's rows.
    """
    index, n_nodes = index[run.positions], len(run.numbers)
    node_starts = run.segments.owners() * width
    at_once = max(1, CACHED // max(len(index), n_nodes * width))
    for start in range(0, len(features), at_once):
        own = features[start : start + at_once]
        cells = _lines(codes, own).take(index, axis=1)
        cells += node_starts
        cells += np.arange(len(own))[:, None] * (n_nodes * width)
        yield Histograms(own, run.numbers, run.positions, cells.ravel(), (len(own), n_nodes, width))


def _lines(codes: Ints, features: Ints) -> Ints:
    """Of some features in rising order. Neighbours, as most are, need no copy."""
    first, last = features[0], features[-1]
    return codes[first : last + 1] if last - first + 1 == len(features) else codes[features]
