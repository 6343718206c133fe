"""CatBoost's models on numeric features, from the JSON in which it saves one."""

import json
import math
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import catboost  # type: ignore[import-untyped]
import numpy as np

from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from engine.ensembles.base import positive_class
from engine.ensembles.criteria import Similarity
from engine.ensembles.growers import Bins
from engine.fitted.boosting import FittedBooster
from engine.fitted.growers import FollowingSymmetric
from engine.fitted.precision import Comparison
from engine.fitted.stored import Hindrance, Library, Obstacle, Share, StoredTree
from engine.importance import Importance
from splitlab.notebook.adapters.given import (
    Followed,
    Given,
    cannot_follow,
    columns,
    flattened,
    training_rows,
    unfitted,
)

_NAME = "CatBoost"
_OF_CLASSES = ("Logloss", "MultiClass")
_PREDICTED = ("MAE", "Quantile", "Huber", "MAPE", "Lq", "Expectile", "LogCosh", "PythonUserDefinedPerObject")
# Under these it is the plain boosting that SplitLab works out.
_PLAIN = {
    "score_function": "L2",
    "random_strength": 0,
    "leaf_estimation_iterations": 1,
    "leaf_estimation_method": "Newton",
    "boosting_type": "Plain",
    "grow_policy": "SymmetricTree",
    "model_shrink_rate": 0,
}
_BINS = 1025  # of the candidates that a split is ranked among
_INFINITE = 3e38  # the border that parts missing values from the rest

# Each node's split, if it has one; its children; and by node, a leaf's values and its weight.
Parts = tuple[list[dict[str, Any]], Ints, Ints, Floats, Floats]


def follow(model: Any, given: Given) -> Followed | None:
    if not isinstance(model, catboost.CatBoost):
        return None
    if not model.is_fitted():
        raise unfitted(model)
    settings = model.get_all_params()
    loss, classes = settings["loss_function"].partition(":")[0], model.classes_.tolist()
    _check_supported(model, loss, classes)
    with TemporaryDirectory() as folder:
        model.save_model(str(Path(folder, "model.json")), format="json")
        saved = json.loads(Path(folder, "model.json").read_bytes())
    names = model.feature_names_
    frame = columns(given, len(names), None if names == list(map(str, range(len(names)))) else names)
    data: Dataset = training_rows(frame, given, classes, Comparison.SINGLE)
    if classes and settings.get("class_weights"):
        data = data.reweighted(np.array(settings["class_weights"]))
    scale, start = saved["scale_and_bias"]
    rate = float(str(np.float32(settings["learning_rate"])))
    sign = -1 if len(classes) == 2 and not positive_class(data) else 1
    features = saved["features_info"]["float_features"]
    symmetric = saved.get("oblivious_trees", [])
    trees = list(map(_symmetric, symmetric) if symmetric else map(_nested, saved["trees"]))

    def stored(trees: Iterable[Parts]) -> list[StoredTree]:
        return [each for tree in trees for each in _by_score(*tree, features, sign * scale / rate)]

    library = Library(
        name=_NAME,
        comparison=Comparison.SINGLE,
        share=Share.WEIGHT,
        binned=True,
        draws_features="rsm" * (settings.get("rsm", 1) < 1),
    )
    following = FollowingSymmetric(
        data=data,
        library=library,
        criterion=Similarity(settings["l2_leaf_reg"] * float(data.weights.mean()), by_rows=True),
        max_depth=settings["depth"],
        bins=Bins.of(data, _BINS),
    )
    fitted = FittedBooster(
        n_estimators=len(trees),
        learning_rate=rate,
        following=following,
        stored=stored(trees),
        for_shapley=stored(_symmetric(tree, last_first=True) for tree in symmetric),
        stored_start=sign * np.array(start, float),
        factor=1,
        reports=Importance.VALUE_CHANGE if symmetric else Importance.SPLITS,
        obstacle=_obstacle(loss, settings),
    )
    return Followed(fitted.follow())


def _check_supported(model: Any, loss: str, classes: list[Any]) -> None:
    others = {
        "cat_features": model.get_cat_feature_indices(),
        "text_features": model.get_text_feature_indices(),
        "embedding_features": model.get_embedding_feature_indices(),
    }
    for name, used in others.items():
        if used:
            raise cannot_follow(_NAME, name)
    is_known = loss in (*_OF_CLASSES, _PREDICTED[-1]) if classes else loss in ("RMSE", *_PREDICTED)
    if not is_known or (loss == "MultiClass" and len(classes) == 2):
        raise cannot_follow(_NAME, f"loss_function={loss!r}")


def _obstacle(loss: str, settings: dict[str, Any]) -> Obstacle | None:
    if loss in _PREDICTED:
        return Obstacle(Hindrance.LOSS, f"loss_function={loss!r}")
    if settings["bootstrap_type"] != "No" and settings.get("subsample") != 1:
        return Obstacle(Hindrance.DRAWN_ROWS, f"bootstrap_type={settings['bootstrap_type']!r}")
    changed = [
        f"{name}={settings[name]!r}" for name, plain in _PLAIN.items() if settings.get(name, plain) != plain
    ]
    changed += ["loss_function='MultiClass'"] * (loss == "MultiClass")  # a leaf's classes are solved together
    return Obstacle(Hindrance.SETTING, changed[0]) if changed else None


def _symmetric(tree: dict[str, Any], last_first: bool = False) -> Parts:
    """Level by level. A leaf's number has its answer to the first question as the lowest bit."""
    questions, weights = tree["splits"] or [], np.array(tree["leaf_weights"], float)
    n_leaves = len(weights)
    leaves = np.arange(n_leaves).reshape([2] * len(questions)).T.ravel()
    if last_first:
        questions, leaves = questions[::-1], np.arange(n_leaves)
    splits = [split for depth, split in enumerate(questions) for _node in range(2**depth)]
    left = np.append(2 * np.arange(len(splits)) + 1, np.full(n_leaves, -1))
    values = np.reshape(tree["leaf_values"], (n_leaves, -1))[leaves]
    values = np.vstack([np.full((len(splits), values.shape[1]), np.nan), values])
    weights = np.append(np.zeros(len(splits)), weights[leaves])
    return splits + [{}] * n_leaves, left, np.where(left < 0, -1, left + 1), values, weights


def _nested(tree: dict[str, Any]) -> Parts:
    nodes, left, right = flattened(
        tree, lambda node: [node[side] for side in ("left", "right") if side in node]
    )
    values = np.array(np.broadcast_arrays(*(np.atleast_1d(node.get("value", np.nan)) for node in nodes)))
    weights = np.array([node.get("weight", 0) for node in nodes], float)
    return [node.get("split", {}) for node in nodes], left, right, values, weights


def _by_score(
    splits: list[dict[str, Any]],
    left: Ints,
    right: Ints,
    values: Floats,
    weights: Floats,
    features: list[dict[str, Any]],
    scale: float,
) -> list[StoredTree]:
    """With more than two classes its leaves hold a value for each. Here each class gets a tree."""
    for node in np.flatnonzero(left >= 0)[::-1].tolist():
        weights[node] = weights[left[node]] + weights[right[node]]
    asked = [features[split.get("float_feature_index", 0)] for split in splits]
    borders = np.array([split.get("border", math.nan) for split in splits])
    shared: dict[str, Any] = {
        "left": left,
        "right": right,
        "feature": np.array([feature["flat_feature_index"] for feature in asked]),
        "threshold": np.where(np.abs(borders) > _INFINITE, np.copysign(math.inf, borders), borders),
        "missing_left": np.array([feature["nan_value_treatment"] != "AsTrue" for feature in asked]),
        "share": weights,
        "gain": np.full(len(left), np.nan),
    }
    return [StoredTree(**shared, value=own[:, None] * scale) for own in values.T]
