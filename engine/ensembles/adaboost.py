"""AdaBoost (SAMME): each tree learns from rows weighted towards the mistakes so far, and votes with its α."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from engine import checks, jobs
from engine.arrays import TOLERANCE, Bools, Floats
from engine.checks import Unsuitable
from engine.dataset import Dataset
from engine.ensembles.base import Departure, EnsembleMethod, SingleClass, StagedEnsemble, softmax
from engine.ensembles.boosting import score_scale, scored_columns
from engine.growth import grow
from engine.history import Reweighing
from engine.methods.cart import Cart
from engine.methods.classifier import require_classes
from engine.model import Vote, Voter
from engine.rows import Rows
from engine.tree import Tree
from engine.tree_sum import Addend, TreeSum
from engine.workload import Workload


class Ending(Enum):
    """Why there are fewer rounds than were asked for."""

    NO_MISTAKES = auto()  # the last tree has none, so no weight would change
    CHANCE = auto()  # the next tree was no better than guessing, and was left out


class NoBetterThanChance(Unsuitable):
    def __init__(self) -> None:
        super().__init__("AdaBoost's first tree is no better than guessing: raise max_depth")


@dataclass(frozen=True, eq=False)
class AdaRound:
    tree: Tree
    data: Dataset  # as the tree was given it
    learning_rate: float

    @property
    def weights(self) -> Floats:
        """They add up to 1."""
        return self.data.weights

    @property
    def wrong(self) -> Bools:
        return self.tree.answers(self.data.values) != self.data.y

    @cached_property
    def error(self) -> float:
        """ε."""
        return float(self.weights @ self.wrong)

    @property
    def alpha(self) -> float:
        """α = rate · (ln((1 − ε)/ε) + ln(K − 1)). Textbooks use half of it. A perfect tree gets 1."""
        if not self.error:
            return 1.0
        log_odds = math.log1p(-self.error) - math.log(self.error)  # the odds themselves can overflow
        return self.learning_rate * (log_odds + math.log(len(self.tree.classes) - 1))

    @property
    def next_weights(self) -> Floats:
        """The wrong rows times e^α, and then all scaled to add up to 1."""
        # Dividing the right rows instead comes to the same, and cannot overflow.
        raised = self.weights * np.where(self.wrong, 1, math.exp(-self.alpha))
        return raised / raised.sum()


@dataclass(frozen=True, eq=False, repr=False)
class AdaBoosted(StagedEnsemble):
    rounds: tuple[AdaRound, ...]
    ending: Ending | None

    @property
    def members(self) -> tuple[Tree, ...]:
        return tuple(each.tree for each in self.rounds)

    def staged_estimates(self, values: Floats) -> Iterator[Floats]:
        """A class scores α from a tree that names it, and −α/(K − 1) from one that does not."""
        others, said = len(self.classes) - 1, 0.0
        scores = np.zeros((values.shape[1], others + 1))
        for each in self.rounds:
            jobs.pulse()
            named = each.tree.answers(values)[:, None] == np.arange(others + 1)
            scores, said = scores + np.where(named, each.alpha, -each.alpha / others), said + each.alpha
            yield softmax(scores / (said * others))

    def as_sum(self) -> TreeSum:
        """Those scores. Of two classes, their difference is the log-odds."""
        others, scored = len(self.classes) - 1, scored_columns(self.data)
        per_alpha = (2 if others == 1 else 1 / others) / self.tree_weights.sum()
        addends = []
        for each in self.rounds:
            votes = np.where(each.tree.predictions[:, None] == scored, 1, -1 / others)
            addends.append(Addend(each.tree, votes, each.alpha * per_alpha))
        return TreeSum(score_scale(self.data), tuple(scored), np.zeros(len(scored)), tuple(addends))

    @property
    def tree_weights(self) -> Floats:
        return np.array([each.alpha for each in self.rounds])

    def votes(self, row: Floats) -> list[Vote]:
        labels = (int(each.tree.answers(row.reshape(-1, 1)).item()) for each in self.rounds)
        return [Vote(Voter.TREE, k, label, self.rounds[k].alpha) for k, label in enumerate(labels)]


@dataclass(frozen=True, kw_only=True)
class AdaBoost(EnsembleMethod):
    n_estimators: int = 50
    learning_rate: float = 1.0
    max_depth: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.positive("learning_rate", self.learning_rate)
        checks.whole("max_depth", self.max_depth, 1)

    @property
    def departures(self) -> tuple[Departure, ...]:
        return (Departure.CATEGORIES,)

    def regresses(self, y: ArrayLike) -> bool:
        return False

    def workload(self, data: Dataset) -> Workload:
        return replace(super().workload(data), max_depth=self.max_depth)

    def build(self, data: Dataset) -> AdaBoosted:
        require_classes("AdaBoost", data)
        if len(data.classes) < 2:
            raise SingleClass
        everyone, rounds, reweighing = Rows.of(data), list[AdaRound](), Reweighing(data)

        def next_round(number: int) -> AdaRound:
            grower = Cart(max_depth=self.max_depth).grower(reweighing.table(number))
            tree = grow(grower, root=everyone.under(grower.data, grower.criterion))
            return AdaRound(tree, grower.data, self.learning_rate)

        for made in jobs.in_turn(next_round, range(self.n_estimators)):
            if made.error >= 1 - 1 / len(data.classes) - TOLERANCE:
                if not rounds:
                    raise NoBetterThanChance
                return AdaBoosted(data, None, tuple(rounds), Ending.CHANCE)
            rounds.append(made)
            reweighing.add(made)
            if not made.error and len(rounds) < self.n_estimators:
                return AdaBoosted(data, None, tuple(rounds), Ending.NO_MISTAKES)
        return AdaBoosted(data, None, tuple(rounds), None)
