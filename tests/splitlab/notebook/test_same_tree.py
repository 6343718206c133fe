"""`view.model` is scikit-learn's tree: the same nodes, and the same answer for any row."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris
from sklearn.ensemble import ExtraTreesRegressor, RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import splitlab
from tests.versions import MISHANDLES_MISSING

SETTINGS = {
    "max_depth": [2, 4],
    "min_samples_split": [7, 0.2],
    "min_samples_leaf": [3, 0.05],
    "min_weight_fraction_leaf": [0.05],
    "max_leaf_nodes": [4, 9],
    "min_impurity_decrease": [0.01],
    "ccp_alpha": [0.005, 0.03],
    "max_features": [1, "sqrt", 0.8],
    "splitter": ["random"],
}


def random_case(seed):
    """A fitted tree, with its X, y and weights."""
    random = np.random.default_rng(seed)

    def pick(options):
        return options[random.integers(len(options))]

    n = pick([12, 40, 150])
    X = random.normal(size=(n, 4)).round(pick([0, 1, 12])) * pick([1, 1, 1e-7, 300]) + pick([0, 0, 0, 1.7e9])
    signal = X[:, 0].argsort().argsort() / n + random.normal(size=n) / 3
    if seed % 3 == 0:
        X[random.random(X.shape) < 0.2] = np.nan
    settings = {name: pick(options) for name, options in SETTINGS.items() if random.random() < 0.25}
    weights = pick([None, None, random.integers(0, 4, n), random.random(n)])
    if seed % 2:
        return (
            DecisionTreeRegressor(random_state=seed, **settings).fit(X, signal, weights),
            X,
            signal,
            weights,
        )
    labels = pick([["b", "c", "a"], [7, -1, 3], [2.0, 0.0, 1.0], [True, False, True]])
    y = np.array(labels)[np.digitize(signal, [0.3, 0.7])]
    settings |= {"criterion": pick(["gini", "entropy", "log_loss"])}
    settings |= {"class_weight": pick([None, "balanced", {y[0]: 2.5}])}
    return DecisionTreeClassifier(random_state=seed, **settings).fit(X, y, weights), X, y, weights


def probes(theirs, X):
    """The rows; each inner node's rows moved onto and around its threshold; and with that value missing."""
    X, own = np.asarray(X, dtype=float), theirs.tree_
    reaches, rows = theirs.decision_path(X).toarray(), [X]
    for node in np.flatnonzero(own.children_left >= 0):
        at = own.threshold[node] if np.isfinite(own.threshold[node]) else 0.0
        near = np.float32(at) + np.spacing(np.float32(at)).astype(float) * np.arange(-1, 1.1, 0.25)
        values = [at, float(f"{at:.6g}"), np.nextafter(at, np.inf), *near, np.nan]
        moved = np.tile(X[reaches[:, node].argmax()], (len(values), 1))
        moved[:, own.feature[node]] = values
        rows.append(moved)
    return np.vstack(rows)


def assert_same(ours, theirs, X, classes=None):
    rows = probes(theirs, X)
    assert (len(ours.nodes), ours.depth) == (theirs.tree_.node_count, theirs.get_depth())
    answers = theirs.predict(rows)
    assert (
        ours.predict(rows).tolist() == (answers if classes is None else classes[answers.astype(int)]).tolist()
    )
    if ours.classes:
        np.testing.assert_array_equal(ours.predict_proba(rows), theirs.predict_proba(rows))


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_random_trees(first):
    for seed in range(first, first + 50):
        theirs, X, y, weights = random_case(seed)
        ours = splitlab.explain(theirs, X, y, sample_weight=weights).model
        assert_same(ours, theirs, X)
        assert MISHANDLES_MISSING or not ours.obstacle
        if theirs.ccp_alpha and not ours.obstacle:
            whole = type(theirs)(**theirs.get_params() | {"ccp_alpha": 0}).fit(X, y, weights)
            assert_same(ours.grown, whole, X)


def test_a_pruned_tree_without_a_seed():
    for seed in range(40):
        seeded, X, y, weights = random_case(seed)
        theirs = seeded.set_params(ccp_alpha=0.01, random_state=np.random.RandomState(seed)).fit(
            X, y, weights
        )
        assert_same(splitlab.explain(theirs, X, y, sample_weight=weights).model, theirs, X)


@pytest.mark.parametrize(
    "forest",
    [
        RandomForestClassifier(),
        RandomForestClassifier(class_weight="balanced", max_samples=0.5, min_samples_leaf=0.05),
        RandomForestClassifier(class_weight="balanced_subsample", ccp_alpha=0.02),
        RandomForestClassifier(class_weight="balanced", bootstrap=False),
        RandomForestClassifier(class_weight={"a": 3, "b": 1, "c": 1}, bootstrap=False, max_depth=3),
        RandomForestRegressor(max_features=2),
        ExtraTreesRegressor(),
    ],
    ids=repr,
)
@pytest.mark.parametrize("weighted", [False, True])
def test_forest_members(forest, weighted):
    X, y = (part[30:] for part in load_iris(return_X_y=True))
    y = np.array(["c", "a", "b"])[y] if hasattr(forest, "predict_proba") else y * 1.5
    weights = np.random.default_rng(0).random(len(y)) if weighted else None
    forest.set_params(n_estimators=3, random_state=0).fit(X, y, weights)
    for k, member in enumerate(forest.estimators_):
        ours = splitlab.explain(forest, X, y, sample_weight=weights, tree=k).model
        assert_same(ours, member, X, getattr(forest, "classes_", None))


@pytest.fixture
def shop():
    random = np.random.default_rng(1)
    X = pd.DataFrame({"año": random.integers(18, 70, 80), "city": random.choice(list("abcdefghijkl"), 80)})
    return X.set_axis(random.permutation(80)), (X["año"] > 40) ^ (X["city"] < "d")


def test_a_search_over_a_pipeline(shop):
    X, y = shop
    encoder = make_column_transformer((OneHotEncoder(), ["city"]), (StandardScaler(), ["año"]))
    pipeline = make_pipeline(encoder, DecisionTreeClassifier(random_state=0))
    search = GridSearchCV(pipeline, {"decisiontreeclassifier__ccp_alpha": [0.01, 0.3]}, cv=2).fit(X, y)
    ours, steps = splitlab.explain(search, X, y).model, search.best_estimator_[:-1]
    assert list(ours.feature_importances.index) == list(steps.get_feature_names_out())
    assert ours.predict(steps.transform(X)).tolist() == search.predict(X).tolist()
    np.testing.assert_allclose(ours.feature_importances, search.best_estimator_[-1].feature_importances_)


def test_a_step_that_names_no_columns():
    X, y = load_iris(return_X_y=True)
    pipeline = make_pipeline(
        FunctionTransformer(np.log), "passthrough", DecisionTreeClassifier(random_state=0)
    )
    assert_same(splitlab.explain(pipeline.fit(X, y), X, y).model, pipeline[-1], np.log(X))


def test_columns_are_found_by_name_and_classes_keep_their_order(shop):
    X, y = pd.get_dummies(shop[0]), pd.Categorical(np.where(shop[1], "sí", "no"), ["sí", "no", "unused"])
    theirs = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X, y)
    for given in (X[X.columns[::-1]], X.to_numpy(), X.to_numpy().tolist()):
        ours = splitlab.explain(theirs, given, y).model
        assert ours.classes == ("no", "sí")
        np.testing.assert_array_equal(ours.predict_proba(X), theirs.predict_proba(X))


def test_a_very_deep_tree_can_be_pickled():
    X, y = np.arange(1200)[:, None], np.arange(1200) % 2
    theirs = DecisionTreeClassifier(random_state=0).fit(X, y)
    ours = pickle.loads(pickle.dumps(splitlab.explain(theirs, X, y).model))
    assert ours.depth == theirs.get_depth() and (ours.predict(X) == y).all()
