"""Models of one table set against each other: how they score, and where their trees first differ."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations

import numpy as np

from engine.arrays import TOLERANCE, Floats, Ints
from engine.batches.routings import Routings
from engine.batches.segments import grouped
from engine.dataset import Dataset
from engine.evaluation.cross_validation import Predictions
from engine.model import Model
from engine.predictor import row_errors
from engine.pruning.decisions import Decision, Outcome, own_pruning
from engine.splits import Condition, Routing
from engine.tree import Tree


@dataclass(frozen=True)
class Score:
    """With e each row's error in its own fold, the error is ē and its standard error √Σ(e − ē)² / n."""

    error: float
    standard_error: float

    @classmethod
    def of(cls, data: Dataset, predictions: Predictions) -> "Score":
        errors = row_errors(data, data.y, predictions.decisions)
        spread = math.hypot(*(errors - errors.mean()))  # squaring a squared error could overflow
        return cls(float(errors.mean()), spread / len(errors))


def leaders(scores: Sequence[Score]) -> tuple[list[int], list[int]]:
    """The positions of the least error, and of the others that lie within one standard error of it."""
    least = min(scores, key=lambda score: score.error)
    best = [k for k, score in enumerate(scores) if score.error <= least.error * (1 + TOLERANCE)]
    limit = least.error + least.standard_error
    return best, [k for k, score in enumerate(scores) if k not in best and score.error <= limit]


class Difference(Enum):
    SPLIT = auto()  # both split, and divide the rows differently
    MISSING = auto()  # they differ only in where the rows with no value go
    STOP = auto()  # one splits, and the other is a leaf
    ANSWER = auto()  # two leaves, with different predictions


@dataclass(frozen=True)
class Divergence:
    nodes: tuple[int, int]  # one in each tree, holding the same rows
    difference: Difference


@dataclass(frozen=True)
class Match:
    divergence: Divergence | None  # None if the trees treat every training row alike
    lookalike: tuple[Condition, Condition] | None  # the first two unlike conditions that took the same rows


def match(one: Tree, other: Tree) -> Match:
    """Go down two trees of the same table together, level by level, while they divide the rows alike.

    Only the rows count: not the threshold, the order of the branches, or a branch that is empty.
    """
    values, lookalike = one.data.values, None
    waiting = deque([(0, 0, np.arange(values.shape[1]))])
    while waiting:
        a, b, index = waiting.popleft()
        first, second = one.nodes[a].routing, other.nodes[b].routing
        if not first or not second:
            if first or second:
                return Match(Divergence((a, b), Difference.STOP), lookalike)
            if not math.isclose(one.predictions[a], other.predictions[b], rel_tol=TOLERANCE):
                return Match(Divergence((a, b), Difference.ANSWER), lookalike)
            continue
        mine, theirs = _groups(first, values, index), _groups(second, values, index)
        if mine.keys() != theirs.keys():
            return Match(Divergence((a, b), _difference(first, second, values, index)), lookalike)
        for group, (branch, rows) in mine.items():
            below = one.children[a][branch], other.children[b][theirs[group][0]]
            lookalike = lookalike or _unlike(one.condition(below[0]), other.condition(below[1]))
            waiting.append((*below, rows))
    return Match(None, lookalike)


@dataclass(frozen=True, eq=False)
class Disagreement:
    """Two models' predictions for the same rows."""

    rows: Dataset
    answers: tuple[Floats | Ints, Floats | Ints]
    differing: Ints  # the rows for which they differ; in regression, the furthest apart first

    @classmethod
    def of(cls, one: Model, other: Model, rows: Dataset) -> "Disagreement":
        mine, theirs = (model.answers(rows.values) for model in (one, other))
        if not rows.regression:
            return cls(rows, (mine, theirs), np.flatnonzero(mine != theirs))
        apart, noise = np.abs(mine - theirs), TOLERANCE * float(np.abs(one.data.y).max())
        return cls(rows, (mine, theirs), np.argsort(-apart, kind="stable")[: (apart > noise).sum()])


def _groups(routing: Routing, values: Floats, index: Ints) -> dict[bytes, tuple[int, Ints]]:
    """Each branch that gets rows, with those rows, under a key that says which rows and how much of each."""
    going, branches, shares = Routings.of([routing]).send(values, index, np.zeros(len(index), np.intp))
    groups = {}
    for branch, there in grouped(branches, shares > 0):
        rows = index[going[there]]
        groups[rows.tobytes() + shares[there].round(9).tobytes()] = branch, rows
    return groups


def _difference(first: Routing, second: Routing, values: Floats, index: Ints) -> Difference:
    known = index[~np.isnan(values[first.split.feature, index])]
    same_feature = first.split.feature == second.split.feature
    if same_feature and _groups(first, values, known).keys() == _groups(second, values, known).keys():
        return Difference.MISSING
    return Difference.SPLIT


def _unlike(one: Condition, other: Condition) -> tuple[Condition, Condition] | None:
    ends = [one.low, one.high], [other.low, other.high]
    same = one.feature == other.feature and np.allclose(*ends, rtol=1e-14, atol=0)
    return None if same else (one, other)


def first_to_diverge(trees: Sequence[Tree]) -> tuple[int, int]:
    """The positions of the first two trees that differ, or else of the first two."""
    pairs = combinations(range(len(trees)), 2)
    return next(((a, b) for a, b in pairs if match(trees[a], trees[b]).divergence), (0, 1))


def stands_as_grown(tree: Tree, node: int) -> bool:
    """Whether pruning left a node with the rows that it grew on and, unless it is a leaf, with its split."""
    now, then = tree.rows(node), tree.grown.rows(tree.origin[node])
    routing, grown = tree.nodes[node].routing, tree.grown.nodes[tree.origin[node]].routing
    same_split = not routing or (grown is not None and grown.split == routing.split)
    return same_split and np.array_equal(now.index, then.index) and np.allclose(now.shares, then.shares)


def pruning_decision(tree: Tree, node: int) -> Decision | None:
    """The decision that made a node a leaf, for a method that prunes node by node."""
    pruning = own_pruning(tree)
    cuts = {made.node: made for made in pruning.decisions if made.outcome is Outcome.LEAF} if pruning else {}
    return cuts.get(tree.origin[node])
