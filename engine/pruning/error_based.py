"""C4.5's pruning: from the leaves up, a node stays, becomes a leaf, or gives way to its heaviest branch."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from engine.node import Node
from engine.pruning.decisions import Decision, Outcome, Place, Pruning
from engine.pruning.pessimistic import SLACK, Estimate, estimated_errors, leaf_working, mistakes
from engine.rows import Rows
from engine.stops import Pruned
from engine.terms import Form, Line, Term, number, total

MARGIN = 0.1  # estimated errors that a simpler tree may add and still win
_SAME_ERRORS = 1e-3
_WRITTEN_IN_FULL = 6  # terms of a sum

# Given a node and its children, the branches that may be raised.
Raisable = Callable[[Node, list[Node]], list[int]]


class Training(Enum):
    AS_LEAF = auto()
    AS_SUBTREE = auto()


@dataclass(frozen=True)
class Collapsed(Pruned):
    """The splits beneath it corrected no training error."""


@dataclass(frozen=True)
class Refilled(Pruned):
    """A leaf of a raised branch, which now holds other rows than those it was grown on."""


@dataclass(frozen=True)
class Collapse(Decision):
    as_leaf: float
    as_subtree: float

    @property
    def compared(self) -> dict[Enum, float]:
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

    @property
    def compared(self) -> dict[Enum, float]:
        errors: dict[Enum, float] = {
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


def collapse(pruning: Pruning) -> None:
    """Cut each subtree of the grown tree that makes no fewer training errors than a leaf."""
    tree = pruning.grown
    own = [mistakes(node, tree.parts.loss) for node in tree.nodes]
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


def prune(pruning: Pruning, confidence: float, raisable: Raisable) -> None:
    parts, places = pruning.grown.parts, pruning.places

    def as_leaf(node: Node) -> float:
        return estimated_errors(float(node.stats.sum()), mistakes(node, parts.loss), confidence)

    errors: dict[int, float] = {}  # of the branch at each place that is done
    stack = [(0, pruning.grown.rows(0), False)]
    while stack:
        at, rows, children_done = stack.pop()
        node, children, origin = places[at]
        if not children:
            errors[at] = as_leaf(node)
            continue
        if not children_done:
            stack.append((at, rows, True))
            stack += reversed(
                [(c, part, False) for c, part in zip(children, _share(node, rows), strict=True)]
            )
            continue
        rival = _heaviest(pruning, at, raisable)
        raised = {} if rival is None else _raised(pruning, rival, at, rows)
        leaves = tuple(as_leaf(place.node) for place in raised.values() if not place.children)
        branches = tuple(errors[child] for child in children)
        outcome = _outcome(as_leaf(node), sum(branches), sum(leaves) if raised else math.inf)
        size = (float(node.stats.sum()), mistakes(node, parts.loss))
        rival_origin = None if rival is None else places[rival].origin
        decision = Comparison(origin, outcome, *size, confidence, branches, rival_origin, leaves)
        if outcome is Outcome.KEPT:
            pruning.decide(decision, {})
            errors[at] = sum(branches)
        elif outcome is Outcome.LEAF:
            pruning.cut(at, decision, Pruned())
            errors[at] = as_leaf(node)
        else:
            pruning.decide(decision, raised)
            stack.append((at, rows, False))  # its nodes hold more rows now, so they are judged again


def _outcome(as_leaf: float, as_subtree: float, as_raised: float) -> Outcome:
    if as_leaf <= min(as_subtree, as_raised) + MARGIN + SLACK:
        return Outcome.LEAF
    return Outcome.RAISED if as_raised <= as_subtree + MARGIN + SLACK else Outcome.KEPT


def _share(node: Node, rows: Rows) -> list[Rows]:
    assert node.division
    return [rows.child(going) for going in node.division.route(rows.data.values, rows.index)]


def _heaviest(pruning: Pruning, at: int, raisable: Raisable) -> int | None:
    """The place of the heaviest branch that may be raised; the last, on a tie."""
    node, children, _ = pruning.places[at]
    below = [pruning.places[child].node for child in children]
    weights = {children[branch]: float(below[branch].stats.sum()) for branch in raisable(node, below)}
    top = max(weights.values(), default=0.0)
    return next((child for child in reversed(weights) if weights[child] >= top - SLACK), None)


def _raised(pruning: Pruning, branch: int, at: int, rows: Rows) -> dict[int, Place]:
    """The branch as it would be in its parent's place, with all the parent's rows."""
    parts, moved = pruning.grown.parts, {}
    stack = [(branch, rows, pruning.places[at].node)]
    while stack:
        old_at, rows, parent = stack.pop()
        old, children, origin = pruning.places[old_at]
        node = parts.describe(rows, parent)
        if old.division:
            node = node._replace(division=parts.divide(rows, old.division.split), imposed=old.imposed)
            stack += reversed([(c, part, node) for c, part in zip(children, _share(node, rows), strict=True)])
        else:
            node = node._replace(stop=old.stop if abs(node.n - old.n) < SLACK else Refilled())
        moved[at if old_at == branch else old_at] = Place(node, children, origin)
    return moved
