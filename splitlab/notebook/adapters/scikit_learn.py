"""scikit-learn's trees, and the ensembles in which they vote."""

from dataclasses import replace
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
from scipy.sparse import csc_array, issparse
from sklearn import ensemble
from sklearn.base import clone, is_classifier
from sklearn.tree import BaseDecisionTree
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.validation import check_is_fitted

from engine.arrays import Floats, Ints, read_only
from engine.dataset import Dataset
from engine.fitted import cart, voting
from engine.fitted.checks import Difference, OtherRows
from engine.fitted.descent import as_stored
from engine.fitted.precision import Comparison
from engine.fitted.stored import Hindrance, Obstacle, StoredTree
from engine.fitted.tree import FollowedTree
from pages.common.locale import _
from pages.common.wording.fitted import not_its_rows
from pages.common.wording.phrases import phrase
from splitlab.notebook.adapters import scikit_boosting
from splitlab.notebook.adapters.given import Followed, Given, cannot_follow, columns, training_rows
from splitlab.notebook.adapters.scikit_tree import CRITERIA, NAME, arrays, grower_of, library_of

_FORESTS = (
    *(ensemble.RandomForestClassifier, ensemble.RandomForestRegressor),
    *(ensemble.ExtraTreesClassifier, ensemble.ExtraTreesRegressor),
    *(ensemble.BaggingClassifier, ensemble.BaggingRegressor),
)
_ADABOOST = ensemble.AdaBoostClassifier, ensemble.AdaBoostRegressor


def follow(model: Any, given: Given) -> Followed | None:
    if isinstance(model, BaseDecisionTree):
        return Followed(_single(model, given))
    if isinstance(model, _ADABOOST):
        return Followed(_adaboost(model, _rows(model, given)))
    if isinstance(model, _FORESTS):
        return Followed(_forest(model, _rows(model, given), issparse(given.X)))
    if hasattr(model, "_method"):  # one of our own estimators, which would have its model if it were fitted
        check_is_fitted(model)
    return scikit_boosting.follow(model, given)


def _rows(model: Any, given: Given) -> Dataset:
    check_is_fitted(model)
    first = getattr(model, "estimators_", [model])[0]
    if not isinstance(first, BaseDecisionTree):
        raise cannot_follow(type(model).__name__, f"estimator={type(first).__name__}")
    if first.n_outputs_ > 1:
        raise ValueError(_("SplitLab cannot explain a tree with several outputs: y must be one column."))
    frame = columns(given, model.n_features_in_, getattr(model, "feature_names_in_", None))
    classes = model.classes_.tolist() if is_classifier(model) else ()
    return training_rows(frame, given, classes, Comparison.SINGLE)


def _single(tree: Any, given: Given) -> FollowedTree:
    check_is_fitted(tree)
    if obstacle := _obstacle(tree):
        raise cannot_follow(NAME, obstacle.setting)
    advice = _("For one tree of a forest or a booster, pass the whole model: explain(model, X, y, tree=0).")
    try:
        data = _rows(tree, given)
        return _followed(tree, _by_class(tree, data, tree), sparse=issparse(given.X))
    except ValueError as error:
        if _is_a_member(tree, len(given.y)):
            raise ValueError(
                _("This tree learnt from an ensemble's rows or weights.") + " " + advice
            ) from None
        message = not_its_rows(phrase(error)) if isinstance(error, OtherRows) else str(error)
        raise ValueError(f"{message} {advice}") from None


def _is_a_member(tree: Any, n_rows: int) -> bool:
    """By its bootstrap sample, its weights that add up to 1, or its residuals that add up to 0."""
    rows, weight = tree.tree_.n_node_samples[0], tree.tree_.weighted_n_node_samples[0]
    shares_a_generator = isinstance(tree.random_state, np.random.RandomState) and not is_classifier(tree)
    return bool((rows < n_rows and weight == n_rows) or np.isclose(weight, 1) or shares_a_generator)


def _obstacle(tree: Any) -> Obstacle | None:
    if not isinstance(tree.criterion, str) or tree.criterion not in CRITERIA:
        return Obstacle(Hindrance.SETTING, f"criterion={tree.criterion!r}")
    if tree.monotonic_cst is not None and np.any(tree.monotonic_cst):
        return Obstacle(Hindrance.SETTING, "monotonic_cst")
    return None


def _by_class(model: Any, data: Dataset, labelled: Any) -> Dataset:
    """`labelled` has the classes as `class_weight` names them."""
    if not getattr(model, "class_weight", None):
        return data
    by_class = compute_sample_weight(model.class_weight, labelled.classes_[data.y])
    return replace(data, weights=read_only(data.weights * by_class))


def _followed(
    tree: Any, data: Dataset, features: Ints | None = None, sparse: bool = False, on_a_sample: bool = False
) -> FollowedTree:
    """`features` are those that bagging drew for it."""

    def stored(own: Any) -> StoredTree:
        found = arrays(own)
        return found if features is None else replace(found, feature=features[np.maximum(found.feature, 0)])

    library = library_of(tree, features is not None and len(set(features)) < len(data.features))
    if obstacle := _obstacle(tree):
        if not data.regression:
            raise cannot_follow(NAME, obstacle.setting)
        return as_stored(data, stored(tree).in_order(), library, obstacle)
    grower = replace(grower_of(tree, data, library), on_a_sample=on_a_sample)
    if not tree.ccp_alpha or not isinstance(tree.random_state, Integral):
        return cart.follow(grower, stored(tree))
    # scikit-learn throws pruned branches away. The same seed grows them again.
    again = clone(tree).set_params(ccp_alpha=0.0, **({} if data.regression else {"class_weight": None}))
    X = data.values[slice(None) if features is None else features].T
    again.fit(csc_array(X) if sparse else X, data.y, sample_weight=data.weights)
    return cart.follow(grower, stored(tree), stored(again))


def _forest(model: Any, data: Dataset, sparse: bool) -> voting.FittedForest:
    trees, draws = [], []
    features = getattr(model, "estimators_features_", [None] * len(model.estimators_))
    for tree, drawn, own_features in zip(model.estimators_, model.estimators_samples_, features, strict=True):
        counts = np.bincount(drawn, minlength=len(data))
        if len(counts) > len(data):
            raise OtherRows(Difference.ROWS, 0, int(np.count_nonzero(counts[: len(data)])), len(set(drawn)))
        if (
            own_features is not None
            and len(own_features) == len(data.features)
            and not model.bootstrap_features
        ):
            own_features = None  # then it does not shuffle them
        weights = min(
            _possible_weights(model, tree, data, drawn, counts),
            key=lambda each: abs(each.sum() - tree.tree_.weighted_n_node_samples[0]),
        )
        trees.append(_followed(tree, replace(data, weights=read_only(weights)), own_features, sparse, True))
        draws.append(counts)
    first = model.estimators_[0]
    sizes = first.max_features_, first.n_features_in_
    sampling = model.bootstrap, bool(getattr(model, "class_weight", None))
    return voting.FittedForest(data, None, tuple(trees), draws, 0, *sampling, *sizes)


def _possible_weights(model: Any, tree: Any, data: Dataset, drawn: Ints, counts: Ints) -> list[Floats]:
    """Later versions use the weights up in the draw, and balance classes by weight. 1.6 does neither."""
    by_class = getattr(model, "class_weight", None)
    if by_class == "balanced_subsample" and model.bootstrap:
        counts = counts * compute_sample_weight("balanced", data.y, indices=drawn)
        weighted = [data.weights]
    elif isinstance(by_class, str):
        totals = data.class_totals(data.weights)
        by_weight = totals.sum() / len(totals) / np.where(totals > 0, totals, 1)
        weighted = [
            data.reweighted(by_weight).weights,
            data.weights * compute_sample_weight("balanced", data.y),
        ]
    else:
        weighted = [_by_class(model, data, model).weights]
    possible: list[Any] = [counts * 1.0, *(counts * weights for weights in weighted)]
    if not is_classifier(tree):
        return possible
    possible = [_by_class(tree, replace(data, weights=weights), tree).weights for weights in possible]
    return [each for each in possible if _has_shares(tree, data, each)] or possible


def _has_shares(tree: Any, data: Dataset, weights: Floats) -> bool:
    return np.allclose(data.class_totals(weights) / weights.sum(), tree.tree_.value[0, 0], rtol=1e-9)


def _adaboost(model: Any, data: Dataset) -> Any:
    says, rate = model.estimator_weights_, model.learning_rate
    if not data.regression:
        followers = [partial(_weighted_member, tree) for tree in model.estimators_]
        return voting.adaboosted(data, followers, says, rate)
    seed = model.random_state
    random = np.random.RandomState(int(seed)) if isinstance(seed, Integral) else None
    followers = [partial(_drawn_member, tree, random) for tree in model.estimators_]
    return voting.median_boosted(data, followers, says, rate, model.loss)


def _weighted_member(tree: Any, data: Dataset) -> FollowedTree:
    return _followed(tree, _by_class(tree, data, tree), on_a_sample=True)


def _drawn_member(tree: Any, random: np.random.RandomState | None, data: Dataset) -> FollowedTree:
    """The members are taken in their order, so the same seed makes the same draws."""
    alike = replace(data, weights=np.ones(len(data)))
    if not random:
        obstacle = Obstacle(Hindrance.DRAWN_ROWS, "random_state=None")
        return as_stored(alike, arrays(tree).in_order(), library_of(tree), obstacle)
    random.randint(np.iinfo(np.int32).max)  # the tree's own seed
    return _followed(tree, alike.take(np.sort(random.choice(len(data), len(data), p=data.weights))))
