"""The time and memory that a job will take, from the table and the settings alone, and the limits on both.

The constants are measured on one core, on noisy tables. A table with a clear pattern takes less.
"""

import math
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field, replace

from engine.checks import Unsuitable
from engine.dataset import Dataset
from engine.limits import node_limit
from engine.model import Method
from engine.workload import Workload

QUICK_SECONDS = 2.0  # work that a page may add of its own accord
LONG_SECONDS = 10.0  # beyond it, the user is asked first
MOST_SECONDS = 30 * 60.0
MOST_BYTES = 2e9

_STEP_SECONDS = 1.2e-3  # whatever the number of rows
_CELL_SECONDS, _COUNT_SECONDS = 25e-9, 10e-9  # a row of a feature at one level, and each class counted there
_ROW_OVERHEAD = 2  # sending a row down a level costs as much as searching so many features
_TREE_BYTES, _NODE_BYTES, _COUNT_BYTES = 6000, 170, 16
_CELL_BYTES = 45  # its sorted copies
_SCORE_BYTES = 120  # with its checkpoints, residual and hessian
_STAGE_SECONDS, _DRAWN_NODE_SECONDS = 0.5e-3, 15e-6  # of a scene: each tree's errors, and one tree's nodes
_TEXT_CELL_BYTES = 40  # while a file is read
_LOW_VALUE = 2  # of a setting, to see whether lowering it would help


@dataclass(frozen=True)
class Estimate:
    seconds: float = 0.0
    memory: float = 0.0  # bytes, at the peak
    trees: int = 0
    fits: int = 0
    largest: tuple[Method, Dataset] | None = field(default=None, repr=False, compare=False)

    def __add__(self, other: "Estimate") -> "Estimate":
        """One job after the other."""
        larger = max(self, other, key=lambda each: each.load / max(each.fits, 1))
        return Estimate(
            self.seconds + other.seconds,
            max(self.memory, other.memory),
            self.trees + other.trees,
            self.fits + other.fits,
            larger.largest,
        )

    @property
    def load(self) -> float:
        """As a share of the nearer limit."""
        return max(self.seconds / MOST_SECONDS, self.memory / MOST_BYTES)

    @property
    def is_quick(self) -> bool:
        return self.seconds <= QUICK_SECONDS

    @property
    def is_long(self) -> bool:
        return self.seconds > LONG_SECONDS

    @property
    def is_too_large(self) -> bool:
        return self.load > 1

    def check(self) -> None:
        if self.is_too_large:
            raise TooLarge(self)


# Asked before a long reading. It may hold the reading back, by raising an exception.
consent: ContextVar[Callable[[Estimate], None]] = ContextVar("consent", default=lambda _: None)


class TooLarge(Unsuitable):
    def __init__(self, needed: Estimate) -> None:
        super().__init__(f"this needs about {needed.seconds:.0f} s and {needed.memory / 1e9:.1f} GB")
        assert needed.largest
        self.needed = needed
        self.method, self._data = needed.largest

    @property
    def settings(self) -> list[str]:
        """Those that could at least halve it."""
        method, data = self.method, self._data
        half = estimate(method, data).load / 2
        return [
            name
            for name in method.workload(data).settings
            if estimate(replace(method, **{name: _LOW_VALUE}), data).load < half  # type: ignore[type-var]
        ]


def before_reading(cells: int, cell_seconds: float) -> None:
    """A reader calls it once it knows the table's size, whose own limits keep it within these."""
    needed = Estimate(cells * cell_seconds, cells * _TEXT_CELL_BYTES)
    if needed.is_long:
        consent.get()(needed)


def estimate(method: Method, data: Dataset, fits: int = 1, kept: int = 1, scenes: int = 0) -> Estimate:
    """Of so many fits on about these rows, of which `kept` models are held at once, and scenes of a model."""
    work = method.workload(data)
    n_classes = 0 if work.scores else len(data.classes)
    leaves = _leaves(work, data, n_classes)
    counts = n_classes or 3  # a regression's sums

    levels = min(work.max_depth or math.inf, 1.5 * math.log2(leaves))
    steps = 1 + (levels if work.by_level else leaves)
    cells = len(data) * (len(data.features) + _ROW_OVERHEAD)
    searched = cells * max(min(levels, math.log2(len(data) + 1)), 1)
    seconds = steps * work.step_cost * _STEP_SECONDS + searched * (_CELL_SECONDS + counts * _COUNT_SECONDS)

    tree_bytes = _TREE_BYTES + 2 * leaves * (_NODE_BYTES + counts * _COUNT_BYTES)
    row_bytes = len(data.features) * _CELL_BYTES + counts * _COUNT_BYTES + work.scores * _SCORE_BYTES
    memory = kept * work.trees * tree_bytes + len(data) * row_bytes

    sent_down = len(data) * levels * _ROW_OVERHEAD * _CELL_SECONDS
    scene_seconds = work.trees * (_STAGE_SECONDS + sent_down) + 2 * leaves * _DRAWN_NODE_SECONDS
    in_all = fits * work.trees * seconds + scenes * scene_seconds
    return Estimate(in_all, memory, fits * work.trees, fits, (method, data))


def _leaves(work: Workload, data: Dataset, n_classes: int) -> float:
    """Of one tree. The fewer the classes, the sooner a node is pure."""
    least = work.min_leaf * len(data) if 0 < work.min_leaf < 1 else work.min_leaf
    impure = (1 - 1 / n_classes) ** 2 if n_classes else 1
    by_rows = min(impure * len(data) / max(least, 1), data.n_distinct, node_limit(data) / 2)
    by_depth = math.inf if work.max_depth is None else 2.0 ** min(work.max_depth, 64)
    return max(min(by_rows, by_depth, work.max_leaves or math.inf), 1)
