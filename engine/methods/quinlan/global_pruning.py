"""C5.0's last two passes: cut the weakest subtrees within an allowance of errors, then join equal leaves."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from engine.methods.quinlan.pessimistic import SLACK, label, mistakes
from engine.node import Node, Pruned
from engine.pruning.decisions import Decision, Outcome, Place, Pruning
from engine.splits import Grouping, Routing
from engine.terms import Line, Named, number
from engine.tree import Tree

Reachable = dict[int, frozenset[int]]  # by feature: the levels that the splits above let through


class Global(Enum):
    ALLOWANCE = auto()
    LEFT = auto()
    ADDED = auto()
    PER_LEAF = auto()
    BRANCHES_BEFORE = auto()
    BRANCHES_AFTER = auto()


@dataclass(frozen=True)
class Joined(Pruned):
    """It stands for sibling leaves that answered alike."""


@dataclass(frozen=True)
class GlobalCut(Decision):
    errors: float  # E, of the tree when this pass began
    weight: float  # n
    spent: float  # by earlier cuts
    as_leaf: float
    as_subtree: float
    leaves: int  # that have rows

    @property
    def compared(self) -> dict[Named, float]:
        lines = {line.quantity: float(line.value) for line in self.working()}
        return {quantity: lines[quantity] for quantity in (Global.ADDED, Global.LEFT)}

    def working(self) -> list[Line]:
        errors, one = number(self.errors), number(1)
        allowance = (errors * (one - errors / number(self.weight))).root()
        added = number(self.as_leaf) - number(self.as_subtree)
        return [
            Line(Global.ALLOWANCE, allowance),
            Line(Global.LEFT, allowance.result - number(self.spent)),
            Line(Global.ADDED, added),
            Line(Global.PER_LEAF, added.result / number(max(self.leaves - 1, 1))),
        ]


@dataclass(frozen=True)
class Regrouping(Decision):
    before: int  # branches
    after: int

    @property
    def compared(self) -> dict[Named, float]:
        return {Global.BRANCHES_BEFORE: self.before, Global.BRANCHES_AFTER: self.after}

    def working(self) -> list[Line]:
        return [Line(quantity, number(count)) for quantity, count in self.compared.items()]


def prune_globally(pruning: Pruning) -> None:
    """Allow √(E(1 − E/n)) more training errors, and spend them where a leaf saved costs least.

    Subtrees that cost the same go together. If they do not all fit, the pass ends.
    """
    tree, places = pruning.tree, pruning.standing(len(pruning.decisions))
    own = np.array([mistakes(node, tree.loss) for node in tree.nodes])
    filled = np.array([node.n > SLACK for node in tree.nodes])
    running = np.cumsum([np.append(0, own * tree.is_leaf), np.append(0, filled & tree.is_leaf)], axis=1)
    beneath, leaves = running[:, tree.ends] - running[:, :-1]
    errors, weight = max(float(beneath[0]), 0), float(tree.nodes[0].criterion_stats.sum())
    allowance, spent, inner = math.sqrt(errors * max(1 - errors / weight, 0)), 0.0, ~tree.is_leaf
    while True:
        added = own - beneath
        fits = inner & (added <= allowance - spent + SLACK)
        if not fits.any():
            break
        cost = np.where(fits, added / np.maximum(leaves - 1, 1), np.inf)
        weakest = _topmost(tree, np.flatnonzero(cost <= cost.min() + SLACK).tolist())
        if added[weakest].sum() > allowance - spent + SLACK:
            break
        for node in weakest:
            numbers = (errors, weight, spent, float(own[node]), float(beneath[node]), int(leaves[node]))
            pruning.cut(places[node], GlobalCut(tree.origin[node], Outcome.LEAF, *numbers), Pruned())
            spent += float(added[node])
            inner[node : tree.ends[node]] = False
            above = tree.lineage(node)
            beneath[above] += added[node]
            leaves[above] -= leaves[node] - 1


def _topmost(tree: Tree, nodes: list[int]) -> list[int]:
    """Of some nodes in rising order, those that lie under none of the others."""
    top = nodes[:1]
    for node in nodes:
        if node >= tree.ends[top[-1]]:
            top.append(node)
    return top


def join_leaves(pruning: Pruning) -> None:
    """Sibling leaves of one class become one, as do empty ones. Levels that cannot arrive are dropped."""
    stack: list[tuple[int, Reachable]] = [(0, {})]
    while stack:
        at, reachable = stack.pop()
        routing = pruning.places[at].node.routing
        if routing and isinstance(routing.split, Grouping):
            _regroup(pruning, at, reachable.get(routing.split.feature))
        node, children, _ = pruning.places[at]
        if node.routing:
            for child, way in reversed(list(zip(children, node.routing.split.conditions(), strict=True))):
                narrowed = {} if way.levels is None else {way.feature: frozenset(way.levels)}
                stack.append((child, reachable | narrowed))


def _regroup(pruning: Pruning, at: int, reachable: frozenset[int] | None) -> None:
    node, children, origin = pruning.places[at]
    assert node.routing and isinstance(node.routing.split, Grouping)
    split, below = node.routing.split, [pruning.places[child] for child in children]
    groups = [[code for code in group if reachable is None or code in reachable] for group in split.groups]
    alike: dict[tuple[str, int], list[int]] = {}
    for branch, place in enumerate(below):
        if place.children or branch == split.missing_branch:
            alike["alone", branch] = [branch]
        elif place.node.n > SLACK:
            answer = label(place.node.weighted_counts, pruning.grown.loss)
            alike.setdefault(("class", answer), []).append(branch)
        elif groups[branch]:
            alike.setdefault(("empty", 0), []).append(branch)
    sets = list(alike.values())
    joined = tuple(tuple(sorted(code for branch in branches for code in groups[branch])) for branches in sets)
    if joined == split.groups or len(sets) < 2:
        return
    missing_branch = None if split.missing_branch is None else sets.index([split.missing_branch])
    fallback = tuple(sum(node.routing.fallback[branch] for branch in branches) for branches in sets)
    routing = Routing(replace(split, groups=joined, missing_branch=missing_branch), fallback)
    kept = tuple(children[branches[0]] for branches in sets)
    changes = {at: Place(node._replace(routing=routing), kept, origin)}
    for child, branches in zip(kept, sets, strict=True):
        if len(branches) > 1 and below[branches[0]].node.n > SLACK:
            changes[child] = below[branches[0]]._replace(node=_sum([below[b].node for b in branches]))
    pruning.decide(at, Regrouping(origin, Outcome.REGROUPED, len(children), len(sets)), changes)


def _sum(leaves: list[Node]) -> Node:
    counts, stats, weighted_counts = np.sum(
        [(leaf.class_counts, leaf.criterion_stats, leaf.weighted_counts) for leaf in leaves], axis=0
    )
    return Node(
        float(counts.sum()),
        counts,
        stats,
        weighted_counts,
        weighted_counts / weighted_counts.sum(),
        stop=Joined(),
    )
