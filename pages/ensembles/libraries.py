"""Where the real library would do otherwise at a step, and the argument that makes it agree."""

from functools import singledispatch

from engine import LightGBM, XGBoost
from engine.ensembles.boosting import Booster
from engine.ensembles.growers import reaches_gamma
from engine.explain.ensemble_growth import has_small_bins
from engine.explain.ensemble_nodes import has_own_cover
from engine.tree import Tree
from pages.common.locale import _
from pages.common.methods.libraries_script import LEAST_XGBOOST_GAIN


@singledispatch
def on_sampling(method: Booster) -> list[str]:
    return []


@on_sampling.register
def _frequency(method: LightGBM) -> list[str]:
    ignores = _("By default LightGBM ignores subsample and takes every row. Give it subsample_freq=1.")
    return [ignores] if method.subsample < 1 else []


@singledispatch
def on_split(method: Booster, tree: Tree, node: int) -> list[str]:
    """At a node of a tree as it was grown."""
    return []


@on_split.register
def _exact(method: XGBoost, tree: Tree, node: int) -> list[str]:
    notes = []
    if not reaches_gamma(tree, method.gamma)[node]:
        notes.append(
            _(
                "This gains less than γ, so by default XGBoost stops here. Give it "
                'tree_method="exact" to grow on and prune afterwards.'
            )
        )
    if not node and _is_cut(tree, node):
        notes.append(
            _('By default XGBoost cuts at a value, not at the midpoint. Give it tree_method="exact".')
        )
    if not has_own_cover(tree.data) and tree.impurity_decreases[node] < LEAST_XGBOOST_GAIN:
        notes.append(
            _("XGBoost makes no split that gains less than 0.000001. Give it the target in smaller units.")
        )
    return notes


@on_split.register
def _bins(method: LightGBM, tree: Tree, node: int) -> list[str]:
    merges = _(
        "By default LightGBM puts at least 3 rows in a bin, and so tries fewer thresholds. Give it "
        "min_data_in_bin=1."
    )
    return [merges] if _is_cut(tree, node) and has_small_bins(tree, node, 3) else []


def _is_cut(tree: Tree, node: int) -> bool:
    return tree.data.features[tree.features[node]].numeric
