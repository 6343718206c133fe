"""How wrong a model is on some rows, alone or as its splits are added one by one."""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np

from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from engine.frontier import priority
from engine.model import Model
from engine.predictor import row_errors
from engine.pruning.cost_complexity import PruningPath
from engine.tree import Tree


def mean_error(model: Model, data: Dataset) -> float:
    return float(row_errors(data, data.y, model.answers(data.values)).mean())


def best_first(tree: Tree) -> list[int]:
    """The inner nodes in the order of growth: always the available split that lowers N·Q most."""
    ends, is_leaf = tree.ends.tolist(), tree.is_leaf.tolist()
    decreases = tree.impurity_decreases.tolist()
    order: list[int] = []
    ready = [] if is_leaf[0] else [(0.0, 0, 0)]
    while ready:
        *_, node = heapq.heappop(ready)
        order.append(node)
        child = node + 1
        while child < ends[node]:
            if not is_leaf[child]:
                heapq.heappush(ready, (-priority(decreases[child]), len(order), child))
            child = ends[child]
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
        below = tree.nodes.contents.value[list(tree.children[node])]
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
    power: int = 1,
) -> Floats:
    """The sum of the rows' errors, each to a power, with no split and after each."""

    def errors_of(index: Ints, decisions: Floats | Ints) -> Floats:
        errors = row_errors(data, data.y[index], decisions, loss)
        return (errors if weights is None else errors * weights[index]) ** power

    shared, changes = np.zeros(len(data), dtype=bool), np.zeros(1 + len(tree.nodes))
    for visits in tree.descend(data.values) if tree.nodes.routings.shares_rows else ():
        shared[visits.rows[visits.shares < 1]] = True
    # A whole row brings its error to the node that it enters, and takes it away when that node is split.
    answers, above = tree.decide(tree.nodes.contents.value), tree.parents + 1
    for nodes, index, _, ends in tree.descend(data.values, np.flatnonzero(~shared)):
        errors = errors_of(index, answers[nodes])
        np.add.at(changes, above[nodes], errors)
        np.subtract.at(changes, nodes + 1, errors * ~ends)
    changes = changes[np.append(0, np.array(splits, dtype=np.intp) + 1)]
    # A shared row's answer blends several nodes, so it is followed split by split.
    blended, before = np.flatnonzero(shared), np.zeros(np.count_nonzero(shared))
    stages = staged_decisions(tree, splits, data.values[:, blended]) if len(blended) else ()
    for stage, (index, decisions) in enumerate(stages):
        after = errors_of(blended[index], decisions)
        changes[stage] += after.sum() - before[index].sum()
        before[index] = after
    sums = changes.cumsum()
    return np.where(sums > 1e-13 * sums[0], sums, 0)  # a perfect fit ends at 0, not at rounding noise


def path_errors(
    path: PruningPath,
    data: Dataset,
    loss: Floats | None = None,
    weights: Floats | None = None,
    power: int = 1,
) -> Floats:
    """The same sums for each step of a pruning path."""
    splits, kept = path.splits()
    return staged_errors(path.tree, splits, data, loss, weights, power)[kept]
