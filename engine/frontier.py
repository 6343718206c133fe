"""The leaves of a growing tree that may yet be split, and the order in which they take their turns."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from engine.arrays import Bools, Floats, Ints, everywhere
from engine.batches.turns import Turn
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
        if everywhere(kept):
            return self
        outlines, splits = list(compress(self.outlines, kept)), list(compress(self.splits, kept))
        rows, values = self.rows.select(kept), self.values[kept]
        return Leaves(self.numbers[kept], rows, values, outlines, splits, self.chosen_by)

    def turns(self, gains: Floats | None) -> Iterator[Turn]:
        """Settled splits, which have no gains, go first, the heaviest node's before the others.

        Then comes the one that lowers N·Q most.
        """
        weights = self.rows.criterion.weight(self.rows.totals)
        for stake in (weights if gains is None else gains * weights).tolist():
            yield Turn(gains is not None, -priority(stake))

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
    def __init__(self) -> None:
        self._waiting: list[tuple[Turn, int, Leaves]] = []

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, leaves: Leaves, gains: Floats | None) -> None:
        """Leaves that come together stay together."""
        heapq.heappush(self._waiting, (next(leaves.turns(gains)), int(leaves.numbers[0]), leaves))

    def pop(self) -> Leaves:
        return heapq.heappop(self._waiting)[-1]
