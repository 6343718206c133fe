"""How mixed a node is.

A node is summed up by statistics that add over its rows, so a running sum gives them for every cut at once.
They lie along an array's first axis: the weight of each class or, in regression, (N, Σd, Σd²), where d is a
target less the node's mean. Each measure gives N·Q, the impurity times the weight, which adds over children.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.special import xlogy

from engine.arrays import Floats, Ints
from engine.batches.segments import Segments
from engine.dataset import Dataset

_NEVER_ZERO = np.finfo(float).tiny  # an empty child then has impurity 0, not 0/0


class Criterion(ABC):
    scored: ClassVar[slice] = slice(None)  # the statistics that `score` reads
    least_total: ClassVar[float] = 0.0  # less is rounding
    per_row: ClassVar[bool] = True  # a gain is divided by N

    def statistics(
        self, data: Dataset, index: Ints, weights: Floats, nodes: Segments
    ) -> tuple[Floats, Floats]:
        """(statistic, row), and the centre of each node. Here, a row's weight under its class."""
        stats = np.zeros((len(data.classes), len(index)))
        stats[data.y[index].astype(np.intp, copy=False), np.arange(len(index))] = weights
        return stats, np.zeros(len(nodes))

    def leaf_value(self, stats: Floats, centres: Floats) -> Floats:
        """What each node predicts. Here, the class shares p."""
        n = stats.sum(axis=0)
        return stats / np.where(n > 0, n, 1)

    def weight(self, stats: Floats) -> Floats:
        """N."""
        return stats.sum(axis=0)

    @abstractmethod
    def total(self, stats: Floats) -> Floats:
        """N·Q."""

    def score(self, stats: Floats) -> Floats:
        """−N·Q, but for any part that adds up over the rows, and so is the same before and after a split."""
        return -self.total(stats)

    def impurity(self, stats: Floats) -> Floats:
        """Q."""
        return np.maximum(self.total(stats), self.least_total) / (self.weight(stats) + _NEVER_ZERO)

    def scale(self, stats: Floats, trees: Ints | int = 0) -> Floats:
        """How large a node's gains are, for telling a tie from a difference. `trees` says whose it is."""
        return np.ones_like(stats[0])


@dataclass(frozen=True)
class Gini(Criterion):
    """Q = 1 − Σ p²."""

    def total(self, stats: Floats) -> Floats:
        return self.weight(stats) - self.score(stats)

    def score(self, stats: Floats) -> Floats:
        """N·Σ p²."""
        return np.einsum("k...,k...->...", stats, stats) / (self.weight(stats) + _NEVER_ZERO)


@dataclass(frozen=True)
class GeneralisedGini(Criterion):
    """Q = Σ L_kk' p_k p_k': the expected loss of answering at random with the node's class shares."""

    loss: Sequence[Sequence[float]]  # [true class][predicted class]

    def total(self, stats: Floats) -> Floats:
        pairs = np.einsum("k...,k...->...", stats, np.tensordot(self.loss, stats, axes=1))
        return pairs / (np.maximum(self.weight(stats), 0) + _NEVER_ZERO)


@dataclass(frozen=True)
class Entropy(Criterion):
    """Q = −Σ p log p: in bits with base 2, in nats with base e."""

    base: float = 2

    def total(self, stats: Floats) -> Floats:
        counts = np.maximum(stats, 0)  # subtracting weights can leave a hair below zero
        n = self.weight(counts)
        return (xlogy(n, n) - xlogy(counts, counts).sum(axis=0)) / np.log(self.base)


@dataclass(frozen=True)
class Misclassification(Criterion):
    """Q = 1 − max p."""

    def total(self, stats: Floats) -> Floats:
        return self.weight(stats) - stats.max(axis=0)


@dataclass(frozen=True)
class SquaredError(Criterion):
    """Q = Σ(y − ȳ)² / N."""

    scored = slice(2)

    def statistics(
        self, data: Dataset, index: Ints, weights: Floats, nodes: Segments
    ) -> tuple[Floats, Floats]:
        """Centred before squaring, or targets far from zero would lose their differences."""
        y = data.y[index]
        first, n = np.append(y, 0)[nodes.starts] * (nodes.sizes > 0), nodes.sum(weights)
        shifted = y - nodes.spread(first)
        offsets = nodes.sum(weights * shifted) / np.where(n > 0, n, 1)
        deviations = shifted - nodes.spread(offsets)
        weighted = weights * deviations
        return np.array([weights, weighted, weighted * deviations]), first + offsets

    def leaf_value(self, stats: Floats, centres: Floats) -> Floats:
        """ȳ."""
        return centres[None]

    def weight(self, stats: Floats) -> Floats:
        return stats[0]

    def scale(self, stats: Floats, trees: Ints | int = 0) -> Floats:
        """Gains have the target's units, squared."""
        return self.impurity(stats)

    def total(self, stats: Floats) -> Floats:
        return np.maximum(stats[2] - self.score(stats), 0)

    def score(self, stats: Floats) -> Floats:
        """(Σd)² / N, which only rounding can take above Σd²."""
        n, deviations = stats[0], stats[1]
        score = deviations * (deviations / np.where(n > 0, n, np.inf))
        return np.minimum(score, stats[2]) if len(stats) > 2 else score


CRITERIA: dict[str, Criterion] = {
    "gini": Gini(),
    "entropy": Entropy(2),
    "entropy_nats": Entropy(np.e),
    "error": Misclassification(),
    "squared_error": SquaredError(),
}


def usual_criterion(regression: bool) -> Criterion:
    return SquaredError() if regression else Gini()
