"""The Tuning tab, and the tasks that courses set for it."""

import re
from dataclasses import replace

import numpy as np
import pytest

from engine import Cart, RandomForest
from engine.evaluation.errors import mean_error
from pages.common.formats.screen import Screen, read, write
from pages.common.lesson.data_choice import DataChoice, Generated
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.lesson.view import View
from pages.common.methods import LEARNERS
from pages.common.methods.descriptor import Kind
from pages.common.methods.script import TABLE_FILE
from pages.common.wording.numbers import percent
from pages.evaluate.tuning.figures import Scale, nearest_cell
from pages.evaluate.tuning.grid import BadValues, tuning_of, typed_values, usual_values, variable_settings
from pages.evaluate.tuning.grid_search import grid_search_text
from pages.evaluate.tuning.scene import tuning_display
from pages.exports.code import script_text, table_csv
from pages.registry import PAGES
from tests.pages.lessons import frames, sample, typed, words
from tests.pages.walking import checked, page_app


def view(live=True, **choices):
    return View({f"evaluate.{key}": value for key, value in choices.items()}, live=live)


def moons(method="cart", **settings):
    lesson = Lesson(DataChoice(Generated("moons", size=60, noise=0.35)), method, tuple(settings.items()))
    return Results(replace(lesson, folds=3), Memo(50))


def numeric(method, regression=True, held_out=0.0, **settings):
    """Its large nodes have no ties."""
    random = np.random.default_rng(2)
    a, b, c = random.normal(size=(3, 150)).round(4)
    y = (2 * a + b * c + random.normal(0, 1, 150)).round(3)
    results = typed(
        method, settings=settings.items(), a=a, b=b, c=c, y=y if regression else np.where(y > 0, "B", "A")
    )
    return results.but(replace(results.lesson, folds=3, data=replace(results.lesson.data, held_out=held_out)))


def scene_of(results, **choices):
    return tuning_display(results, view(**choices)).build()


def run_script(results, tmp_path, monkeypatch, more=""):
    monkeypatch.chdir(tmp_path)
    (tmp_path / TABLE_FILE).write_bytes(table_csv(results))
    names = {}
    exec(script_text(results) + more, names)
    return names


def test_training_and_test_error_for_depths_0_to_4_are_drawn_and_choose_nothing():
    results = moons()
    every = frames(scene_of(results, values="0-4", judge="held_out"))
    training, test = every[0].panels["errors"].content.traces
    trees = [Cart(max_depth=depth).learn(results.train, {}) for depth in range(5)]
    assert training["x"] == test["x"] == [0, 1, 2, 3, 4]
    assert training["y"] == pytest.approx([mean_error(tree, results.train) for tree in trees], abs=1e-5)
    assert test["y"] == pytest.approx([mean_error(tree, results.test) for tree in trees], abs=1e-5)
    assert not any(re.search("Use |Winner|lowest", words(frame)) for frame in every)


def test_depth_0_can_be_taken_and_its_script_grows_one_leaf(tmp_path, monkeypatch):
    results = moons(max_depth=0)
    assert results.model.n_leaves == run_script(results, tmp_path, monkeypatch)["model"].get_n_leaves() == 1
    for page in ("step_through", "boundaries", "pruning", "evaluate"):
        checked(page_app(page, results.lesson))


def test_test_error_against_the_number_of_trees_has_a_curve_for_each_max_features():
    results = numeric("random_forest", held_out=0.3, n_estimators=2, max_depth=3)
    choices = {"values": "1-20", "second": "max_features", "judge": "held_out"}
    lines = scene_of(results, **choices).frame(0).panels["errors"].content.traces
    assert [line["name"] for line in lines] == [f"max_features = {m}" for m in (1, 2, 3)]
    for m, line in enumerate(lines, 1):
        forest = RandomForest(n_estimators=7, max_depth=3, max_features=m).learn(results.train, {})
        assert line["y"][6] == pytest.approx(mean_error(forest, results.test), abs=1e-3)
    assert tuning_of(results, view(**choices)).estimate.trees == 3 * 20


TWO = {"setting": "max_leaf_nodes", "values": "2-6", "second": "min_samples_split", "second_values": "2,3,20"}


def test_two_settings_on_moons_give_a_heat_map_whose_cells_open_their_folds():
    results = moons()
    frame = scene_of(results, **TWO).frame(7)
    assert re.findall(r'data-goto="(\d+)"', "".join(frame.panels["errors"].content)) == [*map(str, range(15))]
    assert frame.panels["working"].title == "max_leaf_nodes = 4, min_samples_split = 3"
    for fold in range(3):
        held = results.folds.numbers == fold
        tree = Cart(max_leaf_nodes=4, min_samples_split=3).learn(
            results.train.take(np.flatnonzero(~held)), {}
        )
        wrong = round(20 * mean_error(tree, results.train.take(np.flatnonzero(held))))
        assert f" {fold + 1} {wrong} 20 {wrong / 20:g} " in " ".join(words(frame).split())
    assert len(scene_of(results, **TWO, figure="curves").frame(0).panels["errors"].content.traces) == 3 + 2


def test_the_test_error_shows_only_once_a_choice_is_taken_and_taking_it_fits_no_grid_again():
    results = moons()
    tuning = tuning_of(results, view(**TWO))
    assert not any("test error" in words(frame).lower() for frame in frames(scene_of(results, **TWO)))
    taken = results.but(tuning.applied(tuning.trials.winner, results.lesson))
    error = percent(mean_error(taken.model, taken.test))
    assert f"Its test error is {error}." in words(scene_of(taken, **TWO).frame(0))
    assert tuning_of(taken, view(**TWO)).trials is tuning.trials


def test_any_number_of_features_that_is_taken_shows_in_the_sidebar_and_travels_in_a_link():
    results = sample("diabetes", "random_forest", max_depth=1)
    lesson = tuning_of(results, view(setting="max_features", values="6")).applied(0, results.lesson)
    checked(page_app("evaluate", lesson, rows="training"))
    assert read(write(Screen(lesson), results.memo), PAGES[""]).screen.lesson.setting("max_features") == 6


def test_a_setting_is_chosen_by_the_loss_matrix():
    loss = np.array([[0, 1], [9, 0]])
    results = moons("rpart", loss=((0, 1), (9, 0)))
    tuning = tuning_of(results, view(values="0.05"))
    answers = results.but(tuning.applied(0, results.lesson)).cross_predictions().decisions
    assert tuning.trials.errors[0] == pytest.approx(loss[results.train.y.astype(int), answers].mean())
    assert grid_search_text(tuning_of(moons(loss=((0, 1), (9, 0))), view())) is None


@pytest.mark.parametrize(
    ("results", "choices"),
    [
        (numeric("cart"), {"values": "1-3", "second": "min_samples_leaf", "second_values": "8 0.2"}),
        (
            numeric("cart", False, 0.2, criterion="entropy_nats", min_samples_leaf=12),
            {"setting": "ccp_alpha", "values": "0,01; 0,1; 0,25"},
        ),
        (numeric("adaboost", False, n_estimators=2), {"setting": "max_depth", "values": "1,2"}),
        (
            numeric("gradient_boosting", n_estimators=2, max_depth=1),
            {"values": "2 5", "second": "learning_rate", "second_values": "0.1, 1"},
        ),
        (numeric("gradient_boosting", n_estimators=9, max_depth=1, n_iter_no_change=1), {"values": "3 9"}),
        (numeric("xgboost", n_estimators=2, max_depth=1), {"setting": "reg_lambda", "values": "0 30"}),
    ],
    ids=["two settings", "other units", "inner estimator", "rounds", "stopping", "xgboost"],
)
def test_the_grid_search_call_gives_our_errors_on_our_folds(results, choices, tmp_path, monkeypatch):
    tuning = tuning_of(results, view(**choices))
    search = run_script(results, tmp_path, monkeypatch, grid_search_text(tuning))["search"]
    scores = search.cv_results_["mean_test_score"]
    theirs = -scores if results.train.regression else 1 - scores
    assert np.sort(theirs) == pytest.approx(np.sort(tuning.trials.errors), rel=1e-5)
    assert theirs[search.best_index_] == pytest.approx(tuning.trials.errors[tuning.trials.winner], rel=1e-5)


@pytest.mark.parametrize("regression", [True, False])
@pytest.mark.parametrize(
    ("method", "patience", "kept"),
    [
        ("gradient_boosting", "n_iter_no_change", lambda model: model.n_estimators_),
        ("xgboost", "early_stopping_rounds", lambda model: model.best_iteration + 1),
        ("lightgbm", "early_stopping_rounds", lambda model: model.best_iteration_),
        ("catboost", "early_stopping_rounds", lambda model: model.tree_count_),
    ],
)
def test_the_script_stops_boosting_in_our_round(method, patience, kept, regression, tmp_path, monkeypatch):
    own = {"lightgbm": {"min_child_samples": 1}}.get(method, {})
    settings = {patience: 3, "validation_fraction": 0.2, "max_depth": 1, "learning_rate": 0.5, **own}
    results = numeric(method, regression, **settings)
    assert kept(run_script(results, tmp_path, monkeypatch)["model"]) == len(results.model.rounds) < 100


@pytest.mark.parametrize(
    ("name", "text", "values"),
    [
        ("max_depth", "3,1, 2", (1, 2, 3)),
        ("max_depth", "[1..3, 8 - 9]", (1, 2, 3, 8, 9)),
        ("min_samples_leaf", "1,5", (1, 5)),
        ("min_samples_leaf", "0,1 5", (0.1, 5)),
        ("ccp_alpha", "0,01; 0,5", (0.01, 0.5)),
        ("ccp_alpha", "0,1e-3,0.01", (0, 0.001, 0.01)),
        ("ccp_alpha", "0, 1", (0, 1)),
    ],
)
def test_values_are_read_as_people_type_them(name, text, values):
    results = sample("popcorn")
    assert typed_values(text, results, variable_settings(results)[name], 20) == values


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("max_depth", "1, two", "“two” is not a number"),
        ("max_depth", "2.5", "whole numbers, not 2.5"),
        ("max_depth", "1-999999999", "at most 20 values"),
        ("max_leaf_nodes", "1-3", "from 2 to"),
        ("ccp_alpha", "-1", "from 0 to"),
        ("ccp_alpha", "0.1-0.5", "is not a number"),
    ],
)
def test_values_that_cannot_be_tried_are_named(name, text, cause):
    results = sample("popcorn")
    with pytest.raises(BadValues, match=cause):
        typed_values(text, results, variable_settings(results)[name], 20)


def test_values_stand_where_their_sizes_put_them():
    depths, alphas = Scale([6, 8, 9, 12, 18]), Scale([0, 0.001, 0.01, 0.1, 0.5])
    assert (depths.places, depths.logarithmic) == ([6, 8, 9, 12, 18], False)
    assert alphas.axis("α")["type"] == "log" and alphas.axis("α")["ticktext"][0] == "0"
    assert alphas.line("", np.arange(5.0), "", "")["x"][1:] == [None, 0.001, 0.01, 0.1, 0.5]
    tuning = tuning_of(moons(), view(values="1 2 8"))
    assert [nearest_cell(tuning, x, 0) for x in (1.2, 4, 6)] == [0, 1, 2]


@pytest.mark.parametrize("method", LEARNERS)
def test_every_numeric_setting_has_values_that_the_method_takes(method):
    results = sample("tennis_numeric", method, **({"bins": 3} if method == "id3" else {}))
    numeric_kinds = Kind.WHOLE, Kind.AMOUNT, Kind.ROWS_OR_SHARE
    fixed = {
        each.name
        for each in results.lesson.descriptor.settings
        if each.kind in numeric_kinds and not each.unit
    }
    assert fixed <= {"random_state", "base_score", "validation_fraction", "tol", "min_weight_fraction_leaf"}
    for name, setting in variable_settings(results).items():
        values, tuning = usual_values(results, setting, 12), tuning_of(results, view(setting=name))
        assert 2 <= len(values) <= 12
        for cell in range(len(values)):
            assert tuning.grid.method_of(cell) == results.but(tuning.applied(cell, results.lesson)).method


def test_typed_values_go_with_their_setting_and_a_mistake_keeps_them():
    at = checked(page_app("evaluate", moons().lesson, tab="setting", values="1, x"))
    assert "is not a number" in at.main.error[0].value and at.main.text_input[0].value == "1, x"
    at = checked(at.selectbox(key="view_evaluate.setting").set_value("min_samples_leaf"))
    assert not at.main.error and at.main.text_input[0].value == "" and "seat_tuning" in at.session_state
