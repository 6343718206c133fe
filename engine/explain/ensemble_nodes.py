"""The arithmetic at a node of a booster's tree: its sums, its similarity score, its gain and its value."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import singledispatch
from typing import cast

import numpy as np

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.ensembles.criteria import ResidualSquares, Similarity
from engine.impurity import Criterion
from engine.rows import Rows
from engine.terms import Form, Line, Term, cancelled, number, total
from engine.tree import Tree

_WRITTEN_IN_FULL = 6  # rows of a sum; a longer one shows its ends


class Newton(Enum):
    GRADIENT = auto()  # G
    COVER = auto()  # H
    SCORE = auto()
    GAIN = auto()
    LEAF = auto()
    OTHER_NODES = auto()  # what a symmetric tree's question gains at the rest of its level


def carried(term: Term) -> Term:
    """The value alone, as a decimal."""
    return Term(Form.NUMBER, term.value)


def sum_term(
    values: Floats,
    weights: Floats | None = None,
    written: Callable[[float], Term] = number,
    in_bulk: Callable[[Floats], Floats] = np.asarray,
) -> Term:
    """Σ weight · written(value). `in_bulk` gives the values of many such terms at once."""
    times = np.ones(len(values)) if weights is None else weights

    def part(row: int) -> Term:
        return written(values[row]) if times[row] == 1 else number(times[row]) * written(values[row])

    if len(values) <= _WRITTEN_IN_FULL:
        parts = list(map(part, range(len(values))))
    else:
        middle = Term(Form.OMITTED, number(float(in_bulk(values[2:-1]) @ times[2:-1])).value)
        parts = [part(0), part(1), middle, part(-1)]
    return cancelled(total(parts), float(np.abs(in_bulk(values)) @ np.abs(times)))


def sums_working(rows: Rows) -> list[Line]:
    """G and H, row by row."""
    assert rows.data.hessians is not None
    return [
        Line(Newton.GRADIENT, sum_term(rows.y.astype(float), rows.weights)),
        Line(Newton.COVER, sum_term(rows.data.hessians[rows.index], rows.weights)),
    ]


def newton_sums(rows: Rows) -> list[Line]:
    """G, and H unless it only counts the rows."""
    return sums_working(rows)[: 1 + has_own_cover(rows.data)]


def has_own_cover(data: Dataset) -> bool:
    """Whether a booster's tree serves a model of classes. In regression, every hessian is 1."""
    return data.hessians is not None and bool((data.hessians != 1).any())


def _gradient(criterion: Similarity, stats: Floats) -> Term:
    """G, moved towards 0 by α."""
    noise = abs(stats[1]) <= 1e-13 * np.sqrt(criterion.scale(stats) * (stats[0] + criterion.reg_lambda))
    gradient, alpha = number(0 if noise else stats[1]), number(criterion.reg_alpha)
    if not alpha.value:
        return gradient
    if abs(stats[1]) <= criterion.reg_alpha:
        return number(0)
    return gradient - alpha if gradient.value > 0 else gradient + alpha


def _over(top: Term, cover: float, criterion: Similarity) -> Term:
    bottom = number(cover) + number(criterion.reg_lambda)
    return top / bottom if bottom.value > 0 else number(0)


def score_term(criterion: Similarity, stats: Floats) -> Term:
    """G² / (D + λ), from a node's or a candidate child's statistics."""
    return _over(_gradient(criterion, stats).squared(), stats[0], criterion)


def gain_working(criterion: Similarity, parent: Floats, children: Iterable[Floats]) -> list[Line]:
    """The parent's score, each child's, and the gain."""
    whole = score_term(criterion, parent)
    lines = [
        Line(Newton.SCORE, score_term(criterion, stats), branch) for branch, stats in enumerate(children)
    ]
    gain = total(carried(line.term) for line in lines) - carried(whole)
    return [Line(Newton.SCORE, whole), *lines, Line(Newton.GAIN, gain)]


def similarity_of(tree: Tree) -> Similarity:
    """The criterion of a tree that is known to be XGBoost's, LightGBM's or CatBoost's."""
    return cast(Similarity, tree.grower.criterion)


def split_working(tree: Tree, node: int) -> list[Line]:
    """The same for the split that a node has."""
    stats = tree.nodes.contents.criterion_stats
    return gain_working(similarity_of(tree), stats[node], stats[list(tree.children[node])])


def leaf_term(tree: Tree, node: int) -> Term:
    """G / (H + λ)."""
    return _leaf_term(tree.criterion_at(node), tree, node)


@singledispatch
def _leaf_term(criterion: Criterion, tree: Tree, node: int) -> Term:
    raise NotImplementedError(criterion)


@_leaf_term.register
def _penalised(criterion: Similarity, tree: Tree, node: int) -> Term:
    stats = tree.nodes[node].criterion_stats
    return _over(_gradient(criterion, stats), stats[2], criterion)


@_leaf_term.register
def _plain(criterion: ResidualSquares, tree: Tree, node: int) -> Term:
    """With no λ, the sums have room to be written out."""
    rows = tree.rows(node)
    gradient, cover = (line.term for line in sums_working(rows))
    return (gradient if len(rows) <= 2 else carried(gradient)) / carried(cover)
