"""One of scikit-learn's trees, alone or in an ensemble, as arrays and limits."""

from typing import Any

import numpy as np
import sklearn

from engine import Cart
from engine.dataset import Dataset
from engine.fitted.growers import FollowingCart
from engine.fitted.precision import Comparison
from engine.fitted.stored import Library, Share, StoredTree

NAME = "scikit-learn"
_VERSION = tuple(map(int, sklearn.__version__.split(".")[:2]))
# Friedman's improvement is the decrease in the sum of squares.
CRITERIA = {"gini": "gini", "entropy": "entropy", "log_loss": "entropy"}
CRITERIA |= dict.fromkeys(["squared_error", "friedman_mse"], "squared_error")
_LIMITS = (
    *("max_depth", "min_samples_split", "min_samples_leaf", "min_weight_fraction_leaf"),
    *("max_leaf_nodes", "min_impurity_decrease"),
)


def library_of(tree: Any, some_features: bool = False) -> Library:
    draws = some_features or tree.max_features_ < tree.n_features_in_
    return Library(
        name=NAME,
        comparison=Comparison.SINGLE,
        share=Share.WEIGHT,
        draws_features="max_features" * draws,
        random_thresholds=tree.splitter == "random",
        mishandles_missing=_VERSION < (1, 8),
    )


def grower_of(tree: Any, data: Dataset, library: Library) -> FollowingCart:
    cart = Cart(criterion=CRITERIA[tree.criterion], **{name: getattr(tree, name) for name in _LIMITS})
    return FollowingCart(**vars(cart.grower(data)), library=library, ccp_alpha=tree.ccp_alpha)


def arrays(tree: Any) -> StoredTree:
    own = tree.tree_
    left, right = own.children_left, own.children_right
    totals = own.impurity * own.weighted_n_node_samples
    return StoredTree(
        left=left,
        right=right,
        feature=own.feature,
        threshold=own.threshold,
        missing_left=own.missing_go_to_left > 0,
        value=own.value[:, 0],
        share=own.weighted_n_node_samples,
        gain=np.where(left < 0, 0, totals - totals[left] - totals[right]),
        n_rows=own.n_node_samples,
        impurity=own.impurity,
    )
