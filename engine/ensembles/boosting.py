"""The one gradient booster. Each row has a score F, and each round's trees fit the residuals r = y − p.

F is the prediction, the log-odds, or a score for each class under a softmax. With G = Σr and H = Σh over a
leaf, where h is 1 or p(1 − p), the leaf adds rate · G / (H + λ). The variants differ in how a tree is grown.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from engine import checks, jobs
from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from engine.ensembles.base import (
    Departure,
    EnsembleMethod,
    SingleClass,
    StagedEnsemble,
    positive_class,
    softmax,
)
from engine.ensembles.target_statistics import TargetStatistics
from engine.grower import Grower
from engine.growth import grow, grow_together
from engine.history import History, RoundTables, detached
from engine.importance import Importance
from engine.rows import Rows
from engine.tree import Tree
from engine.tree_sum import Addend, Scale, TreeSum
from engine.workload import Workload

_LEAST = 1e-16  # of a share or a hessian, so that no score or leaf is infinite
_FEW_CELLS = 100_000  # rows × features × scores, up to which a round's trees are quicker grown together

# A round's trees, given its number and each score's residuals.
TreeMaker = Callable[[int, Sequence[Dataset]], tuple[Tree, ...]]


def scored_columns(data: Dataset) -> list[int]:
    """The columns of the estimates that have a score. With two classes, only the positive one has."""
    return [positive_class(data)] if len(data.classes) == 2 else list(range(len(data.classes) or 1))


def score_scale(data: Dataset) -> Scale:
    """What a booster's scores are."""
    return {0: Scale.PREDICTION, 2: Scale.LOG_ODDS}.get(len(data.classes), Scale.SCORE)


def estimates_from(scores: Floats, data: Dataset) -> Floats:
    """Predictions or class probabilities."""
    if data.regression:
        return scores
    every = np.zeros((len(scores), len(data.classes)))
    every[:, scored_columns(data)] = scores
    return softmax(every)


@dataclass(frozen=True, eq=False, repr=False)
class GradientBoosted(StagedEnsemble):
    """A tree's `data` has its round's residuals as the target, its hessians, and weight 0 if unsampled."""

    start: Floats  # F before any tree
    rounds: tuple[tuple[Tree, ...], ...]  # a tree for each score
    learning_rate: float
    encoding: TargetStatistics | None  # of the categories, if the trees see them as numbers
    importance: Importance = Importance.TOTAL_GAIN  # the kind that its library reports

    @property
    def members(self) -> tuple[Tree, ...]:
        return tuple(tree for trees in self.rounds for tree in trees)

    def members_of(self, stage: int) -> tuple[Tree, ...]:
        return self.rounds[stage]

    def as_seen(self, values: Floats) -> Floats:
        return self.encoding.encode(values) if self.encoding else values

    def start_answers(self, values: Floats) -> Floats | Ints:
        return self.decide(estimates_from(np.tile(self.start, (values.shape[1], 1)), self.data))

    def staged_scores(self, seen: Floats) -> Iterator[Floats]:
        """(row, score): F after each round, for rows as the trees see them."""
        scores = np.tile(self.start, (seen.shape[1], 1))
        for trees in self.rounds:
            jobs.pulse()
            scores = _after_round(trees, self.learning_rate, seen, scores)
            yield scores

    def staged_estimates(self, values: Floats) -> Iterator[Floats]:
        return (estimates_from(scores, self.data) for scores in self.staged_scores(self.as_seen(values)))

    def as_sum(self) -> TreeSum:
        """Each tree adds to its own score, and to no other."""
        own_score = np.eye(len(self.start))
        addends = tuple(
            Addend(tree, tree.reported_values * own_score[score], self.learning_rate)
            for trees in self.rounds
            for score, tree in enumerate(trees)
        )
        classes = () if self.data.regression else tuple(scored_columns(self.data))
        return TreeSum(score_scale(self.data), classes, self.start, addends, self.as_seen)

    @property
    def importance_kinds(self) -> tuple[Importance, ...]:
        kinds = self.importance, Importance.TOTAL_GAIN, Importance.MEAN_GAIN, Importance.SPLITS
        return tuple(dict.fromkeys(kinds))

    @property
    def feature_importances(self) -> "pd.Series[Any]":
        """Each feature's share of the gain of all the trees' splits."""
        return self.importances(Importance.TOTAL_GAIN)


def leaf_values(trees: tuple[Tree, ...], seen: Floats) -> Floats:
    """(row, score), before the learning rate."""
    return np.hstack([tree.estimate(seen) for tree in trees])


def _after_round(trees: tuple[Tree, ...], rate: float, seen: Floats, scores: Floats) -> Floats:
    return scores + rate * leaf_values(trees, seen)


@dataclass(frozen=True, kw_only=True)
class Booster(EnsembleMethod):
    own_departures: ClassVar[tuple[Departure, ...]]
    importance: ClassVar[Importance]  # the kind that the library reports

    learning_rate: float = 0.1
    subsample: float = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.positive("learning_rate", self.learning_rate, 2)  # beyond 2, the residuals grow without end
        checks.positive("subsample", self.subsample, 1)

    @property
    def departures(self) -> tuple[Departure, ...]:
        return (*self.own_departures, *[Departure.RANDOM_DRAWS] * (self.subsample < 1))

    def workload(self, data: Dataset) -> Workload:
        scores = len(scored_columns(data))
        return replace(super().workload(data), trees=self.n_estimators * scores, scores=scores)

    @abstractmethod
    def growers(self, data: Dataset) -> Callable[[Dataset], Grower]:
        """Given the table once, how to grow a tree on each round's residuals."""

    def prune(self, tree: Tree) -> Tree:
        return tree

    def encoding(self, data: Dataset) -> TargetStatistics | None:
        return None

    def softmax_factor(self, n_classes: int) -> float:
        """What p(1 − p) is multiplied by, with more than two classes."""
        return n_classes / (n_classes - 1)

    def start(self, data: Dataset) -> Floats:
        """The best constant: the mean, the log-odds, or the logarithms of the class shares."""
        if data.regression:
            return data.y[:1] + np.average(data.y - data.y[0], weights=data.weights)
        logs = np.log(np.maximum(data.class_totals(data.weights) / data.weights.sum(), _LEAST))
        return (logs - logs[::-1])[scored_columns(data)] if len(logs) == 2 else logs

    def tree_maker(self, data: Dataset) -> TreeMaker:
        everyone, grower_for = Rows.of(data), self.growers(data)  # sorted once, for every round

        def trees(_number: int, residuals: Sequence[Dataset]) -> tuple[Tree, ...]:
            growers = [grower_for(own) for own in residuals]
            if len(growers) > 1 and len(growers) * data.values.size <= _FEW_CELLS:
                grown = grow_together(growers)
            else:
                grown = [grow(each, root=everyone.under(each.data, each.criterion)) for each in growers]
            return tuple(map(self.prune, grown))

        return trees

    def build(self, data: Dataset) -> GradientBoosted:
        model, rounds = self.begin(data)
        return replace(model, rounds=tuple(rounds))

    def begin(self, data: Dataset) -> tuple[GradientBoosted, Iterator[tuple[Tree, ...]]]:
        """The model before any round, and its rounds, each grown when it is asked for."""
        if len(data.classes) == 1:
            raise SingleClass
        encoding, start = self.encoding(data), self.start(data)
        tables = [encoding.training(order) for order in encoding.orders] if encoding else [data]
        scores = History(np.tile(start, (len(data), 1)))
        turns = [self._round_maker(data, seen, scores) for seen in tables]

        def next_round(number: int) -> tuple[Tree, ...]:
            return turns[number % len(turns)](number)

        model = GradientBoosted(data, None, start, (), self.learning_rate, encoding, self.importance)
        return model, jobs.in_turn(next_round, range(self.n_estimators))

    def _round_maker(
        self, data: Dataset, seen: Dataset, scores: History
    ) -> Callable[[int], tuple[Tree, ...]]:
        """For the rounds whose trees see the table as `seen`. Each adds to the `scores`."""
        make_trees, plain = self.tree_maker(seen), replace(seen, classes=())
        residuals = RoundTables(plain, partial(self._residuals, data, plain, scores))
        places = range(len(scored_columns(data)))

        def make_round(number: int) -> tuple[Tree, ...]:
            trees = make_trees(number, [residuals.table(number, score) for score in places])
            adding = tuple(detached(tree, plain) for tree in trees)
            scores.add(partial(_after_round, adding, self.learning_rate, plain.values))
            return trees

        return make_round

    def _residuals(self, data: Dataset, seen: Dataset, scores: History, number: int) -> list[Dataset]:
        """What each tree of a round learns from."""
        n_classes, scored = len(data.classes), scored_columns(data)
        truth = data.y[:, None] == np.arange(n_classes) if n_classes else data.y[:, None]
        p, weights = estimates_from(scores.after(number), data), self.sample(data, number)
        residuals, hessians = (truth - p).T[scored], self._hessians(p, n_classes).T[scored]
        return [
            replace(seen, y=r, hessians=h, weights=weights) for r, h in zip(residuals, hessians, strict=True)
        ]

    def _hessians(self, p: Floats, n_classes: int) -> Floats:
        if not n_classes:
            return np.ones_like(p)
        return np.maximum(p * (1 - p) * (self.softmax_factor(n_classes) if n_classes > 2 else 1), _LEAST)

    def sample(self, data: Dataset, number: int) -> Floats:
        if self.subsample == 1:
            return data.weights
        rows, weights = np.flatnonzero(data.weights), np.zeros(len(data))
        drawn = self.random(number).choice(rows, max(1, int(self.subsample * len(rows))), replace=False)
        weights[drawn] = data.weights[drawn]
        return weights
