"""The arithmetic behind a node's impurity and a split's score, as a lecturer writes it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import cache, singledispatch
from itertools import permutations

import numpy as np

from engine.arrays import Floats, Ints, denoised
from engine.impurity import Criterion, Entropy, GeneralisedGini, Gini, Misclassification
from engine.measures import Measure
from engine.record import ScoredSplit
from engine.rows import Rows
from engine.splits import UNDECIDED, Split
from engine.terms import Form, Line, Term, cancelled, number, total

_WRITTEN_IN_FULL = 10  # rows of a sum; a longer one shows its ends
_ALIKE = 1e-14  # relative


class Quantity(Enum):
    IMPURITY = auto()
    KNOWN_IMPURITY = auto()  # of the rows that the split decides
    MEAN = auto()
    SSE = auto()
    KNOWN_SSE = auto()
    SSE_DECREASE = auto()


def shares(counts: Floats) -> list[Term]:
    """Each class's p. With many classes, the absent ones are left out."""
    terms = [number(count) for count in counts if count or len(counts) <= 3]
    n = number(total(terms).value)
    return [term / n for term in terms]


@singledispatch
def impurity_term(criterion: Criterion, counts: Floats) -> Term:
    raise NotImplementedError(criterion)


@impurity_term.register
def _gini(criterion: Gini, counts: Floats) -> Term:
    return total([number(1), *(-p.squared() for p in shares(counts))])


@impurity_term.register
def _generalised_gini(criterion: GeneralisedGini, counts: Floats) -> Term:
    """With many classes, the pairs that add nothing are left out."""
    n = number(total(map(number, counts)).value)
    return total(
        number(criterion.loss[true][answer]) * (number(counts[true]) / n) * (number(counts[answer]) / n)
        for true, answer in permutations(range(len(counts)), 2)
        if len(counts) == 2 or counts[true] * counts[answer] * criterion.loss[true][answer]
    )


@impurity_term.register
def _entropy(criterion: Entropy, counts: Floats) -> Term:
    return total(-(p * p.log(criterion.base)) for p in shares(counts) if p.value)


@impurity_term.register
def _error(criterion: Misclassification, counts: Floats) -> Term:
    return number(1) - max(shares(counts), key=lambda p: p.value)


def class_working(criterion: Criterion, children: Floats, node: Floats | None = None) -> list[Line]:
    """From (branch, class) counts to the gain. `node` has more rows if some are left undecided."""
    children = np.where(children > 1e-9 * children.sum(), children, 0)  # what subtracting weights left over
    decided = children.sum(axis=0)
    n = number(decided.sum())
    term = cache(lambda counts: impurity_term(criterion, np.array(counts)))  # small branches repeat
    lines = [
        Line(Quantity.IMPURITY, term(tuple(counts)), branch)
        for branch, counts in enumerate(children.tolist())
        if any(counts)
    ]
    sizes = children.sum(axis=1)
    weighted = total(
        number(size) / n * line.term.result for size, line in zip(sizes[sizes > 0], lines, strict=True)
    )
    before = impurity_term(criterion, decided)
    gain = before.result - weighted.result
    lines.append(Line(Measure.WEIGHTED, weighted))
    if node is not None and not np.isclose(node.sum(), decided.sum(), rtol=1e-9, atol=0):
        lines.append(Line(Quantity.KNOWN_IMPURITY, before))
        gain = n / number(node.sum()) * gain
    return [*lines, Line(Measure.GAIN, gain)]


def _sum_over(y: Floats, weights: Floats, term: Callable[[Term], Term], in_bulk: Floats) -> Term:
    """Σ weight · term(y), where `in_bulk` holds the value of each row's term."""

    def written(row: int) -> Term:
        plain = term(number(y[row]))
        return plain if weights[row] == 1 else number(weights[row]) * plain

    if len(y) <= _WRITTEN_IN_FULL:
        return total(map(written, range(len(y))))
    middle = Term(Form.OMITTED, number(float(in_bulk[2:-1] @ weights[2:-1])).value)
    return total([written(0), written(1), middle, written(-1)])


def squares_working(y: Floats, weights: Floats, branch: int | None = None) -> list[Line]:
    """The mean, and the sum of squares around it."""
    summed = _sum_over(y, weights, lambda value: value, y)
    mean = cancelled(summed, float(np.abs(y) @ weights)) / number(weights.sum())
    if np.ptp(y) <= _ALIKE * abs(y[0]):  # rounding must not set equal targets apart from their mean
        y, mean = np.full_like(y, y[0]), replace(mean, value=number(y[0]).value)
    centre = Term(Form.NUMBER, mean.value)
    squares = _sum_over(y, weights, lambda value: (value - centre).squared(), (y - float(mean.value)) ** 2)
    return [Line(Quantity.MEAN, mean, branch), Line(Quantity.SSE, squares, branch)]


def gathered(rows: Rows) -> tuple[Ints, Floats]:
    """A counted row is one term of a sum, with the weight of all its copies."""
    first, copies = rows.data.distinct(rows.index, rows.weights)
    return first, copies * rows.weights[first]


def branch_means(rows: Rows, split: Split | None) -> Floats:
    """Of the target; with no split, the node's own. NaN for a branch with no rows."""
    branches = split.branches(rows.values(split.feature)) if split else np.zeros(len(rows), dtype=np.intp)
    decided, width = branches != UNDECIDED, split.n_branches if split else 1
    weights, sums = (
        np.bincount(branches[decided], each[decided], width)
        for each in (rows.weights, rows.weights * (rows.y - rows.mean))
    )
    means, size = rows.mean + sums / np.where(weights > 0, weights, np.nan), np.abs(rows.y).mean()
    return np.array([denoised(mean, size) for mean in means])


def gain_term(gain: float) -> Term:
    return Term(Form.RESULT, round(gain, 14))  # or noise shows where it is 0


def average_term(gains: Sequence[float]) -> Term:
    return total(map(gain_term, gains)) / number(len(gains))


def regression_working(rows: Rows, scored: ScoredSplit) -> list[Line]:
    first, totals = gathered(rows)
    values = rows.values(scored.split.feature)[first]
    order = values.argsort(kind="stable")
    y, weights, branches = (
        rows.y[first[order]].astype(float),
        totals[order],
        scored.split.branches(values[order]),
    )
    lines = [
        line
        for branch in np.unique(branches[branches != UNDECIDED]).tolist()
        for line in squares_working(y[branches == branch], weights[branches == branch], branch)
    ]
    after = total(Term(Form.NUMBER, line.value) for line in lines if line.quantity is Quantity.SSE)
    before = squares_working(y[branches != UNDECIDED], weights[branches != UNDECIDED])[1]
    lines.append(Line(Measure.SSE, after))
    if (branches == UNDECIDED).any():
        lines.append(Line(Quantity.KNOWN_SSE, before.term))
    return [
        *lines,
        Line(Quantity.SSE_DECREASE, Term(Form.NUMBER, before.value) - Term(Form.NUMBER, after.value)),
    ]
