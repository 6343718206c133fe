"""The shipped courses: their languages, their names in links, and the numbers in their answers."""

import re
from pathlib import Path

import pytest

from engine import shap_values
from engine.evaluation.errors import mean_error
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.lesson.view import View
from pages.common.wording.numbers import decimal, percent
from pages.courses.on_offer import SHIPPED, find_place, load_course, places
from pages.evaluate.tuning.grid import tuning_of

RELEASED = {
    **dict.fromkeys(["gini", "cuts", "winner", "regression"], ""),
    **{"regions": "boundaries", "limits": "boundaries", "kinds": "compare", "measures": "impurity"},
    **{page: page for page in ("predict", "pruning", "categories", "evaluate")},
}
OF_THE_LECTURES = re.compile(r"\b(the slides|chapter|diapositivas?|capítulo)\b", re.IGNORECASE)


def results_at(name):
    return Results(find_place(name).screen.lesson, Memo(48))


def with_setting(results, name, value):
    return results.but(results.lesson.with_setting(name, value))


def numbers(text):
    return re.findall(r"\d+(?:\.\d+)?%?", text)


def says(name, *figures):
    """Each figure stands in the stop's answer, in this order."""
    remaining = iter(numbers(find_place(name).stop.answer.in_language("en")))
    assert all(str(figure) in remaining for figure in figures), figures


@pytest.mark.parametrize("name", SHIPPED)
def test_each_stop_asks_a_question_in_both_languages_with_the_same_numbers(name):
    for place in places(name):
        assert place.stop.text and place.stop.answer and find_place(place.name) == place
        for text in filter(None, place.stop.texts):
            assert numbers(text.versions["en"]) == numbers(text.versions["es"])


def test_every_released_name_is_a_stop_on_the_same_page():
    assert {name: find_place(name).screen.page for name in RELEASED} == RELEASED
    assert [find_place(name) for name in (None, "", "trees.", "trees.gini", "course.1")] == [None] * 5


def test_only_the_lectures_course_speaks_of_the_lectures():
    courses = [*(text for stop in load_course().stops for text in stop.texts), load_course("lectures").title]
    catalogue = Path(__file__).parents[3] / "pages/common/locale/es/messages.po"
    words = [catalogue.read_text(encoding="utf-8"), *(str(text.versions) for text in courses)]
    assert not OF_THE_LECTURES.findall(" ".join(words))


def test_the_answers_on_growth():
    tree = results_at("trees.regression").tree
    y = tree.data.y
    squares = [len(part) * part.var() for part in (y, y[:6], y[6:])]
    means = [decimal(mean) for mean in sorted(set(tree.predict(results_at("trees.regression").problem.X)))]
    says("trees.regression", 6.5, *means, decimal(squares[0]), decimal(squares[1] + squares[2]))
    says("regression", *means, decimal(squares[1] + squares[2]))
    boosted = with_setting(results_at("trees.boosting"), "n_estimators", 1)
    after = boosted.model.predict(boosted.problem.X)
    assert len(set(after[:6])) == 1 and after[5] != after[6]
    says("trees.boosting", decimal(y.mean() - y[:6].mean()), decimal(y.mean()), decimal(after[0]))


def test_the_answers_on_adaboost():
    results = results_at("trees.adaboost")
    X, y = results.problem.X, results.problem.y.to_numpy()
    wrong = [tree.predict(X) != y for tree in results.model.trees]
    says("trees.adaboost", *(rows.sum() for rows in wrong))
    assert sum(wrong).max() == 1 and (results.model.predict(X) == y).all()
    weights = results.model.trees[1].data.weights
    assert weights / weights.sum() == pytest.approx([1 / 6 if missed else 1 / 14 for missed in wrong[0]])


def errors_by_leaves(name, word):
    results = results_at(name)
    trees = map(results.path.subtree, range(len(results.path)))
    return {
        tree.n_leaves: [word(mean_error(tree, rows)) for rows in (results.train, results.test)]
        for tree in trees
    }


def test_the_answers_on_overfitting_and_pruning():
    moons = errors_by_leaves("trees.pruning", percent)
    assert results_at("trees.overfitting").lesson == results_at("trees.pruning").lesson
    assert (list(moons)[:2], moons[8][0], moons[6][0]) == ([8, 6], "0%", percent(1 / 40))
    says("trees.overfitting", 4, moons[4][1], 8, moons[8][1])
    says("trees.pruning", 6, moons[8][1], moons[6][1])
    sine = errors_by_leaves("pruning", decimal)
    says("pruning", sine[8][0], sine[7][0], sine[8][1], sine[7][1])
    many = errors_by_leaves("regions", percent)
    says("regions", 4, many[4][1], max(many) - 4, many[4][0], *many[max(many)])
    deep = {depth: with_setting(results_at("limits"), "max_depth", depth) for depth in (2, 3, 4, 5, 6, 9, 10)}
    test = {depth: percent(mean_error(each.tree, each.test)) for depth, each in deep.items()}
    says("limits", test[2], 2, test[3], 3, 5, test[6], 6, "0%", 10)
    assert test[3] == test[4] == test[5]
    assert [mean_error(deep[depth].tree, deep[depth].train) > 0 for depth in (9, 10)] == [True, False]


def test_the_answer_on_tuning():
    results = results_at("trees.tuning")
    trials = tuning_of(results, View({"evaluate.values": "1-10"})).trials
    taken = with_setting(results, "max_depth", trials.winner + 1)
    errors = trials.errors[trials.winner], mean_error(taken.tree, taken.test)
    says("trees.tuning", trials.winner + 1, *map(percent, errors))
    assert trials.training_errors.argmin() == 9


def test_the_answer_on_losses():
    def missed(results):
        truth = results.problem.y_test.to_numpy()
        wrong = results.model.predict(results.problem.X_test) != truth
        return [wrong[truth == label].sum() for label in "AB"]

    plain = results_at("evaluate")
    before, after = missed(plain), missed(with_setting(plain, "loss", ((0.0, 3.0), (1.0, 0.0))))
    says("evaluate", *before, *after, *(3 * a + b for a, b in (before, after)))


def test_the_answer_on_shapley_values():
    results = results_at("trees.interpret")
    found = shap_values(results.model, results.problem.X[:1])
    _popcorn, soda, age = found.values[0, :, 1]
    says("trees.interpret", decimal(-soda), decimal(age), decimal(found.base_values[0, 1]), 1)
