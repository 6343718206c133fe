"""CART, and its script for scikit-learn."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from engine import Cart
from engine.dataset import Dataset
from engine.evaluation.grids import Unit
from engine.pruning.cost_complexity import Risk
from engine.pruning.scales import Scale
from pages.common.locale import N_, _
from pages.common.methods import common
from pages.common.methods.descriptor import Abilities, Descriptor, Kind, Setting, Variant
from pages.common.methods.python_script import (
    estimator,
    nearest_criterion,
    on_criterion,
    python_script,
    too_close,
    with_one_leaf,
)
from pages.common.methods.script import Recipe, Script, Settings, pruning_not_carried

_SETTINGS = (
    common.CRITERION,
    common.MAX_DEPTH,
    Setting("min_samples_leaf", common.IN_LEAF, Kind.ROWS_OR_SHARE, 1, main=True, unit=Unit.SIZE),
    Setting("min_samples_split", common.TO_SPLIT, Kind.ROWS_OR_SHARE, 2, unit=Unit.SIZE),
    Setting("min_weight_fraction_leaf", N_("Minimum share of the weight per leaf"), Kind.AMOUNT, 0, 0.5),
    Setting("max_leaf_nodes", N_("Maximum leaf nodes"), Kind.WHOLE, 2, unit=Unit.SIZE),
    Setting(
        "min_impurity_decrease",
        N_("Minimum impurity decrease"),
        Kind.AMOUNT,
        unit=Unit.IMPURITY,
        of_target=True,
    ),
    Setting(
        "significance",
        N_("Chi-squared test: significance level"),
        Kind.AMOUNT,
        0,
        1,
        classes_only=True,
        unset=N_("no test"),
        unit=Unit.PROBABILITY,
        not_in_library=N_("scikit-learn has no chi-squared test, so its tree may grow further."),
    ),
    Setting("ccp_alpha", N_("Cost-complexity parameter"), Kind.AMOUNT, unit=Unit.IMPURITY, of_target=True),
    Setting("class_weight", N_("Class weights"), Kind.CLASS_WEIGHTS, classes_only=True),
    replace(
        common.LOSS,
        not_in_library=N_(
            "scikit-learn has no loss matrix, so it is left out. class_weight is the nearest thing."
        ),
    ),
)


def _call(settings: Settings, data: Dataset) -> list[str]:
    arguments = (f"    {name}={value!r}," for name, value in _arguments(settings, data).items())
    return [f"model = {estimator(data)}(", *arguments, ")"]


def _script(recipe: Recipe) -> list[str]:
    settings = dict(recipe.settings)
    if recipe.path and _prunes_alike(recipe):
        settings["ccp_alpha"] = Scale.CCP_ALPHA.value_for(recipe.path, recipe.step)
    return python_script(recipe, _call(settings, recipe.train))


def _prunes_alike(recipe: Recipe) -> bool:
    return recipe.path is not None and recipe.path.risk is Risk.IMPURITY


def _arguments(settings: Settings, data: Dataset) -> dict[str, Any]:
    """A setting passes under its own name, unless its descriptor says that the library lacks it."""
    offered = DESCRIPTOR.offered(data.regression)
    given = {each.name: settings[each.name] for each in offered if not each.not_in_library}
    criterion, weights = given.pop("criterion", "squared_error"), given.pop("class_weight", None)
    if criterion == "entropy_nats":  # scikit-learn's entropy is in bits
        given |= {each.name: given[each.name] / math.log(2) for each in offered if each.unit is Unit.IMPURITY}
    if isinstance(weights, tuple):
        weights = {code: dict(weights).get(label, 1.0) for code, label in enumerate(data.classes)}
    return {
        "criterion": nearest_criterion(criterion),
        **with_one_leaf(given, data),
        **({"class_weight": weights} if weights else {}),
        "random_state": 0,
    }


def _parameters(settings: Settings, data: Dataset) -> Settings | None:
    return None if settings["max_depth"] == 0 else _arguments(settings, data)


def _differences(recipe: Recipe) -> Iterator[str]:
    settings, data = recipe.settings, recipe.train
    numbers = data.values[[feature.numeric for feature in data.features]]
    if any(map(too_close, numbers)):
        yield _(
            "{library} rounds features to about seven digits, so it cannot part very close values."
        ).format(library="scikit-learn")
    if recipe.pruned and not _prunes_alike(recipe):
        yield pruning_not_carried()
    yield from on_criterion(settings, data)
    for setting in DESCRIPTOR.offered(data.regression):
        if setting.not_in_library and settings[setting.name] != DESCRIPTOR.default(setting.name):
            yield _(setting.not_in_library)


MEASURE_VARIANTS = {
    f"cart_{key}": Variant(label, {"criterion": key}) for key, label in common.CRITERION.options.items()
}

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
    MEASURE_VARIANTS | {"cart_shallow": Variant(N_("maximum depth 2"), {"max_depth": 2})},
    Script(
        "scikit-learn",
        "tree.py",
        _call,
        _script,
        _differences,
        groups_categories=False,
        parameters=_parameters,
    ),
    for_regression={"criterion": "squared_error"},
)
