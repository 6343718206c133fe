"""CART, and its script for scikit-learn."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from engine import Cart
from engine.evaluation.validation_curve import Unit
from engine.pruning.cost_complexity import Risk
from pages.locale import N_, _
from pages.methods import common
from pages.methods.descriptor import Abilities, Descriptor, Kind, Setting, Variant
from pages.methods.script import (
    TABLE_FILE,
    Recipe,
    Script,
    alpha_within,
    literals,
    opening,
    pruning_not_carried,
)

_CRITERIA = {
    "gini": N_("Gini"),
    "entropy": N_("Entropy (bits)"),
    "entropy_nats": N_("Entropy (nats)"),
    "error": N_("Error"),
}

_SETTINGS = (
    Setting("criterion", common.MEASURE, Kind.CHOICE, options=_CRITERIA, main=True, classes_only=True),
    Setting("max_depth", common.DEPTH, Kind.WHOLE, 1, main=True, unit=Unit.DEPTH),
    Setting("min_samples_leaf", common.IN_LEAF, Kind.ROWS_OR_SHARE, 1, main=True, unit=Unit.SIZE),
    Setting("min_samples_split", common.TO_SPLIT, Kind.ROWS_OR_SHARE, 2, unit=Unit.SIZE),
    Setting("max_leaf_nodes", N_("Most leaves"), Kind.WHOLE, 2, unit=Unit.SIZE),
    Setting("min_impurity_decrease", N_("Least fall in impurity"), Kind.AMOUNT, unit=Unit.IMPURITY),
    Setting(
        "significance",
        N_("Chi-squared test: highest p-value"),
        Kind.AMOUNT,
        0.0001,
        1,
        classes_only=True,
        unset=N_("no test"),
        unit=Unit.PROBABILITY,
        not_in_library=N_("scikit-learn has no chi-squared test, so its tree may grow further."),
    ),
    Setting("ccp_alpha", N_("Pruning strength"), Kind.AMOUNT, unit=Unit.IMPURITY),
    Setting("class_weight", N_("Class weights"), Kind.CLASS_WEIGHTS, classes_only=True),
    replace(
        common.LOSS,
        not_in_library=N_(
            "scikit-learn has no loss matrix, so it is left out. class_weight is the nearest thing."
        ),
    ),
)


def _scikit_learn(recipe: Recipe) -> list[str]:
    data = recipe.train
    estimator = "DecisionTreeRegressor" if data.regression else "DecisionTreeClassifier"
    answer = "model.predict(X)" if data.regression else "[classes[code] for code in model.predict(X)]"
    score = "R²" if data.regression else _("Accuracy")
    training = literals([_("{score} on the training rows:").format(score=score)])
    held_out = literals([_("{score} on the held-out rows:").format(score=score)])
    return [
        *opening(recipe, _differences(recipe)),
        "",
        "import pandas as pd",
        f"from sklearn.tree import {estimator}, export_text",
        "",
        *_reading(recipe),
        f"n = {len(data)}  # " + _("the training rows come first"),
        "",
        f"model = {estimator}(",
        *(f"    {name}={value!r}," for name, value in _arguments(recipe).items()),
        ")",
        "model.fit(X[:n], y[:n])",
        f"predictions = {answer}",
        "",
        "print(export_text(model, feature_names=list(X.columns)"
        + ("))" if data.regression else ", class_names=classes))"),
        f"print({training}, model.score(X[:n], y[:n]))",
        *([f"print({held_out}, model.score(X[n:], y[n:]))"] if recipe.has_test else []),
    ]


def _reading(recipe: Recipe) -> Iterator[str]:
    data = recipe.train
    categories = [feature.name for feature in data.features if not feature.numeric]
    yield f"target = {literals([recipe.target])}"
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


def _prunes_alike(recipe: Recipe) -> bool:
    return recipe.path is not None and recipe.path.risk is Risk.IMPURITY


def _arguments(recipe: Recipe) -> dict[str, Any]:
    """A setting passes under its own name, unless its descriptor says that the library lacks it."""
    data, offered = recipe.train, DESCRIPTOR.offered(recipe.train.regression)
    given = {each.name: recipe.settings[each.name] for each in offered if not each.not_in_library}
    criterion, weights = given.pop("criterion", "squared_error"), given.pop("class_weight", None)
    if recipe.path and _prunes_alike(recipe):
        given["ccp_alpha"] = alpha_within(recipe.path, recipe.step) / float(recipe.path.total_weight)
    if criterion == "entropy_nats":  # scikit-learn's entropy is in bits
        given |= {each.name: given[each.name] / math.log(2) for each in offered if each.unit is Unit.IMPURITY}
    if isinstance(weights, tuple):
        weights = {code: dict(weights).get(label, 1.0) for code, label in enumerate(data.classes)}
    nearest = {"entropy_nats": "entropy", "error": "gini"}.get(criterion, criterion)
    return {
        "criterion": nearest,
        **given,
        **({"class_weight": weights} if weights else {}),
        "random_state": 0,
    }


def _differences(recipe: Recipe) -> Iterator[str]:
    settings, data = recipe.settings, recipe.train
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
    if recipe.pruned and not _prunes_alike(recipe):
        yield pruning_not_carried()
    if data.regression:
        return
    if settings["criterion"] == "error":
        yield _("scikit-learn cannot split by the error, so this code uses Gini.")
    if settings["criterion"] == "entropy_nats":
        yield _("scikit-learn's entropy is in bits. The splits are the same, and the settings are converted.")
    for setting in _SETTINGS:
        if setting.not_in_library and settings[setting.name] != DESCRIPTOR.default(setting.name):
            yield _(setting.not_in_library)


MEASURE_VARIANTS = {f"cart_{key}": Variant(label, {"criterion": key}) for key, label in _CRITERIA.items()}

DESCRIPTOR = Descriptor(
    N_("CART"),
    N_("Two-way splits, with scikit-learn's settings."),
    Cart,
    _SETTINGS,
    Abilities(
        common.BY_IMPURITY,
        common.ALWAYS_TWO,
        N_("Go to the side that scores better"),
        N_("Cost-complexity, if you ask"),
        N_("Class weights and costs"),
        regression=True,
    ),
    MEASURE_VARIANTS | {"cart_shallow": Variant(N_("depth 2"), {"max_depth": 2})},
    Script("scikit-learn", "tree.py", _scikit_learn),
    for_regression={"criterion": "squared_error"},
)
