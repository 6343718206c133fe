"""An ordered category, which rpart cuts in its own order."""

from collections.abc import Sequence
from dataclasses import replace

from engine.candidates import Candidates, Plan, groupings_along
from engine.levels import Levels
from engine.rows import Rows
from engine.splits import Grouping, Split


def ranked_cuts(rows: Rows, levels: Levels) -> Candidates:
    """At a single node. A level that is not here goes with the nearer one that is, or halfway between them
    with the lower."""
    feature, codes = levels.feature, levels.codes.tolist()

    def split(_line: int, position: int) -> Split:
        middle = (codes[position] + codes[position + 1]) / 2
        return cut_ranks(feature, _can_arrive(rows, feature), middle)

    return replace(groupings_along(levels, Plan.RANKED_LEVELS, levels.codes.astype(float)), split=split)


def _can_arrive(rows: Rows, feature: int) -> list[int]:
    """The levels that no split above sends elsewhere."""
    arriving = set(range(len(rows.data.features[feature].levels or ())))
    for above, branch in zip(rows.positions.splits_above(0), rows.position.path, strict=True):
        if isinstance(above, Grouping) and above.feature == feature:
            arriving -= set().union(*above.groups) - set(above.groups[branch])
    return sorted(arriving)


def cut_ranks(feature: int, codes: Sequence[int], middle: float) -> Grouping:
    return Grouping(feature, (tuple(c for c in codes if c <= middle), tuple(c for c in codes if c > middle)))
