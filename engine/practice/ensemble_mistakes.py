"""What the usual mistakes make of a similarity score, a gain and a leaf value."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.arrays import Floats
from engine.ensembles.criteria import Similarity
from engine.ensembles.growers import NODE_GAIN
from engine.measures import Measure
from engine.practice.questions import CommonMistakes, Mark
from engine.record import ScoredSplit
from engine.rows import Rows
from engine.splits import Split
from engine.terms import Line


@dataclass(frozen=True)
class WrongScores:
    """A node's score, as it is and under each mistake."""

    right: float
    mistakes: CommonMistakes

    @classmethod
    def of(cls, criterion: Similarity, rows: Rows, stats: Floats, among: Floats | float = 1.0) -> Self:
        """`among` is 1 for the rows that `stats` sums up, and 0 for the others."""
        squares, cover = float((among * rows.weights) @ rows.y**2), float(stats[0])
        mistakes = (
            (Mark.SQUARES_ADDED, squares / (cover + criterion.reg_lambda or np.inf)),
            (Mark.NO_LAMBDA, float(criterion.shrunk(stats[1]) ** 2) / (cover or np.inf)),
        )
        return cls(float(criterion.score(stats)), mistakes)

    @classmethod
    def of_children(cls, criterion: Similarity, rows: Rows, split: Split, children: Floats) -> list[Self]:
        branches = split.branches(rows.values(split.feature))
        return [cls.of(criterion, rows, stats, 1.0 * (branches == at)) for at, stats in enumerate(children)]


def gain_mistakes(parent: WrongScores, children: list[WrongScores]) -> CommonMistakes:
    after = sum(child.right for child in children)
    carried = (
        (mark, sum(child.mistakes[at][1] for child in children) - value)
        for at, (mark, value) in enumerate(parent.mistakes)
    )
    return (*carried, (Mark.PARENT_KEPT, after), (Mark.GAIN_HALVED, (after - parent.right) / 2))


def similarity_mistakes(criterion: Similarity, rows: Rows, scored: ScoredSplit, line: Line) -> CommonMistakes:
    """For a line of a candidate's working."""
    children = WrongScores.of_children(criterion, rows, scored.split, scored.children)
    if line.branch is not None:
        return children[line.branch].mistakes
    is_own_gain = line.quantity is Measure.GAIN and not (criterion.by_rows and rows.positions.depth)
    if is_own_gain or line.quantity is NODE_GAIN:
        return gain_mistakes(WrongScores.of(criterion, rows, rows.total), children)
    return ()
