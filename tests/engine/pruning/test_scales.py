"""A price of a leaf that the page prints gives the tree that it was printed for."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from engine import Cart, Rpart
from engine.pruning.scales import Scale


def table(seed):
    """Few distinct values, so that links tie and some splits gain nothing; targets of any size."""
    chance = np.random.default_rng(seed)
    X = chance.integers(0, 6, (int(chance.integers(5, 90)), 2)).astype(float)
    if seed % 2:
        return X, chance.normal(size=len(X)) * 10.0 ** chance.integers(-6, 9)
    return X, chance.choice(list("abc"), len(X))


@pytest.mark.parametrize("seed", range(40))
def test_every_step_of_every_path_is_reached_on_every_scale(seed):
    X, y = table(seed)
    tree, rpart = Cart(criterion="squared_error" if seed % 2 else "gini").fit(X, y), Rpart(minsplit=2, cp=0)
    for path in (tree.pruning_path(), tree.pruning_path("errors"), rpart.path(rpart.fit(X, y))):
        for step in range(path.step(0), len(path)):
            for scale in Scale:
                value = scale.value_for(path, step)
                assert path.step(float(f"{value:.12g}") * scale.unit(path)) == step
                if path.alphas[step]:
                    assert value * scale.unit(path) == pytest.approx(path.alphas[step], rel=0.005)


@pytest.mark.parametrize("seed", range(8))
def test_scikit_learn_prunes_to_the_same_tree(seed):
    chance = np.random.default_rng(seed)
    X = chance.permutation(60).reshape(-1, 1).astype(float)
    y = chance.normal(size=60) if seed % 2 else (chance.random(60) < X[:, 0] / 60).astype(int)
    theirs = DecisionTreeRegressor if seed % 2 else DecisionTreeClassifier
    path = Cart(criterion=theirs().criterion).fit(X, y).pruning_path()
    for step, leaves in enumerate(path.n_leaves):
        assert theirs(ccp_alpha=Scale.CCP_ALPHA.value_for(path, step)).fit(X, y).get_n_leaves() == leaves
