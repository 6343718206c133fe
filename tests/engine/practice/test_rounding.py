import math

import pandas as pd
import pytest

from engine import C45, Cart
from engine.dataset import Dataset
from engine.explain.working import Quantity
from engine.measures import Measure
from engine.practice.mistakes import split_questions
from engine.practice.questions import ChoiceQuestion, ListQuestion, Mark
from engine.practice.sheet import ExerciseKind, Sheet, make_sheet
from engine.record import Record
from engine.rows import Rows
from pages.practice.wording import stories
from sample_data import SAMPLES, read_sample
from tests.engine.practice.test_sheet import POPCORN, dataset

FORGIVEN = (Mark.RIGHT, Mark.ROUNDING)


def workings(method, data: Dataset, most=8):
    """For some splits of the root: the question about each (quantity, branch), and the branches' rows."""
    record = Record(method.grower(data), Rows.of(data))
    for splits in filter(None, map(record.scored_splits, range(len(data.features)))):
        for at in range(0, len(splits), math.ceil(len(splits) / most)):
            asked = {(line.quantity, line.branch): one for line, one in split_questions(record, splits[at])}
            yield asked, splits[at].sizes


def is_forgiven(question, reply):
    """Or a mistake fits as well, and both are said."""
    mark = question.mark(reply)
    return mark in FORGIVEN or (mark in dict(question.mistakes) and question.rounding_gives(reply))


def test_a_weighted_gini_from_a_rounded_child_is_told_that_it_is_rounding():
    found = (asked[Measure.WEIGHTED, None] for asked, _sizes in workings(Cart(), POPCORN))
    question = next(one for one in found if one.answer == pytest.approx(10 / 21))
    replies = ["0.476", "0.474", "0.472", "0.45", "0.49"]
    marks = [Mark.RIGHT, Mark.ROUNDING, Mark.UNWEIGHTED, Mark.WRONG, Mark.WRONG]
    assert list(map(question.mark, replies)) == marks


@pytest.mark.parametrize("method", [Cart(), Cart(criterion="entropy"), C45()])
@pytest.mark.parametrize("name", ["popcorn", "tennis", "iris"])
def test_whatever_follows_from_two_decimals_is_right_or_rounding(name, method):
    for asked, sizes in workings(method, dataset(read_sample(name).frame), most=4):
        children = [round(asked[Quantity.IMPURITY, at].answer, 2) for at in range(len(sizes))]
        weighted, gain = asked[Measure.WEIGHTED, None], asked[Measure.GAIN, None]
        after, before = sizes @ children / sizes.sum(), round(weighted.answer + gain.answer, 2)
        assert is_forgiven(weighted, f"{after:.3f}")
        assert is_forgiven(gain, f"{before - after:.3f}")
        assert is_forgiven(gain, f"{before - round(after, 2):.2f}")
        assert weighted.mark(f"{after + 0.04:.3f}") not in FORGIVEN


def test_a_sum_of_squares_around_a_rounded_mean_is_rounding():
    y = [151, 75, 141, 206, 135, 97, 138]
    data = dataset(pd.DataFrame({"x": [1] * 6 + [2], "y": y}))
    ((asked, _sizes),) = workings(Cart(criterion="squared_error"), data)
    assert asked[Quantity.MEAN, 0].mark("134") is Mark.RIGHT
    squares = sum((value - 134) ** 2 for value in y[:6])
    assert asked[Measure.SSE, None].mark(f"{squares:.3f}") is Mark.ROUNDING
    assert asked[Measure.SSE, None].mark(f"{squares + 900:.3f}") is Mark.WRONG


CLOSE = {"x": [0.001 * n for n in range(1, 9)], "y": [1e-8 * n * n for n in range(8)]}


@pytest.mark.parametrize("name", [*SAMPLES, "close"])
def test_the_precision_that_is_asked_for_is_accepted(name):
    table = dataset(read_sample(name).frame if name in SAMPLES else pd.DataFrame(CLOSE))
    for seed in range(3):
        for item in make_sheet(Sheet(seed, own_table=True), stories(), table):
            for question in item.exercise.questions:
                if isinstance(question, ChoiceQuestion):
                    assert len(question.answer) < min(3, len(question.marks))
                    continue
                if isinstance(question, ListQuestion):
                    reply = " ".join(f"{value:.{question.places}f}" for value in question.answer)
                else:
                    reply = f"{question.answer:.2e}" if question.is_tiny else f"{question.answer:.3f}"
                assert question.mark(reply) is question.mark(reply.replace(".", ",")) is Mark.RIGHT
            if item.kind is ExerciseKind.THRESHOLDS:
                assert question.mark(" ".join(map(str, item.exercise.values))) is Mark.VALUES_FOR_MIDPOINTS


def test_no_invented_question_has_three_right_options():
    for seed in range(25):
        sheet = Sheet(seed, (ExerciseKind.ROOT, ExerciseKind.PRUNING), measure="error")
        for item in make_sheet(sheet, stories(), POPCORN):
            assert len(item.exercise.questions[0].answer) < 3
