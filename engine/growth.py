"""The one loop that grows every method's tree.

All the rows start in one leaf. A leaf that has no reason to stop searches for its best split. That divides
its rows among new leaves, and each of those is treated in the same way.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.arrays import Bools, Floats, Ints, Objects
from engine.batches.assembly import Assembly
from engine.batches.nodes import Nodes
from engine.batches.positions import Positions
from engine.batches.stacking import end_to_end
from engine.batches.turns import Turns
from engine.frontier import Frontier, Leaves
from engine.grower import Grower
from engine.limits import Limits
from engine.node import LeafLimit
from engine.outline import FREE, Outlines, below, overrule
from engine.progress import Progress
from engine.rows import Rows
from engine.search import search
from engine.splits import GREEDY, Imposed
from engine.tree import Tree


class _Growth:
    def __init__(self, grower: Grower, roots: Rows) -> None:
        self.grower, self.roots = grower, roots if grower.sorts else roots.unsorted()
        self.tree, self.progress = Assembly(), Progress(roots)
        self.frontier, self.limits = Frontier(), Limits(grower.data, len(roots.nodes))
        self.turns = Turns(grower.max_leaves, len(roots.nodes))

    def run(self, outlines: Outlines) -> Iterator[tuple[Nodes, Ints]]:
        self.add_leaves(self.roots, np.full(len(self.roots.nodes), -1), None, outlines)
        del self.roots  # their sorted columns are large
        while self.frontier:
            leaves = self.frontier.pop()
            if stop := self.limits.reached(leaves):
                self.tree.stop(leaves.numbers, stop)
            else:
                self.split(leaves)
            self.progress.done(leaves.rows)
        if self.grower.max_leaves:
            self.tree.cut(self.turns.too_late(), LeafLimit(self.grower.max_leaves))
        self.progress.finish()
        return self.tree.trees()

    def add_leaves(self, rows: Rows, parents: Ints, parent_values: Floats | None, outlines: Outlines) -> None:
        """Those that have no reason to stop look for their splits."""
        contents = self.grower.contents(rows, parent_values)
        stops = self.grower.stops(rows, contents)
        overrule(outlines, rows, contents, stops)
        numbers = self.tree.add(parents, rows.positions.branches, contents)
        self.turns.add(numbers, parents)
        leaves = Leaves(numbers, rows, contents.value, outlines)
        goes_on = self.stop(leaves, stops)
        if goes_on.any():
            for batch in leaves.select(goes_on).batches(self.grower.by_level):
                self.find_splits(batch)

    def find_splits(self, leaves: Leaves) -> None:
        """A leaf with a split that is worth making waits for its turn."""
        if leaves.splits:
            self.wait(leaves)
            return
        winners = search(self.grower, leaves.rows)
        stops = np.full(len(leaves.numbers), None)
        for node, stop in winners.stops.items():
            stops[node] = stop
        goes_on = self.stop(leaves, stops)
        if goes_on.any():
            splits = [winners.splits[node] for node in goes_on.nonzero()[0].tolist()]
            self.wait(leaves.select(goes_on)._replace(splits=splits), winners.gains[goes_on])

    def stop(self, leaves: Leaves, reasons: Objects) -> Bools:
        """Those with a reason stay leaves. Returns which have none."""
        self.tree.stop(leaves.numbers, reasons)
        return ~reasons.astype(bool)

    def wait(self, leaves: Leaves, gains: Floats | None = None) -> None:
        """Under a limit on leaves, some will never have their turn."""
        in_time = self.turns.in_time(leaves.numbers, leaves.turns(gains), leaves.splits[0].n_branches)
        if in_time.any():
            leaves = leaves.select(in_time)
            self.frontier.add(leaves, None if gains is None else gains[in_time])
            self.progress.expect(leaves.rows)

    def split(self, leaves: Leaves) -> None:
        """Their rows go down the branches, into new leaves."""
        routings = self.grower.routings(leaves.rows, leaves.splits)
        self.tree.split(leaves.numbers, routings, leaves.chosen_by)
        self.limits.count(leaves)
        n_branches = leaves.splits[0].n_branches  # the splits of a batch have equally many
        children = leaves.rows.divide(routings, n_branches)
        parents = children.positions.parents
        outlines = below(leaves.outlines, n_branches)
        self.add_leaves(children, leaves.numbers[parents], leaves.values[parents], outlines)


def grow(grower: Grower, imposed: Imposed = GREEDY, root: Rows | None = None) -> Tree:
    """Split a whole level at a time or, where a method cannot, the leaf that gains most."""
    if not (grower.data.weights.any() or grower.outline):
        raise ValueError("every row has weight 0")
    outline = (grower.outline or FREE).overruled(imposed)
    [(nodes, parents)] = _Growth(grower, root or grower.root_rows()).run([outline])
    return Tree.of_nodes(grower, nodes, parents)


def grow_together(growers: Sequence[Grower]) -> list[Tree]:
    """Trees on the same features. Their roots are the first level of one growth."""
    stacked, index, nodes = end_to_end([grower.data for grower in growers])
    grower = growers[0].together(growers, stacked, index)
    positions = Positions.of_roots([each.key for each in growers])
    roots = Rows.of(stacked, criterion=grower.criterion, positions=positions, nodes=nodes)
    grown = _Growth(grower, roots).run(outlines=())
    return [Tree.of_nodes(each, *arrays) for each, arrays in zip(growers, grown, strict=True)]
