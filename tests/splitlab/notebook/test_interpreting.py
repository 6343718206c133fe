"""The three questions of the Interpret page, asked of a model in a notebook."""

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import splitlab
from tests.pages.lessons import words

X, Y = load_iris(return_X_y=True, as_frame=True)


def step(view, tab, choice=0, at=-1):
    scene = view._tabs[tab].clip(choice).scene
    return words(scene.frame(at % scene.length))


def test_a_row_a_feature_and_the_noise_can_be_picked():
    view = splitlab.explain(splitlab.Cart(max_depth=2).fit(X, Y))
    assert "petal length (cm) = 4.7" in step(view, -3, 50)
    choice = view._tabs[-2].options.index("petal width (cm) · 2")
    assert "the probability of 2 is lowest with petal width (cm)" in step(view, -2, choice, -2)
    assert view._tabs[-1].options == ("Impurity decrease", "Add a column of noise")
    assert "learnt from the other folds" in step(view, -1, at=1) and "noise" in step(view, -1, 1)


def test_a_librarys_model_is_never_fitted_again_and_is_shuffled_on_a_test_set():
    theirs = make_pipeline(StandardScaler(), DecisionTreeClassifier(max_depth=2)).fit(X[::2], Y[::2])
    view = splitlab.explain(theirs, X[::2], Y[::2])
    assert "pass X_test" in view._tabs[-1].clip(0).note and view._tabs[-1].choices == 1
    tested = step(splitlab.explain(theirs, X[::2], Y[::2], X_test=X[1::2], y_test=Y[1::2]), -1, at=1)
    error = np.mean(theirs.predict(X[1::2]) != Y[1::2])
    assert "those of the test set" in tested and f"{error:.4f}" in tested
    with pytest.raises(ValueError, match="both X_test and y_test"):
        splitlab.explain(theirs, X[::2], Y[::2], X_test=X)
