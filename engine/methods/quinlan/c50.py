"""C5.0: C4.5 with groups of levels and global pruning, and optional rules, boosting, costs and winnowing."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from engine import checks
from engine.arrays import Floats
from engine.dataset import Dataset
from engine.growth import grow
from engine.impurity import Entropy
from engine.methods.classifier import require_classes
from engine.methods.quinlan.boosting import boost
from engine.methods.quinlan.c45 import observed_values
from engine.methods.quinlan.c50_grower import C50Grower, C50Tree
from engine.methods.quinlan.gain_ratio import many_levelled
from engine.methods.quinlan.rules import rule_set
from engine.methods.quinlan.winnowing import winnow
from engine.model import Method, Model
from engine.predictor import Loss, checked_loss, loss_for
from engine.splits import GREEDY, Imposed
from engine.tree import Tree
from engine.workload import Workload

MOST_TRIALS = 100


class Departure(Enum):
    """The parts of C5.0 whose exact rules are not published."""

    TREE = auto()
    RULES = auto()
    BOOSTING = auto()
    COSTS = auto()
    WINNOWING = auto()


@dataclass(frozen=True, kw_only=True)
class C50(Method):
    trials: int = 1
    rules: bool = False
    subset: bool = True
    winnow: bool = False
    global_pruning: bool = True
    confidence: float = 0.25
    min_cases: int = 2
    loss: Loss | None = None  # [true class][predicted class]
    early_stopping: bool = True

    def __post_init__(self) -> None:
        checks.whole("trials", self.trials, 1)
        checks.within("trials", self.trials, 1, MOST_TRIALS)
        checks.positive("confidence", self.confidence, 1)
        checks.whole("min_cases", self.min_cases, 1)
        for name in ("rules", "subset", "winnow", "global_pruning", "early_stopping"):
            checks.one_of(name, getattr(self, name), (True, False))
        if self.loss is not None:
            object.__setattr__(self, "loss", checked_loss(self.loss))

    @property
    def departures(self) -> tuple[Enum, ...]:
        in_use = (True, self.rules, self.trials > 1, self.loss is not None, self.winnow)
        return tuple(departure for departure, used in zip(Departure, in_use, strict=True) if used)

    def workload(self, data: Dataset) -> Workload:
        return Workload(self.trials, min_leaf=self.min_cases, step_cost=2, settings=("trials",))

    def grower(
        self, data: Dataset, winnowed: tuple[int, ...] = (), observed: Floats | None = None
    ) -> C50Grower:
        require_classes("C5.0", data)
        loss = loss_for(data, self.loss)
        by_cost = _by_cost(data, loss)
        return C50Grower(
            data=data if loss is None else data.reweighted(by_cost),
            criterion=Entropy(),
            min_leaf=self.min_cases,
            loss=loss,
            confidence=self.confidence,
            observed=observed_values(data) if observed is None else observed,
            uncounted=frozenset() if self.subset else many_levelled(data),
            winnowed=winnowed,
            subset=self.subset,
            global_pruning=self.global_pruning,
            by_cost=by_cost,
        )

    def learn(self, data: Dataset, imposed: Imposed) -> Model:
        """A tree, a rule set, or an ensemble of either. The user's own splits go in the first tree."""
        require_classes("C5.0", data)
        winnowed = winnow(self._tree, data) if self.winnow else ()
        observed = observed_values(data)  # as large as the table, so the trials share it

        def one_trial(weighted: Dataset, number: int) -> Model:
            tree = self._tree(weighted, winnowed, GREEDY if number else imposed, observed)
            return rule_set(tree, self.confidence) if self.rules else tree

        return (
            boost(one_trial, data, loss_for(data, self.loss), self.trials, self.early_stopping)
            if self.trials > 1
            else one_trial(data, 0)
        )

    def _tree(
        self,
        data: Dataset,
        winnowed: tuple[int, ...],
        imposed: Imposed = GREEDY,
        observed: Floats | None = None,
    ) -> Tree:
        grower = self.grower(data, winnowed, observed)
        return grower.pruning(C50Tree.of(grow(grower, imposed))).tree


def _by_cost(data: Dataset, loss: Floats | None) -> Floats:
    """Each class weighs in proportion to its row of the loss matrix, and the total stays the same.

    A class whose mistakes are free weighs as the cheapest of the others, so that its rows still count.
    """
    if loss is None or not loss.any() or not data.weights.any():
        return np.ones(len(data.classes))
    costs, totals = loss.sum(axis=1), data.class_totals(data.weights)
    costs = np.maximum(costs, costs[costs > 0].min())
    return costs * totals.sum() / (totals @ costs)
