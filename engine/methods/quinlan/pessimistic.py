"""C4.5's estimate of the errors that a leaf will make: the upper end of a confidence interval."""

import math
from enum import Enum, auto
from functools import cache
from statistics import NormalDist

from engine.arrays import Floats, first_best
from engine.node import Node
from engine.predictor import class_merits
from engine.terms import Form, Line, Term, number

SLACK = 1e-6  # weights, gains and errors closer than this are equal


class Estimate(Enum):
    Z = auto()
    RATE = auto()
    UPPER_RATE = auto()
    CLEAN_RATE = auto()  # the upper rate of a leaf with no error
    NO_ERROR = auto()
    ONE_ERROR = auto()
    AS_LEAF = auto()
    AS_SUBTREE = auto()
    AS_RAISED = auto()


def label(weighted_counts: Floats, loss: Floats | None) -> int:
    """The commonest class or, with a loss matrix, the cheapest."""
    shares = weighted_counts / (weighted_counts.sum() or 1)
    return int(first_best(class_merits(shares, loss)))


def mistakes(node: Node, loss: Floats | None) -> float:
    """E: the weight that the node gets wrong as a leaf."""
    return float(node.criterion_stats.sum() - node.criterion_stats[label(node.weighted_counts, loss)])


@cache
def _z(confidence: float) -> float:
    return -NormalDist().inv_cdf(min(confidence, 0.5))


def estimated_errors(n: float, wrong: float, confidence: float) -> float:
    """N(1 − CF^(1/N)) with no error, a straight line from there to one error, and then N times
    the upper Wilson limit of f = (E + 0.5)/N."""
    if n < SLACK:
        return 0.0
    if wrong < 1:
        none = n * (1 - confidence ** (1 / n))
        return none + wrong * (estimated_errors(n, 1, confidence) - none)
    if wrong + 0.5 >= n:
        return max(n, wrong)
    z, f = _z(confidence), (wrong + 0.5) / n
    centre = f + z * z / (2 * n)
    margin = z * math.sqrt(f * (1 - f) / n + (z / (2 * n)) ** 2)
    return n * (centre + margin) / (1 + z * z / n)


def leaf_working(weight: float, wrong: float, confidence: float) -> list[Line]:
    """The same, written out."""
    n, one = number(weight), number(1)
    if wrong < 1:
        limit = Term(Form.RESULT, 1 - confidence ** (1 / weight))
        lines = [Line(Estimate.CLEAN_RATE, limit)]
        if wrong < SLACK:
            return [*lines, Line(Estimate.AS_LEAF, n * limit)]
        none, single = n * limit, Term(Form.RESULT, estimated_errors(weight, 1, confidence))
        between = none.result + number(wrong) * (single - none.result)
        ends = [Line(Estimate.NO_ERROR, none), Line(Estimate.ONE_ERROR, single)]
        return [*lines, *ends, Line(Estimate.AS_LEAF, between)]
    if wrong + 0.5 >= weight:
        return [Line(Estimate.AS_LEAF, n)]
    z, rate = Term(Form.RESULT, _z(confidence)), (number(wrong) + number(0.5)) / n
    f, twice = rate.result, number(2 * weight)
    spread = (f * (one - f).result / n + (z / twice).squared()).root()
    upper = (f + z.squared() / twice + z * spread) / (one + z.squared() / n)
    return [
        Line(Estimate.Z, z),
        Line(Estimate.RATE, rate),
        Line(Estimate.UPPER_RATE, upper),
        Line(Estimate.AS_LEAF, n * upper.result),
    ]
