"""Each answer, and each usual mistake, is worked out again here from the textbook's formulas."""

import math

import numpy as np
import pytest

from engine.practice.questions import Mark
from engine.practice.sheet import ExerciseKind
from tests.engine.practice.test_sheet import drawn


def marks(question, values):
    assert {mark: question.mark(f"{value:.4f}") for mark, value in values.items()} == {m: m for m in values}


def goes_left(tree):
    split = tree.nodes[0].routing.split
    return split.branches(tree.data.values[split.feature]) == 0


def test_a_round_of_adaboost():
    found = drawn(ExerciseKind.ADABOOST)
    assert {exercise.halved for exercise in found} == {True, False}
    for exercise in found:
        tree, weights = exercise.round.tree, np.array([float(each.value) for each in exercise.weights])
        wrong = np.where(goes_left(tree), *tree.predictions[1:]) != tree.data.y
        error = weights[wrong].sum()
        half = math.log((1 - error) / error) / 2
        after = weights * np.exp(np.where(wrong, half, -half))
        alpha, other = (half, 2 * half) if exercise.halved else (2 * half, half)
        first, second, third = exercise.questions
        marks(first, {Mark.RIGHT: error, Mark.ROWS_FOR_WEIGHTS: wrong.mean()})
        marks(
            second,
            {Mark.RIGHT: alpha, Mark.ALPHA_NOT_HALVED if exercise.halved else Mark.ALPHA_HALVED: other},
        )
        unscaled = weights[exercise.row] * math.exp(alpha)
        marks(third, {Mark.RIGHT: after[exercise.row] / after.sum(), Mark.NOT_NORMALISED: unscaled})


def test_a_round_of_gradient_boosting():
    for exercise in drawn(ExerciseKind.BOOSTING):
        y, left, rate = exercise.data.y, goes_left(exercise.tree), exercise.rate
        residuals = y - y.mean()
        own, leaf = residuals[exercise.row], residuals[left == left[exercise.row]].mean()
        first, second, third = exercise.questions
        marks(first, {Mark.RIGHT: own, Mark.RESIDUAL_SIGN: -own})
        marks(second, {Mark.RIGHT: leaf, Mark.TARGET_FOR_RESIDUAL: leaf + y.mean()})
        marks(third, {Mark.RIGHT: y.mean() + rate * leaf, Mark.NO_RATE: y.mean() + leaf})


def test_xgboosts_gain():
    for exercise in drawn(ExerciseKind.XGBOOST):
        r, left, penalty = exercise.data.y - exercise.base, goes_left(exercise.tree), exercise.reg_lambda
        nodes = r[left], r[~left], r
        scores = {
            Mark.RIGHT: [node.sum() ** 2 / (len(node) + penalty) for node in nodes],
            Mark.NO_LAMBDA: [node.sum() ** 2 / len(node) for node in nodes],
            Mark.SQUARES_ADDED: [(node**2).sum() / (len(node) + penalty) for node in nodes],
        }
        first, second, third = exercise.questions
        marks(first, {mark: each[0] for mark, each in scores.items()})
        marks(second, {mark: each[0] + each[1] - each[2] for mark, each in scores.items()})
        marks(third, {Mark.RIGHT: r[left].sum() / (left.sum() + penalty), Mark.NO_LAMBDA: r[left].mean()})


def test_a_vote_and_a_mean_that_disagree():
    for exercise in drawn(ExerciseKind.VOTE):
        p, (vote, mean, by_mean) = np.array(exercise.probabilities), exercise.questions
        voted = int((p > 0.5).mean() < 0.5)
        assert (vote.answer, by_mean.answer) == ([voted], [int(p.mean() < 0.5)])
        assert mean.answer == pytest.approx(p.mean())
        assert (vote.mark(str(1 - voted)), by_mean.mark(str(voted))) == (
            Mark.MEAN_FOR_VOTE,
            Mark.VOTE_FOR_MEAN,
        )
