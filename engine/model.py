"""What every method has in common: settings that fit a model, and a model that predicts."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from engine.arrays import Floats, Ints, first_best
from engine.dataset import Dataset, Inputs, Labels

if TYPE_CHECKING:
    from engine.grower import Grower
    from engine.growth import Imposed
    from engine.splits import Condition
    from engine.tree import Tree


class Unsuitable(ValueError):
    """The method, as it is set, cannot learn from this table. Subclasses carry the details."""


class Voter(Enum):
    TREE = auto()
    RULE = auto()
    RULE_SET = auto()
    DEFAULT = auto()  # the class of a row that no rule matches


@dataclass(frozen=True)
class Vote:
    voter: Voter
    number: int  # of the trial or the rule, from 0
    label: int  # the position of the class
    strength: float
    conditions: tuple["Condition", ...] = ()  # a rule's


class Model(ABC):
    grower: "Grower"

    @property
    def data(self) -> Dataset:
        return self.grower.data

    @property
    def classes(self) -> Labels:
        """The order of `predict_proba`'s columns."""
        return self.data.classes

    @property
    @abstractmethod
    def trees(self) -> tuple["Tree", ...]:
        """The trees that the model is, or was made from."""

    @property
    def n_leaves(self) -> int:
        return sum(tree.n_leaves for tree in self.trees)

    @abstractmethod
    def estimate(self, values: Floats) -> Floats:
        """(row, class) probabilities, or (row, 1) means, for encoded rows."""

    def probabilities(self, values: Floats) -> Floats:
        """What `predict_proba` reports. A method may temper the estimates from which it decides."""
        return self.estimate(values)

    def votes(self, row: Floats) -> list[Vote]:
        """Who voted for what, given one encoded row. A single tree holds no vote."""
        return []

    def decide(self, estimates: Floats) -> Floats | Ints:
        """The mean, or the position of the cheapest class: without a loss matrix, the likeliest."""
        if self.data.regression:
            return estimates[..., 0]
        loss = self.grower.loss
        return first_best(estimates if loss is None else -estimates @ loss / (loss.max() or 1))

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


class Method(ABC):
    """An algorithm with its settings. Subclasses are frozen dataclasses."""

    def fit(self, X: Inputs, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Model:
        return self.learn(Dataset.of(X, y, self.regresses(y), sample_weight), {})

    def regresses(self, y: ArrayLike) -> bool:
        return False

    @property
    def departures(self) -> tuple[Enum, ...]:
        """Where, as it is set, it may answer otherwise than the program that it follows."""
        return ()

    @abstractmethod
    def learn(self, data: Dataset, imposed: "Imposed") -> Model:
        """Grow and prune on encoded rows, taking the user's own splits where there are any."""
