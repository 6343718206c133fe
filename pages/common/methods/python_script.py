"""The pieces of a script for scikit-learn, or for a library with its interface."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np

from engine.arrays import Floats
from engine.dataset import Dataset
from pages.common.locale import _
from pages.common.methods.script import TABLE_FILE, Recipe, Settings, literals

_PRECISION = 1e-7  # of scikit-learn's features: relative, and also the least difference that it splits
_DEEP = 500  # levels, near which printing a tree would exhaust Python's stack


def estimator(data: Dataset) -> str:
    return "DecisionTreeRegressor" if data.regression else "DecisionTreeClassifier"


def nearest_criterion(criterion: str) -> str:
    return {"entropy_nats": "entropy", "error": "gini"}.get(criterion, criterion)


def on_criterion(settings: Settings, data: Dataset) -> Iterator[str]:
    if settings.get("criterion") == "error" and not data.regression:
        yield _("scikit-learn cannot split by the misclassification error, so this code uses Gini.")
    if settings.get("criterion") == "entropy_nats" and not data.regression:
        yield _("scikit-learn's entropy is in bits. The splits are the same, and the settings are converted.")


def with_one_leaf(settings: Settings, data: Dataset) -> dict[str, Any]:
    """scikit-learn's least depth is 1, so for depth 0 the root is made too small to split."""
    unsplit = {"max_depth": None, "min_samples_split": len(data) + 1}
    return dict(settings) | (unsplit if settings["max_depth"] == 0 else {})


def python_script(recipe: Recipe, call: list[str]) -> list[str]:
    """For one tree."""
    data, deep = recipe.train, recipe.tree.depth > _DEEP
    return [
        *(["import sys", ""] if deep else []),
        "import pandas as pd",
        f"from sklearn.tree import {estimator(data)}, export_text",
        "",
        *reading(recipe, f"classes = [{literals(data.classes)}]  # " + _("a tied vote goes to the first")),
        *dummies(data),
        "",
        *call,
        *fitting(data),
        "",
        *(["sys.setrecursionlimit(1000 + model.get_depth())"] if deep else []),
        "print(export_text(",
        "    model, feature_names=list(X.columns)," + ("" if data.regression else " class_names=classes,"),
        f"    max_depth=model.get_depth(), decimals={_decimals(data)},",
        "))",
        *scoring(recipe),
    ]


def reading(recipe: Recipe, classes: str) -> Iterator[str]:
    """`classes` is the line that lists them, in the order of their codes."""
    data = recipe.train
    categories = [feature.name for feature in data.features if not feature.numeric]
    yield f"target = {literals([recipe.target])}"
    yield f"categories = [{literals(categories)}]"
    yield "table = pd.read_csv("
    yield f'    "{TABLE_FILE}",'
    yield f"    dtype=dict.fromkeys({'categories' if data.regression else '[*categories, target]'}, str),"
    yield '    keep_default_na=False, na_values=[""],  # ' + _("only a blank cell is a missing value")
    yield ")"
    yield f"n = {len(data)}  # " + _("the training rows come first")
    if data.regression:
        yield "y = table[target]"
    elif recipe.test.has_new_class:
        yield from [classes, "y = table[target].map(lambda c: classes.index(c) if c in classes else -1)"]
    else:
        yield from [classes, "y = table[target].map(classes.index)"]
    yield "X = table.drop(columns=[target])"


def dummies(data: Dataset) -> Iterator[str]:
    if any(is_category := [not feature.numeric for feature in data.features]):
        missing = ", dummy_na=True" if np.isnan(data.values[is_category]).any() else ""
        line = f'X = pd.get_dummies(X, columns=categories, prefix_sep="{_separator(data)}"{missing})'
        yield f"{line}  # " + _("a 0/1 column for each category")


def fitting(data: Dataset) -> list[str]:
    answer = "model.predict(X)" if data.regression else "[classes[code] for code in model.predict(X)]"
    return ["model.fit(X[:n], y[:n])", f"predictions = {answer}"]


def scoring(recipe: Recipe) -> Iterator[str]:
    score = "R²" if recipe.train.regression else _("Accuracy")
    training = literals([_("{score} on the training set:").format(score=score)])
    test = literals([_("{score} on the test set:").format(score=score)])
    yield f"print({training}, model.score(X[:n], y[:n]))"
    if len(recipe.test):
        yield f"print({test}, model.score(X[n:], y[n:]))"


def _separator(data: Dataset) -> str:
    """Between a feature's name and a category. No name holds it, so no two columns can be called alike."""
    names = [f"{feature.name} " for feature in data.features]
    return next(
        sign for n in count(1) if (sign := f" {'=' * n} ") and all(sign not in name for name in names)
    )


def _decimals(data: Dataset) -> int:
    """One more than the table's numbers have, since a threshold lies halfway between two of them."""
    columns = [values for feature, values in zip(data.features, data.values, strict=True) if feature.numeric]
    places = 1
    for column in [*columns, *([data.y] if data.regression else [])]:
        known = column[~np.isnan(column)]
        noise = _PRECISION * np.abs(known).max(initial=0)
        while np.abs(known.round(places) - known).max(initial=0) > noise:
            places += 1
    return places + 1


def too_close(column: Floats) -> bool:
    """Whether scikit-learn may take two of these values for one."""
    values = np.unique(column[~np.isnan(column)])
    return bool((np.diff(values) <= 2 * _PRECISION * np.maximum(np.abs(values[1:]), 1)).any())
