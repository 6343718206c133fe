"""Two ways to tell the search that missing the second of two classes costs more.

With two classes Σ L_kk' p_k p_k' = (L₀₁ + L₁₀)·p(1 − p): Gini times a constant, so the best split stays.
Weighting the second class's rows changes p itself, and that can move it.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.demos.concavity import node_line
from engine.explain.replay import threshold_of
from engine.measures import Measure
from engine.methods.cart import Cart
from engine.record import Record, ScoredSplits
from engine.rows import Rows
from engine.terms import Line, Term, number


@dataclass(frozen=True, eq=False)
class Scan:
    """Every threshold of a table's first feature at the root, as one method scores it."""

    root: Line
    scored_splits: ScoredSplits
    best: int

    @classmethod
    def of(cls, method: Cart, data: Dataset) -> Self:
        grower = method.grower(data)
        rows = Rows.of(grower.data)
        scored_splits = Record(grower, rows).scored_splits(0)
        if scored_splits is None or scored_splits.best is None:
            raise ValueError("the first feature offers no split")
        return cls(node_line(grower.criterion, rows.total), scored_splits, scored_splits.best)

    @property
    def gains(self) -> Floats:
        return self.scored_splits.measures[Measure.GAIN]

    @property
    def thresholds(self) -> Floats:
        return np.array([threshold_of(self.scored_splits, at) for at in range(len(self.scored_splits))])


@dataclass(frozen=True, eq=False)
class CostlyClass:
    plain: Scan
    with_loss: Scan
    with_weights: Scan

    @classmethod
    def of(cls, data: Dataset, cost: float) -> Self:
        methods = Cart(), Cart(loss=((0, 1), (cost, 0))), Cart(class_weight={data.classes[1]: cost})
        return cls(*(Scan.of(method, data) for method in methods))

    @property
    def scale(self) -> Term:
        """The best gain with the loss matrix, over the best gain without."""
        return number(float(self.with_loss.gains.max())) / number(float(self.plain.gains.max()))
