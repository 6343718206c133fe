"""Pages take any ensemble at its word. This one adds two regression trees, so neither is its answer."""

from dataclasses import dataclass, replace
from itertools import accumulate, product

import numpy as np
import pandas as pd
import pytest

from engine import Cart
from engine.dataset import Dataset
from engine.model import Ensemble, Method
from pages.common.lesson.case import Case
from pages.common.methods import METHODS
from pages.common.wording.numbers import decimal
from pages.common.wording.splits import prediction_text
from pages.exports.rules import rules_text
from pages.predict.scene import case_scene
from tests.pages.lessons import frames, sample, typed, words
from tests.pages.walking import PAGES, checked, page_app


@dataclass(frozen=True, eq=False)
class Sum(Ensemble):
    summands: tuple

    @property
    def members(self):
        return self.summands

    def estimate(self, values):
        return sum(tree.estimate(values) for tree in self.summands)


@dataclass(frozen=True)
class TwoRounds(Method):
    def learn(self, data, imposed):
        stump = Cart(criterion="squared_error", max_depth=1)
        first = stump.learn(data, imposed)
        return Sum(data, None, (first, stump.learn(replace(data, y=data.y - first.answers(data.values)), {})))


@pytest.fixture
def results(monkeypatch):
    descriptor = replace(METHODS["hunt"], make=TwoRounds, settings=())
    monkeypatch.setitem(METHODS, "two_rounds", descriptor)
    return sample("ten_rows", "two_rounds")


def test_predict_gives_the_models_answer_and_not_its_first_trees(results):
    values = results.train.values[:, :1]
    own, first = (model.answers(values).item() for model in (results.model, results.tree))
    sentence = frames(case_scene(results.model, Case(values[:, 0], ("1",))))[-1].sentence
    assert prediction_text(results.train, own) in sentence
    assert prediction_text(results.train, first) not in sentence


def test_predict_takes_the_case_through_each_tree(results, monkeypatch):
    def staged(self, values):
        return accumulate(tree.answers(values) for tree in self.summands)

    monkeypatch.setattr(Sum, "staged_answers", staged)
    values = results.train.values[:, :1]
    *steps, _result = frames(case_scene(results.model, Case(values[:, 0], ("1",))))
    first, second, whole = (
        decimal(each.answers(values).item()) for each in (*results.model.trees, results.model)
    )
    assert [step.sentence for step in steps] == [
        f"Tree 1 gives {first} for this case.",
        f"Tree 2 gives {second} for this case.",
    ]
    assert f"1 {first} {first} 2 {second} {whole}" in " ".join(words(steps[-1]).split())


@dataclass(frozen=True, eq=False)
class Logistic(Sum):
    """Regression trees that add up to the log-odds of the second class."""

    def estimate(self, values):
        second = 1 / (1 + np.exp(-super().estimate(values)))
        return np.hstack([1 - second, second])


@dataclass(frozen=True)
class OneRound(Method):
    def learn(self, data, imposed):
        signs = Dataset.of(
            pd.DataFrame(data.values.T, columns=[f.name for f in data.features]), 2.0 * data.y - 1, True
        )
        return Logistic(data, None, (Cart(criterion="squared_error", max_depth=2).learn(signs, {}),) * 2)


@pytest.mark.parametrize(
    ("page", "tab"),
    [
        ("predict", ""),
        *product(["evaluate"], ["errors", "roc"]),
        *product(["interpret"], ["why", "dependence", "importance"]),
        *product(["compare"], ["trees", "parting", "stability"]),
    ],
)
def test_classes_may_come_from_regression_trees(monkeypatch, page, tab):
    monkeypatch.setitem(METHODS, "one_round", replace(METHODS["hunt"], make=OneRound, settings=()))
    results = typed("one_round", x=range(12), y="AAAABABBABBB")
    checked(page_app(page, replace(results.lesson, folds=2), tab=tab, refits="10"))
    *_steps, result = frames(case_scene(results.model, Case(np.zeros(1), ("0",))))
    assert "Prediction: A, with probability 0.881." in result.sentence


def test_the_rules_are_those_of_every_tree(results):
    assert rules_text(results.model).count("IF ") == results.model.n_leaves == 4


@pytest.mark.parametrize("page", PAGES)
def test_every_page_shows_it(results, page):
    checked(page_app(page, results.lesson))
