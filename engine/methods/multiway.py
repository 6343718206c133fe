"""Splits with a branch for each level or bin, where a missing value counts as one more level."""

from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.candidates import Candidates, Plan, branch_per_level, given, midpoint
from engine.rows import Rows
from engine.splits import Intervals, Split, Threshold


def levels_and_missing(rows: Rows, feature: int) -> Candidates:
    """Like any declared level, a missing value in the table has its branch even where no row takes it."""
    return branch_per_level(rows, feature, and_missing=feature in rows.data.features_with_missing)


def bins_and_missing(rows: Rows, feature: int, cuts: tuple[float, ...]) -> Candidates:
    missing_branch = len(cuts) + 1 if feature in rows.data.features_with_missing else None
    return given(rows, Intervals(feature, cuts, missing_branch), Plan.BRANCH_PER_LEVEL)


def cuts_and_missing(rows: Rows, cuts: Candidates) -> Candidates:
    """The cuts of one feature, each with a third branch for the rows that lack it."""
    feature = int(cuts.features[0])
    missing = np.isnan(rows.values(feature))
    if not missing.any():
        return cuts
    if not cuts.exists.any():
        return bins_and_missing(rows, feature, ())

    def split(line: int, position: int) -> Split:
        cut = cuts.split(line, position)
        assert isinstance(cut, Threshold)
        return Intervals(feature, (cut.threshold,), missing_branch=2)

    missing_stats = (rows.stats @ missing)[:, None, None]
    children = (*cuts.children, np.broadcast_to(missing_stats, cuts.children[0].shape))
    sizes = (*cuts.sizes, missing.sum(keepdims=True))
    return replace(cuts, parent=cuts.parent + missing_stats, children=children, sizes=sizes, split=split)


def bin_cuts(feature: int, values: Floats, bins: int) -> tuple[float, ...]:
    """Midpoints that leave about as many rows in each bin. Equal values stay together."""
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    below = counts.cumsum()[:-1]
    chosen = np.arange(len(below))
    if len(distinct) > bins:
        wanted = counts.sum() * np.arange(1, bins) / bins
        chosen = np.unique(np.searchsorted((below[:-1] + below[1:]) / 2, wanted))
    return tuple(midpoint(feature, *distinct[k : k + 2].tolist()).threshold for k in chosen)
