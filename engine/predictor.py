"""How a model's estimates become answers, and what a wrong answer costs.

A loss matrix has the cost of answering each class (column) when the truth is each class (row).
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.arrays import TOLERANCE, Floats, Ints, first_best
from engine.checks import Unsuitable
from engine.dataset import Dataset, Inputs, Labels

Loss = Sequence[Sequence[float]]


class WrongClassCount(Unsuitable):
    """A setting has an entry for each class, but not for this many. A regression has 0 classes."""

    def __init__(self, setting: str, given: int, classes: int) -> None:
        super().__init__(f"{setting} is for {given} classes, and the target has {classes}")
        self.setting, self.given, self.classes = setting, given, classes


def checked_loss(loss: Loss) -> Loss:
    """The matrix as tuples, which can be hashed."""
    try:
        matrix = np.array(loss, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"loss must be a square matrix of numbers, not {loss!r}") from error
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"loss must be a square matrix of numbers, not {loss!r}")
    if not np.isfinite(matrix).all() or (matrix < 0).any() or matrix.diagonal().any():
        raise ValueError("loss must have zeros on its diagonal, and finite numbers of at least 0 elsewhere")
    return tuple(map(tuple, matrix.tolist()))


def loss_for(data: Dataset, loss: Loss | None) -> Floats | None:
    if loss is None:
        return None
    if len(loss) != len(data.classes):
        raise WrongClassCount("loss", len(loss), len(data.classes))
    return np.array(loss, dtype=float)


def with_unseen_class(loss: Floats) -> Floats:
    """One more row, for a class that training never saw: missing it costs as much as the worst mistake."""
    return np.vstack([loss, np.full(len(loss), loss.max())])


def row_errors(
    data: Dataset, truth: Floats | Ints, decisions: Floats | Ints, loss: Floats | None = None
) -> Floats:
    """Each row's squared error; or its loss; or 1 if it is misclassified."""
    if data.regression:
        return (truth - decisions).astype(float) ** 2
    if loss is None:
        return (truth != decisions).astype(float)
    return with_unseen_class(loss)[truth.astype(np.intp), decisions.astype(np.intp)]


def class_merits(shares: Floats, loss: Floats | None) -> Floats:
    """Each class's share or, with a loss matrix, minus the expected loss of answering it, scaled to 1."""
    return shares if loss is None else -shares @ loss / (loss.max() or 1)


class Predictor(ABC):
    fitted_by: Any = None  # the Method whose `fit` made it

    @property
    @abstractmethod
    def data(self) -> Dataset:
        """The rows that it learnt from."""

    @property
    @abstractmethod
    def loss(self) -> Floats | None:
        """[true class][predicted class], if it was given a loss matrix."""

    @property
    def classes(self) -> Labels:
        """The order of `predict_proba`'s columns."""
        return self.data.classes

    @abstractmethod
    def estimate(self, values: Floats) -> Floats:
        """(row, class) probabilities, or (row, 1) means, for encoded rows."""

    def probabilities(self, values: Floats) -> Floats:
        """What `predict_proba` reports. A method may temper the estimates from which it decides."""
        return self.estimate(values)

    def decide(self, estimates: Floats) -> Floats | Ints:
        """The mean, or the position of the cheapest class: without a loss matrix, the likeliest."""
        if self.data.regression:
            return estimates[..., 0]
        return first_best(self.merits(estimates))

    def merits(self, estimates: Floats) -> Floats:
        """How good an answer each class is, on a scale of 1."""
        return class_merits(estimates, self.loss)

    def tied_classes(self, estimates: Floats) -> list[int]:
        """The classes that are as good as the answer to one row, which is among them."""
        merits = self.merits(estimates)
        return np.flatnonzero(merits >= merits.max() - TOLERANCE).tolist()

    def answers(self, values: Floats) -> Floats | Ints:
        """The decision for each encoded row."""
        return self.decide(self.estimate(values))

    def predict(self, X: Inputs) -> NDArray[Any]:
        decisions = self.answers(self.data.encode(X))
        return (
            decisions
            if self.data.regression
            else pd.Index(self.classes).to_numpy()[decisions.astype(np.intp)]
        )

    def predict_proba(self, X: Inputs) -> Floats:
        if self.data.regression:
            raise ValueError("a regression tree has no class probabilities")
        return self.probabilities(self.data.encode(X))
