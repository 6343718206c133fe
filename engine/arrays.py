"""Names for the arrays that the engine passes around, and the one rule for ties."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Objects = NDArray[np.object_]
AnyArray = TypeVar("AnyArray", bound=NDArray[Any])

# Numbers of size 1 that differ by less than this differ only by rounding.
TOLERANCE = 1e-12


def first_best(values: Floats, tolerance: float | Floats = TOLERANCE) -> Ints:
    """The position of the highest value along the last axis; the first one, if several tie."""
    return (values >= values.max(axis=-1, keepdims=True) - tolerance).argmax(axis=-1)


def everywhere(values: NDArray[Any]) -> bool:
    """`values.all()`, in a quarter of its time on the short arrays of a level."""
    return np.count_nonzero(values) == values.size


def denoised(value: float, scale: float) -> float:
    """0 in place of what rounding alone leaves when numbers of this size cancel."""
    return 0.0 if abs(value) <= 10 * TOLERANCE * scale else value


def as_shares(amounts: Floats) -> Floats:
    """Of their total. Zeros stay zeros."""
    return amounts / (amounts.sum() or 1)


def read_only(array: AnyArray) -> AnyArray:
    """Models are cached and share their arrays, so a stray write must fail."""
    array.setflags(write=False)
    return array
