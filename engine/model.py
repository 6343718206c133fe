"""A method is settings that fit a model. A model is one tree, or an ensemble."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from engine import checks
from engine.arrays import Floats, Ints
from engine.dataset import Dataset, Inputs
from engine.importance import Importance, credits
from engine.node import OutOfNodes
from engine.predictor import Predictor
from engine.pruning.cost_complexity import PruningPath
from engine.splits import GREEDY, Condition, Imposed
from engine.tree import Tree
from engine.tree_sum import TreeSum
from engine.workload import Workload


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
    conditions: tuple[Condition, ...] = ()  # a rule's


@dataclass(frozen=True, eq=False, repr=False)
class Ensemble(Predictor):
    """A model that combines trees or rules. None of its trees speaks for it: it has its own data and loss."""

    _data: Dataset
    _loss: Floats | None

    @property
    def data(self) -> Dataset:
        return self._data

    @property
    def loss(self) -> Floats | None:
        return self._loss

    @property
    def members(self) -> tuple["Model", ...]:
        """The models that it adds up, in order. Rules are not models."""
        return ()

    def members_of(self, stage: int) -> tuple["Model", ...]:
        """Those that one round adds."""
        return self.members[stage : stage + 1]

    def as_seen(self, values: Floats) -> Floats:
        """Encoded rows as its members take them."""
        return values

    @property
    def trees(self) -> tuple[Tree, ...]:
        """The trees that it was made from."""
        return tuple(tree for member in self.members for tree in member.trees)

    @property
    def n_leaves(self) -> int:
        return sum(tree.n_leaves for tree in self.trees)

    def staged_answers(self, values: Floats) -> Iterator[Floats | Ints]:
        """The answers for encoded rows after each round. The last are the model's own."""
        yield self.answers(values)

    def votes(self, row: Floats) -> list[Vote]:
        """Who voted for what, given one encoded row, if it decides by a vote."""
        return []

    def as_sum(self) -> TreeSum | None:
        """None if its output is no sum of trees."""
        return None

    @property
    def importance_kinds(self) -> tuple[Importance, ...]:
        """The ways to count its features' importance. The first is the one that its library reports."""
        return (Importance.IMPURITY,)

    @property
    def tree_weights(self) -> Floats | None:
        """What each tree counts for, unless all count alike."""
        return None

    def credits(self, kind: Importance) -> Floats:
        return credits(self.trees, kind, self.tree_weights)

    def importances(self, kind: Importance | str) -> "pd.Series[Any]":
        """Each feature's share, by one of `importance_kinds`."""
        checks.one_of("kind", kind, [each.value for each in self.importance_kinds])
        return self.data.shares_by_feature(self.credits(Importance(kind)))

    @property
    def feature_importances(self) -> "pd.Series[Any]":
        """The mean of each tree's shares of its impurity decrease."""
        return self.importances(Importance.IMPURITY)


Model = Tree | Ensemble


def require_model(model: object) -> None:
    if not isinstance(model, Model):
        raise TypeError(
            f"model must be one that SplitLab fitted, not a {type(model).__name__}: "
            "for a library's, pass splitlab.explain(fitted, X, y).model"
        )


class Method(ABC):
    """An algorithm with its settings. Subclasses are frozen dataclasses."""

    def fit(self, X: Inputs, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Model:
        model = self.learn(Dataset.of(X, y, self.regresses(y), sample_weight), GREEDY)
        for part in (model, *(tree.grown for tree in model.trees)):
            object.__setattr__(part, "fitted_by", self)
        if stop := next(filter(None, (tree.cut_short for tree in model.trees)), None):
            limit = f"limit of {stop.nodes} nodes" if isinstance(stop, OutOfNodes) else "budget of work"
            warnings.warn(f"growth stopped early, at its {limit}: the tree is not fully grown", stacklevel=2)
        return model

    def regresses(self, y: ArrayLike) -> bool:
        return False

    @property
    def departures(self) -> tuple[Enum, ...]:
        """Where, as it is set, it may answer otherwise than the program that it follows."""
        return ()

    @property
    def nested_setting(self) -> str | None:
        """A depth or a number of rounds, if the model for a lower value is the first part of this one."""
        return None

    def workload(self, data: Dataset) -> Workload:
        """By default one tree, grown fully, a node at a time."""
        return Workload()

    @abstractmethod
    def learn(self, data: Dataset, imposed: Imposed) -> Model:
        """Grow and prune on encoded rows, taking the user's own splits where there are any."""

    def matching_path(self, path: PruningPath, data: Dataset) -> PruningPath:
        """The same kind of path for the first tree that the method grows on other rows."""
        tree = self.learn(data, GREEDY).trees[0]
        return PruningPath.of(tree if path.tree.source else tree.grown, path.risk)
