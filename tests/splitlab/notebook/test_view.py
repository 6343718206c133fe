import gzip
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import splitlab
from pages.common.locale import language
from pages.common.methods import LEARNERS
from pages.common.player import files
from sample_data import read_sample
from splitlab.estimators import C45Classifier
from tests.splitlab.notebook.test_same_tree import random_case

X, y = load_iris(return_X_y=True, as_frame=True)
TREE = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X, y)
FOREST = RandomForestClassifier(2, random_state=0).fit(X, y)


def ask(view, **request):
    """As cell.js does."""
    sent = []
    view._widget.send = lambda reply, buffers: sent.append(reply | {"buffers": buffers})
    view._reply(view._widget, {"id": "1", **request}, [])
    return sent[0]


def ends_of_every_tab(view):
    for clip in (tab.clip(tab.choices - 1) for tab in view._tabs):
        for step in {0, clip.start, clip.scene.length // 2, clip.scene.length - 1}:
            assert clip.scene.frame(step).sentence


@pytest.mark.parametrize("key", LEARNERS)
def test_each_of_our_models(key):
    rows = read_sample("tennis").frame
    rows, target = rows.iloc[:, :-1], rows.iloc[:, -1]
    make = LEARNERS[key].make
    model = (make(n_estimators=2) if hasattr(make, "n_estimators") else make()).fit(rows, target)
    view = splitlab.explain(model, rows[::-1], target[::-1])
    assert view.model is model and splitlab.explain(model, tree=0).model is model.trees[0]
    ends_of_every_tab(view)
    assert ElementTree.fromstring(model.trees[0]._repr_svg_()).tag.endswith("svg")


def test_the_scenes_of_random_trees():
    for seed in range(12):
        theirs, rows, target, weights = random_case(seed)
        ends_of_every_tab(splitlab.explain(theirs, rows, target, sample_weight=weights))


def test_an_estimator_at_the_end_of_a_pipeline():
    pipeline = make_pipeline(StandardScaler(), C45Classifier()).fit(X, y)
    view = splitlab.explain(pipeline, X, y)
    assert view.model is pipeline[-1].model_ and "Pipeline" in ask(view, wants="tabs")["notes"][0]


def test_the_pruning_slider_starts_at_their_tree():
    theirs = DecisionTreeClassifier(ccp_alpha=0.02, random_state=0).fit(X, y)
    pruning = splitlab.explain(theirs, X, y)._tabs[2].clip(0)
    assert f"{theirs.get_n_leaves()} leaves" in pruning.scene.frame(pruning.start).place


def test_frames_and_plotly_travel_on_request_and_are_not_saved():
    view = splitlab.explain(TREE, X, y, lang="es")
    assert [tab["title"] for tab in ask(view, wants="tabs")["tabs"]][:3] == [
        "Paso a paso",
        "Fronteras",
        "Poda",
    ]
    stretch = json.loads(ask(view, wants="stretch", tab=0, choice=0, step=20)["stretch"])
    assert 0 < stretch["first"] <= 20 < stretch["first"] + len(stretch["frames"]) < stretch["length"]
    assert gzip.decompress(ask(view, wants="plotly")["buffers"][0]) == files.plotly_bundle()
    assert len(json.dumps([view._widget.get_state(), view._repr_mimebundle_()])) < 150_000
    assert language.get() == "en"


def test_save(tmp_path):
    splitlab.explain(FOREST, X, y, tree=1, lang="es").save(tmp_path / "lesson.html")
    page = (tmp_path / "lesson.html").read_text(encoding="utf-8")
    assert '<html lang="es">' in page and "scikit-learn elige" in page and "tree=1" in page


def test_a_large_trees_picture_is_its_top():
    random = np.random.default_rng(0)
    picture = splitlab.Cart().fit(random.random((900, 2)), random.integers(2, size=900))._repr_svg_()
    assert picture.count("data-node") == 127 and "127 of" in picture


@pytest.mark.parametrize(
    ("rows", "target", "detail"),
    [
        (X[:100], y[:100], "The root gets 100 of these rows, and had 150"),
        (X * 2, y, "Node 1 gets"),
        (X + 0.01, y, "no midpoint"),
        (X, y[::-1], "their y"),
        (X, y + 1, "the class 3"),
        (X.iloc[:, 1:], y, "lacks these columns: sepal length"),
        (X.to_numpy()[:, 1:], y, "X has 3 columns"),
        (X.assign(**{X.columns[0]: "text"}), y, "more than numbers"),
    ],
)
def test_other_rows(rows, target, detail):
    with pytest.raises(ValueError, match=f"not the rows that this model was fitted on.*{detail}"):
        splitlab.explain(TREE, rows, target)


@pytest.mark.parametrize("rows", [slice(100), slice(None, None, -1)])
def test_other_rows_for_a_forest(rows):
    with pytest.raises(ValueError, match="not the rows"):
        splitlab.explain(FOREST, X[rows], y[rows], tree=0)


def test_other_rows_for_our_own_model():
    with pytest.raises(ValueError, match="not the rows"):
        splitlab.explain(splitlab.Cart().fit(X, y), X, y[::-1])


def test_forgotten_weights():
    with pytest.raises(ValueError, match=r"weighs 150 .* 300 .*sample_weight"):
        splitlab.explain(DecisionTreeClassifier().fit(X, y, y + 1), X, y)


@pytest.mark.parametrize(
    ("fitted", "options", "error", "words"),
    [
        (LogisticRegression().fit(X / 9, y), {}, TypeError, "LogisticRegression"),
        ("tree", {}, TypeError, "str"),
        (DecisionTreeClassifier, {}, TypeError, "class"),
        (splitlab.Cart(), {}, TypeError, "fit"),
        (DecisionTreeClassifier(), {}, NotFittedError, "not fitted"),
        (GridSearchCV(TREE, {}, refit=False).fit(X, y), {}, NotFittedError, "refit=True"),
        (DecisionTreeRegressor(criterion="absolute_error").fit(X, y), {}, ValueError, "absolute_error"),
        (DecisionTreeRegressor(monotonic_cst=[1, 0, 0, 0]).fit(X, y), {}, ValueError, "monotonic_cst"),
        (DecisionTreeClassifier().fit(X, np.c_[y, y]), {}, ValueError, "several outputs"),
        (FOREST, {"tree": 2}, ValueError, "0 to 1"),
        (TREE, {"tree": 1}, ValueError, "no tree=1"),
        (TREE, {"lang": "fr"}, ValueError, "lang"),
        (TREE, {"y": None}, TypeError, "pass them"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(fitted, options, error, words):
    with pytest.raises(error, match=words):
        splitlab.explain(fitted, **{"X": X, "y": y} | options)
