"""scikit-learn's ensembles whose trees vote: forests, and AdaBoost for classes and for numbers."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from engine.ensembles.adaboost import AdaBoosted, AdaRound, Ending
from engine.ensembles.base import StagedEnsemble
from engine.ensembles.forest import Forest
from engine.fitted.checks import Difference, OtherRows
from engine.history import Reweighing
from engine.importance import Importance, credits
from engine.tree import Tree

Follower = Callable[[Dataset], Tree]  # one stored tree, given the rows as its round weighed them
_LEAST_WEIGHT = float(np.finfo(float).eps)  # scikit-learn raises a smaller one to this

LOSSES: dict[str, Callable[[Floats], Floats]] = {
    "linear": np.asarray,
    "square": np.square,
    "exponential": lambda errors: 1 - np.exp(-errors),
}


@dataclass(frozen=True, eq=False, repr=False)
class FittedForest(Forest):
    bootstrap: bool
    weighs_classes: bool
    node_features: int  # how many of its tree's features a node draws
    tree_features: int  # how many a tree draws

    def decide(self, estimates: Floats) -> Floats | Ints:
        """With no tolerance: rounding settles some of scikit-learn's tied votes."""
        return super().decide(estimates) if self.data.regression else estimates.argmax(axis=-1)


def _check_say(found: float, stored: float) -> None:
    if not math.isclose(found, stored, rel_tol=1e-6, abs_tol=1e-9):
        raise OtherRows(Difference.TARGETS, 0, found, stored)


def adaboosted(data: Dataset, followers: Sequence[Follower], says: Floats, rate: float) -> AdaBoosted:
    """`says` has an α for each round that was asked for."""
    rounds, reweighing = [], Reweighing(data, _LEAST_WEIGHT)
    for number, (follower, say) in enumerate(zip(followers, says, strict=False)):
        weighted = reweighing.table(number)
        rounds.append(AdaRound(follower(weighted), weighted, rate))
        _check_say(rounds[-1].alpha, say)
        reweighing.add(rounds[-1])
    ending = Ending.CHANCE if rounds[-1].error else Ending.NO_MISTAKES
    return AdaBoosted(data, None, tuple(rounds), ending if len(rounds) < len(says) else None)


@dataclass(frozen=True, eq=False)
class MedianRound:
    """Of AdaBoost.R2, whose tree learns from rows that are drawn by their weights."""

    tree: Tree
    data: Dataset  # with those weights
    learning_rate: float
    loss_name: str  # a key of LOSSES

    @property
    def weights(self) -> Floats:
        return self.data.weights

    @property
    def losses(self) -> Floats:
        """Of each row, from 0 to 1: its error over the largest, perhaps transformed."""
        errors = np.abs(self.tree.answers(self.data.values) - self.data.y) * (self.weights > 0)
        return LOSSES[self.loss_name](errors / (errors.max() or 1))

    @cached_property
    def error(self) -> float:
        """ε."""
        return float(self.weights @ self.losses)

    @property
    def alpha(self) -> float:
        """rate · ln((1 − ε)/ε). A perfect tree gets 1, and a first tree that is too poor gets 0."""
        if not 0 < self.error < 0.5:
            return float(not self.error)
        return self.learning_rate * math.log((1 - self.error) / self.error)

    @property
    def next_weights(self) -> Floats:
        """Each is multiplied by e^(−α (1 − loss)), and then all are scaled to add up to 1."""
        lowered = self.weights * np.exp(-self.alpha * (1 - self.losses))
        return lowered / lowered.sum()


@dataclass(frozen=True, eq=False, repr=False)
class MedianBoosted(StagedEnsemble):
    """It answers with the median of its trees' answers, each weighted by its α."""

    rounds: tuple[MedianRound, ...]
    loss_name: str  # a key of LOSSES

    @property
    def members(self) -> tuple[Tree, ...]:
        return tuple(each.tree for each in self.rounds)

    @property
    def says(self) -> Floats:
        return np.array([each.alpha for each in self.rounds])

    def _sorted(self, values: Floats) -> tuple[Floats, Ints]:
        """(row, rank): the trees' answers, and whose each is."""
        answers = np.hstack([tree.estimate(values) for tree in self.members])
        order = answers.argsort(axis=1)
        return np.take_along_axis(answers, order, axis=1), order

    def _median(self, answers: Floats, order: Ints, count: int) -> Floats:
        running = np.where(order < count, self.says[order], 0).cumsum(axis=1)
        reached = (running >= running[:, -1:] / 2) & (order < count)
        return np.take_along_axis(answers, reached.argmax(axis=1)[:, None], axis=1)

    def staged_estimates(self, values: Floats) -> Iterator[Floats]:
        answers, order = self._sorted(values)
        return (self._median(answers, order, count + 1) for count in range(len(self.rounds)))

    def estimate(self, values: Floats) -> Floats:
        return self._median(*self._sorted(values), len(self.rounds))

    def says_around(self, row: Floats) -> tuple[float, float]:
        """The α of the trees that give one row less than the median, and of those that give no more."""
        (answers,), (order,) = self._sorted(row[:, None])
        median, says = self.estimate(row[:, None]).item(), self.says[order]
        return float(says[answers < median].sum()), float(says[answers <= median].sum())

    def credits(self, kind: Importance) -> Floats:
        return credits(self.trees, kind, self.says if self.says.any() else None)


def median_boosted(
    data: Dataset, followers: Sequence[Follower], says: Floats, rate: float, loss: str
) -> MedianBoosted:
    rounds, reweighing = [], Reweighing(data, _LEAST_WEIGHT)
    for number, (follower, say) in enumerate(zip(followers, says, strict=False)):
        weighted = reweighing.table(number)
        rounds.append(MedianRound(follower(weighted), weighted, rate, loss))
        _check_say(rounds[-1].alpha, say)
        reweighing.add(rounds[-1])
    return MedianBoosted(data, None, tuple(rounds), loss)
