"""XGBoost's estimators and boosters, from the JSON in which it saves a model."""

import json
import math
from dataclasses import replace
from typing import Any

import numpy as np
import xgboost

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.ensembles.criteria import Similarity
from engine.fitted.boosting import FittedBooster
from engine.fitted.growers import FollowingSimilarity
from engine.fitted.precision import Comparison, single
from engine.fitted.stored import Group, Hindrance, Library, Obstacle, Share, StoredTree
from engine.importance import Importance
from splitlab.notebook.adapters.given import (
    Followed,
    Given,
    Labels,
    cannot_follow,
    columns,
    labels_by_code,
    training_rows,
    unfitted,
)

_NAME = "XGBoost"
_OF_CLASSES = ("binary:logistic", "multi:softprob", "multi:softmax")
_PREDICTED = ("reg:absoluteerror", "reg:pseudohubererror", "reg:quantileerror", "reg:squaredlogerror")
_DRAWS = ("colsample_bytree", "colsample_bylevel", "colsample_bynode")


def follow(model: Any, given: Given) -> Followed | None:
    if not isinstance(model, xgboost.Booster | xgboost.XGBModel):
        return None
    if isinstance(model, xgboost.XGBModel) and not model.__sklearn_is_fitted__():
        raise unfitted(model)
    booster = model if isinstance(model, xgboost.Booster) else model.get_booster()
    saved, config = (
        json.loads(booster.save_raw("json"))["learner"],
        json.loads(booster.save_config())["learner"],
    )
    kind, objective = saved["gradient_booster"], saved["objective"]["name"]
    _check_supported(model, saved)
    forest = kind.get("gbtree", kind)["model"]
    growth = config["gradient_booster"].get("gbtree", config["gradient_booster"])
    settings, n_scores = growth["tree_train_param"], max(int(saved["learner_model_param"]["num_class"]), 1)
    data, labels = _rows(model, saved, given, n_scores)
    trees, rate = forest["trees"], _short(settings["eta"]) or 1.0
    if isinstance(model, xgboost.XGBModel) and hasattr(model, "best_iteration"):  # a booster uses every tree
        trees = trees[: (model.best_iteration + 1) * n_scores]
    shrinking = kind.get("weight_drop") or forest.get("weight_drop") or [1.0] * len(trees)
    following = FollowingSimilarity(
        data=data,
        library=_library(settings, binned=growth["gbtree_train_param"]["tree_method"] != "exact"),
        criterion=Similarity(_short(settings["lambda"]), _short(settings["alpha"])),
        max_depth=int(settings["max_depth"]) or None,
        max_leaves=int(settings["max_leaves"]) or None,
        min_cover=_short(settings["min_child_weight"]),
    )
    fitted = FittedBooster(
        n_estimators=len(trees) // n_scores,
        learning_rate=rate,
        following=following,
        stored=[_arrays(tree, labels, by / rate) for tree, by in zip(trees, shrinking, strict=False)],
        stored_start=_start(saved["learner_model_param"]["base_score"], objective, n_scores),
        factor=2,
        reports=Importance.MEAN_GAIN,
        obstacle=_obstacle(model, objective, settings, drops=min(shrinking) < 1),
        doubt=Obstacle(Hindrance.FORGOTTEN) if _may_have_forgotten(model, config, data) else None,
    )
    return Followed(fitted.follow())


def _short(number: str) -> float:
    """0.3 for 0.300000012."""
    return float(str(np.float32(number)))


def _check_supported(model: Any, saved: dict[str, Any]) -> None:
    kind, objective, shape = (
        saved["gradient_booster"],
        saved["objective"]["name"],
        saved["learner_model_param"],
    )
    if kind["name"] == "gblinear":
        raise cannot_follow(_NAME, "booster='gblinear'")
    has_classes = objective in _OF_CLASSES
    is_known = has_classes or objective in ("reg:squarederror", *_PREDICTED)
    if not is_known or (isinstance(model, xgboost.XGBModel) and hasattr(model, "classes_") != has_classes):
        raise cannot_follow(_NAME, f"objective={objective!r}")
    if shape["num_class"] == "2":
        raise cannot_follow(_NAME, f"objective={objective!r}, num_class=2")
    if shape["num_target"] != "1":
        raise cannot_follow(_NAME, f"num_target={shape['num_target']}")
    forest = kind.get("gbtree", kind)["model"]
    if not forest["trees"]:
        raise unfitted(model)
    if (together := forest["gbtree_model_param"]["num_parallel_tree"]) != "1":
        raise cannot_follow(_NAME, f"num_parallel_tree={together}")
    if int(forest["trees"][0]["tree_param"]["size_leaf_vector"]) > 1:
        raise cannot_follow(_NAME, "multi_strategy='multi_output_tree'")


def _rows(model: Any, saved: dict[str, Any], given: Given, n_scores: int) -> tuple[Dataset, Labels]:
    count = int(saved["learner_model_param"]["num_feature"])
    frame = columns(given, count, saved["feature_names"], absent=math.nan)
    labels = {
        j: labels_by_code(frame.iloc[:, j]) for j, kind in enumerate(saved["feature_types"]) if kind == "c"
    }
    classes = range(max(n_scores, 2)) if saved["objective"]["name"] in _OF_CLASSES else ()
    missing = getattr(model, "missing", math.nan)
    data = training_rows(frame, given, classes, Comparison.SINGLE_BELOW, labels, math.nan, missing)
    positive = _short(saved["objective"].get("reg_loss_param", {}).get("scale_pos_weight", "1"))
    return replace(data, weights=data.weights * np.where(data.y == 1, positive, 1)), labels


def _library(settings: dict[str, str], binned: bool) -> Library:
    limits = [name for name in _DRAWS if float(settings[name]) < 1]
    limits += ["interaction_constraints"] * bool(settings["interaction_constraints"])
    return Library(
        name=_NAME,
        comparison=Comparison.SINGLE_BELOW,
        share=Share.COVER,
        binned=binned,
        draws_features=", ".join(limits),
    )


def _start(base_score: str, objective: str, n_scores: int) -> Floats:
    base = np.array([_short(each) for each in base_score.strip("[]").split(",")])
    return np.log(base / (1 - base)) if objective == "binary:logistic" else np.broadcast_to(base, n_scores)


def _obstacle(model: Any, objective: str, settings: dict[str, str], drops: bool) -> Obstacle | None:
    custom = getattr(model, "objective", None)
    if callable(custom):
        return Obstacle(Hindrance.LOSS, f"objective={getattr(custom, '__name__', type(custom).__name__)}")
    if objective in _PREDICTED:
        return Obstacle(Hindrance.LOSS, f"objective={objective!r}")
    if drops:
        return Obstacle(Hindrance.DROPOUT, "booster='dart'")
    if float(settings["subsample"]) < 1:
        return Obstacle(Hindrance.DRAWN_ROWS, f"subsample={_short(settings['subsample'])}")
    if float(settings["max_delta_step"]):
        return Obstacle(Hindrance.SETTING, "max_delta_step")
    return (
        Obstacle(Hindrance.SETTING, "monotone_constraints")
        if "1" in settings["monotone_constraints"]
        else None
    )


def _may_have_forgotten(model: Any, config: dict[str, Any], data: Dataset) -> bool:
    """A model from a file has no metric. A booster with a custom objective starts at 0.5, whatever y is."""
    base = config["learner_model_param"]["base_score"].strip("[]").split(",")[0]
    starts_blind = float(base) == 0.5 and not math.isclose(np.average(data.y, weights=data.weights), 0.5)
    return not config["metrics"] or (isinstance(model, xgboost.Booster) and starts_blind)


def _arrays(tree: dict[str, Any], labels: Labels, scale: float) -> StoredTree:
    left, conditions = np.array(tree["left_children"]), single(np.array(tree["split_conditions"], float))
    groups = {}
    for node, start, size in zip(
        *(tree[f"categories_{part}"] for part in ("nodes", "segments", "sizes")), strict=True
    ):
        named = map(labels[tree["split_indices"][node]].get, tree["categories"][start : start + size])
        groups[node] = Group(tuple(named), branch=1, unseen=0)
    cover = np.array(tree["sum_hessian"], float)
    return StoredTree(
        left=left,
        right=np.array(tree["right_children"]),
        feature=np.array(tree["split_indices"]),
        threshold=conditions,
        missing_left=np.array(tree["default_left"], bool),
        value=np.where(left < 0, conditions * scale, np.nan)[:, None],
        share=cover,
        gain=np.array(tree["loss_changes"], float),
        cover=cover,
        groups={node: group for node, group in groups.items() if left[node] >= 0},
    )
