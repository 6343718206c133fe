"""A node's rows laid along one feature: a number at its value, and categories side by side, by branch."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Floats
from engine.rows import Rows
from engine.splits import Split
from pages.common.locale import _
from pages.common.wording.splits import rows_text, value_text

MOST_LEVELS = 20


@dataclass(frozen=True, eq=False)
class Along:
    x: Floats
    drawn: Bools
    levels: list[str] | None  # the names at 0, 1, 2 and so on; None for a number
    borders: list[float]  # between the split's branches
    note: str  # what is left out

    @classmethod
    def of(cls, rows: Rows, feature: int, split: Split | None) -> "Along":
        values = rows.values(feature)
        drawn = ~np.isnan(values)
        notes = [unplaced_note(drawn)]
        if rows.data.features[feature].numeric:
            ends = [condition.high for condition in split.conditions()] if split else []
            return cls(values, drawn, None, [end for end in ends if np.isfinite(end)], notes[0])
        codes, sizes = np.unique(values[drawn], return_counts=True)
        if len(codes) > MOST_LEVELS:
            notes.append(_("Only the {n} commonest values are drawn.").format(n=MOST_LEVELS))
        codes = np.sort(codes[np.argsort(-sizes, kind="stable")[:MOST_LEVELS]])
        branches = split.branches(codes) if split else np.zeros(len(codes), dtype=np.intp)
        order = branches.argsort(kind="stable")
        codes, borders = codes[order], np.flatnonzero(np.diff(branches[order])) + 0.5
        x = (values[:, None] == codes).argmax(axis=1).astype(float) if len(codes) else values
        names = [value_text(rows.data, feature, code) for code in codes]
        return cls(x, np.isin(values, codes), names, borders.tolist(), " ".join(notes).strip())


def unplaced_note(placed: Bools) -> str:
    if placed.all():
        return ""
    return _("Not drawn, for lack of a value: {rows}.").format(rows=rows_text(int((~placed).sum())))
