"""Subtree raising: a branch takes its parent's place, and with it all the parent's rows."""

from collections.abc import Callable
from dataclasses import dataclass

from engine import jobs
from engine.batches.routings import Routings
from engine.methods.quinlan.pessimistic import SLACK
from engine.node import Node, Pruned
from engine.pruning.decisions import Place, Pruning
from engine.rows import Rows
from engine.tree import Tree

Raisable = Callable[[Node, list[Node]], list[int]]  # given a node and its children, the branches on offer
Regrow = Callable[[Rows], Tree]


@dataclass(frozen=True)
class Refilled(Pruned):
    """A leaf of a raised branch, which now holds other rows than those it was grown on."""


def share_out(node: Node, children: tuple[int, ...], rows: Rows) -> list[tuple[int, Rows]]:
    """Each child with its rows."""
    assert node.routing
    divided = rows.divide(Routings.of([node.routing]), len(children))
    return list(zip(children, divided.each(), strict=True))


def heaviest(pruning: Pruning, at: int, raisable: Raisable) -> int | None:
    """The place of the heaviest branch that may be raised; the last, on a tie."""
    node, children, _ = pruning.places[at]
    below = [pruning.places[child].node for child in children]
    weights = {
        children[branch]: float(below[branch].criterion_stats.sum()) for branch in raisable(node, below)
    }
    top = max(weights.values(), default=0.0)
    return next((child for child in reversed(weights) if weights[child] >= top - SLACK), None)


def raised(pruning: Pruning, branch: int, at: int, rows: Rows) -> dict[int, Place]:
    """The places of the branch as they would be."""
    grower, moved = pruning.grown.grower, {}
    stack = [(branch, rows, pruning.places[at].node)]
    while stack:
        jobs.pulse()
        old_at, rows, parent = stack.pop()
        old, children, origin = pruning.places[old_at]
        node = grower.contents(rows, parent.value[None]).node(0)
        if old.routing:
            node = node._replace(
                routing=grower.routings(rows, [old.routing.split]).routing(0), chosen_by=old.chosen_by
            )
            stack += [(child, part, node) for child, part in reversed(share_out(node, children, rows))]
        else:
            node = node._replace(stop=old.stop if abs(node.n - old.n) < SLACK else Refilled())
        moved[at if old_at == branch else old_at] = Place(node, children, origin)
    return moved


def regrown(
    pruning: Pruning, moved: dict[int, Place], at: int, rows: Rows, regrow: Regrow
) -> dict[int, Place]:
    """The raised split, with a new subtree grown on the rows of each of its branches."""
    places, free = dict(moved), len(pruning.places)
    for child, part in share_out(moved[at].node, moved[at].children, rows):
        if len(part):
            tree = regrow(part)
            numbers = [child, *range(free, free + len(tree.nodes) - 1)]
            free += len(tree.nodes) - 1
            for number, node, below in zip(numbers, _counted(tree, part), tree.children, strict=True):
                places[number] = Place(node, tuple(numbers[k] for k in below), moved[child].origin)
    return places


def _counted(tree: Tree, rows: Rows) -> list[Node]:
    """The nodes of a tree grown on these rows alone, which took each row for a whole one."""
    nodes = list(tree.nodes)
    for node, index, shares in tree.walk(tree.data.values):
        here = Rows.of(rows.data, rows.index[index], rows.shares[index] * shares, features=())
        counted = tree.grower.contents(here).node(0)
        nodes[node] = nodes[node]._replace(n=counted.n, class_counts=counted.class_counts)
    return nodes
