"""scikit-learn's gradient boosting, plain and on histograms."""

from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np
from sklearn import ensemble
from sklearn.base import is_classifier
from sklearn.ensemble._gradient_boosting import _random_sample_mask
from sklearn.model_selection import train_test_split
from sklearn.utils.validation import check_is_fitted

from engine.arrays import Bools, Ints
from engine.dataset import Dataset
from engine.ensembles.criteria import ResidualSquares, Similarity
from engine.fitted.boosting import FittedBooster
from engine.fitted.growers import FollowingSimilarity
from engine.fitted.precision import Comparison
from engine.fitted.stored import Group, Hindrance, Library, Obstacle, Share, StoredTree
from splitlab.notebook.adapters.given import Followed, Given, cannot_follow, columns, training_rows
from splitlab.notebook.adapters.scikit_tree import NAME, arrays, grower_of, library_of

_REPLAYED = ("squared_error", "log_loss")
_PREDICTED = ("absolute_error", "huber", "quantile")  # the sum of the trees is the prediction
_LEAST_COVER = 1e-3


def follow(model: Any, given: Given) -> Followed | None:
    if isinstance(model, ensemble.GradientBoostingClassifier | ensemble.GradientBoostingRegressor):
        return _plain(model, given)
    if isinstance(model, ensemble.HistGradientBoostingClassifier | ensemble.HistGradientBoostingRegressor):
        return _on_histograms(model, given)
    return None


def _loss_obstacle(model: Any) -> Obstacle | None:
    check_is_fitted(model)
    if model.loss in _REPLAYED:
        return None
    if model.loss not in _PREDICTED:
        raise cannot_follow(type(model).__name__, f"loss={model.loss!r}")
    return Obstacle(Hindrance.LOSS, f"loss={model.loss!r}")


def _classes(model: Any) -> list[Any]:
    return model.classes_.tolist() if is_classifier(model) else []


def _parted(model: Any, data: Dataset, seed: int | None) -> tuple[Dataset, Dataset | None, Ints]:
    """The rows that early stopping left for training, those that it held out, and their places in X."""
    if seed is None:
        return data, None, np.arange(len(data))
    strata = None if data.regression else data.y
    kept, held_out = train_test_split(
        np.arange(len(data)), test_size=model.validation_fraction, stratify=strata, random_state=seed
    )
    return data.take(kept), data.take(held_out), np.append(kept, held_out)


def _plain(model: Any, given: Given) -> Followed:
    obstacle = _loss_obstacle(model)
    if model.init not in (None, "zero"):
        raise cannot_follow(type(model).__name__, f"init={type(model.init).__name__}")
    frame = columns(given, model.n_features_in_, getattr(model, "feature_names_in_", None))
    seeded, stops_early = isinstance(model.random_state, Integral), model.n_iter_no_change is not None
    data: Dataset = training_rows(frame, given, _classes(model), Comparison.SINGLE)
    data, held_out, places = _parted(model, data, model.random_state if seeded and stops_early else None)
    lost = not seeded and (stops_early or model.subsample < 1)
    if lost:
        obstacle = obstacle or Obstacle(Hindrance.DRAWN_ROWS, "random_state=None")
    trees, n_scores = model.estimators_.ravel(), model.estimators_.shape[1]
    grower = grower_of(trees[0], replace(data, classes=()), library_of(trees[0]))
    booster = FittedBooster(
        n_estimators=len(model.estimators_),
        learning_rate=model.learning_rate,
        following=replace(grower, data=data, criterion=ResidualSquares(), ccp_alpha=0.0),
        stored=[_with_leaves_alone(arrays(tree)) for tree in trees],
        stored_start=model._raw_predict_init(np.zeros((1, len(data.features)), np.float32))[0],
        factor=n_scores / max(n_scores - 1, 1),
        samples=_samples(model, len(data)) if seeded and model.subsample < 1 else (),
        obstacle=obstacle,
        counts_every_row=not lost,
    )
    return Followed(booster.follow(), held_out, places)


def _with_leaves_alone(tree: StoredTree) -> StoredTree:
    """An inner node keeps the mean of its residuals, which is not the value that it would have as a leaf."""
    return replace(tree, value=np.where(tree.left[:, None] < 0, tree.value, np.nan))


def _samples(model: Any, n_rows: int) -> list[Bools]:
    """The same seed makes the same draws. Between them, each tree takes a seed of its own."""
    random, samples = np.random.RandomState(model.random_state), []
    for trees in model.estimators_:
        samples.append(_random_sample_mask(n_rows, max(1, int(model.subsample * n_rows)), random))
        for _tree in trees:
            random.randint(0, np.iinfo(np.int32).max)
    return samples


def _on_histograms(model: Any, given: Given) -> Followed:
    obstacle = _loss_obstacle(model)
    if model.monotonic_cst is not None and not obstacle:
        obstacle = Obstacle(Hindrance.SETTING, "monotonic_cst")
    frame = columns(given, model.n_features_in_, getattr(model, "feature_names_in_", None))
    features, labels = np.arange(frame.shape[1]), {}
    if model.is_categorical_ is not None:  # it moves those columns to the front
        features = np.argsort(~model.is_categorical_, kind="stable")
        categories = model._preprocessor.named_transformers_["encoder"].categories_
        labels = {int(j): dict(enumerate(_known(own))) for j, own in zip(features, categories, strict=False)}
    data: Dataset = training_rows(frame, given, _classes(model), Comparison.DOUBLE, labels)
    data = replace(data, weights=model._finalize_sample_weight(data.weights, data.y))
    trees = [_histogram_tree(tree, model, features, data) for trees in model._predictors for tree in trees]
    holds_out = model.do_early_stopping_ and model.validation_fraction and trees[0].share[0] < len(data)
    data, held_out, places = _parted(model, data, model._random_seed if holds_out else None)
    limited = "max_features" if model.max_features < 1 else "interaction_cst" if model.interaction_cst else ""
    library = Library(
        name=NAME, comparison=Comparison.DOUBLE, share=Share.ROWS, binned=True, draws_features=limited
    )
    following = FollowingSimilarity(
        data=data,
        library=library,
        criterion=Similarity(model.l2_regularization),
        max_depth=model.max_depth,
        max_leaves=model.max_leaf_nodes,
        min_split=2 * model.min_samples_leaf,
        min_leaf=model.min_samples_leaf,
        min_cover=_LEAST_COVER,
    )
    booster = FittedBooster(
        n_estimators=len(model._predictors),
        learning_rate=model.learning_rate,
        following=following,
        stored=trees,
        stored_start=model._baseline_prediction[0],
        factor=1,
        obstacle=obstacle,
    )
    return Followed(booster.follow(), held_out, places)


def _known(categories: Any) -> list[Any]:
    labels = [label for label in categories.tolist() if label is not None and label == label]
    return [int(label) if isinstance(label, float) and label.is_integer() else label for label in labels]


def _histogram_tree(tree: Any, model: Any, features: Ints, data: Dataset) -> StoredTree:
    nodes = tree.nodes
    is_leaf, feature, missing_left = (
        nodes["is_leaf"] > 0,
        features[nodes["feature_idx"]],
        nodes["missing_go_to_left"] > 0,
    )
    groups = {}
    for node in np.flatnonzero(nodes["is_categorical"] & ~is_leaf).tolist():
        bits = np.unpackbits(
            tree.raw_left_cat_bitsets[nodes["bitset_idx"][node]].view(np.uint8), bitorder="little"
        )
        named = tuple(
            label for code, label in enumerate(data.features[feature[node]].levels or ()) if bits[code]
        )
        groups[node] = Group(named, branch=0, unseen=int(not missing_left[node]))
    return StoredTree(
        left=np.where(is_leaf, -1, nodes["left"].astype(np.intp)),
        right=np.where(is_leaf, -1, nodes["right"].astype(np.intp)),
        feature=feature,
        threshold=nodes["num_threshold"],
        missing_left=missing_left,
        value=np.where(is_leaf, nodes["value"] / model.learning_rate, np.nan)[:, None],
        share=nodes["count"].astype(float),
        gain=nodes["gain"],
        n_rows=nodes["count"].astype(float),
        groups=groups,
    )
