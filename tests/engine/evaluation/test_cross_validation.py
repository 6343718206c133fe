import numpy as np
import pandas as pd
import pytest

from engine import Cart
from engine.dataset import Dataset
from engine.evaluation.comparison import Score
from engine.evaluation.cross_validation import (
    FewerFolds,
    Folds,
    LoneClasses,
    TooFewToValidate,
    ValidatedPath,
    cross_predict,
    make_folds,
    validate_path,
)
from engine.evaluation.refitting import PrunedLike
from engine.jobs import progress
from engine.methods.rpart.method import Rpart
from pages.common.wording import stopping
from sample_data import read_sample


def dataset(name, regression=False):
    frame = read_sample(name).frame
    return Dataset.of(frame.iloc[:, :-1], frame.iloc[:, -1], regression)


def test_folds_are_seeded_even_and_stratified():
    data = dataset("penguins")
    folds = make_folds(data, 10, seed=1)
    table = pd.crosstab(folds.numbers, data.y)
    assert len(folds) == 10 and not folds.notes
    assert (table.max() - table.min()).max() == 1 and np.ptp(table.sum(axis=1)) == 1
    assert (folds.numbers == make_folds(data, 10, seed=1).numbers).all()
    assert (folds.numbers != make_folds(data, 10, seed=2).numbers).any()


@pytest.mark.parametrize(
    "method", [Cart(), Cart(class_weight="balanced"), Rpart(minsplit=2, prior=[0.5, 0.5])]
)
def test_tiny_data_get_fewer_folds_and_a_note(method):
    data = Dataset.of([[1], [2], [9]], list("aab"), False)
    folds = make_folds(data, 10)
    assert folds.notes == (FewerFolds(10, 3), LoneClasses(("b",)))
    assert "3 folds" in stopping.phrase(folds.notes[0]) and "Class b" in stopping.phrase(folds.notes[1])
    assert cross_predict(method, data, folds).decisions[2] == 0
    path = method.learn(data, {}).grown.pruning_path("errors")
    assert np.isfinite(validate_path(method, data, path, folds).standard_errors).all()


def test_one_row_or_one_fold_is_refused():
    with pytest.raises(TooFewToValidate):
        make_folds(Dataset.of([[1]], ["a"], False))
    with pytest.raises(TooFewToValidate):
        cross_predict(Cart(), Dataset.of([[1], [2]], list("ab"), False), Folds(np.zeros(2, int)))


def test_each_row_is_predicted_without_its_own_fold():
    frame = read_sample("penguins").frame
    X, y, method = frame.iloc[:, :-1], frame.iloc[:, -1], Cart(max_depth=2)
    folds = make_folds(dataset("penguins"), 3)
    found = cross_predict(method, dataset("penguins"), folds)
    for held in (folds.numbers == fold for fold in range(3)):
        assert found.estimates[held] == pytest.approx(method.fit(X[~held], y[~held]).predict_proba(X[held]))


@pytest.mark.parametrize(
    ("name", "method", "risk"),
    [
        ("penguins", Cart(), "impurity"),
        ("penguins", Cart(loss=[[0, 1, 1], [5, 0, 5], [1, 2, 0]]), "loss"),
        ("diabetes", Cart(criterion="squared_error", max_depth=3), "impurity"),
    ],
)
def test_the_path_agrees_with_pruning_each_fold_by_hand(name, method, risk):
    data = dataset(name, name == "diabetes")
    folds, path = make_folds(data, 3), method.learn(data, {}).pruning_path(risk)
    alphas = [*np.sqrt(path.alphas[:-1] * path.alphas[1:]), np.inf]
    answers = np.zeros((len(path), len(data)), dtype=data.y.dtype)
    for held in (folds.numbers == fold for fold in range(3)):
        own = method.learn(data.take(np.flatnonzero(~held)), {}).pruning_path(risk)
        for step, alpha in enumerate(alphas):
            tree = own.prune(max(alpha * (~held).mean(), 1e-99 * step))
            answers[step, held] = tree.decide(tree.estimate(data.values[:, held]))
    loss = np.array(method.loss or 1 - np.eye(3))
    errors = (answers - data.y) ** 2 if data.regression else loss[data.y, answers]
    found = validate_path(method, data, path, folds)
    assert found.errors == pytest.approx(errors.mean(axis=1))
    assert found.standard_errors == pytest.approx(errors.std(axis=1) / np.sqrt(len(data)))
    assert cross_predict(PrunedLike(method, path, 3), data, folds).decisions == pytest.approx(answers[3])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("unit", [2.0**320, 2.0**-320])
def test_standard_errors_scale_with_the_largest_and_smallest_targets(unit):
    frame, method = read_sample("diabetes").frame, Cart(criterion="squared_error", max_depth=3)

    def standard_errors(scale):
        data = Dataset.of(frame.iloc[:, :-1], frame.iloc[:, -1] * scale, True)
        folds, path = make_folds(data, 3), method.learn(data, {}).pruning_path()
        score = Score.of(data, cross_predict(method, data, folds))
        return np.append(validate_path(method, data, path, folds).standard_errors, score.standard_error)

    assert standard_errors(unit) / unit**2 == pytest.approx(standard_errors(1.0))


@pytest.mark.parametrize("method", [Cart(loss=[[0, 1], [3, 0]]), Rpart(loss=[[0, 1], [3, 0]], minsplit=2)])
def test_the_loss_is_not_transposed(method):
    data = Dataset.of(np.arange(10)[:, None], list("AAAAAAAABB"), False)
    found = validate_path(method, data, method.learn(data, {}).pruning_path("loss"), make_folds(data, 10))
    assert found.errors[-1] == pytest.approx(0.6)


def test_the_minimum_and_the_one_standard_error_tree_are_the_smallest_that_qualify():
    found = ValidatedPath(np.array([0.3, 0.2, 0.2, 0.26, 0.25, 0.5]), np.full(6, 0.05), 0.5)
    assert (found.minimum, found.limit, found.one_standard_error) == (2, 0.25, 4)


def test_progress_rises_once_over_all_the_folds():
    data, told = dataset("iris"), []
    token = progress.set(told.append)
    cross_predict(Cart(), data, make_folds(data, 4))
    progress.reset(token)
    assert told == sorted(told)
    assert {0.25, 0.5, 0.75, 1} <= set(told)
    assert told[-1] == 1
