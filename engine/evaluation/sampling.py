"""A bounded part of a table, the same each time."""

import numpy as np

from engine.arrays import Ints
from engine.dataset import Dataset

_KEPT_IN_ORDER = 20  # rows


def sampled_rows(data: Dataset, most: int) -> Ints:
    """None of weight 0. Many come in a random order: a table is often sorted, and few are shown."""
    rows = np.flatnonzero(data.weights)
    return (rows if len(rows) <= _KEPT_IN_ORDER else np.random.default_rng(0).permutation(rows))[:most]
