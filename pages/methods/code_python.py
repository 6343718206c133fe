"""A scikit-learn script for a CART lesson."""

import math
from collections.abc import Iterator
from typing import Any

from engine.pruning.cost_complexity import Risk
from pages.lesson.results import Results
from pages.locale import _
from pages.methods.code_table import TABLE_FILE, alpha_within, literals, opening, pruning_not_carried

_CRITERIA = {"entropy": "entropy", "entropy_nats": "entropy"}  # Gini otherwise
_SAME = ("max_depth", "min_samples_split", "min_samples_leaf", "max_leaf_nodes")
_IN_IMPURITY = ("min_impurity_decrease", "ccp_alpha")


def scikit_learn(results: Results) -> list[str]:
    data = results.train
    estimator = "DecisionTreeRegressor" if data.regression else "DecisionTreeClassifier"
    answer = "model.predict(X)" if data.regression else "[classes[code] for code in model.predict(X)]"
    score = "R²" if data.regression else _("Accuracy")
    training = literals([_("{score} on the training rows:").format(score=score)])
    held_out = literals([_("{score} on the held-out rows:").format(score=score)])
    return [
        *opening(results, _differences(results)),
        "",
        "import pandas as pd",
        f"from sklearn.tree import {estimator}, export_text",
        "",
        *_reading(results),
        f"n = {len(data)}  # " + _("the training rows come first"),
        "",
        f"model = {estimator}(",
        *(f"    {name}={value!r}," for name, value in _arguments(results).items()),
        ")",
        "model.fit(X[:n], y[:n])",
        f"predictions = {answer}",
        "",
        "print(export_text(model, feature_names=list(X.columns)"
        + ("))" if data.regression else ", class_names=classes))"),
        f"print({training}, model.score(X[:n], y[:n]))",
        *([f"print({held_out}, model.score(X[n:], y[n:]))"] if len(results.test) else []),
    ]


def _reading(results: Results) -> Iterator[str]:
    data = results.train
    categories = [feature.name for feature in data.features if not feature.numeric]
    yield f"target = {literals([results.problem.target])}"
    yield f"categories = [{literals(categories)}]"
    yield "table = pd.read_csv("
    yield f'    "{TABLE_FILE}",'
    yield f"    dtype=dict.fromkeys({'categories' if data.regression else '[*categories, target]'}, str),"
    yield '    keep_default_na=False, na_values=[""],  # ' + _("only a blank cell is a missing value")
    yield ")"
    yield "X = pd.get_dummies(table.drop(columns=[target]), columns=categories)"
    if data.regression:
        yield "y = table[target]"
    else:
        yield f"classes = [{literals(data.classes)}]  # " + _("a tied vote goes to the first")
        yield "y = table[target].map(classes.index)"


def _prunes_alike(results: Results) -> bool:
    return results.pruning == Risk.IMPURITY


def _arguments(results: Results) -> dict[str, Any]:
    lesson, data = results.lesson, results.train
    criterion = "squared_error" if data.regression else lesson.setting("criterion")
    amounts = {name: lesson.setting(name) for name in _IN_IMPURITY}
    if results.choice is not None and _prunes_alike(results):
        amounts["ccp_alpha"] = alpha_within(results.path, results.step) / float(results.path.total_weight)
    unit = math.log(2) if criterion == "entropy_nats" else 1  # scikit-learn's entropy is in bits
    arguments = {"criterion": criterion if data.regression else _CRITERIA.get(criterion, "gini")}
    arguments |= {name: lesson.setting(name) for name in _SAME}
    arguments |= {name: amount / unit for name, amount in amounts.items()}
    if not data.regression and (weights := lesson.setting("class_weight")):
        by_code = weights
        if not isinstance(weights, str):
            by_code = {code: dict(weights).get(label, 1.0) for code, label in enumerate(data.classes)}
        arguments["class_weight"] = by_code
    return arguments | {"random_state": 0}


def _differences(results: Results) -> Iterator[str]:
    lesson, data = results.lesson, results.train
    yield _("Between tied splits scikit-learn picks at random; SplitLab takes the first column.")
    yield _("scikit-learn rounds features to about seven digits, so it cannot part very close values.")
    if not all(feature.numeric for feature in data.features):
        yield _(
            "scikit-learn takes no categories. Each value becomes a 0/1 column, so a split sets one value "
            "against the rest, where SplitLab can group several."
        )
    if data.has_missing:
        yield _(
            "Missing numbers need scikit-learn 1.3 or later. A missing category is 0 in all of its columns, "
            "where SplitLab tries it on each side."
        )
    if results.choice is not None and not _prunes_alike(results):
        yield pruning_not_carried()
    if data.regression:
        return
    if lesson.setting("criterion") == "error":
        yield _("scikit-learn cannot split by the error, so this code uses Gini.")
    if lesson.setting("criterion") == "entropy_nats":
        yield _("scikit-learn's entropy is in bits. The splits are the same, and the settings are converted.")
    if lesson.setting("significance") is not None:
        yield _("scikit-learn has no chi-squared test, so its tree may grow further.")
    if lesson.setting("loss") is not None:
        yield _("scikit-learn has no loss matrix, so it is left out. class_weight is the nearest thing.")
