import math
from fractions import Fraction

import numpy as np
import pytest
from sklearn import metrics as oracle

from engine.dataset import Dataset
from engine.evaluation.metrics import Confusion, Statistic, baseline, regression_errors, roc
from pages.common.wording.phrases import name


def values(lines):
    return [float(line.value) for line in lines.values()]


def test_two_classes_as_caret_gives_them():
    confusion = Confusion(np.array([[35, 130], [9, 423]]))
    overall = confusion.overall()
    expected = {
        Statistic.ACCURACY: 0.767169179,
        Statistic.ACCURACY_LOWER: 0.731153709,
        Statistic.ACCURACY_UPPER: 0.800516912,
        Statistic.NO_INFORMATION_RATE: 0.723618090,
        Statistic.ACCURACY_P_VALUE: 0.00896427796,
        Statistic.KAPPA: 0.247340208,
        Statistic.MCNEMAR_P_VALUE: 2.47937057e-24,
    }
    assert {key: float(overall[key].value) for key in expected} == pytest.approx(expected, abs=0, rel=1e-7)
    assert confusion.majority == 1 and confusion.outcomes(1) == (423, 9, 130, 35)
    assert values(confusion.by_class(1)) == pytest.approx(
        [0.9791667, 0.2121212, 0.7649186, 0.7954545, 0.8588832, 0.7236181, 0.7085427, 0.9262982, 0.5956439]
    )


def test_three_classes_as_caret_gives_them():
    confusion = Confusion(np.array([[49, 5, 5], [5, 58, 8], [3, 6, 39]]))
    assert float(confusion.overall()[Statistic.KAPPA].value) == pytest.approx(0.727802733)
    assert confusion.overall()[Statistic.MCNEMAR_P_VALUE].value == pytest.approx(0.852880848)
    assert confusion.by_class(2)[Statistic.SPECIFICITY].value == Fraction(9, 10)


def test_a_formula_holds_the_cells():
    found, everyone = Confusion(np.array([[5, 2], [3, 7]])).by_class(1)[Statistic.SENSITIVITY].term.parts
    assert [found.value, *(part.value for part in everyone.parts)] == [7, 7, 3]


def test_equal_mistakes_get_no_continuity_correction():
    assert Confusion(np.array([[5, 2], [2, 7]])).overall()[Statistic.MCNEMAR_P_VALUE].value == 1


@pytest.mark.parametrize(("cells", "accuracy"), [([[4]], 1), ([[4, 0], [0, 0]], 1), ([[0, 4], [0, 0]], 0)])
def test_what_cannot_be_worked_out_is_nan(cells, accuracy):
    confusion = Confusion(np.array(cells))
    overall = confusion.overall()
    assert overall[Statistic.ACCURACY].value == accuracy and overall[Statistic.ACCURACY_P_VALUE].value == 1
    assert math.isnan(confusion.by_class(0)[Statistic.BALANCED_ACCURACY].value)


def test_a_class_that_training_never_saw_gets_its_own_row():
    confusion = Confusion.of(np.array([0, 1, 1, 2]), np.array([0, 0, 1, 1]), 2)
    assert confusion.cells.tolist() == [[1, 0, 0], [1, 1, 0], [0, 1, 0]]
    assert confusion.total_loss(np.array([[0.0, 5], [3, 0]])).value == 3 + 5


def test_roc_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    scores = random.integers(0, 6, 80) / 5
    positive = random.random(80) < scores
    curve = roc(positive, scores)
    expected = oracle.roc_curve(positive, scores, drop_intermediate=False)
    found = [curve.false_positive_rates, curve.true_positive_rates, curve.thresholds]
    assert np.array(found) == pytest.approx(np.array(expected))
    assert curve.auc == pytest.approx(oracle.roc_auc_score(positive, scores))
    assert roc(np.ones(80, bool), scores) is None


def test_regression_errors_agree_with_scikit_learn():
    truth, predicted = np.random.default_rng(0).normal(size=(2, 30))
    scorers = [
        oracle.mean_squared_error,
        oracle.root_mean_squared_error,
        oracle.mean_absolute_error,
        oracle.r2_score,
    ]
    assert values(regression_errors(truth, predicted)) == pytest.approx(
        [f(truth, predicted) for f in scorers]
    )
    assert math.isnan(regression_errors(np.full(3, 3.3), np.zeros(3))[Statistic.R_SQUARED].value)


def test_the_baseline_asks_no_question():
    assert baseline(Dataset.of([[1], [2], [3]], list("abb"), False)) == 1
    assert baseline(Dataset.of([[1], [2], [3]], [1, 2, 6], True)) == 3


def test_every_statistic_has_a_name():
    assert all(map(name, Statistic))
