"""Reduced-error pruning: from the leaves up, cut each branch that is no better than a leaf on new rows."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from engine.arrays import TOLERANCE, Floats
from engine.dataset import Dataset
from engine.predictor import row_errors
from engine.pruning.decisions import Cuts, Decision, Outcome, Pruning
from engine.terms import Line, Named, number, total
from engine.tree import Tree


class HeldOutErrors(Enum):
    AS_LEAF = auto()
    AS_BRANCH = auto()


@dataclass(frozen=True)
class HeldOutDecision(Decision):
    """Errors are mistakes, loss or squares, summed over the held-out rows that reach the node."""

    rows: float
    as_leaf: float
    beneath: tuple[float, ...]  # each child's errors, once pruned; then those of rows that take no branch

    @property
    def as_branch(self) -> float:
        return sum(self.beneath)

    @property
    def compared(self) -> dict[Named, float]:
        return {HeldOutErrors.AS_LEAF: self.as_leaf, HeldOutErrors.AS_BRANCH: self.as_branch}

    def working(self) -> list[Line]:
        return [
            Line(HeldOutErrors.AS_LEAF, number(self.as_leaf)),
            Line(HeldOutErrors.AS_BRANCH, total(map(number, self.beneath))),
        ]


def reduced_error(tree: Tree, held_out: Dataset, loss: Floats | None = None) -> Pruning:
    """One decision for each inner node of the grown tree, children before parents.

    A tie goes to the smaller tree, so a branch that no held-out row reaches is cut.
    """
    grown = tree.grown
    rows, errors, stranded = _node_errors(grown, held_out, loss)

    def judge(node: int) -> Decision:
        beneath = [errors[child] for child in grown.children[node]]
        if stranded[node]:
            beneath.append(stranded[node])
        evidence = (rows[node], errors[node], tuple(beneath))
        if errors[node] <= sum(beneath) * (1 + TOLERANCE):
            return HeldOutDecision(node, Outcome.LEAF, *evidence)
        errors[node] = sum(beneath)
        return HeldOutDecision(node, Outcome.KEPT, *evidence)

    return Cuts(grown, judge)


def _node_errors(tree: Tree, held_out: Dataset, loss: Floats | None) -> list[list[float]]:
    """For each node: the rows that reach it, their errors there, and the errors of those that go no further.

    A row that a missing value shares out among branches counts in each by its share.
    """
    sums = np.zeros((3, len(tree.nodes)))
    for nodes, index, shares, ends in tree.descend(held_out.values):
        wrong = shares * row_errors(held_out, held_out.y[index], tree.predictions[nodes], loss)
        for line, amounts in zip(sums, (shares, wrong, wrong * (ends & ~tree.is_leaf[nodes])), strict=True):
            np.add.at(line, nodes, amounts)
    return sums.tolist()
