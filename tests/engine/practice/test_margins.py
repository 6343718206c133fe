import math
from fractions import Fraction

import numpy as np
import pytest

from engine.practice.margins import Margin, can_be_marked, margin, numbers_of
from engine.practice.questions import ChoiceQuestion, ListQuestion, Mark, NumberQuestion
from engine.practice.sheet import ExerciseKind
from tests.engine.practice.test_exam import pool


def kept(value):
    """As a student writes it, with a half rounded up."""
    return math.copysign(math.floor(abs(value) * 1000 + 0.5 + 1e-9) / 1000, value)


def entropy(labels):
    shares = [kept(n / len(labels)) for n in np.bincount(labels) if n]
    return kept(-sum(kept(p * kept(kept(math.log(p)) / 0.693)) for p in shares))


def test_three_decimals_in_every_step_of_a_gain_ratio_are_marked_right():
    for item in pool(ExerciseKind.GAIN_RATIO):
        data = item.exercise.record.rows.data
        column = data.values[item.exercise.scored.split.feature].astype(int)
        children = [data.y[column == level] for level in set(column)]
        gain = kept(entropy(data.y) - sum(kept(kept(len(y) / len(data)) * entropy(y)) for y in children))
        replies = gain, entropy(column), kept(gain / entropy(column))
        assert all(map(Margin.accepts, map(margin, item.exercise.questions), replies))


def test_three_decimals_in_every_step_of_adaboost_are_marked_right():
    for item in pool(ExerciseKind.ADABOOST):
        made = item.exercise.round
        error = kept(made.weights[made.wrong].sum())
        alpha = kept(kept(math.log(kept((1 - error) / error))) / 2)
        up, down = kept(math.exp(alpha)), kept(math.exp(-alpha))
        # Row by row, where the worked solution takes the wrong rows together.
        raised = [
            kept(w * (up if wrong else down)) for w, wrong in zip(made.weights, made.wrong, strict=True)
        ]
        replies = error, alpha, kept(raised[item.exercise.row] / sum(raised))
        assert all(map(Margin.accepts, map(margin, item.exercise.questions), replies))


def test_a_number_with_no_working_may_be_off_by_one_in_its_last_decimal():
    found = margin(NumberQuestion(2 / 3))
    assert found == Margin(0.667, 0.0015, 3)
    assert [found.accepts(reply) for reply in (0.665, 0.666, 0.668, 0.67)] == [False, True, True, False]


@pytest.mark.parametrize(
    "question",
    [
        NumberQuestion(float(Fraction(1, 16))),
        NumberQuestion(0.004),
        NumberQuestion(0.4, ((Mark.UNWEIGHTED, 0.402),)),
        ChoiceQuestion((Mark.RIGHT, Mark.RIGHT, Mark.WRONG)),
    ],
    ids=["on the edge", "tiny", "a mistake passes", "tied"],
)
def test_a_doubtful_question_cannot_be_marked(question):
    assert not can_be_marked(question)


def test_a_list_is_marked_number_by_number():
    question = ListQuestion((1.5, 3.0), ((Mark.VALUES_FOR_MIDPOINTS, (1, 2, 4)), (Mark.UNSORTED, (2.5, 1.5))))
    first, second = numbers_of(question)
    assert first == NumberQuestion(1.5, ((Mark.VALUES_FOR_MIDPOINTS, 1),))
    assert second == NumberQuestion(3.0, ((Mark.VALUES_FOR_MIDPOINTS, 2), (Mark.UNSORTED, 2.5)))
