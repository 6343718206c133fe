"""How wrong a model is on some rows, alone or as its splits are added one by one."""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np

from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from engine.growth import priority
from engine.loss import row_errors
from engine.model import Model
from engine.pruning.cost_complexity import PruningPath
from engine.tree import Tree


def mean_error(model: Model, data: Dataset) -> float:
    return float(row_errors(data, data.y, model.answers(data.values)).mean())


def best_first(tree: Tree) -> list[int]:
    """The inner nodes in the order of growth: always the available split that lowers N·Q most."""
    order: list[int] = []
    ready = [(0.0, 0, 0)]
    while ready:
        node = heapq.heappop(ready)[-1]
        if tree.children[node]:
            order.append(node)
            for child in tree.children[node]:
                heapq.heappush(ready, (-priority(float(tree.impurity_decreases[child])), len(order), child))
    return order


def staged_decisions(
    tree: Tree, splits: Sequence[int], values: Floats
) -> Iterator[tuple[Ints, Floats | Ints]]:
    """For the root alone, then after each split: the rows whose answer may have changed, and the answers."""
    n_rows = values.shape[1]
    estimates = np.tile(tree.nodes[0].value, (n_rows, 1))
    waiting = {0: (np.arange(n_rows), np.ones(n_rows))}
    yield waiting[0][0], tree.decide(estimates)
    for node in splits:
        index, shares = waiting.pop(node)
        if not len(index):
            yield index, tree.predictions[:0]
            waiting |= dict.fromkeys(tree.children[node], (index, shares))
            continue
        routing = tree.nodes[node].routing
        assert routing
        arriving = routing.route(values, index) * shares
        below = np.array([tree.nodes[child].value for child in tree.children[node]])
        leaving = arriving.sum(axis=0)  # a row that takes no branch keeps this node's answer
        estimates[index] = estimates[index] - leaving[:, None] * tree.nodes[node].value + arriving.T @ below
        for child, part in zip(tree.children[node], arriving, strict=True):
            if tree.children[child]:
                waiting[child] = (index[part > 0], part[part > 0])
        yield index, tree.decide(estimates[index])


def staged_errors(
    tree: Tree,
    splits: Sequence[int],
    data: Dataset,
    loss: Floats | None = None,
    weights: Floats | None = None,
) -> Floats:
    """(2, splits + 1): the sum of the rows' errors, and of their squares, with no split and after each."""
    errors, changes = np.zeros(len(data)), []
    for index, decisions in staged_decisions(tree, splits, data.values):
        before, after = errors[index], row_errors(data, data.y[index], decisions, loss)
        if weights is not None:
            after *= weights[index]
        changes.append([after.sum() - before.sum(), after @ after - before @ before])
        errors[index] = after
    sums = np.cumsum(changes, axis=0).T
    return np.where(sums > 1e-13 * sums[:, :1], sums, 0)  # a perfect fit ends at 0, not at rounding noise


def path_errors(
    path: PruningPath, data: Dataset, loss: Floats | None = None, weights: Floats | None = None
) -> Floats:
    """The same sums for each step of a pruning path."""
    splits, kept = path.splits()
    return staged_errors(path.tree, splits, data, loss, weights)[:, kept]
