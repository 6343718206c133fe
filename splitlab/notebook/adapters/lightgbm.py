"""LightGBM's estimators and boosters, from `dump_model` and the settings in its text format."""

import math
import re
from dataclasses import replace
from typing import Any

import lightgbm
import numpy as np
import pandas as pd

from engine import LightGBM
from engine.dataset import Dataset
from engine.ensembles.criteria import Similarity
from engine.fitted.boosting import FittedBooster
from engine.fitted.growers import FollowingSimilarity
from engine.fitted.precision import NEARLY_ZERO, Comparison
from engine.fitted.stored import Group, Hindrance, Library, Obstacle, Share, StoredTree
from engine.importance import Importance
from splitlab.notebook.adapters.given import (
    Followed,
    Given,
    Labels,
    cannot_follow,
    columns,
    flattened,
    labels_by_code,
    training_rows,
    unfitted,
)

_NAME = "LightGBM"
_OF_CLASSES = ("binary", "multiclass")
_PREDICTED = ("regression_l1", "huber", "fair", "quantile", "mape", "custom")  # the sum is the prediction
# Each with the values that change nothing.
_REFUSED = {"linear_tree": "0", "zero_as_missing": "0", "reg_sqrt": "0", "sigmoid": "1"}
_CHANGE_THE_ARITHMETIC = {
    **dict.fromkeys(["max_delta_step", "path_smooth", "use_quantized_grad", "cegb_penalty_split"], "0"),
    **dict.fromkeys(["monotone_constraints", "feature_contri", "forcedsplits_filename"], ""),
}
_DRAW_FEATURES = {"feature_fraction": "1", "feature_fraction_bynode": "1", "interaction_constraints": ""}
_DRAW_ROWS = dict.fromkeys(["bagging_fraction", "pos_bagging_fraction", "neg_bagging_fraction"], "1")
_SIDES = "left_child", "right_child"
_INFINITE = 1e300  # in its JSON


def follow(model: Any, given: Given) -> Followed | None:
    if not isinstance(model, lightgbm.Booster | lightgbm.LGBMModel):
        return None
    if isinstance(model, lightgbm.LGBMModel) and not model.__sklearn_is_fitted__():
        raise unfitted(model)
    booster = model if isinstance(model, lightgbm.Booster) else model.booster_
    saved: dict[str, Any] = booster.dump_model()  # up to the best iteration, as it predicts
    settings = dict(re.findall(r"^\[(\w+): (.*)\]$", booster.model_to_string(num_iteration=1), re.MULTILINE))
    objective, n_scores = saved.get("objective", "custom").split()[0], saved["num_tree_per_iteration"]
    _check_supported(objective, n_scores, settings)
    data, labels = _rows(model, saved, given, objective)
    drawn = _drawn_rows(settings)
    obstacle, rate = _obstacle(objective, settings) or drawn, float(settings["learning_rate"])
    # It adds its start to the leaves of the first round, and stores it nowhere else.
    from_average = settings["boost_from_average"] == "1" and (not obstacle or obstacle.has_residuals)
    start = LightGBM().start(data) if from_average else np.zeros(n_scores)
    trees = [
        _arrays(tree["tree_structure"], start[at] if at < n_scores else 0, rate, labels, saved, settings)
        for at, tree in enumerate(saved["tree_info"])
    ]
    fitted = FittedBooster(
        n_estimators=len(trees) // n_scores,
        learning_rate=rate,
        following=_following(_balanced(data, settings) if objective == "binary" else data, settings),
        stored=trees,
        stored_start=start,
        factor=n_scores / max(n_scores - 1, 1),
        reports=Importance.SPLITS,
        obstacle=obstacle,
        counts_every_row=not drawn,
    )
    return Followed(fitted.follow())


def _changed(settings: dict[str, str], usual: dict[str, str]) -> list[str]:
    return [f"{name}={settings[name]}" for name, value in usual.items() if settings.get(name, value) != value]


def _check_supported(objective: str, n_scores: int, settings: dict[str, str]) -> None:
    if objective not in ("regression", *_OF_CLASSES, *_PREDICTED):
        raise cannot_follow(_NAME, f"objective={objective!r}")
    if n_scores == 2 or (n_scores > 1 and objective != "multiclass"):
        raise cannot_follow(_NAME, f"objective={objective!r}, num_class={n_scores}")
    if settings["boosting"] == "rf":
        raise cannot_follow(_NAME, "boosting='rf'")
    if refused := _changed(settings, _REFUSED):
        raise cannot_follow(_NAME, refused[0])


def _rows(model: Any, saved: dict[str, Any], given: Given, objective: str) -> tuple[Dataset, Labels]:
    names = saved["feature_names"]
    frame = columns(given, len(names), None if names[0] == "Column_0" else names)
    labels = {
        j: labels_by_code(frame.iloc[:, j])
        for j, name in enumerate(names)
        if saved["feature_infos"].get(name, {}).get("values")
    }
    categoricals = [j for j, kind in enumerate(frame.dtypes) if isinstance(kind, pd.CategoricalDtype)]
    for j, own in zip(categoricals, saved["pandas_categorical"] or (), strict=False):
        labels[j] = dict(enumerate(own))
    classes: list[Any] = []
    if objective in _OF_CLASSES:
        classes = getattr(model, "classes_", np.arange(max(saved["num_class"], 2))).tolist()
    data: Dataset = training_rows(frame, given, classes, Comparison.DOUBLE, labels)
    if classes and getattr(model, "class_weight", None):
        from sklearn.utils.class_weight import compute_sample_weight  # its estimators need scikit-learn

        by_class = compute_sample_weight(model.class_weight, model.classes_[data.y])
        data = replace(data, weights=data.weights * by_class)
    return data, labels


def _balanced(data: Dataset, settings: dict[str, str]) -> Dataset:
    counts = data.class_totals()
    by_class = counts.max() / counts if settings["is_unbalance"] == "1" and counts.all() else np.ones(2)
    return data.reweighted(by_class * [1, float(settings["scale_pos_weight"])])


def _drawn_rows(settings: dict[str, str]) -> Obstacle | None:
    if "goss" in (settings["boosting"], settings.get("data_sample_strategy")):
        return Obstacle(Hindrance.DRAWN_ROWS, "goss")
    drawn = _changed(settings, _DRAW_ROWS)
    return Obstacle(Hindrance.DRAWN_ROWS, drawn[0]) if drawn and int(settings["bagging_freq"]) > 0 else None


def _obstacle(objective: str, settings: dict[str, str]) -> Obstacle | None:
    if objective in _PREDICTED:
        return Obstacle(Hindrance.LOSS, f"objective={objective!r}")
    if settings["boosting"] == "dart":
        return Obstacle(Hindrance.DROPOUT, "boosting='dart'")
    changed = _changed(settings, _CHANGE_THE_ARITHMETIC)
    return Obstacle(Hindrance.SETTING, changed[0]) if changed else None


def _following(data: Dataset, settings: dict[str, str]) -> FollowingSimilarity:
    library = Library(
        name=_NAME,
        comparison=Comparison.DOUBLE,
        share=Share.ROWS,
        binned=True,
        draws_features=", ".join(_changed(settings, _DRAW_FEATURES)),
        random_thresholds=settings["extra_trees"] == "1",
        estimates_rows=not data.regression or bool(np.ptp(data.weights)),
    )
    return FollowingSimilarity(
        data=data,
        library=library,
        criterion=Similarity(float(settings["lambda_l2"]), float(settings["lambda_l1"])),
        max_depth=max(int(settings["max_depth"]), 0) or None,
        max_leaves=int(settings["num_leaves"]),
        min_split=2 * int(settings["min_data_in_leaf"]),
        min_leaf=int(settings["min_data_in_leaf"]),
        min_cover=float(settings["min_sum_hessian_in_leaf"]),
    )


def _arrays(
    root: Any, start: float, rate: float, labels: Labels, saved: dict[str, Any], settings: dict[str, str]
) -> StoredTree:
    nodes, left, right = flattened(root, lambda node: [node[side] for side in _SIDES if side in node])

    def numbers(*keys: str) -> Any:
        return np.array([next((node[key] for key in keys if key in node), math.nan) for node in nodes], float)

    thresholds, missing_left = np.full(len(nodes), np.nan), np.zeros(len(nodes), bool)
    groups, extra_lambda = {}, np.zeros(len(nodes))
    for at in np.flatnonzero(left >= 0).tolist():
        node = nodes[at]
        feature, threshold = node["split_feature"], node["threshold"]
        if node["decision_type"] == "==":
            groups[at] = Group(tuple(labels[feature].get(int(code)) for code in threshold.split("||")), 0, 1)
            n_bins = len(saved["feature_infos"][saved["feature_names"][feature]]["values"])
            if n_bins > int(settings["max_cat_to_onehot"]):
                extra_lambda[[left[at], right[at]]] = float(settings["cat_l2"])
            continue
        thresholds[at] = math.inf if threshold >= _INFINITE else threshold
        if threshold == -NEARLY_ZERO:
            thresholds[at] = math.nextafter(threshold, -math.inf)
        # Where it met no missing value, it reads one as 0.
        missing_left[at] = node["default_left"] if node["missing_type"] == "NaN" else threshold >= 0
        if feature in labels:  # it takes an ordered categorical's codes for numbers
            named = tuple(label for code, label in labels[feature].items() if code <= threshold)
            groups[at] = Group(named, 0, int(not missing_left[at]))
    is_lone_leaf = len(nodes) == 1  # whose sizes it does not store
    counts = np.full(1, np.nan) if is_lone_leaf else numbers("internal_count", "leaf_count")
    return StoredTree(
        left=left,
        right=right,
        feature=np.array([node.get("split_feature", -1) for node in nodes]),
        threshold=thresholds,
        missing_left=missing_left,
        value=(numbers("leaf_value")[:, None] - start) / rate,
        share=counts,
        gain=np.where(left < 0, 0, numbers("split_gain")),
        n_rows=counts,
        cover=None if is_lone_leaf else numbers("leaf_weight"),
        extra_lambda=extra_lambda,
        groups=groups,
    )
