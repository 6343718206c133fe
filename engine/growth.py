"""The one loop that grows every method's tree."""

import heapq
from dataclasses import dataclass, field

from engine.arrays import read_only
from engine.grower import Grower
from engine.jobs import progress
from engine.node import Node
from engine.rows import Rows
from engine.search import Measure, search
from engine.splits import GREEDY, Imposed, Split
from engine.stops import LeafLimit, OutOfBudget, OutOfNodes, Stop, StoppedByUser
from engine.tree import Tree

MAX_NODES = 200_000


def budget(n_rows: int) -> int:
    """How many rows the splits of one tree may handle in all.

    Labels that alternate along x peel off one row a level, which would take n²/2.
    """
    return max(20_000_000, 200 * n_rows)


@dataclass(order=True, slots=True)
class _Bud:
    """A leaf that has found its split and waits for its turn."""

    priority: float
    number: int
    rows: Rows = field(compare=False)
    split: Split = field(compare=False)
    imposed: Imposed = field(compare=False)  # paths start at this node


def grow(grower: Grower, imposed: Imposed = GREEDY) -> Tree:
    """Split, again and again, the leaf that gains most. The order matters only under a limit."""
    nodes: list[Node] = []
    children: list[list[int]] = []
    buds: list[_Bud] = []
    waiting = 0  # rows in the buds

    def add(rows: Rows, parent: Node | None, imposed: Imposed) -> int:
        nonlocal waiting
        node = grower.describe(rows, parent)
        for array in (node.class_counts, node.criterion_stats, node.weighted_counts, node.value):
            read_only(array)
        decision, decrease = _decide(grower, rows, node, imposed)
        if isinstance(decision, Stop):
            node = node.as_leaf(decision)
        else:
            heapq.heappush(buds, _Bud(-decrease, len(nodes), rows, decision, imposed))
            waiting += len(rows)
        nodes.append(node)
        children.append([])
        return len(nodes) - 1

    if not grower.data.weights.any():
        raise ValueError("every row has weight 0")
    add(grower.root_rows(), None, imposed)
    leaves, handled, allowance, report = 1, 0, budget(len(grower.data)), progress.get()
    while buds:
        bud = heapq.heappop(buds)
        node, rows = nodes[bud.number], bud.rows
        waiting -= len(rows)
        if grower.max_leaves is not None and leaves >= grower.max_leaves and () not in bud.imposed:
            nodes[bud.number] = node.as_leaf(LeafLimit(grower.max_leaves))
        elif handled > allowance:
            nodes[bud.number] = node.as_leaf(OutOfBudget(handled))
        elif len(nodes) + bud.split.n_branches > MAX_NODES:
            nodes[bud.number] = node.as_leaf(OutOfNodes(handled, MAX_NODES))
        else:
            routing = grower.routing(rows, bud.split)
            nodes[bud.number] = node._replace(routing=routing, imposed=() in bud.imposed)
            for branch, going in enumerate(routing.route(grower.data.values, rows.index)):
                below = {path[1:]: split for path, split in bud.imposed.items() if path[:1] == (branch,)}
                children[bud.number].append(add(rows.child(bud.split, branch, going), node, below))
            leaves += bud.split.n_branches - 1
            handled += len(rows)
            if leaves % 256 == 0 or len(rows) > 10_000:  # often enough for few large nodes or many small
                report(max(0.0, 1 - waiting / len(grower.data)))
    return Tree.assemble(grower, nodes, children)


def _decide(grower: Grower, rows: Rows, node: Node, imposed: Imposed) -> tuple[Split | Stop, float]:
    """The node's split and the decrease in N·Q that it brings, or its reason to stay a leaf."""
    if () in imposed and len(rows):
        return imposed[()] or StoppedByUser(), float("inf")
    if stop := grower.stop(rows, node):
        return stop, 0.0
    search_result = search(grower, rows)
    if search_result.stop:
        return search_result.stop, 0.0
    winner = search_result.winners[0]
    decrease = winner.measures[Measure.GAIN] * float(grower.criterion.weight(rows.total))
    return winner.split, priority(decrease)


def priority(decrease: float) -> float:
    """Rounded, so that noise in the last digits does not decide between equal leaves."""
    return float(f"{decrease:.10g}")
