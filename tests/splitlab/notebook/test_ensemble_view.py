"""What the view of a fitted ensemble says."""

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBRegressor

import splitlab
from engine.explain.replay import Stage
from engine.fitted.standing import Cause, standing
from splitlab.notebook.adapters import scikit_tree
from tests.splitlab.notebook.libraries import KINDS, random_case, view_of
from tests.splitlab.notebook.test_replay import told
from tests.splitlab.notebook.test_same_ensemble import PLAIN_CATBOOST, squared_loss
from tests.splitlab.notebook.test_view import ask, ends_of_every_tab

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def frames(view, title, choice=0):
    scene = next(tab for tab in view._tabs if tab.title == title).clip(choice).scene
    return map(scene.frame, range(scene.length))


def words(frame):
    pieces = (panel.content for panel in frame.panels.values() if isinstance(panel.content, list))
    return " ".join([frame.sentence, *(piece for each in pieces for piece in each)])


@pytest.mark.parametrize(
    ("name", "seed", "settings"),
    [
        *((name, seed, {}) for name in KINDS for seed in (0, 7, 11)),
        ("catboost", 1, PLAIN_CATBOOST | {"depth": 2}),
        ("adaboost", 0, {"random_state": None}),
        ("forest", 0, {"criterion": "absolute_error"}),
    ],
    ids=str,
)
def test_every_tab_can_be_stepped_through(name, seed, settings):
    view = view_of(random_case(name, seed, **settings))
    for tab in view._tabs:
        scene = tab.clip(tab.choices - 1).scene
        for step in {*range(scene.length)[:9], scene.length - 1}:
            assert "nan" not in words(scene.frame(step)).lower().split()
    assert "<pre" in view._repr_mimebundle_()["text/html"]


def test_a_split_that_the_bins_hid_is_named_with_the_rank_of_the_one_taken():
    X = np.arange(40.0)[:, None]
    y = (X[:, 0] > 12) * 1.0
    tree = splitlab.explain(
        XGBRegressor(n_estimators=2, max_bin=4, max_depth=1).fit(X, y), X, y, tree=0
    ).model
    r = y - y.mean()
    gains = r.cumsum()[:-1] ** 2 * (1 / (np.arange(1, 40) + 1) + 1 / (np.arange(39, 0, -1) + 1))
    rank = 1 + (gains > gains[9]).sum()
    said = told(tree, Stage.WINNER)
    assert f"XGBoost takes “x0 < 10”. Gain in similarity: {gains[9]:.3f}" in said
    assert f"{rank} of 39" in said and "“x0 ≤ 12.5” scores" in said and "borders of its bins" in said
    assert tree.candidates().query("chosen").threshold.tolist() == [9.5]


def test_a_draw_of_columns_is_blamed_only_for_another_column():
    view = view_of(
        random_case("xgboost", 0, colsample_bytree=0.4, tree_method="exact", enable_categorical=False)
    )
    places = [standing(tree.record(0)) for tree in view.model.trees]
    assert {cause for place in places for cause in place.causes} == {Cause.FEATURE_DRAW}
    assert all(place.best.split.feature != place.taken.split.feature for place in places if place.best)


@pytest.mark.parametrize("name", ["gradient", "adaboost"])
def test_an_exact_search_takes_the_best(name):
    trees = view_of(random_case(name, 2)).model.trees
    assert {standing(tree.record(0)).rank for tree in trees} == {1}


def test_a_rounds_residuals_are_those_of_the_librarys_own_predictions():
    case = random_case("xgboost", 1)
    before = case.theirs.predict_proba(case.X, iteration_range=(0, 2))[:, 1]
    np.testing.assert_allclose(view_of(case, tree=2).model.data.y, case.y - before, atol=1e-6)


def test_lightgbms_penalty_on_categories_is_in_its_leaves_and_is_named():
    trees = view_of(random_case("lightgbm", 6)).model.trees
    tree, node = next((t, n) for t in trees for n in np.flatnonzero(~t.is_leaf) if t.extra_lambda(n + 1))
    assert "cat_l2 = 10" in told(tree, Stage.WINNER, node)


def test_rows_that_cannot_be_recovered_are_not_guessed():
    case = random_case("xgboost", 0, subsample=0.5)
    view = view_of(case, tree=1)
    residuals, stored = map(words, frames(view, "Step through", 1))
    root = case.theirs.get_booster().trees_to_dataframe().query("Tree == 1").iloc[0]
    assert "Residual" in residuals and "subsample=0.5" in stored and f">{root.Cover:g}<" in stored
    assert not any("Similarity" in words(frame) for frame in frames(view, "With the arithmetic"))
    assert ask(view, wants="tabs")["opens"] == "member"


def test_a_tree_that_scikit_learn_mishandled_is_shown_as_stored(monkeypatch):
    """Before 1.8, a node below the root could get other rows than the splits send to it."""
    _, X, y, _, new = random_case("forest", 1)
    theirs = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, y)
    theirs.tree_.n_node_samples[1] += 1
    monkeypatch.setattr(scikit_tree, "_VERSION", (1, 6))
    view = splitlab.explain(theirs, X, y)
    np.testing.assert_array_equal(view.model.predict_proba(new), theirs.predict_proba(new))
    assert "before 1.8" in words(next(frames(view, "The tree"))) and view._repr_mimebundle_()
    ends_of_every_tab(view)
    with pytest.raises(ValueError, match="not the rows"):
        splitlab.explain(theirs, X[1:], y[1:])


def test_a_custom_loss_shows_no_residuals():
    view = view_of(random_case("xgboost", 0, objective=squared_loss))
    said = " ".join(
        words(frame) for title in ("With the arithmetic", "Round by round") for frame in frames(view, title)
    )
    assert "objective=squared_loss" in said and "esidual" not in said


def test_a_case_adds_up_to_their_prediction_and_held_out_rows_are_told_apart():
    _, X, y, _, _ = random_case("histogram", 0)
    theirs = HistGradientBoostingRegressor(max_iter=3, early_stopping=True, random_state=0).fit(X, y)
    view = splitlab.explain(theirs, X, y)
    notes = [view._tabs[3].clip(row).note for row in range(len(X))]
    assert sum("test set" in note for note in notes) == 16
    for row in (0, next(row for row, note in enumerate(notes) if "test set" in note)):
        shown = list(frames(view, "Predict", row))[-1].sentence.rpartition(" ")[2]
        assert float(shown[:-1].replace("−", "-")) == pytest.approx(theirs.predict(X)[row], abs=1e-3)


def test_save(tmp_path):
    view_of(random_case("lightgbm", 1, num_leaves=3), lang="es").save(tmp_path / "lesson.html")
    page = (tmp_path / "lesson.html").read_text(encoding="utf-8")
    assert "LightGBM elige" in page and "Abrir este" not in page
