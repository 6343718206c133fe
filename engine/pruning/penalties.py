"""Pruning by a cost that adds a penalty for a tree's size to its training errors. A tie goes to the leaf."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from engine.arrays import TOLERANCE
from engine.pruning.decisions import Cuts, Decision, Outcome
from engine.terms import Line, Named, Term, number, total
from engine.tree import Tree


class Cost(Enum):
    ERROR_AS_LEAF = auto()
    ERROR_AS_BRANCH = auto()
    ERROR = auto()  # the pessimistic error of a whole tree
    BITS_AS_LEAF = auto()
    BITS_AS_BRANCH = auto()
    BITS = auto()


class Size(NamedTuple):
    """Of a tree, or of the branch under a node."""

    tests: int
    leaves: int
    errors: float


class Rule(ABC):
    quantities: tuple[Cost, Cost, Cost]  # of a node as a leaf, of its branch, and of the whole tree

    @abstractmethod
    def cost(self, size: Size, rows: float) -> Term: ...


@dataclass(frozen=True)
class Pessimistic(Rule):
    penalty: float
    quantities = Cost.ERROR_AS_LEAF, Cost.ERROR_AS_BRANCH, Cost.ERROR

    def cost(self, size: Size, rows: float) -> Term:
        """(errors + leaves × penalty) / rows. Where no row comes, the penalties alone."""
        errors = number(size.errors) + number(size.leaves) * number(self.penalty)
        return errors / number(rows) if rows else errors


@dataclass(frozen=True)
class DescriptionLength(Rule):
    """In bits. A test names its attribute, a leaf its class, and an error its row."""

    attributes: int
    classes: int
    rows: float = 1  # of the whole training set
    quantities = Cost.BITS_AS_LEAF, Cost.BITS_AS_BRANCH, Cost.BITS

    @property
    def test_bits(self) -> Term:
        return number(self.attributes).log()

    @property
    def leaf_bits(self) -> int:
        """⌈log2 classes⌉."""
        return (self.classes - 1).bit_length()

    @property
    def error_bits(self) -> Term:
        return number(self.rows).log()

    def of_tree(self, size: Size) -> Term:
        """Without its errors."""
        return number(size.tests) * self.test_bits + number(size.leaves) * number(self.leaf_bits)

    def cost(self, size: Size, rows: float = 0) -> Term:
        return total([*self.of_tree(size).parts, number(size.errors) * self.error_bits])

    def break_even(self, one: Size, other: Size) -> Term | None:
        """log2 of the number of rows at which two trees cost the same. None if there is no such number."""
        larger, smaller = sorted((one, other), key=lambda size: size.errors)
        extra = self.of_tree(larger).result - self.of_tree(smaller).result
        saved = number(smaller.errors) - number(larger.errors)
        return extra / saved if saved.value and extra.value > 0 else None

    def shorter(self, one: Size, other: Size) -> Size | None:
        """None in a tie."""
        costs = [self.cost(size).value for size in (one, other)]
        return None if _same(*costs) else one if costs[0] < costs[1] else other


def _same(one: Fraction | float, other: Fraction | float) -> bool:
    return math.isclose(one, other, rel_tol=TOLERANCE)


@dataclass(frozen=True)
class CostDecision(Decision):
    rule: Rule
    rows: float
    as_leaf: Size
    as_branch: Size  # once the nodes under it are judged

    @property
    def compared(self) -> dict[Named, float]:
        return {line.quantity: float(line.value) for line in self.working()}

    def working(self) -> list[Line]:
        sizes = zip(self.rule.quantities, (self.as_leaf, self.as_branch), strict=False)
        return [Line(quantity, self.rule.cost(size, self.rows)) for quantity, size in sizes]


class CostPruning(Cuts):
    """Errors count training rows, whatever their weights or losses."""

    def __init__(self, grown: Tree, rule: Rule) -> None:
        counts, nodes = grown.nodes.contents.class_counts, np.arange(len(grown.nodes))
        ending = counts.copy()  # the rows that go no further: a leaf's, and those that take no branch
        np.subtract.at(ending, grown.parents[1:], counts[1:])
        answers = grown.predictions.astype(np.intp)
        wrong_rows = [rows.sum(axis=1) - rows[nodes, answers] for rows in (counts, ending)]
        errors, own = np.round(wrong_rows, 9).clip(0).tolist()
        sizes = [Size(0, 1, wrong) for wrong in errors]
        self._rule, self._sizes = rule, [Size(len(nodes) - grown.n_leaves, grown.n_leaves, sum(own))]

        def judge(node: int) -> Decision:
            below = [sizes[child] for child in grown.children[node]]
            tests, leaves, wrong = map(sum, zip(*below, strict=True))
            leaf, branch = sizes[node], Size(tests + 1, leaves, round(wrong + own[node], 9))
            rows = float(grown.nodes.contents.n[node])
            costs = [rule.cost(size, rows).value for size in (leaf, branch)]
            cut = costs[0] < costs[1] or _same(*costs)
            sizes[node] = leaf if cut else branch
            changed = zip(self._sizes[-1], sizes[node], branch, strict=True)
            self._sizes.append(Size._make(round(whole + new - old, 9) for whole, new, old in changed))
            return CostDecision(node, Outcome.LEAF if cut else Outcome.KEPT, rule, rows, leaf, branch)

        super().__init__(grown, judge)

    def whole(self, count: int) -> Line:
        return Line(self._rule.quantities[-1], self._rule.cost(self._sizes[count], self.grown.nodes[0].n))


def pessimistic_pruning(tree: Tree, penalty: float) -> CostPruning:
    return CostPruning(tree.grown, Pessimistic(penalty))


def description_length_pruning(tree: Tree) -> CostPruning:
    data = tree.data
    return CostPruning(tree.grown, DescriptionLength(len(data.features), len(data.classes), tree.nodes[0].n))
