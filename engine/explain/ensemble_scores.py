"""The arithmetic of a gradient booster, row by row: from the start, through residuals, to new scores."""

import math
from dataclasses import dataclass
from functools import cached_property, singledispatch

import numpy as np

from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from engine.ensembles.boosting import Booster, GradientBoosted, estimates_from, leaf_values, scored_columns
from engine.ensembles.target_statistics import PRIOR_WEIGHT, TargetStatistics
from engine.ensembles.variants import CatBoost, XGBoost
from engine.explain.ensemble_nodes import sum_term
from engine.terms import Term, number, total

_LARGEST_SCORE = 500


@singledispatch
def given_start(method: Booster, data: Dataset) -> Term | None:
    """Where F starts, if that is set and not worked out from the target."""
    return None


@given_start.register
def _base_score(method: XGBoost, data: Dataset) -> Term | None:
    if method.base_score is None:
        return None
    base = number(method.base_score)
    return base if data.regression else (base / (number(1) - base)).log(math.e)


@given_start.register
def _even_odds(method: CatBoost, data: Dataset) -> Term | None:
    return None if data.regression else number(0)


def start_terms(model: GradientBoosted, method: Booster) -> list[Term]:
    """One for each score."""
    data = model.data
    if given := given_start(method, data):
        return [given]
    if data.regression:
        return [sum_term(data.y.astype(float), data.weights) / number(data.weights.sum())]
    counts = data.class_totals(data.weights)
    against = counts[::-1] if len(counts) == 2 else np.full(len(counts), counts.sum())
    return [
        (number(counts[k]) / number(against[k])).log(math.e) if counts[k] * against[k] else number(start)
        for k, start in zip(scored_columns(data), model.start, strict=True)
    ]


def probability_term(scores: Floats, score: int = 0) -> Term:
    """From one row's scores: the logistic function of one, or the softmax of several."""
    if len(scores) == 1:
        return number(1) / (number(1) + number(-scores[0]).exp())
    if abs(scores.max()) > _LARGEST_SCORE:  # lowering all alike changes nothing, and avoids an overflow
        scores = scores - scores.max()
    return number(scores[score]).exp() / total(number(each).exp() for each in scores)


@dataclass(frozen=True, eq=False)
class Ledger:
    """Some training rows, round by round. A stage is a number of rounds, and `at` a place in `rows`."""

    model: GradientBoosted
    method: Booster
    rows: Ints

    @cached_property
    def scores(self) -> Floats:
        """(stage, at, score), as training had them."""
        leaves = (leaf_values(trees, trees[0].data.values[:, self.rows]) for trees in self.model.rounds)
        return np.cumsum([self._start, *(self.model.learning_rate * each for each in leaves)], axis=0)

    @cached_property
    def predicted_scores(self) -> Floats:
        """The same as `predict` has them. They differ only where categories are encoded."""
        seen = self.model.as_seen(self.model.data.values[:, self.rows])
        return np.array([self._start, *self.model.staged_scores(seen)])

    @property
    def _start(self) -> Floats:
        return np.tile(self.model.start, (len(self.rows), 1))

    def estimates(self, stage: int) -> Floats:
        """(at, class)."""
        return estimates_from(self.scores[stage], self.model.data)

    def fitted(self, stage: int, score: int) -> Floats:
        """The prediction, or the probability of the score's class."""
        return self.estimates(stage)[:, scored_columns(self.model.data)[score]]

    def truth(self, score: int) -> Floats:
        data = self.model.data
        y = data.y[self.rows]
        return (y if data.regression else y == scored_columns(data)[score]).astype(float)

    def residual(self, stage: int, score: int, at: int) -> Term:
        return number(self.truth(score)[at]) - number(self.fitted(stage, score)[at])

    def hessian(self, stage: int, score: int, at: int) -> Term:
        p, n_classes = number(self.fitted(stage, score)[at]), len(self.model.classes)
        variance = p * (number(1) - p)
        return number(self.method.softmax_factor(n_classes)) * variance if n_classes > 2 else variance

    def leaf_values(self, stage: int, score: int) -> Floats:
        """What the tree that follows a stage gives each row."""
        tree = self.model.rounds[stage][score]
        return tree.estimate(tree.data.values[:, self.rows])[:, 0]

    def update(self, stage: int, score: int, at: int) -> Term:
        """F + rate · v, which is the score at the next stage."""
        step = number(self.model.learning_rate) * number(self.leaf_values(stage, score)[at])
        return number(self.scores[stage, at, score]) + step


def squares_left(model: GradientBoosted, stage: int) -> Term:
    """In regression: Σr² over all the training rows, after the round that follows a stage."""
    [tree] = model.rounds[stage]
    left = tree.data.y - model.learning_rate * tree.estimate(tree.data.values)[:, 0]
    return sum_term(left, model.data.weights, lambda residual: number(residual).squared(), np.square)


def prior_term(encoding: TargetStatistics) -> Term:
    data = encoding.data
    if not data.regression:
        return number(encoding.prior)
    return number(float(data.weights @ data.y)) / number(data.weights.sum())


def statistic_term(encoding: TargetStatistics, sums: float, counts: float) -> Term:
    """(Σy + a · prior) / (n + a)."""
    weight = number(PRIOR_WEIGHT)
    return (number(sums) + weight * number(encoding.prior)) / (number(counts) + weight)


def whole_statistic_term(encoding: TargetStatistics, feature: int, row: int) -> Term:
    """The same for a row that is predicted, from all the training rows of its category."""
    data, values = encoding.data, encoding.data.values[feature]
    alike = np.isnan(values) if np.isnan(values[row]) else values == values[row]
    return statistic_term(encoding, float(data.weights[alike] @ data.y[alike]), data.weights[alike].sum())
