"""How far a tree's growth has come, judged by the work that its waiting leaves still hold."""

import numpy as np

from engine import jobs
from engine.arrays import Ints
from engine.rows import Rows


class Progress:
    def __init__(self, roots: Rows) -> None:
        self._at_start, self._left = _work([roots.nodes.sizes]), 0.0
        # The sizes of the nodes since the last report. Most trees are grown before the first is due.
        self._expected: list[Ints] = []
        self._done: list[Ints] = []
        jobs.report(0.0)

    def expect(self, rows: Rows) -> None:
        self._expected.append(rows.nodes.sizes)

    def done(self, rows: Rows) -> None:
        self._done.append(rows.nodes.sizes)
        if jobs.is_due():
            self._left += _work(self._expected) - _work(self._done)
            self._expected, self._done = [], []
            jobs.advance(1 - self._left / (self._at_start or 1))

    def finish(self) -> None:
        jobs.report(1.0)


def _work(levels: list[Ints]) -> float:
    """About n log n for each node."""
    sizes = np.concatenate([[0], *levels])
    return float(sizes @ np.log2(np.maximum(sizes, 1)))
