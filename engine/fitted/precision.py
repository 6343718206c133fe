"""Most libraries round every feature to single precision, and keep their thresholds among those numbers."""

import math
from dataclasses import replace
from enum import Enum, auto

import numpy as np

from engine.arrays import Floats
from engine.candidates import midpoint
from engine.splits import Threshold

NEARLY_ZERO = float(np.float32(1e-35))  # LightGBM reads a number up to this size as 0, and cuts beside it


class Comparison(Enum):
    """Which rows go left."""

    DOUBLE = auto()  # x <= t
    SINGLE = auto()  # x, rounded, <= t
    SINGLE_BELOW = auto()  # x, rounded, < t

    def limits(self, thresholds: Floats) -> Floats:
        """The largest x that goes left at each, so that a plain x <= limit sends any row the same way."""
        if self is Comparison.DOUBLE:
            return thresholds
        with np.errstate(over="ignore", invalid="ignore"):
            last = thresholds.astype(np.float32)
            goes_right = last >= thresholds if self is Comparison.SINGLE_BELOW else last > thresholds
            last = np.where(goes_right, np.nextafter(last, np.float32(-np.inf)), last)
            between = last.astype(float) / 2 + np.nextafter(last, np.float32(np.inf)).astype(float) / 2
            limits = np.where(between.astype(np.float32) == last, between, np.nextafter(between, -np.inf))
        return np.where(np.isfinite(thresholds), limits, thresholds)

    def as_seen(self, values: Floats) -> Floats:
        """A feature's values, made equal where the library takes them as equal.

        Those, and any that came in single precision, get their shortest decimal: 5.1, not 5.099999904.
        All do if the thresholds are themselves such values.
        """
        if self is Comparison.DOUBLE:
            return values
        distinct, places = np.unique(values, return_inverse=True)
        rounded = single(distinct)
        merged = rounded[1:] == rounded[:-1]
        changed = (rounded == distinct) | np.append(merged, False) | np.append(False, merged)
        changed |= self is Comparison.SINGLE_BELOW
        distinct[changed] = _shortest(rounded[changed])
        return distinct[places]

    def written(self, split: Threshold, stored: float, low: float, high: float) -> Threshold:
        """A split as one would write it: 2.45 for 2.449999988. `low` and `high` are its neighbours."""
        if self is Comparison.SINGLE_BELOW:
            return replace(split, threshold=float(_shortest(np.array(stored))), strict=True)
        if self is Comparison.DOUBLE and math.isclose(abs(stored), NEARLY_ZERO):
            return replace(split, threshold=0.0, strict=stored < 0)
        if not math.isfinite(low + high):
            return replace(split, threshold=stored)
        is_midpoint = math.isclose(stored, low / 2 + high / 2, rel_tol=1e-15)
        if self is Comparison.SINGLE:
            is_midpoint = stored == float(np.float32(low)) / 2 + float(np.float32(high)) / 2
        is_plain = low <= stored < high and not is_midpoint
        return replace(split, threshold=stored if is_plain else midpoint(split.feature, low, high).threshold)


def single(values: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return values.astype(np.float32).astype(float)


def halfway(low: Floats, high: Floats) -> Floats:
    """As scikit-learn places a threshold."""
    return single(low) / 2 + single(high) / 2


def _shortest(values: Floats) -> Floats:
    return values.astype(np.float32).astype(str).astype(float)
