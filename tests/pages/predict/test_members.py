"""What Predict shows of an ensemble adds up to what the ensemble predicts."""

import re

import numpy as np
import pytest

from engine.ensembles.boosting import scored_columns
from engine.explain.contributions import BoostedSum, samme_scores
from engine.explain.ensemble_scores import probability_term
from pages.common.lesson.case import Case
from pages.common.methods.ensembles import ENSEMBLES
from pages.common.wording.numbers import decimal
from pages.common.wording.splits import prediction_text
from pages.predict.scene import case_scene
from tests.pages.lessons import few_rounds, frames, typed, words

BOOSTERS = ["gradient_boosting", "xgboost", "lightgbm", "catboost"]
REFUSED = {("adaboost", 0), ("catboost", 3)}
TASKS = [(method, k) for method in ENSEMBLES for k in (0, 2, 3) if (method, k) not in REFUSED]


def drawn(method, n_classes, seed):
    """A model of a random table with a category and missing values, and some cases for it."""
    random = np.random.default_rng(seed)
    x, kind = random.normal(size=24).round(2), random.integers(3, size=24)
    y = (x + kind + random.normal(0, 0.7, 24)).round(2)
    labels = np.array(list("bac"))[y.argsort().argsort() * n_classes // 24] if n_classes else y
    cells = ["" if random.random() < 0.1 else value for value in x]
    results = typed(method, None, few_rounds(method).items(), x=cells, kind=[f"k{k}" for k in kind], y=labels)
    return results.model, [*results.train.values.T[:2], np.array([np.nan, 3.0])]


def last_frame(model, values):
    return frames(case_scene(model, Case(values, ("?",) * len(values))))[-1]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("method", "n_classes"), TASKS)
def test_the_result_shown_is_the_models(method, n_classes, seed):
    model, cases = drawn(method, n_classes, seed)
    for values in cases:
        frame, answer = last_frame(model, values), model.answers(values[:, None]).item()
        assert re.search(rf"[Pp]rediction(:| is) {prediction_text(model.data, answer)}[.,]", frame.sentence)
        estimates = model.estimate(values[:, None])[0]
        column = int(answer) if n_classes else 0
        if method in BOOSTERS and n_classes == 2:
            column = scored_columns(model.data)[0]
        worked_out = (f"{sign} {decimal(estimates[column])}".replace("-", "−") for sign in "=≈")
        assert any(result in words(frame) for result in worked_out)


@pytest.mark.parametrize(("method", "n_classes"), [task for task in TASKS if task[0] in BOOSTERS])
def test_start_plus_rate_times_the_leaves_is_the_prediction(method, n_classes):
    model, cases = drawn(method, n_classes, 7)
    for values in cases:
        added, columns = BoostedSum.of(model, values), scored_columns(model.data)
        scores = np.array([float(added.whole(k).value) for k in range(len(columns))])
        assert [float(added.update(2, k).value) for k in range(len(columns))] == pytest.approx(scores)
        shown = (
            [float(probability_term(scores, k).value) for k in range(len(scores))] if n_classes else scores
        )
        assert shown == pytest.approx(model.estimate(values[:, None])[0, columns])


@pytest.mark.parametrize("n_classes", [2, 3])
def test_adaboosts_scores_give_its_probabilities(n_classes):
    model, cases = drawn("adaboost", n_classes, 7)
    for values in cases:
        powers = np.exp([float(score.value) for score in samme_scores(model.votes(values), n_classes)])
        assert powers / powers.sum() == pytest.approx(model.estimate(values[:, None])[0])


def test_a_forest_says_when_the_vote_and_the_mean_disagree():
    random = np.random.default_rng(0)
    columns = {"a": random.random(60), "b": random.random(60), "y": random.choice(["p", "q"], 60)}
    model = typed("bagging", None, [("n_estimators", 5), ("max_depth", 2)], **columns).model
    grid = random.random((2, 3000))
    by_vote = np.mean([tree.answers(grid) for tree in model.trees], axis=0) > 0.5
    apart = by_vote != model.answers(grid)
    assert "instead" in words(last_frame(model, grid[:, apart][:, 0]))
    assert "also gives" in words(last_frame(model, grid[:, ~apart][:, 0]))
