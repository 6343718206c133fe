"""The values of a setting that are worth trying on a table."""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from engine.tree import Tree

MOST_VALUES = 12


class Unit(Enum):
    """What a setting measures, which decides the values that are worth trying."""

    DEPTH = auto()
    SIZE = auto()  # a number of rows or of leaves
    IMPURITY = auto()
    SHARE = auto()  # of the root's error
    PROBABILITY = auto()
    COUNT = auto()
    ROUNDS = auto()  # of a forest or a booster, which need many
    RATE = auto()
    PENALTY = auto()
    FEATURES = auto()
    FRACTION = auto()  # of the rows


def values_in(unit: Unit, tree: Tree, count: int = MOST_VALUES) -> list[float]:
    """About `count` values that suit the table that `tree` was learnt from. Only its root is looked at."""
    n_rows = len(tree.data)
    match unit:
        case Unit.DEPTH:
            return _whole_numbers(2 * n_rows.bit_length(), count)  # twice the depth of a balanced tree
        case Unit.SIZE:
            return _whole_numbers(max(n_rows // 2, min(n_rows, MOST_VALUES)), count)
        case Unit.IMPURITY:
            criterion, stats = tree.grower.criterion, tree.nodes[0].criterion_stats
            # A booster's similarity is no impurity: it is about 0 at the root, whatever a split can gain.
            size = criterion.scale(stats) if criterion.least_total < 0 else tree.totals[0]
            root = size / criterion.weight(stats)
            return [
                0.0,
                *(float(f"{value:.1g}") for value in root * np.geomspace(0.001, 0.5, count - 1)),
            ]
        case Unit.SHARE:
            return [0.0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5]
        case Unit.PROBABILITY:
            return [0.001, 0.005, 0.01, 0.05, 0.1, 0.25, 0.5, 1.0]
        case Unit.COUNT:
            return [1, 2, 3, 4, 5, 7, 10]
        case Unit.ROUNDS:
            return [1, 2, 5, 10, 20, 50, 100, 200]
        case Unit.RATE:
            return [0.01, 0.03, 0.1, 0.3, 0.5, 1.0]
        case Unit.PENALTY:
            return [0.0, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0]
        case Unit.FEATURES:
            return _whole_numbers(len(tree.data.features), count)[: len(tree.data.features)]
        case Unit.FRACTION:
            return [0.1, 0.2, 0.4, 0.6, 0.8, 1.0]


def _whole_numbers(most: int, count: int) -> list[float]:
    """All of them from 1 if they are few; otherwise further apart as they grow."""
    if most <= count:
        return list(range(1, max(most, 2) + 1))
    first = count // 3  # the smallest ones differ most, so none of them is skipped
    later = np.geomspace(first + 1, most, count - first).round().astype(int).tolist()
    return sorted({*range(1, first + 1), *later})


def fewer(values: Sequence[float], most: int) -> tuple[float, ...]:
    """Both ends, and evenly many of those between them."""
    kept = np.linspace(0, len(values) - 1, min(len(values), most)).round()
    return tuple(values[int(at)] for at in kept)
