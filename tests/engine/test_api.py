"""The public API, given what people give it."""

import datetime
import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from engine import Cart

Y = ["a", "a", "b", "b"]
X = pd.DataFrame({"n": [1, 2, 3, 4], "c": list("uvuv")})
DATES = pd.date_range("2020-01-01", periods=4)


@pytest.mark.parametrize(
    "table",
    [
        [[1, "u"], [2, "v"], [3, "u"], [4, None]],
        ((1,), (2,), (pd.NA,), (None,)),
        np.array([[1], [2], [3], [4]], dtype=np.uint8),
        np.array([[1], [2], [3], [np.nan]], dtype=np.float32),
        np.array([["u"], ["u"], ["v"], ["v"]]),
        X.to_numpy(),
        X.set_axis([7, 3], axis=1),
        X.set_axis(pd.MultiIndex.from_tuples([("p", 1), ("p", 2)]), axis=1),
        X.set_axis([5, 5, 0, 1]),
        X.convert_dtypes(dtype_backend="pyarrow"),
        X.assign(empty=None, blank=np.nan, absent=pd.NA, unknown=pd.Categorical([None] * 4)),
    ],
)
def test_kinds_of_table(table):
    tree = Cart().fit(table, Y)
    assert (tree.n_leaves, tree.predict(table).tolist()) == (2, Y)
    assert tree.candidates().chosen.sum() == 1


@pytest.mark.parametrize(
    "column, levels",
    [
        (pd.array([1, 2, 3, None], dtype="Int64"), None),
        (pd.array([1, 2, 3, None], dtype="Float64"), None),
        (pd.Series([1, 2.5, pd.NA, None], dtype=object), None),
        (pd.Series([1, 2, np.nan, 4], dtype=object), None),
        ([Decimal("0.1"), Decimal("0.2"), Decimal(3), None], None),
        ([1, 2, 10**30, 10**31], None),
        ([True, True, False, False], (False, True)),
        (pd.array([True, True, False, None], dtype="boolean"), (False, True)),
        (pd.array(["v", "v", "u", None], dtype="string"), ("u", "v")),
        (["x", 2, 1, pd.NA], (1, 2, "x")),
        (pd.Categorical([3, 3, 1, None], [3, 2, 1]), (3, 2, 1)),
        (pd.Categorical(DATES), tuple(DATES)),
        (pd.cut([1, 1, 3, 3], [0, 2, 4]), (pd.Interval(0, 2), pd.Interval(2, 4))),
    ],
)
def test_kinds_of_column(column, levels):
    table = pd.DataFrame({"x": column})
    tree = Cart().fit(table, Y)
    assert tree.data.features[0].levels == levels
    assert tree.predict(table).tolist() == Y


@pytest.mark.parametrize(
    "y, classes",
    [
        ([10, 10, 2, 2], (2, 10)),
        (np.array([[10], [10], [2], [2]]), (2, 10)),
        ([[10], [10], [2], [2]], (2, 10)),
        (pd.DataFrame({"y": Y}), ("a", "b")),
        (pd.Series(Y, index=[3, 2, 1, 0]), ("a", "b")),
        (pd.array([1, 1, 0, 0], dtype="Int64"), (0, 1)),
        ([True, True, False, False], (False, True)),
        (pd.Categorical(Y, ["b", "unused", "a"]), ("b", "unused", "a")),
    ],
)
def test_kinds_of_target(y, classes):
    tree, expected = Cart().fit(X, y), np.ravel(y)
    assert tree.classes == classes
    assert tree.predict(X).tolist() == expected.tolist()
    assert tree.predict(X).dtype.kind in (expected.dtype.kind, "O")
    assert tree.predict_proba(X).argmax(axis=1).tolist() == [classes.index(label) for label in expected]


@pytest.mark.parametrize(
    "table, y, weights, message",
    [
        ([1, 2, 3, 4], Y, None, "two dimensions"),
        ([[1], [2, 3], [4], [5]], Y, None, "two dimensions"),
        (X[:0], [], None, "at least one row"),
        (X[[]], Y, None, "one column"),
        (X[["n", "n"]], Y, None, "repeats the column 'n'"),
        (X.assign(n=np.inf), Y, None, "'n' holds an infinite"),
        (X.assign(n=DATES), Y, None, "'n' holds date"),
        (X.assign(n=DATES - DATES[0]), Y, None, "'n' holds time"),
        (X.assign(n=datetime.date(2020, 1, 1)), Y, None, "'n' holds date"),
        (X.assign(n=1j), Y, None, "'n' holds complex"),
        (X.assign(n=[[1], [2], [3], [4]]), Y, None, "'n' must hold one number or one label"),
        (X, Y[:3], None, "4 rows and y has 3"),
        (X, "c", None, "y must be one column"),
        (X, None, None, "y must be one column"),
        (X, X, None, "y must be one column"),
        (X, ["a", None, pd.NA, np.nan], None, "y is missing in 3"),
        (X, Y, [1, 1, 1], "sample_weight"),
        (X, Y, [1, 1, 1, -1], "sample_weight"),
        (X, Y, [1, 1, 1, None], "sample_weight"),
        (X, Y, [1e200] * 4, "rescale sample_weight"),
        (X, Y, [1e-200] * 4, "rescale sample_weight"),
        (X, Y, [0] * 4, "every row has weight 0"),
        (np.zeros((10_000, 1)), np.arange(10_000) / 7, None, "10000 classes"),
    ],
)
def test_bad_input_is_named(table, y, weights, message):
    with pytest.raises(ValueError, match=message):
        Cart().fit(table, y, weights)


@pytest.mark.parametrize(
    "y, message",
    [
        (Y, "must hold numbers"),
        ([0, 0, 0, np.inf], "infinite"),
        ([0, 0, 0, 1e200], "rescale y"),
        (DATES, "date"),
    ],
)
def test_a_bad_quantity_is_named(y, message):
    with pytest.raises(ValueError, match=message):
        Cart(criterion="squared_error").fit(X, y)


@pytest.mark.parametrize(
    "name, value",
    [
        ("criterion", "twoing"),
        ("max_depth", -1),
        ("max_depth", 2.5),
        ("min_samples_split", 1),
        ("min_samples_leaf", 1.5),
        ("max_leaf_nodes", 1),
        ("min_impurity_decrease", -1),
        ("ccp_alpha", np.nan),
        ("class_weight", "even"),
        ("class_weight", {"a": -1}),
        ("class_weight", {"stranger": 1}),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        Cart(**{name: value}).fit(X, Y)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda tree: tree.predict(X[["c"]]), r"lacks the columns \['n'\]"),
        (lambda tree: tree.predict(X[["n", "n", "c"]]), "repeats the column 'n'"),
        (lambda tree: tree.predict([[1]]), "1 columns, and the model was fitted on 2"),
        (lambda tree: tree.predict(X.assign(n="many")), "'n' must hold numbers"),
        (lambda tree: tree.predict(X.assign(n=DATES)), "'n' holds date"),
        (lambda tree: tree.candidates(3), "nodes are 0 to 2"),
        (lambda tree: tree.candidates(0.5), "nodes are 0 to 2"),
        (lambda tree: tree.pruning_path("gini"), "risk must be one of 'impurity'"),
    ],
)
def test_a_bad_question_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(Cart().fit(X, Y))


def test_new_rows_are_matched_by_name_and_label():
    tree = Cart().fit(X, list("abab"))
    new = pd.DataFrame({"extra": 0, "c": pd.Categorical(["v", "u"], ["w", "v", "u"]), "n": None})
    assert tree.predict(new).tolist() == ["b", "a"]
    assert tree.predict_proba(X[:0]).shape == (0, 2)
    assert Cart().fit([[True], [False]], ["a", "b"]).predict([[1], [0]]).tolist() == ["a", "b"]


@pytest.mark.parametrize("criterion", ["gini", "squared_error"])
def test_one_row(criterion):
    tree = Cart(criterion=criterion).fit([[1, "u"]], [7])
    assert (tree.n_leaves, tree.depth, tree.predict([[5, "v"]]).tolist()) == (1, 0, [7])
    assert len(tree.pruning_path()) == 1
    assert tree.candidates().empty
    assert set(tree.candidates()) < set(Cart().fit(X, Y).candidates())


def test_rows_without_weight_place_no_threshold():
    assert Cart().fit(X[["n"]], Y, [1, 0, 0, 1]).candidates().threshold.tolist() == [2.5]


def test_settings_are_values():
    assert len({Cart(class_weight={"a": 1, "b": 2}), Cart(class_weight={"b": 2, "a": 1})}) == 1
    assert Cart(min_samples_leaf=1) != Cart(min_samples_leaf=1.0)


def test_a_pruned_tree_survives_pickling():
    tree = Cart(ccp_alpha=0.01).fit(X, Y)
    copy = pickle.loads(pickle.dumps(tree))
    assert copy.predict(X).tolist() == Y
    assert copy.candidates().equals(tree.candidates())


def test_a_tree_shares_no_array_that_can_be_written():
    table, y, weights = np.arange(4.0)[:, None], np.array([0.0, 0, 1, 1]), np.ones(4)
    tree = Cart(criterion="squared_error").fit(table, y, weights)
    table[:], y[:], weights[:], tree.predict([[0]])[:] = 9, 9, 9, 9
    assert tree.candidates().sse.tolist() == pytest.approx([2 / 3, 0, 2 / 3])
    assert tree.predict([[0]]).tolist() == [0]
    data, root = tree.data, tree.nodes[0]
    for array in (
        data.values,
        data.y,
        data.weights,
        root.value,
        root.criterion_stats,
        tree.totals,
        tree.predictions,
    ):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
