"""Many excerpts of the user's table for an exam: of one size, and with no class or level crowded out."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from engine.arrays import Bools, Floats, Ints
from engine.dataset import Dataset
from engine.practice.tables import MOST_LEVELS, ruled_rows

Sampler = Callable[[RandomState], Dataset]

_MOST_ROWS = 2000  # of each class that are drawn from
_MOST_OF_TABLE = 0.75  # any more, and the excerpts of a small table would hardly differ
_FEWEST_ROWS = 5


def thinned(random: RandomState, table: Dataset) -> Dataset:
    """Enough rows to draw from. Each counts once, as it will in the table that a student sees."""
    order = random.permutation(np.flatnonzero(table.weights))
    labels = np.zeros(len(order)) if table.regression else table.y[order]
    kept = np.concatenate([order[labels == label][:_MOST_ROWS] for label in np.unique(labels)])
    return replace(table.take(np.sort(kept)), weights=np.ones(len(kept)), sources=None)


def excerpt_size(table: Dataset, wanted: int) -> int:
    return max(min(wanted, int(_MOST_OF_TABLE * len(table))), _FEWEST_ROWS)


def narrowed(random: RandomState, table: Dataset, n_features: int) -> Dataset:
    """The complete rows of a few features, in two of the classes and a few levels of each category."""
    features = random.permutation(len(table.features))[:n_features].tolist()
    usable = ~np.isnan(table.values[features]).any(axis=0)
    for j in features:
        if table.features[j].n_levels > MOST_LEVELS:
            usable &= _in_a_few(random, table.values[j], usable, MOST_LEVELS)
    if not table.regression:
        usable &= _in_a_few(random, table.y, usable, 2)
    part = table.only(features).take(np.flatnonzero(usable))
    if table.regression:
        return part
    codes, y = np.unique(part.y, return_inverse=True)
    return replace(part, classes=tuple(table.classes[code] for code in codes), y=y)


def _in_a_few(random: RandomState, values: Floats | Ints, usable: Bools, most: int) -> Bools:
    """Which rows have one of a few values. The commoner a value, the likelier it is among them."""
    met = random.permutation(values[usable])
    firsts = np.sort(np.unique(met, return_index=True)[1])
    return np.isin(values, met[firsts[:most]])


def sampler(data: Dataset, n: int, least_share: float = 0.25) -> Sampler:
    """Draws n rows, in which each of the two classes has any share from the least on, if it has the rows."""
    if data.regression:
        return lambda random: data.take(np.sort(random.permutation(len(data))[:n]))
    first, second = (np.flatnonzero(data.y == code) for code in range(2))
    least = max(round(least_share * n), 1)
    fewest = max(min(least, len(first)), n - len(second))
    most = max(min(n - least, len(first)), fewest)

    def draw(random: RandomState) -> Dataset:
        k = random.randint(fewest, most + 1)
        return data.take(np.sort([*random.permutation(first)[:k], *random.permutation(second)[: n - k]]))

    return draw


def ruled_sampler(data: Dataset, n: int) -> Sampler:
    """Rows drawn blindly seldom grow a tidy tree, so the table is asked first for rows that often do."""
    blindly, distinct = sampler(data, n), [np.unique(column) for column in data.values]
    n_values = [len(values) for values in distinct]
    if min(n_values) < 2 or len(n_values) < 2:
        return blindly
    there = _counted(data)

    def draw(random: RandomState) -> Dataset:
        ranks, y = ruled_rows(random, n_values, n)
        values = np.array([each[rank] for each, rank in zip(distinct, ranks, strict=True)])
        wanted = replace(data, values=values, y=y, weights=np.ones(n))
        return wanted if _counted(wanted) <= there else blindly(random)

    return draw


def _counted(data: Dataset) -> Counter[tuple[float, ...]]:
    return Counter(zip(*data.values.tolist(), data.y.tolist(), strict=True))
