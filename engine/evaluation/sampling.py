"""A bounded part of a table, the same each time."""

import numpy as np

from engine.arrays import Ints
from engine.dataset import Dataset


def sampled_rows(data: Dataset, most: int) -> Ints:
    """In the table's order. A row of weight 0 is never among them."""
    rows = np.flatnonzero(data.weights)
    return rows if len(rows) <= most else np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
