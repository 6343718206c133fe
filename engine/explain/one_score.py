"""A split has two scores that run in opposite directions: the impurity that it leaves, and the decrease."""

from dataclasses import replace

from engine.explain.working import Quantity
from engine.measures import Measure
from engine.terms import Form, Line, Term, total

_LEFT = (Measure.WEIGHTED, Measure.SSE)
_DECREASES = (Measure.GAIN, Quantity.SSE_DECREASE)
_BEFORE = (Quantity.KNOWN_IMPURITY, Quantity.KNOWN_SSE)  # only a decrease needs these


def with_one_score(lines: list[Line], deciding: Measure) -> list[Line]:
    """A split's working, without the score that runs against the deciding one."""
    left = next((line for line in lines if line.quantity in _LEFT), None)
    if left is None:
        return lines
    if deciding in _LEFT:
        return [line for line in lines if line.quantity not in (*_DECREASES, *_BEFORE)]
    return [
        replace(line, term=_by_branch(line.term, left.term)) if line.quantity in _DECREASES else line
        for line in lines
        if line is not left
    ]


def _by_branch(decrease: Term, left: Term) -> Term:
    """before − after, with each branch's part of `after` taken away in turn."""
    if decrease.form is Form.PRODUCT:
        share_decided, difference = decrease.parts
        return share_decided * _by_branch(difference, left)
    before, _after = decrease.parts
    branches = left.parts if left.form is Form.SUM else (left,)
    return replace(total([before, *(-branch for branch in branches)]), value=decrease.value)
