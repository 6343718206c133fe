import re

import numpy as np
import pytest

from pages.common.methods.ensembles import ENSEMBLES
from pages.ensembles.board import asked_features
from pages.ensembles.scene import ensemble_scene
from tests.pages.lessons import frames, sample, typed, words


def headings(frame):
    return re.findall(r"<th(?: [^>]*)?>([^<]*)", "".join(frame.panels["rows"].content).replace("<br>", ""))


@pytest.mark.parametrize("method", ["bagging", "extra_trees", "xgboost", "lightgbm", "catboost"])
def test_a_member_too_large_to_read_gives_way_to_the_boundary_and_the_errors(method):
    results = sample("diabetes", method)
    last = ensemble_scene(results, live=True).frame(3)
    assert last.grid.startswith('"plane errors"') and "tree" not in last.panels
    assert f"Tree 3 · {results.model.trees[2].n_leaves} leaves" in last.panels["working"].title
    assert "Open this tree" in last.panels["working"].title
    assert "tree" in ensemble_scene(results, large_trees=True).frame(3).panels


@pytest.mark.parametrize("method", ["adaboost", "gradient_boosting"])
def test_a_member_that_can_be_read_is_drawn(method):
    assert {"tree", "working", "plane", "errors"} == set(
        ensemble_scene(sample("iris", method)).frame(2).panels
    )


@pytest.mark.parametrize("name", ["popcorn", "tennis", "loan"])
@pytest.mark.parametrize("method", [method for method in ENSEMBLES if method != "catboost"])
def test_the_rows_have_every_feature_that_the_tree_asks_about(name, method):
    results = sample(name, method)
    last = frames(ensemble_scene(results))[-1]
    asked = [results.train.features[j].name for j in asked_features(results.model.trees[-1])]
    assert len(asked) == sum(any(head[:8] == name[:8] for head in headings(last)) for name in asked)


def test_the_features_that_do_not_fit_are_named():
    chance = np.random.default_rng(0)
    columns = {f"measurement{j}": chance.normal(size=20).round(3) for j in range(12)}
    results = typed(
        "extra_trees", settings=[("n_estimators", 1)], **columns, y=chance.normal(size=20).round(2)
    )
    step = ensemble_scene(results).frame(1)
    assert "No room for: " in step.panels["rows"].note and "Tree" in headings(step)


def test_why_boosting_ended_is_said_beside_large_members_too():
    results = sample("diabetes", "xgboost", n_estimators=50, early_stopping_rounds=1)
    last = frames(ensemble_scene(results))[-1]
    assert "tree" not in last.panels and "went back to" in words(last)
