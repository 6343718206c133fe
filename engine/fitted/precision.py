"""scikit-learn rounds every feature to single precision, and puts its thresholds between those numbers."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.candidates import midpoint
from engine.splits import UNDECIDED, Routing, Threshold, threshold_branches


def single(values: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return values.astype(np.float32).astype(float)


def as_written(values: Floats) -> Floats:
    """A feature's values, made equal where scikit-learn takes them as equal.

    Those, and any that came in single precision, get their shortest decimal: 5.1, not 5.099999904.
    """
    distinct, places = np.unique(values, return_inverse=True)
    rounded = single(distinct)
    merged = rounded[1:] == rounded[:-1]
    changed = (rounded == distinct) | np.append(merged, False) | np.append(False, merged)
    distinct[changed] = rounded[changed].astype(np.float32).astype(str).astype(float)
    return distinct[places]


@dataclass(frozen=True, kw_only=True)
class SingleRouting(Routing):
    """The split has the threshold as one would write it, 2.45. Rows follow the stored one, 2.449999988."""

    stored: float
    halfway: bool  # it is the midpoint of the node's two neighbouring values

    @classmethod
    def of(cls, theirs: Threshold, low: float, high: float, any_missing: bool) -> "SingleRouting":
        """`low` and `high` are the node's nearest values on either side."""
        stored, side = theirs.threshold, theirs.missing_branch
        halfway = stored == math.inf or float(np.float32(low)) / 2 + float(np.float32(high)) / 2 == stored
        written = stored
        if math.isfinite(low + high) and (halfway or not low <= stored < high):
            written = midpoint(theirs.feature, low, high).threshold
        split = Threshold(theirs.feature, written, side if any_missing else None)
        return cls(split, (0.0, 1.0) if side else (1.0, 0.0), stored=stored, halfway=halfway)

    def branches(self, values: Floats, index: Ints) -> Ints:
        side = self.split.missing_branch
        own = single(values[self.split.feature][index])
        return threshold_branches(own, self.stored, UNDECIDED if side is None else side)

    def sends_right(self, value: float) -> bool:
        return float(np.float32(value)) > self.stored
