"""The generated scripts are run on the CSV that is offered with them."""

import io
import os
import re
import runpy
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from engine.reading.problem import Marked
from pages.common.formats.screen import read
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.locale import language
from pages.common.methods import METHODS
from pages.common.methods.descriptor import Kind
from pages.common.methods.ensembles import ENSEMBLES
from pages.common.methods.script import TABLE_FILE
from pages.exports.code import call_text, differences, script_text, table_csv
from pages.registry import PAGES
from tests.pages.lessons import few_rounds, sample


def results_of(document, table=None):
    reading = read(document, PAGES[""], table and Upload("table.csv", table.encode()))
    assert not reading.ignored
    return Results(reading.screen.lesson, reading.memo)


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(results):
        script = results.lesson.descriptor.script
        (tmp_path / TABLE_FILE).write_bytes(table_csv(results))
        (tmp_path / script.file_name).write_text(script_text(results), encoding="utf-8")
        return script.file_name

    return save


@pytest.mark.parametrize("method", ["cart", "xgboost"])
def test_a_test_row_of_a_new_class_is_an_error_in_the_script_too(saved, capsys, method):
    rows = "x,y,set\n" + "1,a,train\n9,c,train\n" * 20 + "1,a,test\n9,b,test\n"
    choice = DataChoice(Upload("", rows.encode()), validation=Marked("set", ("test",)))
    runpy.run_path(saved(Results(Lesson(choice, method), Memo(20))))
    assert "test set: 0.5\n" in capsys.readouterr().out


def numeric_table(regression):
    """With no ties among the large nodes' splits."""
    rng = np.random.default_rng(1)
    X = rng.normal(size=(400, 3)).round(4)
    y = X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(0, 0.5, 400)
    target = y.round(3) if regression else np.array(["low", "mid", "high"])[np.digitize(y, [-0.5, 0.8])]
    return pd.DataFrame(X, columns=list("abc")).assign(y=target).to_csv(index=False)


@pytest.mark.parametrize(
    ("regression", "settings"),
    [
        (False, {}),
        (False, {"max_depth": 2, "held_out": 0.3}),
        (False, {"criterion": "entropy", "max_leaf_nodes": 6}),
        (False, {"criterion": "entropy_nats", "ccp_alpha": 0.03}),
        (False, {"criterion": "entropy_nats", "min_impurity_decrease": 0.03}),
        (False, {"min_samples_leaf": 0.1, "class_weight": "balanced"}),
        (False, {"min_samples_split": 90, "class_weight": {"mid": 3.5}}),
        (False, {"max_depth": 3, "subtree": 4}),
        (True, {"max_depth": 3}),
        (True, {"max_depth": 4, "subtree": 9, "criterion": "entropy_nats"}),
    ],
)
def test_scikit_learn_predicts_the_same_on_numbers(saved, regression, settings):
    results = results_of(settings, numeric_table(regression))
    ran = runpy.run_path(saved(results))
    ours = results.chosen.predict(pd.concat([results.problem.X, results.problem.X_test]))
    assert list(ran["predictions"]) == (pytest.approx(list(ours)) if regression else list(ours))
    assert ran["model"].get_n_leaves() == results.chosen.n_leaves or not settings


def two_classes(table):
    return table.replace("mid", "low")


@pytest.mark.parametrize(
    ("method", "table", "settings"),
    [
        ("adaboost", numeric_table(False), {"learning_rate": 0.5}),
        ("gradient_boosting", numeric_table(True), {"min_samples_leaf": 20}),
        ("gradient_boosting", numeric_table(False), {"min_samples_leaf": 20}),
        ("xgboost", numeric_table(True), {"reg_alpha": 2, "gamma": 5, "min_child_weight": 20}),
        ("xgboost", two_classes(numeric_table(False)), {"base_score": 0.3, "min_child_weight": 5}),
        ("xgboost", two_classes(numeric_table(False)).replace("high", "top"), {"base_score": 0.3}),
        ("lightgbm", numeric_table(True), {"max_bin": 1000, "num_leaves": 3}),
        ("catboost", numeric_table(True), {}),
        ("catboost", two_classes(numeric_table(False)), {}),
        ("bagging", numeric_table(True), {"bootstrap": False}),
    ],
    ids=lambda value: value if value in list(METHODS) else "",
)
def test_an_ensembles_library_predicts_the_same(saved, method, table, settings):
    results = results_of({"method": method, "n_estimators": 4, "max_depth": 2} | settings, table)
    ran, model, rows = runpy.run_path(saved(results)), results.model, results.problem.X
    if method != "bagging":
        opening = model.importances(model.importance_kinds[0])
        assert dict(ran["importances"] / ran["importances"].sum()) == pytest.approx(dict(opening), abs=1e-4)
    if results.train.regression:
        assert list(ran["predictions"]) == pytest.approx(list(model.predict(rows)), abs=1e-4)
    else:
        theirs = ran["model"].predict_proba(ran["X"])[:, list(map(ran["classes"].index, model.classes))]
        assert theirs == pytest.approx(model.predict_proba(rows), abs=1e-4)
        assert ran["predictions"] == list(model.predict(rows))


@pytest.mark.parametrize("method", ENSEMBLES)
def test_an_ensembles_script_takes_categories_missing_values_and_every_setting(saved, method):
    settings = {
        each.name: 0.9 for each in METHODS[method].settings if each.name in ("subsample", "max_samples")
    }
    settings |= {"bootstrap": False} if method == "random_forest" else {}
    table = AWKWARD.replace("否", "-") + ",,-\n"
    results = results_of({"method": method} | few_rounds(method) | settings, table)
    assert len(runpy.run_path(saved(results))["predictions"]) == 13
    assert ("random draws" in " ".join(differences(results))) == bool(settings)


def test_a_tied_vote_goes_to_the_same_class(saved):
    results = results_of(
        {"features": ["soda"], "removed": [1, 2, 3, 4, 5, 6], "added": [["Yes"] * 2 + [7, "Yes"]]}
    )
    assert runpy.run_path(saved(results))["predictions"] == list(results.chosen.predict(results.problem.X))
    assert results.tree.nodes[0].class_counts.tolist() == [1, 1]


def test_the_comments_name_each_difference(saved):
    settings = {"criterion": "error", "significance": 0.05, "loss": [[0, 1, 1], [2, 0, 1], [1, 1, 0]]}
    outlook = {"imposed": [{"at": [0], "stop": True}], "pruning": "errors", "subtree": 1}
    results = results_of({"data": "penguins"} | settings | outlook)
    assert len(runpy.run_path(saved(results))["predictions"]) == 344
    code, plain = script_text(results), script_text(results_of({"data": "iris"}))
    for word in (
        "uses Gini",
        "chi-squared",
        "loss matrix",
        "greedy",
        "Pruning page",
    ):
        assert word in code
        assert word not in plain


def test_the_nodes_with_a_tie_are_named():
    assert "several splits tie: the root, " in differences(results_of({"data": "iris"}))[0]
    assert differences(results_of({})) == ["No split of this tree ties with another."]


def test_the_nodes_that_group_categories_are_named():
    table = "x,y\n" + "a,1\nb,1\nc,2\nd,2\n" * 2
    assert "on each side: the root. scikit-learn" in differences(results_of({}, table))[0]
    assert "each side" not in differences(results_of({"method": "rpart", "minsplit": 2}, table))[0]


@pytest.mark.parametrize("seed", range(25))
def test_scikit_learn_differs_only_where_that_is_said(saved, seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {"x": rng.integers(0, 30, 40) / 2, "c": rng.choice(list("pqrs")[: 2 + seed % 3], 40)}
    )
    table = table.mask(rng.random(table.shape) < 0.1 * (seed % 2)).assign(y=rng.choice(list("AB"), 40))
    results = results_of({"max_depth": 3, "features": ["x", "c"]}, table.to_csv(index=False))
    ran = runpy.run_path(saved(results))
    theirs, tree = ran["model"].tree_, results.tree
    named = " ".join(point.partition(".")[0] for point in differences(results))
    waiting = [(0, 0)]
    while waiting:
        node, other = waiting.pop()
        if not tree.is_leaf[node] and not re.search(rf"\b{node or 'root'}\b", named):
            rows = ran["model"].decision_path(ran["X"]).toarray().T
            sides = (theirs.children_left[other], theirs.children_right[other])
            parts = {tuple(np.flatnonzero(rows[side])): side for side in sides}
            waiting += [(child, parts.pop(tuple(tree.rows(child).index))) for child in tree.children[node]]
            assert not parts


def test_the_printed_tree_has_every_digit_and_level(saved, capsys):
    table = "x,y\n" + "".join(f"{x / 1000},{'AB'[x % 2]}\n" for x in range(1, 30))
    runpy.run_path(saved(results_of({}, table)))
    printed = capsys.readouterr().out
    assert "<= 0.0025" in printed
    assert printed.count("class: ") == 29


def test_no_two_columns_get_the_same_name(saved):
    table = "a,a_b,a = b,a = c,y\n" + "b,1.5,2.5,d,A\nc = d,2.5,1.5,e,B\n" * 2
    ran = runpy.run_path(saved(results_of({}, table)))
    assert ran["X"].columns.is_unique
    assert ran["predictions"] == list("ABAB")


@pytest.mark.parametrize("method", [name for name, each in METHODS.items() if each.script])
def test_the_call_on_screen_is_the_script_s(method):
    results = results_of({"data": "tennis", "method": method} | few_rounds(method))
    assert call_text(results) in script_text(results)


@pytest.mark.parametrize("method", ["xgboost", "lightgbm"])
def test_a_small_target_gets_the_same_model(saved, method):
    table = pd.read_csv(io.StringIO(numeric_table(regression=True))).head(100)
    table["y"] *= 1e-4
    own = {"gamma": 1e-8, "reg_alpha": 1e-5, "base_score": 1e-4} if method == "xgboost" else {}
    document = {"method": method, "n_estimators": 3, "max_depth": 2} | own
    results = results_of(document, table.to_csv(index=False))
    theirs = runpy.run_path(saved(results))["predictions"]
    assert theirs == pytest.approx(results.model.answers(results.train.values), abs=1e-9)


AWKWARD = pd.DataFrame(
    {
        '=a"); raise SystemExit #': [1, 2, 3, 4] * 3,
        "身長\\": ["+", "'''", "{x}", "007"] * 3,
        '@y"\\': ["-", "否", 'sí"', "-"] * 3,
    }
).to_csv(index=False)


@pytest.mark.parametrize("spoken", ["en", "es"])
def test_names_and_labels_stay_text(saved, spoken):
    token = language.set(spoken)
    try:
        ran = runpy.run_path(saved(results_of({"class_weight": {"-": 2}}, AWKWARD)))
    finally:
        language.reset(token)
    assert ran["predictions"] == ["-", "否", 'sí"', "-"] * 3


LOSS = [[0, 1], [4, 0]]
R_LESSONS = [
    ({"data": "penguins", "method": "rpart", "held_out": 0.3, "split": "information"}, None),
    ({"data": "moons", "method": "rpart", "noise": 0.5, "loss": LOSS, "prior": [0.6, 0.4]}, None),
    ({"data": "diabetes", "method": "rpart", "subtree": 22}, None),
    ({"method": "rpart", "minsplit": 2}, AWKWARD),
    ({"data": "penguins", "method": "c50", "min_cases": 5, "subset": False}, None),
    ({"data": "moons", "method": "c50", "noise": 0.9, "min_cases": 200, "loss": LOSS}, None),
    ({"data": "penguins", "method": "c45", "confidence": 0.1}, None),
    ({"data": "tennis_numeric", "method": "c45", "pruned": False, "multiway": False}, None),
    ({"data": "iris", "method": "rpart", "prior": [0.3, 0.35, 0.35]}, None),
    ({"method": "c50"}, "outcome,outcome_1,y\n" + "1,4,a\n2,4,a\n8,4,b\n9,4,b\n" * 3),
    (
        {"method": "rpart", "maxdepth": 1, "ordered": {"size": ["S", "M", "L"]}},
        "size,y\n" + "S,a\n" * 10 + "M,b\n" * 8 + "L,a\n" * 6,
    ),
    (
        {"method": "rpart", "cp": -1, "minsplit": 2, "subtree": 0},
        "x,y\n" + "0,a\n" * 6 + "1,a\n" * 3 + "1,b\n",
    ),
    ({"data": "ten_rows", "method": "rpart", "minsplit": 2, "cp": 0.1, "subtree": 0}, None),
    ({"data": "iris", "method": "rpart", "minsplit": 10, "pruning": "impurity", "subtree": 1}, None),
]


def test_r_code_carries_the_settings():
    code = script_text(results_of(R_LESSONS[1][0]))
    assert "prior <- c(0.6, 0.4)" in code
    assert "loss = matrix(c(0.0, 1.0, 4.0, 0.0), nrow = 2, byrow = TRUE)" in code
    assert "byrow = FALSE" in script_text(results_of(R_LESSONS[5][0]))
    assert "Weka_control(M=2,B=TRUE,U=TRUE)" in "".join(script_text(results_of(R_LESSONS[7][0])).split())


RSCRIPT = shutil.which(os.environ.get("RSCRIPT", "Rscript"))


@pytest.mark.skipif(not (RSCRIPT or os.environ.get("CI")), reason="needs R, with rpart, C50 and RWeka")
@pytest.mark.parametrize(("document", "table"), R_LESSONS, ids=range(len(R_LESSONS)))
def test_r_predicts_the_same(saved, document, table):
    results = results_of(document, table)
    commands = f'source("{saved(results)}"); writeLines(format(as.numeric(predictions), digits=15), "out")'
    ran = subprocess.run([RSCRIPT, "-e", commands], capture_output=True, text=True)
    if "there is no package called" in ran.stderr and not os.environ.get("CI"):
        pytest.skip(ran.stderr)
    assert ran.returncode == 0, ran.stderr
    model = results.chosen
    ours = model.decide(model.estimate(np.hstack([results.train.values, results.test.values])))
    assert np.loadtxt("out") == pytest.approx(
        ours + (not results.train.regression)
    )  # R counts classes from 1


OTHER_VALUES = {
    Kind.CHOICE: lambda setting, usual: [option for option in setting.options if option != usual][-1],
    Kind.FLAG: lambda setting, usual: not usual,
    Kind.WHOLE: lambda setting, usual: 7,
    Kind.ROWS_OR_SHARE: lambda setting, usual: 7,
    Kind.FEATURES_DRAWN: lambda setting, usual: 2,
    Kind.AMOUNT: lambda setting, usual: 0.125,
    Kind.CLASS_WEIGHTS: lambda setting, usual: "balanced",
    Kind.CLASS_SHARES: lambda setting, usual: (0.25, 0.75),
    Kind.LOSS: lambda setting, usual: ((0.0, 1.0), (3.0, 0.0)),
}


@pytest.mark.parametrize(
    ("method", "setting"),
    [(method, setting) for method, each in METHODS.items() if each.script for setting in each.settings],
    ids=lambda value: getattr(value, "name", value),
)
def test_no_setting_vanishes_from_a_script(method, setting):
    """It is passed to the library, or a comment says why it is not."""
    value = OTHER_VALUES[setting.kind](setting, METHODS[method].default(setting.name))
    assert script_text(sample("tennis", method, **{setting.name: value})) != script_text(
        sample("tennis", method)
    )


def test_scikit_learn_takes_every_setting_that_is_passed_to_it():
    passed = {setting.name for setting in METHODS["cart"].settings if not setting.not_in_library}
    assert passed <= DecisionTreeClassifier().get_params().keys()
