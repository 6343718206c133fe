"""Reduced-error pruning: from the leaves up, cut each branch that is no better than a leaf on new rows."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from engine.arrays import TOLERANCE, Floats
from engine.dataset import Dataset
from engine.errors import row_errors
from engine.terms import Line, number, total
from engine.tree import Tree


class HeldOutErrors(Enum):
    AS_LEAF = auto()
    AS_BRANCH = auto()


@dataclass(frozen=True)
class Decision:
    """Errors are mistakes, loss or squares, summed over the held-out rows that reach the node."""

    node: int
    rows: float
    as_leaf: float
    beneath: tuple[float, ...]  # each child's errors, once pruned; then those of rows that take no branch

    @property
    def as_branch(self) -> float:
        return sum(self.beneath)

    @property
    def pruned(self) -> bool:
        """A tie goes to the smaller tree, so a branch that no held-out row reaches is cut."""
        return self.as_leaf <= self.as_branch * (1 + TOLERANCE)

    def working(self) -> list[Line]:
        return [
            Line(HeldOutErrors.AS_LEAF, number(self.as_leaf)),
            Line(HeldOutErrors.AS_BRANCH, total(map(number, self.beneath))),
        ]


@dataclass(frozen=True, eq=False)
class ReducedError:
    start: Tree  # the decisions' nodes are numbered as in this tree
    decisions: tuple[Decision, ...]  # one for each inner node, children before parents

    def after(self, decisions: int) -> Tree:
        return self.start.collapse(made.node for made in self.decisions[:decisions] if made.pruned)

    @property
    def tree(self) -> Tree:
        return self.after(len(self.decisions))


def reduced_error(tree: Tree, held_out: Dataset, loss: Floats | None = None) -> ReducedError:
    """A row that a gap shares out among branches counts in each by its share."""
    rows, errors, stranded = np.zeros((3, len(tree.nodes)))
    for node, index, shares in tree.walk(held_out.values):
        answers = np.full(len(index), tree.predictions[node])
        wrong = shares * row_errors(held_out, held_out.y[index], answers, loss)
        rows[node], errors[node] = shares.sum(), wrong.sum()
        if division := tree.nodes[node].division:
            stranded[node] = wrong[~division.route(held_out.values, index).any(axis=0)].sum()
    decisions = []
    for node in sorted(np.flatnonzero(~tree.is_leaf).tolist(), key=lambda t: (tree.ends[t], -t)):
        beneath = errors[list(tree.children[node])].tolist() + ([stranded[node]] if stranded[node] else [])
        decisions.append(made := Decision(node, float(rows[node]), float(errors[node]), tuple(beneath)))
        errors[node] = min(made.as_leaf, made.as_branch)
    return ReducedError(tree, tuple(decisions))
