"""The scripts that fit an ensemble with the real library: scikit-learn, XGBoost, LightGBM or CatBoost."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from engine import CatBoost, GradientBoosting, LightGBM, XGBoost
from engine.dataset import Dataset
from engine.ensembles.base import Departure, positive_class
from engine.importance import Importance
from pages.common.locale import N_, _
from pages.common.methods.python_script import (
    dummies,
    fitting,
    nearest_criterion,
    on_criterion,
    reading,
    scoring,
    too_close,
    with_one_leaf,
)
from pages.common.methods.script import Recipe, Script, Settings, literals
from pages.common.wording.importance import importance_name
from pages.common.wording.phrases import phrase

_OF_A_TREE = ("criterion", "max_depth", "min_samples_leaf", "min_samples_split", "max_features")
_ENSEMBLE, _TREE = "sklearn.ensemble", "sklearn.tree"
LEAST_XGBOOST_GAIN = 1e-6  # whatever γ is, and whatever the target's units
_PATIENCE = "early_stopping_rounds"


class Call(NamedTuple):
    """A library's estimator. An argument may be another."""

    module: str
    family: str  # its name, without "Classifier" or "Regressor"
    arguments: dict[str, Any]

    def name(self, data: Dataset) -> str:
        return self.family + ("Regressor" if data.regression else "Classifier")

    def lines(self, data: Dataset, opening: str = "model = ") -> list[str]:
        inner = []
        for name, value in self.arguments.items():
            written = value.lines(data, f"{name}=") if isinstance(value, Call) else [f"{name}={value!r}"]
            inner += [*written[:-1], f"{written[-1]},"]
        return [f"{opening}{self.name(data)}(", *(f"    {line}" for line in inner), ")"]

    def parameters(self) -> dict[str, Any]:
        """Those of an inner estimator too, under scikit-learn's names for them."""
        found = dict(self.arguments)
        for name, value in self.arguments.items():
            if isinstance(value, Call):
                found |= {f"{name}__{inner}": each for inner, each in value.parameters().items()}
        return found

    def imports(self, data: Dataset) -> list[str]:
        calls = [self, *(value for value in self.arguments.values() if isinstance(value, Call))]
        return [f"from {call.module} import {call.name(data)}" for call in calls]


def _bagging(settings: Settings, data: Dataset, member: str = "DecisionTree") -> Call:
    given = _for_target(settings, data)
    tree = Call(_TREE, member, {name: given.pop(name) for name in _OF_A_TREE if name in given})
    share = given["max_samples"] or 1.0
    return Call(_ENSEMBLE, "Bagging", {"estimator": tree, **given, "max_samples": share})


def forest_call(family: str, member: str, settings: Settings, data: Dataset) -> Call:
    """scikit-learn's forests cannot draw a part of the rows without replacement, and its bagging can."""
    if settings["bootstrap"] or settings["max_samples"] is None:
        return Call(_ENSEMBLE, family, _for_target(settings, data))
    return _bagging(settings, data, member)


def _for_target(settings: Settings, data: Dataset) -> dict[str, Any]:
    criterion = "squared_error" if data.regression else nearest_criterion(settings["criterion"])
    given = with_one_leaf(settings, data) | {"criterion": criterion}
    if given.get("max_features") == "auto":
        given["max_features"] = None if data.regression else "sqrt"
    return given


def _adaboost(settings: Settings, data: Dataset) -> Call:
    given = dict(settings)
    tree = Call(_TREE, "DecisionTree", {"max_depth": given.pop("max_depth")})
    return Call(_ENSEMBLE, "AdaBoost", {"estimator": tree, **given, "random_state": 0})


def _gradient_boosting(settings: Settings, data: Dataset) -> Call:
    return Call(_ENSEMBLE, "GradientBoosting", dict(settings))


def _given_validation(settings: Settings) -> dict[str, Any]:
    """For a library that is handed its validation rows when it is fitted."""
    unused = {"validation_fraction"} if settings[_PATIENCE] else {"validation_fraction", _PATIENCE}
    return {name: value for name, value in settings.items() if name not in unused}


def _fitting_until_no_better(settings: Settings, data: Dataset, quiet: str) -> list[str]:
    by_class = "" if data.regression else ", stratify=y[:n]"
    return [
        "X_fit, X_valid, y_fit, y_valid = train_test_split(",
        f"    X[:n], y[:n], test_size={settings['validation_fraction']!r}, "
        f"random_state={settings['random_state']!r}{by_class}",
        ")",
        f"model.fit(X_fit, y_fit, eval_set=[(X_valid, y_valid)]{quiet})",
    ]


def _rescaling(recipe: Recipe) -> list[str]:
    """To units in which the target's standard deviation is at least 1. The settings in those units follow."""
    spread = float(recipe.train.y.std()) if recipe.train.regression else 0
    if not 0 < spread < 1:
        return []
    powers = {"gamma": "**2", "reg_alpha": "", "base_score": ""}
    return [
        "# " + _("XGBoost makes no split that gains less than 0.000001, so a small target is scaled up."),
        f"scale = 1e{math.ceil(-math.log10(spread))}",
        "y = y * scale",
        *(f"model.{name} *= scale{power}" for name, power in powers.items() if recipe.settings[name]),
    ]


def _xgboost(settings: Settings, data: Dataset) -> Call:
    return Call(
        "xgboost", "XGB", {**_given_validation(settings), "importance_type": "gain", "tree_method": "exact"}
    )


def _lightgbm(settings: Settings, data: Dataset) -> Call:
    own = {"subsample_freq": int(settings["subsample"] < 1), "min_data_in_bin": 1, "verbose": -1}
    return Call(
        "lightgbm",
        "LGBM",
        {
            **_given_validation(settings),
            "max_depth": settings["max_depth"] or -1,
            "importance_type": "split",
            **own,
        },
    )


def _catboost(settings: Settings, data: Dataset) -> Call:
    given = _given_validation(settings)
    share = given.pop("subsample")
    sampling = {"bootstrap_type": "Bernoulli", "subsample": share} if share < 1 else {"bootstrap_type": "No"}
    plain = {
        "boosting_type": "Plain",
        "random_strength": 0,
        "score_function": "L2",
        "leaf_estimation_method": "Newton",
        "leaf_estimation_iterations": 1,
        "leaf_estimation_backtracking": "No",
        "cat_features": [j for j, feature in enumerate(data.features) if not feature.numeric],
        "verbose": False,
        "allow_writing_files": False,
    }
    return Call("catboost", "CatBoost", given | sampling | plain)


@dataclass(frozen=True)
class Library:
    name: str
    estimator: Callable[[Settings, Dataset], Call]
    scores: bool = True  # it adds up scores, so of two classes the second is the one that counts as 1
    takes_missing: bool = True
    takes_categories: bool = False
    takes_any_name: bool = True  # of a column
    rounds_features: bool = True  # to single precision
    draws: Enum | None = None  # the departure for what it always draws at random
    on_missing: str = ""  # how it differs where a number is missing
    importance: Importance | None = None  # the kind that its `feature_importances_` holds
    quiet: str = ""  # what keeps `fit` from printing each round's validation loss
    rescales: bool = False  # it has a least gain, which the splits of a small target do not reach
    notes: tuple[str, ...] = ()  # that hold for any table

    @property
    def script(self) -> Script:
        return Script(
            self.name, "ensemble.py", self._call, self._lines, self._differences, parameters=self._parameters
        )

    def _parameters(self, settings: Settings, data: Dataset) -> Settings | None:
        is_another_call = settings.get(_PATIENCE) or settings["max_depth"] == 0
        return None if is_another_call else self.estimator(settings, data).parameters()

    def _call(self, settings: Settings, data: Dataset) -> list[str]:
        return self.estimator(settings, data).lines(data)

    def _lines(self, recipe: Recipe) -> list[str]:
        data, call = recipe.train, self.estimator(recipe.settings, recipe.train)
        classes = list(data.classes)
        if self.scores and len(classes) == 2:
            classes.append(classes.pop(positive_class(data)))
        note = _("the order of the probabilities' columns")
        fit, *predict = fitting(data)
        fits, splitter = [fit], []
        rescaling = _rescaling(recipe) if self.rescales else []
        if rescaling:
            predict = ["predictions = model.predict(X) / scale"]
        if recipe.settings.get(_PATIENCE):
            fits = _fitting_until_no_better(recipe.settings, data, self.quiet)
            splitter = ["from sklearn.model_selection import train_test_split"]
        return [
            "import pandas as pd",
            *splitter,
            *call.imports(data),
            "",
            *reading(recipe, f"classes = [{literals(classes)}]  # {note}"),
            *self._preparation(data),
            "",
            *call.lines(data),
            *rescaling,
            *fits,
            *predict,
            "",
            *scoring(recipe),
            *self._importances(),
        ]

    def _importances(self) -> Iterator[str]:
        if self.importance:
            names = "X.columns" if self.takes_any_name or self.takes_categories else "names"
            yield f"importances = pd.Series(model.feature_importances_, {names})"
            yield "print(importances / importances.sum())  # " + importance_name(self.importance)

    def _preparation(self, data: Dataset) -> Iterator[str]:
        if self.takes_categories:
            if not all(feature.numeric for feature in data.features):
                yield 'X[categories] = X[categories].fillna("")  # ' + _("a missing category is one more")
            return
        yield from dummies(data)
        if not self.takes_missing:
            yield "X = X.astype(float)"
            yield "X = X.fillna(X[:n].median()).fillna(0)  # " + _("this estimator takes no missing value")
        if not self.takes_any_name:
            yield "names = X.columns"
            yield "X = X.to_numpy(dtype=float)  # " + _("this library refuses some column names")

    def _differences(self, recipe: Recipe) -> Iterator[str]:
        data, settings = recipe.train, recipe.settings
        is_number = np.array([feature.numeric for feature in data.features])
        yield from on_criterion(settings, data)
        if self.draws:
            yield phrase(self.draws)
        elif settings.get("subsample", 1) < 1:
            yield phrase(Departure.RANDOM_DRAWS)
        ties = _("Where splits tie, {library} may take another, and the model can differ from there on.")
        yield ties.format(library=self.name)
        if not is_number.all() and self.takes_categories:
            yield phrase(Departure.TARGET_STATISTICS)
        elif not is_number.all():
            yield _(
                "Each category becomes a 0/1 column, so a split can only set one category against the rest."
            )
        if np.isnan(data.values[is_number]).any() and not self.takes_missing:
            yield _(
                "This estimator takes no missing value, so the code puts the training median in its place."
            )
        elif np.isnan(data.values[is_number]).any() and self.on_missing:
            yield _(self.on_missing)
        if self.rounds_features and any(map(too_close, data.values[is_number])):
            close = _("{library} rounds features to about seven digits, so it cannot part very close values.")
            yield close.format(library=self.name)
        is_idle = _PATIENCE in settings and not settings[_PATIENCE]
        if is_idle and settings["validation_fraction"] != XGBoost.validation_fraction:
            yield _("validation_fraction is left out: it has no effect without early_stopping_rounds.")
        yield from map(_, self.notes)


_OWN_BINS = N_("With more distinct values than bins, this library draws its bins in another way.")
_AS_HERE = N_("The last arguments make the library work as SplitLab does. Its own defaults differ.")
_ESTIMATED_ROWS = N_("With classes, LightGBM estimates a leaf's rows from its cover. SplitLab counts them.")
_LOWEST = N_("CatBoost counts a missing number as the lowest of all. SplitLab tries it on each side.")

averaging = partial(Library, "scikit-learn", scores=False)
_other = partial(Library, takes_any_name=False)

BAGGING = averaging(_bagging, draws=Departure.RANDOM_DRAWS).script
FOREST = averaging(partial(forest_call, "RandomForest", "DecisionTree"), draws=Departure.RANDOM_DRAWS).script
ADABOOST = Library(
    "scikit-learn", _adaboost, scores=False, takes_missing=False, importance=Importance.IMPURITY
).script
GRADIENT_BOOSTING = Library(
    "scikit-learn", _gradient_boosting, takes_missing=False, importance=GradientBoosting.importance
).script
XGBOOST = _other(
    "XGBoost",
    _xgboost,
    importance=XGBoost.importance,
    rescales=True,
    quiet=", verbose=False",
    notes=(_AS_HERE,),
).script
LIGHTGBM = _other(
    "LightGBM",
    _lightgbm,
    importance=LightGBM.importance,
    rounds_features=False,
    notes=(_AS_HERE, _OWN_BINS, _ESTIMATED_ROWS),
).script
CATBOOST = _other(
    "CatBoost",
    _catboost,
    importance=CatBoost.importance,
    takes_categories=True,
    on_missing=_LOWEST,
    notes=(_AS_HERE, _OWN_BINS),
).script
