"""The arithmetic of cost-complexity pruning, in fractions where the counts allow."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from engine.pruning.cost_complexity import Link, PruningPath
from engine.terms import Form, Term, number, total

_LEAVES_WRITTEN = 6
_NUMERATOR, _DENOMINATOR = 1000, 100  # the largest that are easier to read than a decimal
_LARGE = 1000  # from here on, a risk is written with two decimals


def _amount(path: PruningPath, value: float) -> Term:
    """Risks are summed as floats. One within rounding of a short fraction is written as that fraction."""
    fraction = Fraction(value).limit_denominator(_DENOMINATOR)
    is_short = fraction.numerator <= _NUMERATOR or fraction.denominator == 1
    if is_short and not path.tree.data.regression and abs(value - fraction) < 1e-12 * max(value, 1):
        return Term(Form.RESULT, fraction)
    return Term(Form.NUMBER, float(f"{value:.12g}"))


def _risk(path: PruningPath, value: float) -> Term:
    term = _amount(path, value)
    return replace(term, value=round(value, 2)) if term.form is Form.NUMBER and value >= _LARGE else term


def _unrounded(term: Term, value: float) -> Term:
    """What was rounded for writing must not round the result."""
    return term if isinstance(term.value, Fraction) else replace(term, value=value)


def link_term(path: PruningPath, link: Link) -> Term:
    """g(t) = (R(t) − R(T_t)) / (|T_t| − 1)."""
    added = _risk(path, link.risk) - _risk(path, link.branch_risk)
    return _unrounded(added / (number(link.leaves) - number(1)), link.g)


def alpha_term(path: PruningPath, step: int) -> Term:
    return _amount(path, float(path.alphas[step]))


def cost_term(path: PruningPath, step: int, alpha: Term, by_leaf: bool = True) -> Term:
    """C_α(T) = Σ N_m Q_m + α|T|. A few leaves are written one by one, and many as their sum."""
    leaves = np.flatnonzero(path.leaves(step))

    def share(leaf: int) -> Term:
        n = number(float(path.tree.grower.criterion.weight(path.tree.nodes[leaf].weighted_counts)))
        return n * _risk(path, float(path.node_risks[leaf]) / (float(n.value) or 1))

    risk, price = float(path.node_risks[leaves].sum()), alpha * number(len(leaves))
    is_written = by_leaf and len(leaves) <= _LEAVES_WRITTEN
    shares = map(share, leaves.tolist()) if is_written else [_risk(path, risk)]
    return _unrounded(total([*shares, price]), risk + float(price.value))
