"""Statistics two by two, as the parts of complex numbers.

In a running sum each addition waits for the one before, so two sums at once take no longer than one. The
parts never mix, and come out as they would alone.
"""

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats

Pairs = NDArray[np.complex128]


def paired(stats: Floats) -> Pairs:
    """Along the first axis. An odd one is paired with zeros."""
    pairs = np.zeros(((len(stats) + 1) // 2, *stats.shape[1:]), complex)
    pairs.real, pairs.imag[: len(stats) // 2] = stats[::2], stats[1::2]
    return pairs


def unpaired(pairs: Pairs, count: int) -> Floats:
    """The `count` statistics that were paired."""
    stats = np.empty((count, *pairs.shape[1:]))
    stats[::2], stats[1::2] = pairs.real, pairs.imag[: count // 2]
    return stats
