"""A round of AdaBoost, a round of gradient boosting, XGBoost's gain, and a forest's vote."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.random import RandomState

from engine.dataset import Dataset
from engine.ensembles.adaboost import AdaBoost, AdaRound, NoBetterThanChance
from engine.ensembles.variants import GradientBoosting, XGBoost
from engine.explain.ensemble_nodes import (
    Newton,
    carried,
    leaf_term,
    similarity_of,
    split_working,
    sums_working,
)
from engine.explain.ensemble_votes import as_fraction
from engine.practice.ensemble_mistakes import WrongScores, gain_mistakes
from engine.practice.exercises import Exercise
from engine.practice.questions import CommonMistakes, Mark, NumberQuestion, choice
from engine.terms import Line, Term, number, total
from engine.tree import Tree

_RATES, _LAMBDAS, _VOTERS = (0.1, 0.2, 0.5), (1, 2), (5, 7)


class Worked(Enum):
    """The lines of these exercises' solutions."""

    ERROR = auto()
    ALPHA = auto()
    NORMALISER = auto()
    WEIGHT = auto()
    START = auto()
    RESIDUAL = auto()
    PREDICTION = auto()
    MEAN = auto()


@dataclass(frozen=True)
class AdaBoostRound(Exercise):
    round: AdaRound
    weights: list[Term]
    halved: bool  # α is the textbook's, half of scikit-learn's
    row: int  # a wrong one, whose next weight is asked for
    working: list[Line]


@dataclass(frozen=True)
class BoostingRound(Exercise):
    data: Dataset
    tree: Tree
    rate: float
    row: int
    working: list[Line]


@dataclass(frozen=True)
class SimilarityGain(Exercise):
    data: Dataset
    tree: Tree
    base: float  # every row's prediction so far
    reg_lambda: float
    working: list[Line]


@dataclass(frozen=True)
class ForestVote(Exercise):
    data: Dataset
    probabilities: list[float]  # of the first class, by tree
    votes: tuple[int, int]
    working: list[Line]


def _question(working: list[Line], at: int, mistakes: CommonMistakes) -> NumberQuestion:
    return NumberQuestion(float(working[at].value), mistakes, working=tuple(working[: at + 1]))


def adaboost_round(
    random: RandomState,
    data: Dataset,
    criterion: str,
    halving: Sequence[bool] = (False, True),
    rounds: int = 2,
) -> AdaBoostRound | None:
    """The last round, whose weights already differ. Books differ on α, so both conventions occur."""
    if len(data.classes) != 2:
        return None
    try:
        made = AdaBoost(n_estimators=rounds).build(data).rounds[-1]
    except NoBetterThanChance:
        return None
    if made.tree.n_leaves < 2 or not made.error or len(set(made.tree.predictions[1:])) < 2:
        return None
    weights = list(map(as_fraction, made.weights))
    halved, wrong = halving[random.randint(len(halving))], np.flatnonzero(made.wrong).tolist()
    row, one = wrong[random.randint(len(wrong))], number(1)
    error = total(weights[at] for at in wrong)
    log_odds = ((one - error.result) / error.result).log(math.e)
    alpha = one / number(2) * log_odds if halved else log_odds
    up, down, rest = carried(alpha).exp(), (-carried(alpha)).exp(), (one - error).result
    normaliser = error.result * up + (rest * down if halved else rest)
    raised = weights[row] * up
    working = [
        Line(Worked.ERROR, error),
        Line(Worked.ALPHA, alpha),
        Line(Worked.NORMALISER, normaliser),
        Line(Worked.WEIGHT, raised / carried(normaliser)),
    ]
    e, a, w = made.error, float(alpha.value), float(made.weights[row])
    other = (Mark.ALPHA_NOT_HALVED, 2 * a) if halved else (Mark.ALPHA_HALVED, a / 2)
    logarithms = (Mark.LOG_10, a / math.log(10)), (Mark.LOG_2, a / math.log(2))
    # Half of α, with the right rows left alone. The whole of it both ways gives the unscaled weight.
    mixed = [(Mark.CONVENTIONS_MIXED, w * math.exp(a) / (e * math.exp(a) + 1 - e))] * halved
    questions = (
        _question(
            working, 0, ((Mark.ROWS_FOR_WEIGHTS, len(wrong) / len(data)), (Mark.RIGHT_FOR_WRONG, 1 - e))
        ),
        _question(working, 1, (other, *logarithms, (Mark.SIGN, -a))),
        _question(working, 3, ((Mark.NOT_NORMALISED, float(raised.value)), *mixed)),
    )
    return AdaBoostRound(
        questions, all(one.telling for one in questions), made, weights, halved, row, working
    )


def boosting_round(random: RandomState, data: Dataset, criterion: str) -> Exercise | None:
    rate = _RATES[random.randint(len(_RATES))]
    tree = GradientBoosting(n_estimators=1, max_depth=1, learning_rate=rate).build(data).trees[0]
    if tree.n_leaves < 2:
        return None
    leaf = 1 + int(random.randint(2))
    rows = tree.rows(leaf).index
    row, start = int(random.choice(rows)), total(map(number, data.y)) / number(len(data))
    residuals = {at: number(data.y[at]) - carried(start) for at in rows.tolist()}
    value = total(map(carried, residuals.values())) / number(len(rows))
    working = [
        Line(Worked.START, start),
        Line(Worked.RESIDUAL, residuals[row]),
        Line(Newton.LEAF, value, leaf - 1),
        Line(Worked.PREDICTION, carried(start) + number(rate) * carried(value)),
    ]
    mean, r, v = (float(line.value) for line in working[:3])
    in_leaf = (
        (Mark.RESIDUAL_SIGN, -v),
        (Mark.SUM_FOR_MEAN, v * len(rows)),
        (Mark.TARGET_FOR_RESIDUAL, mean + v),
    )
    after = (Mark.NO_RATE, mean + v), (Mark.RESIDUAL_SIGN, mean - rate * v), (Mark.NO_START, rate * v)
    questions = (
        _question(working, 1, ((Mark.RESIDUAL_SIGN, -r),)),
        _question(working, 2, in_leaf),
        _question(working, 3, (*after, (Mark.RESIDUAL_FOR_LEAF, mean + rate * r))),
    )
    good = all(one.telling for one in questions) and (2 * mean).is_integer()
    return BoostingRound(questions, good, data, tree, rate, row, working)


def similarity_gain(random: RandomState, data: Dataset, criterion: str) -> Exercise | None:
    """The prediction so far is not quite the mean, or the parent would score 0."""
    base = float(round(data.y.mean()) + (-1, 1)[random.randint(2)])
    penalty = _LAMBDAS[random.randint(len(_LAMBDAS))]
    tree = XGBoost(n_estimators=1, max_depth=1, reg_lambda=penalty, base_score=base).build(data).trees[0]
    scorer, routing, stats = similarity_of(tree), tree.nodes[0].routing, tree.nodes.contents.criterion_stats
    if not routing:
        return None
    sums = [Line(Newton.GRADIENT, sums_working(tree.rows(1 + at))[0].term, at) for at in range(2)]
    working = [*sums, *split_working(tree, 0), Line(Newton.LEAF, leaf_term(tree, 1), 0)]
    children = WrongScores.of_children(scorer, tree.rows(0), routing.split, stats[1:])
    n, gradient, value = float(stats[1, 0]), float(stats[1, 1]), float(working[-1].value)
    in_leaf = (
        (Mark.NO_LAMBDA, gradient / n),
        (Mark.RESIDUAL_SIGN, -value),
        (Mark.SCORE_FOR_VALUE, children[0].right),
    )
    questions = (
        _question(working, 3, (*children[0].mistakes, (Mark.OTHER_BRANCH, children[1].right))),
        _question(working, 5, gain_mistakes(WrongScores.of(scorer, tree.rows(0), stats[0]), children)),
        _question(working, 6, in_leaf),
    )
    return SimilarityGain(
        questions, all(one.telling for one in questions), data, tree, base, penalty, working
    )


def forest_vote(
    random: RandomState, data: Dataset, criterion: str, voters: Sequence[int] = _VOTERS
) -> ForestVote | None:
    """Mild trees outnumber sure ones, so the vote and the mean tend to disagree."""
    if len(data.classes) != 2:
        return None
    n = voters[random.randint(len(voters))]
    twentieths = random.permutation([*random.randint(11, 16, n // 2 + 1), *random.randint(1, 9, n // 2)])
    twentieths = 20 - twentieths if random.randint(2) else twentieths
    probabilities, first = (twentieths / 20).tolist(), int((twentieths > 10).sum())
    working = [Line(Worked.MEAN, total(map(number, probabilities)) / number(n))]
    if (mean := float(working[0].value)) == 0.5:
        return None
    by_vote, by_mean = [2 * first > n, 2 * first < n], [mean > 0.5, mean < 0.5]
    share = _question(working, 0, ((Mark.VOTE_FOR_MEAN, first / n), (Mark.OTHER_CLASS, 1 - mean)))
    questions = (
        choice((Mark.RIGHT, by_vote), (Mark.MEAN_FOR_VOTE, by_mean)),
        share,
        choice((Mark.RIGHT, by_mean), (Mark.VOTE_FOR_MEAN, by_vote)),
    )
    good = by_vote != by_mean and share.telling
    return ForestVote(questions, good, data, probabilities, (first, n - first), working)
