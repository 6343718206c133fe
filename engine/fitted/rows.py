"""New rows, read as the library reads them."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import issparse

from engine.arrays import Floats
from engine.dataset import Dataset, Inputs


@dataclass(frozen=True, eq=False)
class LibraryRows(Dataset):
    absent: float = 0.0  # what an entry is that a sparse matrix leaves out: missing, in XGBoost
    missing: float = math.nan  # a number that stands for a missing value

    def encode(self, X: Inputs) -> Floats:
        values = super().encode(dense(X, self.absent))
        values[(values == self.missing) & np.array([[each.numeric] for each in self.features])] = np.nan
        return values


def dense(X: Any, absent: float = 0.0) -> Any:
    """A one-hot encoder hands on a sparse matrix."""
    if not issparse(X):
        return X
    rows, entries = np.full(X.shape, absent), X.tocoo()
    rows[entries.row, entries.col] = entries.data
    return rows
