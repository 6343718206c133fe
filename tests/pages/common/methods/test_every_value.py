"""The app takes the values that the engine takes."""

import json
from dataclasses import fields, replace

import numpy as np
import pytest

from engine.checks import Unsuitable
from pages.common.formats.links import read_link, write_link
from pages.common.formats.screen import Screen
from pages.common.formats.settings import read_settings
from pages.common.formats.values import Unread
from pages.common.lesson.lesson import Lesson
from pages.common.methods import LEARNERS, METHODS
from pages.common.methods.script import TABLE_FILE
from pages.common.wording.phrases import phrase
from pages.exports.code import script_text, table_csv
from pages.exports.displays import screen_content
from pages.registry import PAGES
from splitlab.cli import main
from tests.pages.lessons import few_rounds, sample, typed
from tests.pages.walking import checked, page_app

NUMBERS = (-5, 0, 1, 2, 3, 6, 13, 31, 60, 101, 300, 1e-6, 0.3, 0.5, 0.75, 0.95, 1.5, 2.5, 40.5)
WORDS = ("gini", "entropy", "entropy_nats", "error", "information", "auto", "sqrt", "log2", "left", "right")
FROM_THE_TABLE = {"method", "synonyms"}  # rpart's task, and a sample's words in other languages


def houses(method, **settings):
    columns = np.random.default_rng(0).normal(size=(12, 40)).round(2)
    features = {f"x{j}": column for j, column in enumerate(columns)}
    settings = few_rounds(method) | settings
    return typed(method, settings=settings.items(), **features, price=columns.sum(axis=0).round(2))


@pytest.mark.parametrize("method", METHODS)
def test_every_parameter_is_a_setting(method):
    parameters = {each.name for each in fields(METHODS[method].make) if each.init}
    idle = {"random_state"} if method == "adaboost" else set()  # it draws nothing
    assert parameters - FROM_THE_TABLE - idle == {setting.name for setting in METHODS[method].settings}


@pytest.mark.parametrize("method", METHODS)
def test_a_lesson_takes_just_the_values_that_the_engine_takes(method):
    descriptor, data, differing = METHODS[method], sample("popcorn").train, []
    for setting in (each for each in descriptor.settings if not each.kind.names_the_data):
        is_flag = isinstance(descriptor.default(setting.name), bool)
        for value in (True, False) if is_flag else (None, *NUMBERS, *WORDS):
            unread = Unread({setting.name: value})
            lesson = read_settings(unread, Lesson(method=method), data)
            in_app = not unread.ignored and lesson.setting(setting.name) == value
            if in_app != descriptor.takes(setting.name, value):
                differing.append((setting.name, value))
    assert not differing


@pytest.mark.parametrize("method", LEARNERS)
def test_the_least_value_of_each_setting_gives_a_model_or_a_refusal_in_words(method):
    for setting in METHODS[method].settings:
        least = int(setting.least) if float(setting.least).is_integer() else setting.least
        if not setting.kind.names_the_data and METHODS[method].takes(setting.name, least):
            try:
                assert sample("tennis", method, **{setting.name: least}).model.trees
            except Unsuitable as refusal:
                assert phrase(refusal)


@pytest.mark.parametrize(("value", "drawn"), [(6, 6), (1, 1), (0.25, 3), (1.0, 12), (None, 12), (50, 12)])
def test_a_forest_draws_the_features_that_were_asked_for(value, drawn):
    results = houses("random_forest")
    lesson = read_settings(Unread({"max_features": value}), results.lesson, results.train)
    assert {tree.grower.max_features for tree in results.but(lesson).model.trees} == {drawn}


@pytest.mark.parametrize(
    ("name", "value", "kept"),
    [
        ("max_features", 6, 6),
        ("max_features", 1.0, None),
        ("max_samples", 50, 50),
        ("max_samples", 1, 1.0),
        ("min_samples_leaf", 1.0, 442),
        ("random_state", 2**32 - 1, 2**32 - 1),
    ],
)
def test_a_link_keeps_counts_and_shares_apart(name, value, kept):
    query = {"v": ["2"], "data": ["diabetes"], "method": ["random_forest"], name: [json.dumps(value)]}
    first = read_link(query, PAGES["data"])
    again = read_link(write_link(first.screen, first.memo), PAGES["data"])
    assert not first.ignored and repr(again.screen.lesson.setting(name)) == repr(kept)


def test_the_sidebar_takes_a_typed_number_of_features():
    app, key = checked(page_app("data", houses("random_forest").lesson)), "setting_random_forest_max_features"
    app = checked(app.selectbox(key).set_value("typed"))
    for text, value in (("6", 6), ("0,5", 0.5)):
        app = checked(app.text_input(f"{key}_typed").set_value(text))
        assert app.session_state["visit"].lesson.setting("max_features") == value
        assert "Features drawn: 6 of 12." in [caption.value for caption in app.caption]


def test_the_command_line_takes_none_for_no_limit(tmp_path, capsys):
    (table := tmp_path / "table.csv").write_text("x,y\n" + "".join(f"{n},{2**n}.5\n" for n in range(9)))
    outputs = []
    for depth in ([], ["--max-depth", "None"], ["--max-depth", "99"]):
        assert not main(
            ["explain", str(table), "--method", "gradient_boosting", "--n-estimators", "1", *depth]
        )
        outputs.append(capsys.readouterr().out.count("≤"))
    assert outputs[0] < outputs[1] == outputs[2]


def draw_every_page(results):
    for path, page in PAGES.items():
        for tab in page.tabs:
            view = {f"{path}.tab": tab.id} if len(page.tabs) > 1 else {}
            try:
                content = screen_content(Screen(results.lesson, page=path, view=view), results)
            except Unsuitable as refusal:
                assert phrase(refusal)
                continue
            if scene := getattr(content, "scene", None):
                assert scene.frame(0).panels and scene.frame(scene.length - 1).panels


@pytest.mark.parametrize("method", ["cart", "hunt", "id3", "bagging", "random_forest", "extra_trees"])
def test_every_page_draws_a_tree_of_depth_0(method):
    results = sample("tennis", method, max_depth=0)
    results = results.but(replace(results.lesson, folds=2))
    assert {tree.n_leaves for tree in results.model.trees} == {1}
    draw_every_page(results)


@pytest.mark.parametrize(
    ("method", "settings"),
    [("rpart", {"usesurrogate": 0, "minsplit": 2}), ("cart", {"min_weight_fraction_leaf": 0.3})],
)
def test_every_page_draws_the_rarer_settings(method, settings):
    x, z = ["", "", 1, 2, 3, 4, 5, 6, 7, 8], [1, 9, 2, 1, 8, 3, 7, 9, 2, 8]
    results = typed(method, settings=settings.items(), x=x, z=z, y=list("ABAAAABBBB"))
    draw_every_page(results.but(replace(results.lesson, folds=2)))


def test_the_script_of_a_forest_of_depth_0_grows_single_leaves(tmp_path, monkeypatch):
    results, names = houses("random_forest", max_depth=0, max_features=6), {}
    monkeypatch.chdir(tmp_path)
    (tmp_path / TABLE_FILE).write_bytes(table_csv(results))
    exec(script_text(results), names)
    assert {(tree.get_n_leaves(), tree.max_features_) for tree in names["model"]} == {(1, 6)}
