"""Surrogates: for each other feature, the split that sends most rows the same way as the node's own."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import TOLERANCE, Floats, Ints, first_best
from engine.batches.segments import sums_by
from engine.methods.rpart.ranks import cut_ranks
from engine.rows import Rows
from engine.splits import Grouping, Split, Surrogate, Threshold

_FEWEST_ROWS = 2


def halfway(feature: int, low: float, high: float) -> Threshold:
    """x < the midpoint. Between neighbouring floats the midpoint may round down to the lower one."""
    middle = low / 2 + high / 2
    return Threshold(feature, middle if middle > low else high, strict=True)


def printed_first(rows: Rows, split: Split) -> int:
    """The branch that rpart calls left: that of the lower mean, or lower mean position of its classes."""
    low, high = sums_by(split.branches(rows.values(split.feature)) + 1, rows.stats, 3).T[1:]
    if rows.data.regression:
        means = [stats[1] / (stats[0] or 1) for stats in (low, high)]
    else:
        means = [stats @ np.arange(len(stats)) / (stats.sum() or 1) for stats in (low, high)]
    return 0 if means[0] < means[1] - TOLERANCE * abs(means[1]) else 1


def agreement(surrogate: Surrogate) -> float:
    """rpart's `agree`: the share of the rows that it sends the right way."""
    return surrogate.agreeing / surrogate.known


def adjusted_agreement(surrogate: Surrogate) -> float:
    """rpart's `adj`: the share that it puts right of what following the larger side gets wrong."""
    return (surrogate.agreeing - surrogate.majority) / (surrogate.known - surrogate.majority)


def surrogates(
    rows: Rows, split: Split, sides: Floats, among_known: bool, most: int
) -> tuple[Surrogate, ...]:
    """The `most` best of those that beat sending every row to the larger side.

    `sides` is (branch, row): a row's weight under the branch that `split` gives it. A row that lacks the
    surrogate's feature counts against it, or with `among_known` is left out.
    """
    found, totals = [], sides.sum(axis=1)
    for stand_in, leads_to, agreeing, known in (*_cuts(rows, sides), *_groupings(rows, split, sides)):
        base = known if among_known else totals
        if stand_in.feature != split.feature and agreeing > base.max() + TOLERANCE * totals.sum():
            found.append(Surrogate(stand_in, leads_to, agreeing, float(base.max()), float(base.sum())))
    return _best_of(found, most)


def _best_of(found: list[Surrogate], most: int) -> tuple[Surrogate, ...]:
    """Column by column, so that the first of equals wins."""
    kept: list[Surrogate] = []
    for surrogate in sorted(found, key=lambda surrogate: surrogate.split.feature):
        place = sum(agreement(rival) >= agreement(surrogate) - TOLERANCE for rival in kept)
        if place == 0 and len(kept) == most == 2:
            kept.clear()  # with this limit alone, rpart forgets both when it finds a better one
        kept.insert(place, surrogate)
        del kept[most:]
    return tuple(kept)


# A split, where its branches lead, the weight that agrees, and each side's weight where the feature is known
_Best = tuple[Split, tuple[int, ...], float, Floats]


def _cuts(rows: Rows, sides: Floats) -> Iterator[_Best]:
    """A cut needs two rows on each side. Rows of neither branch still offer places to cut."""
    features, values, order = rows.columns.numeric.tolist(), rows.columns.values, rows.columns.order
    if ranked := [j for j in rows.columns.categorical if rows.data.features[j].ordered]:
        ranks = np.array([rows.values(j) for j in ranked])
        features += ranked
        values, order = np.vstack([values, np.sort(ranks)]), np.vstack([order, ranks.argsort()])
    known = ~np.isnan(values)
    low = (sides.take(order, axis=1) * known).cumsum(axis=2)  # (branch, feature, position)
    high = low[:, :, -1:] - low
    n_low: Ints = (sides.any(axis=0).take(order) & known).cumsum(axis=1)
    allowed = (n_low >= _FEWEST_ROWS) & (n_low[:, -1:] - n_low >= _FEWEST_ROWS)
    allowed[:, :-1] &= values[:, :-1] < values[:, 1:]
    same_way, crossed = low[0] + high[1], low[1] + high[0]
    agreeing = np.maximum(same_way, crossed) * allowed
    for line, at in enumerate(first_best(agreeing, TOLERANCE * sides.sum()).tolist()):
        if allowed[line, at]:
            feature, ends = features[line], values[line, at : at + 2].tolist()
            levels = rows.data.features[feature].levels
            cut = cut_ranks(feature, range(len(levels)), sum(ends) / 2) if levels else halfway(feature, *ends)
            leads_to = (0, 1) if same_way[line, at] >= crossed[line, at] else (1, 0)
            yield cut, leads_to, float(agreeing[line, at]), low[:, line, -1]


def _groupings(rows: Rows, split: Split, sides: Floats) -> Iterator[_Best]:
    """Each level goes the way that most of its rows do; on a tie, to the larger side, or else to the right.

    Oddly, rpart passes over a grouping that sends fewer than two rows the wrong way.
    """
    for feature in rows.columns.categorical:
        values = rows.values(feature)
        known = ~np.isnan(values)
        if rows.data.features[feature].ordered or not known.any():
            continue
        codes, known_sides = values[known].astype(np.intp), sides[:, known]
        weights = np.array([np.bincount(codes, side) for side in known_sides])
        totals = weights.sum(axis=1)
        larger = totals.argmax() if totals[0] != totals[1] else 1 - printed_first(rows, split)
        way = np.where(weights[0] == weights[1], larger, weights.argmax(axis=0))
        sent_wrong = known_sides[1 - way[codes], np.arange(len(codes))]
        if np.count_nonzero(sent_wrong) < _FEWEST_ROWS:
            continue
        present = weights.any(axis=0)
        groups = tuple(tuple(np.flatnonzero(present & (way == side)).tolist()) for side in (0, 1))
        yield Grouping(feature, groups), (0, 1), float(weights.max(axis=0).sum()), totals
