"""The one loop that grows every method's tree: describe some nodes, search them, split them, and again."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from engine import jobs
from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from engine.grower import Grower, Outline
from engine.node import Chooser, Contents, LeafLimit, Nodes, Objects, OutOfBudget, OutOfNodes, Routings, Stop
from engine.rows import Positions, Rows
from engine.search import Winners, find_winners
from engine.segments import Segments, depth_first
from engine.splits import GREEDY, Imposed, Split
from engine.tree import Tree

_FREE = Outline()
_FIRST = 1e200  # as a gain: a split that is settled comes before any other


def budget(n_rows: int) -> int:
    """How many rows the splits of one tree may handle in all.

    Labels that alternate along x peel off one row a level, which would take n²/2.
    """
    return max(20_000_000, 200 * n_rows)


def node_limit(data: Dataset) -> int:
    """It bounds the memory. A leaf for every row is within it, but with many rows and many classes."""
    return max(200_000, min(2 * len(data), 20_000_000 // max(len(data.classes), 1)))


def may_outgrow(data: Dataset) -> bool:
    """Whether a full two-way tree could pass the limit on nodes."""
    return 2 * len(data) - 1 > node_limit(data)


def priority(decrease: float) -> float:
    """Rounded, so that noise in the last digits does not decide between equal leaves."""
    return float(f"{decrease:.10g}")


def grow(grower: Grower, imposed: Imposed = GREEDY, root: Rows | None = None) -> Tree:
    """Split a whole level at a time or, where a method cannot, the leaf that gains most."""
    if not (grower.data.weights.any() or grower.outline):
        raise ValueError("every row has weight 0")
    outline = (grower.outline or _FREE).overruled(imposed)
    return Tree.of_nodes(grower, *next(_Growth(grower).run(root or grower.root_rows(), [outline])))


def grow_together(growers: Sequence[Grower]) -> list[Tree]:
    """Trees that differ only in their weights and keys. Their roots are the first level of one growth."""
    samples = [np.flatnonzero(grower.data.weights) for grower in growers]
    weights = np.concatenate(
        [grower.data.weights[rows] for grower, rows in zip(growers, samples, strict=True)]
    )
    stacked = replace(
        growers[0], data=replace(growers[0].data.take(np.concatenate(samples)), weights=weights)
    )
    positions, nodes = (
        Positions.of_roots([grower.key for grower in growers]),
        Segments(np.array(list(map(len, samples)))),
    )
    roots = Rows.of(stacked.data, criterion=stacked.criterion, positions=positions, nodes=nodes)
    grown = _Growth(stacked).run(roots, [])
    return [Tree.of_nodes(grower, *arrays) for grower, arrays in zip(growers, grown, strict=True)]


@dataclass(order=True, slots=True)
class _Waiting:
    """Leaves that have found their splits."""

    priority: float
    first: int
    numbers: Ints = field(compare=False)
    rows: Rows = field(compare=False)
    values: Floats = field(compare=False)  # what each predicts, as an empty child of it will
    splits: list[Split] = field(compare=False)
    outlines: list[Outline] = field(compare=False)  # one for each, or none at all


class _Growth:
    def __init__(self, grower: Grower) -> None:
        self.grower, self.limit = grower, node_limit(grower.data)
        self.waiting: list[_Waiting] = []
        self.n_nodes, self.n_leaves, self.handled = 0, 1, 0
        self.work = self.all_work = 0.0  # still to do, and at the start
        # What is known of the nodes, in pieces. They are numbered as they come.
        self.added: list[tuple[Ints, Ints]] = []
        self.contents: list[Contents] = []
        self.routed: list[tuple[Ints, Routings, Objects]] = []
        self.stopped: list[tuple[Ints, object]] = []
        jobs.report(0.0)

    def run(self, roots: Rows, outlines: list[Outline]) -> Iterator[tuple[Nodes, Ints]]:
        self.add(roots, np.full(len(roots.nodes), -1), None, outlines)
        while self.waiting:
            self.split(heapq.heappop(self.waiting))
        return self.trees()

    def add(self, rows: Rows, parents: Ints, parent_values: Floats | None, outlines: list[Outline]) -> None:
        """New leaves. Those that have no reason to stop look for their splits."""
        numbers, contents = self.n_nodes + np.arange(len(parents)), self.grower.contents(rows, parent_values)
        self.n_nodes += len(numbers)
        self.added.append((parents, rows.positions.branches))
        self.contents.append(contents)
        stops = self.grower.stops(rows, contents)
        for node, outline in enumerate(outlines):
            if outline.value is not None:
                contents.value[node] = outline.value
            if (outline.split or outline.stop) and (rows.nodes.sizes[node] or not outline.imposed):
                stops[node] = outline.stop
        self.stopped.append((numbers, stops))
        if not (is_open := ~stops.astype(bool)).any():
            return
        rows, nodes = rows.select(is_open), is_open.nonzero()[0]
        numbers, values = numbers[nodes], contents.value[nodes]
        outlines = [outlines[node] for node in nodes.tolist()] if outlines else []
        given = [own.split for own in outlines if own.split and own.split.n_branches == 2 and not own.imposed]
        if self.grower.by_level and len(given) == len(nodes):
            self.wait(numbers, rows, values, Winners(given, np.ones(len(given)), {}), outlines)
        elif self.grower.by_level and not any(own.split or own.children for own in outlines):
            self.wait(numbers, rows, values, find_winners(self.grower, rows), [])
        else:
            for own, alone in _one_by_one(rows):
                split = outlines[own.start].split if outlines else None
                winners = (
                    Winners([split], np.array([_FIRST]), {}) if split else find_winners(self.grower, alone)
                )
                self.wait(numbers[own], alone, values[own], winners, outlines[own])

    def wait(
        self, numbers: Ints, rows: Rows, values: Floats, winners: Winners, outlines: list[Outline]
    ) -> None:
        splits, decreases = winners.splits, winners.gains * self.grower.criterion.weight(rows.totals)
        if winners.stops:
            self.stopped.append((numbers[list(winners.stops)], list(winners.stops.values())))
            if not len(splits := [split for node, split in enumerate(splits) if node not in winners.stops]):
                return
            splitting = np.ones(len(numbers), dtype=bool)
            splitting[list(winners.stops)] = False
            numbers, rows, values, decreases = (
                numbers[splitting],
                rows.select(splitting),
                values[splitting],
                decreases[splitting],
            )
        self.work += _work(rows)
        self.all_work = self.all_work or self.work
        # Under a limit on leaves the order matters, so each waits for its own turn.
        parts = [(slice(None), rows)] if self.grower.max_leaves is None else _one_by_one(rows)
        for own, part in parts:
            turn = -priority(decreases[own][0]), int(numbers[own][0])
            heapq.heappush(
                self.waiting, _Waiting(*turn, numbers[own], part, values[own], splits[own], outlines[own])
            )

    def split(self, leaves: _Waiting) -> None:
        rows, width = leaves.rows, leaves.splits[0].n_branches  # the splits of a level are all two-way
        self.work -= _work(rows)
        if stop := self.limit_reached(leaves, width):
            self.stopped.append((leaves.numbers, stop))
            return
        routings = self.grower.routings(rows, leaves.splits)
        self.routed.append(
            (leaves.numbers, routings, np.array([own.chosen_by for own in leaves.outlines] or Chooser.METHOD))
        )
        self.n_leaves += (width - 1) * len(leaves.numbers)
        self.handled += len(rows)
        children = rows.divide(routings, width)
        parents = children.positions.parents
        self.add(children, leaves.numbers[parents], leaves.values[parents], _below(leaves.outlines, width))
        jobs.advance(1 - self.work / (self.all_work or 1))

    def limit_reached(self, leaves: _Waiting, width: int) -> Stop | None:
        most = self.grower.max_leaves
        settled = [own for own in leaves.outlines if own.split]
        if settled and not settled[0].imposed:
            return None
        if most is not None and self.n_leaves >= most and not settled:
            return LeafLimit(most)
        if self.handled > budget(len(self.grower.data)):
            return OutOfBudget(self.handled)
        too_many = self.n_nodes + width * len(leaves.numbers) > self.limit
        return OutOfNodes(self.handled, self.limit) if too_many else None

    def trees(self) -> Iterator[tuple[Nodes, Ints]]:
        """Each one's nodes, numbered depth first, and their parents."""
        all_parents, all_branches = zip(*self.added, strict=True)
        parents = np.concatenate(all_parents)
        order = depth_first(parents, np.concatenate(all_branches))
        number = order.argsort()
        contents = Contents.gather(self.contents, number)
        routings, stops, chosen_by = (
            Routings.of_leaves(len(order)),
            np.full(len(order), None),
            np.full(len(order), None),
        )
        for numbers, stop in self.stopped:
            stops[number[numbers]] = stop
        for numbers, own, choosers in self.routed:
            there = number[numbers]
            chosen_by[there] = choosers
            for array, piece in zip(routings, own, strict=True):
                array[there] = piece
        jobs.report(1.0)
        nodes, above = Nodes(contents, routings, stops, chosen_by), number[parents[order]]
        for root, end in pairwise([*number[parents < 0].tolist(), len(order)]):
            yield nodes.take(slice(root, end)), np.append(-1, above[root + 1 : end] - root)


def _work(rows: Rows) -> float:
    """About n log n for each node."""
    return float(rows.nodes.sizes @ np.log2(np.maximum(rows.nodes.sizes, 1)))


def _one_by_one(rows: Rows) -> Iterator[tuple[slice, Rows]]:
    return ((slice(node, node + 1), alone) for node, alone in enumerate(rows.each()))


def _below(outlines: list[Outline], width: int) -> list[Outline]:
    """Those of the children, in the order of `Rows.divide`; none at all if nothing is settled there."""
    if not any(outline.children for outline in outlines):
        return []
    return [outline.children.get(branch, _FREE) for branch in range(width) for outline in outlines]
