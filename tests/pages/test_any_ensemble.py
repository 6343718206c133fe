"""Pages take any ensemble at its word. This one adds two regression trees, so neither is its answer."""

from dataclasses import dataclass, replace

import pytest

from engine import Cart
from engine.model import Ensemble, Method
from pages.methods import METHODS
from pages.predict.scene import case_scene
from pages.predict.wording import Case
from pages.sharing.rules import rules_text
from pages.wording.splits import prediction_text
from tests.pages.lessons import frames, sample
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


def test_the_rules_are_those_of_every_tree(results):
    assert rules_text(results.model).count("IF ") == results.model.n_leaves == 4


@pytest.mark.parametrize("page", PAGES)
def test_every_page_shows_it(results, page):
    checked(page_app(page, results.lesson))
