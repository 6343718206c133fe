"""What every model does: it estimates, and decides from its estimates."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.arrays import TOLERANCE, Floats, Ints, first_best
from engine.dataset import Dataset, Inputs, Labels
from engine.loss import class_merits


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
