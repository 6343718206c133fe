"""The arithmetic of cost-complexity pruning, in fractions where the counts allow."""

from fractions import Fraction

import numpy as np

from engine.pruning.cost_complexity import Link, PruningPath
from engine.terms import Form, Term, number, total

_LEAVES_WRITTEN = 6
_DENOMINATOR = 100


def _risk(path: PruningPath, value: float) -> Term:
    """Risks are summed as floats. One within rounding of a short fraction is written as that fraction."""
    fraction = Fraction(value).limit_denominator(_DENOMINATOR)
    if not path.tree.data.regression and abs(value - fraction) < 1e-12 * max(value, 1):
        return Term(Form.RESULT, fraction)
    return Term(Form.NUMBER, float(f"{value:.12g}"))


def link_term(path: PruningPath, link: Link) -> Term:
    """g(t) = (R(t) − R(T_t)) / (|T_t| − 1)."""
    return (_risk(path, link.risk) - _risk(path, link.branch_risk)) / (number(link.leaves) - number(1))


def alpha_term(path: PruningPath, step: int) -> Term:
    return _risk(path, float(path.alphas[step]))


def cost_term(path: PruningPath, step: int, alpha: Term) -> Term:
    """C_α(T) = Σ N_m Q_m + α|T|. A few leaves are written one by one, and many as their sum."""
    leaves = np.flatnonzero(path.leaves(step)).tolist()

    def share(leaf: int) -> Term:
        n = number(float(path.tree.parts.criterion.weight(path.tree.nodes[leaf].tally)))
        return n * _risk(path, float(path.node_risks[leaf]) / (float(n.value) or 1))

    whole = _risk(path, float(path.node_risks[leaves].sum()))
    return total(
        [*(map(share, leaves) if len(leaves) <= _LEAVES_WRITTEN else [whole]), alpha * number(len(leaves))]
    )
