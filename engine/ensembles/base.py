"""What forests and boosters share: they are built, and can be read, a round at a time."""

from abc import abstractmethod
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine import checks
from engine.arrays import Floats, Ints
from engine.checks import Unsuitable
from engine.dataset import Dataset, holds_numbers
from engine.model import Ensemble, Method
from engine.predictor import row_errors
from engine.splits import Imposed
from engine.workload import Workload


class Departure(Enum):
    RANDOM_DRAWS = auto()
    CATEGORIES = auto()  # scikit-learn's trees take numbers only
    EXACT_SPLITS = auto()
    OWN_BINS = auto()
    PLAIN_BOOSTING = auto()
    TARGET_STATISTICS = auto()


class NoImposedSplits(Unsuitable):
    def __init__(self) -> None:
        super().__init__("an ensemble chooses all of its splits itself")


class SingleClass(Unsuitable):
    def __init__(self) -> None:
        super().__init__("boosting needs at least two classes, and y has one class")


@dataclass(frozen=True, eq=False, repr=False)
class StagedEnsemble(Ensemble):
    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self.trees)} trees>"

    @abstractmethod
    def staged_estimates(self, values: Floats) -> Iterator[Floats]:
        """What `estimate` would give after each round."""

    def estimate(self, values: Floats) -> Floats:
        return deque(self.staged_estimates(values), maxlen=1)[0]

    def staged_answers(self, values: Floats) -> Iterator[Floats | Ints]:
        return map(self.decide, self.staged_estimates(values))

    def start_answers(self, values: Floats) -> Floats | Ints | None:
        """The answers before any round, if it has any."""
        return None

    def staged_errors(self, data: Dataset) -> Floats:
        """The error rate, or the mean squared error, after each round."""
        return np.array([row_errors(data, data.y, each).mean() for each in self.staged_answers(data.values)])


@dataclass(frozen=True, kw_only=True)
class EnsembleMethod(Method):
    n_estimators: int = 100
    random_state: int | None = 0  # None is 0, so that a fit always repeats

    def __post_init__(self) -> None:
        checks.whole("n_estimators", self.n_estimators, 1)
        checks.whole("random_state", self.random_state, 0, optional=True)

    def regresses(self, y: ArrayLike) -> bool:
        return holds_numbers(y)

    @property
    def nested_setting(self) -> str | None:
        return "n_estimators"

    def workload(self, data: Dataset) -> Workload:
        return Workload(self.n_estimators, by_level=True, settings=("n_estimators", "max_depth"))

    def random(self, *purpose: int) -> np.random.Generator:
        """A stream of its own for each purpose, so that more rounds leave the earlier ones as they were."""
        return np.random.default_rng([self.random_state or 0, *purpose])

    def learn(self, data: Dataset, imposed: Imposed) -> StagedEnsemble:
        if imposed:
            raise NoImposedSplits
        if not data.weights.any():
            raise ValueError("every row has weight 0")
        return self.build(data)

    @abstractmethod
    def build(self, data: Dataset) -> StagedEnsemble: ...


def positive_class(data: Dataset) -> int:
    """Of two classes, the one that counts as 1: as in the libraries, the last when sorted."""
    keys: list[Any] = [(isinstance(label, str), label) for label in data.classes]
    return keys.index(max(keys))


def softmax(scores: Floats) -> Floats:
    """e^F / Σ e^F along each row."""
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)
