"""The small cases of the Impurity and Categories pages. The engine works out every result."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from engine.arrays import read_only
from engine.dataset import Dataset

# Two splits of 400 rows of each class, from Hastie, Tibshirani and Friedman, The Elements of Statistical
# Learning, section 9.2.3. The other cases were invented for SplitLab.
EVEN_SPLITS = read_only(np.array([[[300, 100], [100, 300]], [[200, 400], [200, 0]]], dtype=float))

TWELVE_ROWS = Dataset.of(pd.DataFrame({"x": range(1, 13)}), list("AAABAAABABBB"), regression=False)


def _cities(counts: Mapping[str, Sequence[int]]) -> Dataset:
    rows = [
        (city, label)
        for city, weighted_counts in counts.items()
        for label, n in zip("ABC", weighted_counts, strict=False)
        for _row in range(n)
    ]
    frame = pd.DataFrame(rows, columns=["x", "y"])
    return Dataset.of(frame[["x"]], frame["y"], regression=False)


TWO_CLASS_CITIES = _cities(
    {"Cali": (2, 8), "Lima": (9, 1), "Lugo": (4, 6), "Quito": (7, 3), "Salta": (1, 9), "Vigo": (8, 2)}
)
THREE_CLASS_CITIES = _cities(
    {
        "Cali": (12, 4, 15),
        "Lima": (1, 9, 9),
        "Lugo": (3, 2, 1),
        "Quito": (2, 1, 6),
        "Salta": (0, 3, 7),
        "Vigo": (1, 3, 0),
    }
)
