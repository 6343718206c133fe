"""Winnowing: grow a tree on half the rows, and let the other half say which features to do without."""

from collections.abc import Callable

import numpy as np

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.methods.quinlan.pessimistic import SLACK
from engine.predictor import row_errors
from engine.tree import Tree


def winnow(learn: Callable[[Dataset, tuple[int, ...]], Tree], data: Dataset) -> tuple[int, ...]:
    """The features that the trial tree does not use, or does better without.

    None, if a tree grown without them does worse. `learn` is given the rows and the features to leave out.
    """
    by_class = np.flatnonzero(data.weights)[data.y[data.weights > 0].argsort(kind="stable")]
    if len(by_class) < 2:
        return ()
    train, test = data.take(by_class[::2]), data.take(by_class[1::2])

    def errors(tree: Tree, values: Floats) -> float:
        decisions = tree.answers(values)
        return float(test.weights @ row_errors(test, test.y, decisions, tree.loss))

    tree = learn(train, ())
    before, features = errors(tree, test.values), np.arange(len(data.features))
    used = set(tree.features[~tree.is_leaf].tolist())
    kept = {
        j
        for j in used
        if errors(tree, np.where(features[:, None] == j, np.nan, test.values)) >= before - SLACK
    }
    dropped = tuple(j for j in features.tolist() if j not in kept)
    return dropped if kept and errors(learn(train, dropped), test.values) <= before + SLACK else ()
