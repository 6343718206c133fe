from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from engine import C45, C50, Cart
from engine.evaluation.errors import mean_error
from engine.explain.curves import growth_curves
from engine.explain.cuts import CutRun, run_starts
from engine.pruning.decisions import own_pruning
from engine.pruning.reduced_error import reduced_error


def rows(chance, n):
    X = pd.DataFrame({"x": chance.normal(size=n), "z": chance.integers(0, 9, n).astype(float)})
    X["level"] = pd.Categorical(chance.choice(list("abcdef"), n), list("abcdef"))
    y = np.where(X.x + X.level.isin(["a", "c"]) + chance.normal(size=n) > 0.5, "yes", "no")
    return X.mask(chance.random(X.shape) < 0.05), y


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("method", [Cart(), C45(), C50()])
def test_each_stage_of_a_run_is_the_tree_after_so_many_decisions(method, seed):
    chance = np.random.default_rng(seed)
    tree = method.fit(*rows(chance, 150))
    test = tree.data.like(*rows(chance, 60))
    pruning = own_pruning(tree) or reduced_error(tree, test)
    for first, after in pairwise([*run_starts(pruning), len(pruning.decisions) + 1]):
        run = CutRun.of(pruning, range(first, after))
        curves = growth_curves(run.tree, run.splits, test)
        for stage, kept in zip(run.stages, run.kept, strict=True):
            expected = pruning.after(stage)
            inner = np.asarray(expected.origin)[~expected.is_leaf]
            assert np.asarray(run.tree.origin)[run.is_split(stage)].tolist() == inner.tolist()
            assert curves.sizes[kept] == expected.n_leaves
            assert curves.training[kept] == pytest.approx(mean_error(expected, tree.data))
            assert curves.test[kept] == pytest.approx(mean_error(expected, test))
