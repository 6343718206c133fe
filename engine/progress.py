"""How far a tree's growth has come, judged by the work that its waiting leaves still hold."""

import numpy as np

from engine import jobs
from engine.rows import Rows


class Progress:
    def __init__(self) -> None:
        self._left = self._at_start = 0.0
        jobs.report(0.0)

    def expect(self, rows: Rows) -> None:
        self._left += _work(rows)
        self._at_start = self._at_start or self._left

    def done(self, rows: Rows) -> None:
        self._left -= _work(rows)
        jobs.advance(1 - self._left / (self._at_start or 1))

    def finish(self) -> None:
        jobs.report(1.0)


def _work(rows: Rows) -> float:
    """About n log n for each node."""
    return float(rows.nodes.sizes @ np.log2(np.maximum(rows.nodes.sizes, 1)))
