"""`view.model` is the library's model: the same answers for any row, and the same numbers in every tree."""

import pickle

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from catboost import CatBoostClassifier, Pool
from sklearn import ensemble
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import splitlab
from engine.fitted.stored import Hindrance
from tests.splitlab.notebook.libraries import KINDS, random_case, view_of
from tests.versions import MISHANDLES_MISSING

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
PLAIN_CATBOOST = {"bootstrap_type": "No", "random_strength": 0, "score_function": "L2"}
PLAIN_CATBOOST |= {"leaf_estimation_iterations": 1, "grow_policy": "SymmetricTree"}


def probes(ours, case, missing):
    """New rows; those again with a value on and around each threshold; and with it missing."""
    rows = [case.X, case.new]
    splits = [tree.split(node) for tree in ours.trees for node in np.flatnonzero(~tree.is_leaf)[:3]]
    for number, split in enumerate(splits):
        if np.isfinite(at := getattr(split, "threshold", np.inf)):
            near = at + np.spacing(np.float32(at)).astype(float) * np.arange(-1, 1.1, 0.25)
            values = [*near, np.nextafter(at, np.inf), *[np.nan] * missing]
            moved = case.new.sample(len(values), random_state=number)
            rows.append(moved.assign(**{case.X.columns[split.feature]: values}))
    return pd.concat(rows, ignore_index=True)


def assert_same(ours, theirs, rows, single=False):
    within = {"rtol": 1e-5, "atol": 1e-5} if single else {"rtol": 1e-9, "atol": 1e-12}
    if ours.classes:
        np.testing.assert_allclose(ours.predict_proba(rows), theirs.predict_proba(rows), **within)
        assert ours.predict(rows).tolist() == theirs.predict(rows).ravel().tolist()
    else:
        np.testing.assert_allclose(ours.predict(rows), theirs.predict(rows), **within)


def hindrances(model):
    return {tree.obstacle and tree.obstacle.hindrance for tree in model.trees}


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("first", [0, 9])
def test_random_models(name, first):
    for seed in range(first, first + 9):
        case = random_case(name, seed)
        ours = view_of(case).model
        assert_same(ours, case.theirs, probes(ours, case, KINDS[name].missing), name == "xgboost")
        excused = {Hindrance.MISHANDLED_MISSING} if MISHANDLES_MISSING else set()
        assert hindrances(ours) - excused <= {Hindrance.DRAWN_ROWS if name == "catboost" else None}, seed


@pytest.mark.parametrize("name", ["xgboost", "lightgbm"])
def test_the_gain_that_is_worked_out_is_the_one_that_was_stored(name):
    for seed in range(3, 12):
        for tree in view_of(random_case(name, seed)).model.trees[-2:]:
            for node in np.flatnonzero(~tree.is_leaf)[:3].tolist():
                if not tree.extra_lambda(node + 1):
                    record = tree.record(node)
                    gain = list(record.scored(record.taken).measures.values())[-1]
                    assert gain == pytest.approx(tree.found.stored.gain[node], rel=1e-3, abs=1e-4)


def test_plain_catboost_is_worked_out():
    for seed in (0, 1, 3, 4, 6, 7):
        case = random_case("catboost", seed, **PLAIN_CATBOOST)
        assert hindrances(view_of(case).model) == {None}


@pytest.mark.parametrize("name", ["xgboost", "lightgbm", "catboost"])
@pytest.mark.parametrize("seed", [0, 1, 2, 3])
def test_shapley_values_are_the_librarys_own(name, seed):
    case = random_case(name, seed)
    theirs, X = case.theirs, case.new[:20]
    if name == "xgboost":
        own = theirs.get_booster().predict(xgboost.DMatrix(X, enable_categorical=True), pred_contribs=True)
    elif name == "lightgbm":
        own = theirs.predict(X, pred_contrib=True)
    else:
        own = theirs.get_feature_importance(Pool(X), type="ShapValues")
    own = own.reshape(len(X), -1, X.shape[1] + 1).transpose(0, 2, 1)
    found = splitlab.shap_values(view_of(case).model, X)
    np.testing.assert_allclose(found.values.reshape(own[:, :-1].shape), own[:, :-1], atol=1e-5)
    np.testing.assert_allclose(np.reshape(found.base_values, own[:, -1].shape), own[:, -1], atol=1e-5)


def squared_loss(y, scores):
    return 2 * (scores - np.asarray(y)), np.full(len(y), 2.0)


@pytest.mark.parametrize(
    ("name", "settings", "hindrance"),
    [
        ("forest", {"criterion": "absolute_error"}, Hindrance.SETTING),
        ("adaboost", {"random_state": None}, Hindrance.DRAWN_ROWS),
        ("gradient", {"random_state": None, "subsample": 0.5}, Hindrance.DRAWN_ROWS),
        ("gradient", {"random_state": None, "n_iter_no_change": 2}, Hindrance.DRAWN_ROWS),
        ("gradient", {"loss": "huber"}, Hindrance.LOSS),
        ("histogram", {"loss": "absolute_error"}, Hindrance.LOSS),
        ("histogram", {"monotonic_cst": [-1, 0, 0]}, Hindrance.SETTING),
        ("xgboost", {"subsample": 0.5}, Hindrance.DRAWN_ROWS),
        ("xgboost", {"objective": squared_loss}, Hindrance.LOSS),
        ("xgboost", {"objective": "reg:absoluteerror"}, Hindrance.LOSS),
        ("xgboost", {"booster": "dart", "rate_drop": 0.9}, Hindrance.DROPOUT),
        ("xgboost", {"max_delta_step": 0.1}, Hindrance.SETTING),
        ("xgboost", {"tree_method": "exact", "gamma": 5, "enable_categorical": False}, None),
        ("lightgbm", {"subsample": 0.5, "subsample_freq": 1}, Hindrance.DRAWN_ROWS),
        ("lightgbm", {"objective": squared_loss}, Hindrance.LOSS),
        ("lightgbm", {"objective": "l1"}, Hindrance.LOSS),
        ("lightgbm", {"boosting_type": "dart", "drop_rate": 0.9}, Hindrance.DROPOUT),
        ("lightgbm", {"path_smooth": 3}, Hindrance.SETTING),
        ("lightgbm", {"min_child_samples": 100}, None),
        ("catboost", {"loss_function": "MAE"}, Hindrance.LOSS),
    ],
)
def test_what_cannot_be_replayed_is_still_predicted(name, settings, hindrance):
    case = random_case(name, 0, **settings)
    ours = view_of(case).model
    assert_same(ours, case.theirs, case.new, name == "xgboost")
    assert hindrances(ours) == {hindrance}
    if hindrance:
        with pytest.raises(ValueError, match="as the library stored it"):
            ours.trees[0].candidates()


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("xgboost", {"scale_pos_weight": 3}),
        ("xgboost", {"base_score": 0.2}),
        ("lightgbm", {"scale_pos_weight": 3}),
        ("lightgbm", {"is_unbalance": True}),
        ("catboost", {"auto_class_weights": "Balanced"}),
        ("catboost", {"class_names": ["no", "maybe"]}),
    ],
    ids=str,
)
def test_settings_of_two_classes(name, settings):
    case = random_case(name, 1, **settings)
    ours = view_of(case).model
    assert_same(ours, case.theirs, case.new, name == "xgboost")
    assert Hindrance.UNEXPLAINED not in hindrances(ours)


@pytest.mark.parametrize(
    ("name", "seed", "settings", "words"),
    [
        ("gradient", 1, {"loss": "exponential"}, "loss='exponential'"),
        ("gradient", 1, {"init": LogisticRegression()}, "init=LogisticRegression"),
        ("adaboost", 1, {"estimator": LogisticRegression()}, "estimator=LogisticRegression"),
        ("xgboost", 0, {"booster": "gblinear", "enable_categorical": False}, "gblinear"),
        ("xgboost", 1, {"objective": "binary:hinge"}, "binary:hinge"),
        ("xgboost", 0, {"num_parallel_tree": 2}, "num_parallel_tree=2"),
        ("lightgbm", 2, {"objective": "multiclassova"}, "multiclassova"),
        ("lightgbm", 0, {"linear_tree": True}, "linear_tree"),
        ("catboost", 2, {"loss_function": "MultiClassOneVsAll"}, "MultiClassOneVsAll"),
    ],
    ids=str,
)
def test_what_cannot_be_followed_is_named(name, seed, settings, words):
    with pytest.raises(ValueError, match=f"cannot follow .*{words}"):
        view_of(random_case(name, seed, **settings))


def test_catboosts_categories_are_named():
    X, y = pd.DataFrame({"city": list("abab")}), [0, 1, 0, 1]
    theirs = CatBoostClassifier(**KINDS["catboost"].always, cat_features=["city"]).fit(X, y)
    with pytest.raises(ValueError, match="cat_features"):
        splitlab.explain(theirs, X, y)


@pytest.mark.parametrize("name", KINDS)
def test_other_rows_and_unfitted_models_are_refused(name):
    case = random_case(name, 4)
    with pytest.raises(ValueError, match="not the rows"):
        view_of(case._replace(X=case.new))
    if name != "catboost":  # its leaves are not worked out
        with pytest.raises(ValueError, match="not the rows"):
            view_of(case._replace(y=case.y[::-1]))
    with pytest.raises(ValueError, match="not fitted"):
        splitlab.explain(KINDS[name].classifier(), case.X, case.y)


def test_a_root_with_too_little_cover_adds_nothing():
    case = random_case("xgboost", 1, min_child_weight=100, base_score=0.1)
    assert hindrances(view_of(case).model) == {Hindrance.ADDS_NOTHING}


def test_early_stopping():
    _, X, y, _, new = random_case("xgboost", 1)
    rounds, noise = {"n_estimators": 30, "n_jobs": 1, "early_stopping_rounds": 2}, [(new, y)]
    for theirs in (
        xgboost.XGBClassifier(**rounds).fit(X, y, eval_set=noise, verbose=False),
        lightgbm.LGBMClassifier(**rounds, verbose=-1).fit(X, y, eval_set=noise),
        CatBoostClassifier(**KINDS["catboost"].always | {"iterations": 30}).fit(X, y, eval_set=noise),
    ):
        ours = splitlab.explain(theirs, X, y).model
        assert len(ours.trees) < 30
        assert_same(ours, theirs, new, single=True)


@pytest.mark.parametrize(("seed", "objective"), [(0, "reg:squarederror"), (1, "binary:logistic")])
def test_boosters_on_arrays_with_categories_as_codes(seed, objective):
    _, X, y, _, new = random_case("xgboost", seed)
    X, new = (np.c_[rows, 3 * (rows["año"] * 2 % 6 // 1)] for rows in (X, new))

    def matrix(rows, label=None):
        return xgboost.DMatrix(rows, label, feature_types=[*"qqqc"], enable_categorical=True)

    settings = {
        "objective": "binary" if seed else "l2",
        "verbose": -1,
        "min_data_per_group": 5,
        "num_threads": 1,
    }
    first = xgboost.train({"objective": objective, "nthread": 1}, matrix(X, y), 3)
    second = lightgbm.train(settings, lightgbm.Dataset(X, y, categorical_feature=[3]), 3)
    loaded = lightgbm.Booster(model_str=second.model_to_string())
    for theirs, rows in ((first, matrix(new)), (second, new), (loaded, new)):
        ours = splitlab.explain(theirs, X, y).model
        found = ours.predict_proba(new)[:, 1] if seed else ours.predict(new)
        np.testing.assert_allclose(found, theirs.predict(rows), atol=1e-5)
        assert hindrances(ours) == {None}
        with pytest.raises(ValueError, match="not the rows"):
            splitlab.explain(theirs, X, y[::-1])


def test_an_xgboost_booster_that_does_not_record_how_it_learnt():
    theirs, X, y, _, new = random_case("xgboost", 0, learning_rate=0.1)
    loaded = xgboost.Booster(model_file=theirs.get_booster().save_raw())
    custom = xgboost.train({}, xgboost.DMatrix(X, y), 2, obj=lambda scores, _: squared_loss(y, scores))
    for booster in (loaded, custom):
        ours = splitlab.explain(booster, X, y).model
        np.testing.assert_allclose(ours.predict(new), booster.predict(xgboost.DMatrix(new)), atol=1e-5)
        assert hindrances(ours) == {Hindrance.FORGOTTEN}


def test_xgboost_takes_a_marker_and_a_sparse_matrixs_zeros_as_missing():
    _, X, y, _, new = random_case("xgboost", 7)
    numbers = ["a b", "c"]
    marked = xgboost.XGBClassifier(n_estimators=3, missing=-9).fit(X[numbers].fillna(-9), y)
    ours = splitlab.explain(marked, X[numbers].fillna(-9), y).model
    assert_same(ours, marked, new[numbers].fillna(-9), single=True)
    encoder = make_column_transformer((OneHotEncoder(), ["city", "kind"]), sparse_threshold=1)
    pipeline = make_pipeline(encoder, xgboost.XGBClassifier(n_estimators=3)).fit(X, y)
    assert_same(splitlab.explain(pipeline, X, y).model, pipeline[-1], encoder.transform(new), single=True)


def test_a_search_over_a_nested_pipeline_keeps_the_names():
    _, X, y, _, _ = random_case("gradient", 2)
    inner = make_pipeline(StandardScaler(), ensemble.GradientBoostingClassifier(n_estimators=2))
    outer = make_pipeline(make_pipeline(StandardScaler()), make_pipeline(inner))
    ours = splitlab.explain(GridSearchCV(outer, {}, cv=2).fit(X, y), X, y).model
    assert list(ours.feature_importances.index) == list(X.columns)


@pytest.mark.parametrize("kind", ["boolean", "Int64"])
@pytest.mark.parametrize("name", ["forest", "xgboost", "lightgbm"])
def test_a_nullable_target_keeps_its_labels(name, kind):
    theirs, X, y, _, _ = random_case(name, 1)
    y = pd.Series(y == y[0]).astype(kind)
    classes = splitlab.explain(theirs.fit(X, y), X, y).model.classes
    assert list(map(str, classes)) == (["False", "True"] if kind == "boolean" else ["0", "1"])


@pytest.mark.parametrize("name", ["forest", "extra", "adaboost", "gradient"])
def test_a_member_on_its_own_points_to_the_whole(name):
    theirs, X, y, _, _ = random_case(name, 1)
    member = theirs.estimators_[1][0] if name == "gradient" else theirs.estimators_[1]
    with pytest.raises(ValueError, match=r"pass the whole model.*tree=0"):
        splitlab.explain(member, X, y)


@pytest.mark.parametrize("name", ["adaboost", "xgboost", "catboost"])
def test_a_model_can_be_pickled_and_explained_again(name):
    case = random_case(name, 0)
    ours = pickle.loads(pickle.dumps(view_of(case).model))
    assert_same(splitlab.explain(ours).model, case.theirs, case.new, single=True)
