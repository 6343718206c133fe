"""C4.5's pruning: from the leaves up, a node stays, becomes a leaf, or gives way to its heaviest branch."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from engine import jobs
from engine.methods.quinlan import raising
from engine.methods.quinlan.pessimistic import SLACK, Estimate, estimated_errors, leaf_working, mistakes
from engine.node import Node, Pruned
from engine.pruning.decisions import Decision, Outcome, Pruning
from engine.terms import Form, Line, Named, Term, number, total
from engine.tree import Tree

MARGIN = 0.1  # estimated errors that a simpler tree may add and still win
_SAME_ERRORS = 1e-3
_WRITTEN_IN_FULL = 6  # terms of a sum


class Training(Enum):
    AS_LEAF = auto()
    AS_SUBTREE = auto()


@dataclass(frozen=True)
class Collapsed(Pruned):
    """The splits beneath it corrected no training error."""


@dataclass(frozen=True)
class Collapse(Decision):
    as_leaf: float
    as_subtree: float

    @property
    def compared(self) -> dict[Named, float]:
        return {Training.AS_LEAF: self.as_leaf, Training.AS_SUBTREE: self.as_subtree}

    def working(self) -> list[Line]:
        return [Line(quantity, number(errors)) for quantity, errors in self.compared.items()]


@dataclass(frozen=True)
class Comparison(Decision):
    weight: float
    wrong: float
    confidence: float
    branches: tuple[float, ...]  # the estimated errors of each
    rival: int | None  # the child that might be raised, in the grown tree
    rival_leaves: tuple[float, ...]  # the estimated errors of its leaves, given all the node's rows
    regrows: bool  # the subtrees under the raised split are grown anew

    @property
    def compared(self) -> dict[Named, float]:
        errors: dict[Named, float] = {
            Estimate.AS_LEAF: estimated_errors(self.weight, self.wrong, self.confidence),
            Estimate.AS_SUBTREE: sum(self.branches),
        }
        if self.rival is not None:
            errors[Estimate.AS_RAISED] = sum(self.rival_leaves)
        return errors

    def working(self) -> list[Line]:
        lines = leaf_working(self.weight, self.wrong, self.confidence)
        lines.append(Line(Estimate.AS_SUBTREE, _sum(self.branches)))
        if self.rival is not None:
            lines.append(Line(Estimate.AS_RAISED, _sum(self.rival_leaves)))
        return lines


def _sum(errors: tuple[float, ...]) -> Term:
    terms = [Term(Form.RESULT, value) for value in errors if value]
    if len(terms) > _WRITTEN_IN_FULL:
        terms[2:-1] = [Term(Form.OMITTED, total(terms[2:-1]).value)]
    return total(terms)


def collapsed(tree: Tree) -> Pruning:
    """The first pass: cut each subtree that makes no fewer training errors than a leaf."""
    pruning = Pruning(tree)
    own = [mistakes(node, tree.loss) for node in tree.nodes]
    beneath = list(own)
    for node in reversed(range(len(own))):
        if tree.children[node]:
            beneath[node] = sum(beneath[child] for child in tree.children[node])
    node = 0
    while node < len(own):
        if tree.children[node] and beneath[node] >= own[node] - _SAME_ERRORS:
            pruning.cut(node, Collapse(node, Outcome.LEAF, own[node], beneath[node]), Collapsed())
            node = int(tree.ends[node])
        else:
            node += 1
    return pruning


def prune(
    pruning: Pruning, confidence: float, raisable: raising.Raisable, regrow: raising.Regrow | None = None
) -> None:
    """With `regrow`, what lies under a raised split is grown anew: once at each place, so that it ends."""
    loss, places = pruning.grown.loss, pruning.places

    def as_leaf(node: Node) -> float:
        return estimated_errors(float(node.criterion_stats.sum()), mistakes(node, loss), confidence)

    errors: dict[int, float] = {}  # of the branch at each place that is done
    regrown: set[int] = set()
    stack = [(0, pruning.grown.rows(0), False)]
    while stack:
        jobs.pulse()
        at, rows, children_done = stack.pop()
        node, children, origin = places[at]
        errors[at] = as_leaf(node)
        if children and not children_done:
            below = [(child, part, False) for child, part in raising.share_out(node, children, rows)]
            stack += [(at, rows, True), *reversed(below)]
        elif children:
            rival = raising.heaviest(pruning, at, raisable)
            moved = {} if rival is None else raising.raised(pruning, rival, at, rows)
            leaves = tuple(as_leaf(place.node) for place in moved.values() if not place.children)
            branches = tuple(errors[child] for child in children)
            outcome = _outcome(errors[at], sum(branches), sum(leaves) if moved else math.inf)
            anew = regrow if outcome is Outcome.RAISED and at not in regrown else None
            own = (float(node.criterion_stats.sum()), mistakes(node, loss), confidence)
            rival_origin = None if rival is None else places[rival].origin
            decision = Comparison(origin, outcome, *own, branches, rival_origin, leaves, anew is not None)
            if outcome is Outcome.LEAF:
                pruning.cut(at, decision, Pruned())
            elif outcome is Outcome.KEPT:
                pruning.decide(at, decision, {})
                errors[at] = sum(branches)
            else:
                pruning.decide(
                    at, decision, raising.regrown(pruning, moved, at, rows, anew) if anew else moved
                )
                regrown.add(at)
                stack.append((at, rows, False))  # its nodes hold more rows now, so they are judged again


def _outcome(as_leaf: float, as_subtree: float, as_raised: float) -> Outcome:
    if as_leaf <= min(as_subtree, as_raised) + MARGIN + SLACK:
        return Outcome.LEAF
    return Outcome.RAISED if as_raised <= as_subtree + MARGIN + SLACK else Outcome.KEPT
