"""The leaves of a growing tree that may yet be split, and the order in which they take their turns."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from engine.arrays import Bools, Floats, Ints
from engine.node import Chooser
from engine.outline import Outlines
from engine.rows import Rows
from engine.splits import Split


class Leaves(NamedTuple):
    """Some leaves of one depth."""

    numbers: Ints
    rows: Rows
    values: Floats  # what each predicts, as an empty child of it will
    outlines: Outlines
    splits: Sequence[Split] = ()  # once they are chosen
    chosen_by: Chooser = Chooser.METHOD

    def select(self, kept: Bools) -> "Leaves":
        """Before their splits are chosen."""
        if kept.all():
            return self
        outlines = list(compress(self.outlines, kept))
        return Leaves(self.numbers[kept], self.rows.select(kept), self.values[kept], outlines)

    def each(self) -> Iterator["Leaves"]:
        for node, rows in enumerate(self.rows.each()):
            own = slice(node, node + 1)
            outlines, splits = self.outlines[own], self.splits[own]
            yield Leaves(self.numbers[own], rows, self.values[own], outlines, splits, self.chosen_by)

    def batches(self, by_level: bool) -> Iterator["Leaves"]:
        """Together where they can be treated alike, or else one by one; with any splits that are settled."""
        settled = [outline for outline in self.outlines if outline.split]
        two_way = [outline for outline in settled if outline.split and outline.split.n_branches == 2]
        choosers = {outline.chosen_by for outline in settled}
        alike = not settled or (len(two_way) == len(self.numbers) and len(choosers) == 1)
        for batch in [self] if by_level and alike else self.each():
            splits = [outline.split for outline in batch.outlines if outline.split]
            yield batch._replace(splits=splits, chosen_by=batch.outlines[0].chosen_by) if splits else batch


def priority(decrease: float) -> float:
    """Rounded, so that noise in the last digits does not decide between equal leaves."""
    return float(f"{decrease:.10g}")


class Frontier:
    """Settled splits go first, the heaviest node's before the others; then the one that lowers N·Q most."""

    def __init__(self, one_by_one: bool) -> None:
        self._one_by_one = one_by_one  # under a limit on leaves the order matters, so each waits on its own
        self._waiting: list[tuple[bool, float, int, Leaves]] = []

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, leaves: Leaves, gains: Floats | None = None) -> None:
        """With the gains of their splits, unless those were settled."""
        weights = leaves.rows.criterion.weight(leaves.rows.totals)
        searched = gains is not None
        stakes = weights if gains is None else gains * weights
        for node, part in enumerate(leaves.each() if self._one_by_one else [leaves]):
            turn = searched, -priority(stakes[node]), int(part.numbers[0])
            heapq.heappush(self._waiting, (*turn, part))

    def pop(self) -> Leaves:
        return heapq.heappop(self._waiting)[-1]
