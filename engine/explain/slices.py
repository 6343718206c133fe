"""Which two features show a model best, when it asks about more."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.explain.regions import Plane, used_features
from engine.model import Model
from engine.pruning.cost_complexity import PruningPath

_MOST_ROWS = 400
_MOST_DIFFERING = 0.1  # of the answers, in a slice that can stand for its model


class Mismatch(NamedTuple):
    """Of a slice with its model. The least is the best picture."""

    mostly_wrong: bool
    lost_classes: int  # which the model answers, and the slice never does
    error: float  # the share of the answers that differ or, for a number, their mean squared difference

    @property
    def misleads(self) -> bool:
        """Of a model of classes."""
        return self.lost_classes > 0 or self.error > _MOST_DIFFERING


def mismatches(model: Model, planes: Sequence[Plane]) -> list[Mismatch]:
    """Measured on training rows at even intervals."""
    data = planes[0].data
    rows = data.values[:, :: -(-len(data) // _MOST_ROWS)]
    tables = [rows]
    for plane in planes:
        varies = np.isin(np.arange(len(rows)), plane.axes)
        tables.append(np.where(varies[:, None], rows, plane.fixed[:, None]))
    own, *sliced = model.answers(np.hstack(tables)).reshape(len(tables), -1)

    def mismatch(answers: Floats | Ints) -> Mismatch:
        if data.regression:
            return Mismatch(False, 0, float(np.mean((answers - own) ** 2)))
        differing = float(np.mean(answers != own))
        return Mismatch(differing >= 0.5, len(np.setdiff1d(own, answers)), differing)

    return list(map(mismatch, sliced))


def lasting_features(path: PruningPath) -> list[int]:
    """The tree's features, the last to be pruned away first. Any subtree's own come before the others."""
    features = path.tree.features
    return sorted(used_features(path.tree), key=lambda feature: -path.cut_at[features == feature].max())
