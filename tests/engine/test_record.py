"""Every method's record is held to its tree: the same winner, or the same reason to be a leaf."""

import numpy as np
import pytest

import engine
from engine import C45, C50, ID3, Cart, Hunt, LightGBM, RandomForest, Rpart, XGBoost
from engine.checks import Unsuitable
from engine.ensembles.base import EnsembleMethod
from engine.model import Method
from engine.node import Chooser, LeafLimit
from tests.engine.oracle import random_table

# A new method is tested as soon as the engine exports it. A given tree searches for nothing, and with their
# defaults ID3 and LightGBM do not split these tables.
EXPORTED = [
    kind(n_estimators=2, max_depth=3) if issubclass(kind, EnsembleMethod) else kind()
    for kind in map(vars(engine).get, engine.__all__)
    if isinstance(kind, type) and issubclass(kind, Method) and kind not in (engine.Given, ID3, LightGBM)
]
SET = [
    Cart(criterion="squared_error", min_samples_leaf=2, min_impurity_decrease=0.1),
    Cart(max_leaf_nodes=4, significance=0.4),
    Rpart(minsplit=4, cp=0),
    Hunt(multiway=True),
    ID3(bins=3),
    C45(multiway=False),
    C50(trials=2, winnow=True),
    RandomForest(n_estimators=2, max_features=1, min_samples_leaf=2),
    XGBoost(n_estimators=2, subsample=0.7, gamma=0.1, min_child_weight=0.3),
    LightGBM(n_estimators=2, num_leaves=4, min_child_samples=2, max_bin=4),
]


def assert_record_agrees(tree):
    for number, node in enumerate(tree.nodes):
        record = tree.record(number)
        found = record.search_result
        stop = tree.grower.stop(record.rows) or found.stop
        if node.routing:
            assert (stop, node.chosen_by) == (None, Chooser.METHOD)
            scored = record.scored_splits(node.routing.split.feature)
            assert found.winners[0].split == scored.split(scored.best) == node.routing.split
            assert not {winner.feature for winner in found.winners} & set(found.excluded)
        else:
            assert node.chosen_by is None
            assert type(stop) is (type(None) if isinstance(node.stop, LeafLimit) else type(node.stop))


@pytest.mark.parametrize("method", [*EXPORTED, *SET], ids=lambda method: type(method).__name__)
def test_the_record_agrees_with_every_node(method):
    inner_nodes = 0
    for seed in range(5):
        X, y, weights = random_table(seed, regression=method.regresses(np.ones(1)) and seed > 2, n_rows=24)
        X["z"] = np.random.default_rng(seed).integers(5, size=len(X)) + 3 * (y > 0)
        try:
            model = method.fit(X, y if y.dtype == float else y > 0, weights)
        except Unsuitable:
            continue
        for tree in model.trees:
            assert_record_agrees(tree.grown)
            inner_nodes += (~tree.grown.is_leaf).sum()
    assert inner_nodes >= 3
