"""From scikit-learn's fitted objects to a tree of ours with the same splits."""

from dataclasses import replace
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csc_array, issparse

from engine import Cart
from engine.arrays import Floats, read_only
from engine.dataset import Dataset
from engine.fitted.growth import Difference, Fitted, OtherRows, follow
from engine.fitted.precision import as_written
from engine.fitted.tree import FollowedTree, FollowingGrower, dense
from pages.common.locale import _
from pages.common.wording.fitted import not_its_rows
from pages.common.wording.phrases import phrase
from splitlab.extras import notebook_extra

with notebook_extra("splitlab.explain"):
    from sklearn import ensemble
    from sklearn.base import clone, is_classifier
    from sklearn.pipeline import Pipeline
    from sklearn.tree import BaseDecisionTree
    from sklearn.utils.class_weight import compute_class_weight, compute_sample_weight

FORESTS = (
    ensemble.RandomForestClassifier,
    ensemble.RandomForestRegressor,
    ensemble.ExtraTreesClassifier,
    ensemble.ExtraTreesRegressor,
)
SUPPORTED = (BaseDecisionTree, *FORESTS)
_CRITERIA = {"gini": "gini", "entropy": "entropy", "log_loss": "entropy", "squared_error": "squared_error"}
_LIMITS = (
    *("max_depth", "min_samples_split", "min_samples_leaf", "min_weight_fraction_leaf"),
    *("max_leaf_nodes", "min_impurity_decrease"),
)


class End(NamedTuple):
    """The model at the end of any searches and pipelines, and the rows that reach it."""

    model: Any
    X: Any
    sparse: bool  # as the model got them


def unwrapped(fitted: Any, X: Any) -> End:
    sparse = issparse(X)
    while True:
        if hasattr(fitted, "best_estimator_"):
            fitted = fitted.best_estimator_
        elif isinstance(fitted, Pipeline):
            if len(fitted) > 1 and X is not None:
                rows = fitted[:-1].transform(X)
                X, sparse = _named(dense(rows), fitted[:-1]), issparse(rows)
            fitted = fitted[-1]
        else:
            return End(fitted, X, sparse)


def _named(rows: Any, steps: Pipeline) -> Any:
    if isinstance(rows, pd.DataFrame):
        return rows
    try:
        names = steps.get_feature_names_out()
    except AttributeError:  # a step that does not name its columns
        return rows
    return pd.DataFrame(rows, columns=names).infer_objects() if len(set(names)) == len(names) else rows


def features(model: Any, X: Any) -> pd.DataFrame:
    """The model's columns in its order, as numbers, under their names if it or X has any."""
    names = list(getattr(model, "feature_names_in_", ()))
    if isinstance(X, pd.DataFrame) and names:
        if absent := [name for name in names if name not in X.columns]:
            raise ValueError(
                not_its_rows(_("X lacks these columns: {names}.").format(names=", ".join(absent)))
            )
        X = X[names]
    elif isinstance(X, pd.DataFrame):
        names = list(map(str, X.columns))
    try:
        values = pd.DataFrame(dense(X)).to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        advice = _("X holds more than numbers ({detail}). Pass the encoded rows, or the whole Pipeline.")
        raise ValueError(not_its_rows(advice.format(detail=error))) from error
    if values.shape[1] != model.n_features_in_:
        sizes = {"found": values.shape[1], "fitted": model.n_features_in_}
        raise ValueError(not_its_rows(_("X has {found} columns, and it had {fitted}.").format(**sizes)))
    return pd.DataFrame(values, columns=names or [f"x{j}" for j in range(values.shape[1])])


def followed(end: End, member: int | None, y: Any, sample_weight: Any) -> FollowedTree:
    """`end` has its `features`. `member` is the place of the tree in a forest."""
    model, X = end.model, end.X
    tree = model if member is None else model.estimators_[member]
    _check_supported(tree)
    data = _dataset(model, X, y, sample_weight)
    try:
        data = replace(data, weights=read_only(_weights(model, member, data)))
        limits = {name: getattr(tree, name) for name in _LIMITS}
        own = {
            "max_features": tree.max_features_ if tree.max_features_ < tree.n_features_in_ else None,
            "random_thresholds": tree.splitter == "random",
            "ccp_alpha": tree.ccp_alpha,
        }
        cart = Cart(criterion=_CRITERIA[tree.criterion], **limits)
        _check_size(data.weights, tree.tree_.n_node_samples[0])
        return follow(
            FollowingGrower(**vars(cart.grower(data)), **own),
            _arrays(tree),
            _unpruned(tree, data, end.sparse),
        )
    except OtherRows as error:
        raise ValueError(not_its_rows(phrase(error))) from None


def _check_supported(tree: Any) -> None:
    if not isinstance(tree.criterion, str) or tree.criterion not in _CRITERIA:
        words = _("SplitLab cannot explain the criterion {name}. It knows these: {known}.")
        raise ValueError(words.format(name=repr(tree.criterion), known=", ".join(_CRITERIA)))
    if tree.n_outputs_ > 1:
        raise ValueError(_("SplitLab cannot explain a tree with several outputs: y must be one column."))
    if tree.monotonic_cst is not None and np.any(tree.monotonic_cst):
        raise ValueError(_("SplitLab cannot explain a tree that was fitted with monotonic_cst."))


def _check_size(weights: Floats, fitted: int) -> None:
    if (found := int(np.count_nonzero(weights))) != fitted:
        raise OtherRows(Difference.ROWS, 0, found, fitted)


def _dataset(model: Any, X: pd.DataFrame, y: Any, sample_weight: Any) -> Dataset:
    """With the classes in the model's order, and the values as it saw them."""
    weights = np.full(len(X), sample_weight) if np.isscalar(sample_weight) else sample_weight
    data = Dataset.of(X, y, not is_classifier(model), weights)
    if is_classifier(model):
        classes = tuple(model.classes_.tolist())
        places = np.array([classes.index(label) if label in classes else -1 for label in data.classes])
        if len(strangers := data.y[places[data.y.astype(np.intp)] < 0]):
            words = _("y has the class {label}, and its classes are {classes}.")
            raise ValueError(
                not_its_rows(words.format(label=repr(data.classes[strangers[0]]), classes=list(classes)))
            )
        data = replace(data, classes=classes, y=read_only(places[data.y.astype(np.intp)]))
    return replace(data, values=read_only(np.array(list(map(as_written, data.values)))))


def _weights(model: Any, member: int | None, data: Dataset) -> Floats:
    """As the tree got them. A forest that draws rows has used any other weights up in the draw."""
    by_class = getattr(model, "class_weight", None)
    labels = model.classes_[data.y] if by_class else data.y
    if member is not None and model.bootstrap:
        drawn = model.estimators_samples_[member]
        counts = np.bincount(drawn, minlength=len(data)).astype(float)
        if len(counts) > len(data):
            raise OtherRows(Difference.ROWS, 0, int((counts[: len(data)] > 0).sum()), len(set(drawn)))
        if by_class == "balanced_subsample":
            return counts * compute_sample_weight("balanced", labels, indices=drawn)
        return counts
    if member is not None and isinstance(by_class, str):
        balance = compute_class_weight(
            "balanced", classes=np.unique(labels), y=labels, sample_weight=data.weights
        )
        by_class = dict(zip(np.unique(labels), balance, strict=True))
    return data.weights * (compute_sample_weight(by_class, labels) if by_class else 1)


def _arrays(tree: Any) -> Fitted:
    own = tree.tree_
    splits = own.children_left, own.children_right, own.feature, own.threshold, own.missing_go_to_left > 0
    return Fitted(*splits, own.n_node_samples, own.weighted_n_node_samples, own.impurity, own.value[:, 0])


def _unpruned(tree: Any, data: Dataset, sparse: bool) -> Fitted | None:
    """scikit-learn throws pruned branches away. The same seed grows them again."""
    if not tree.ccp_alpha or not isinstance(tree.random_state, Integral):
        return None
    again = clone(tree).set_params(ccp_alpha=0.0, **({} if data.regression else {"class_weight": None}))
    X = csc_array(data.values.T) if sparse else data.values.T
    return _arrays(again.fit(X, data.y, sample_weight=data.weights))
