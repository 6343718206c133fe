"""A blackboard: one step of a round, with its rows, its arithmetic and its tree."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np
from markupsafe import Markup

from engine.arrays import Floats, Ints
from engine.dataset import Dataset
from engine.tree import Tree
from pages.common.figures import markup
from pages.common.figures.formulas import formula_html
from pages.common.figures.style import class_label
from pages.common.figures.tree import TreeView
from pages.common.locale import _
from pages.common.player.scene import Panel
from pages.common.wording.formulas import Formula
from pages.common.wording.numbers import decimal, in_full, times
from pages.common.wording.splits import value_text
from pages.common.wording.text import shorten

MOST_LISTED = 20  # rows of a small table
FIRST_ROWS = 10  # that are listed of a large one
MOST_CLASSES = 4  # that get a line or a column each
TREE_SIZE = (340, 260)
_MOST_COLUMNS = 7


@dataclass(frozen=True, eq=False)
class Board:
    sentence: str
    place: str  # within the round
    rows: Panel
    working: Sequence[Formula | Markup]
    tree: TreeView | None = None
    member: int = 0  # the tree's place among the model's
    added: bool = False  # the round's trees are already part of the model
    weights: Floats | None = None  # of the training rows, for the size of their points

    def working_html(self) -> list[Markup]:
        pieces = (formula_html(each) if isinstance(each, Formula) else [each] for each in self.working)
        return [piece for each in pieces for piece in each]


Step = Callable[[], Board]


class Lecture(Protocol):
    """How one kind of ensemble is told. Rounds count from 0."""

    @property
    def n_rounds(self) -> int: ...

    def opening(self) -> list[Step]: ...

    def steps(self, number: int) -> list[Step]: ...

    def summary(self, number: int) -> Board: ...


@dataclass(frozen=True, eq=False)
class Sheet:
    """The training rows that a blackboard lists. The arithmetic is written out for one of them."""

    data: Dataset
    target: str
    numbers: Ints  # of the training rows, as the table on the Data page counts them
    at: int = 0  # that one's place among the listed
    live: bool = False  # a click picks another

    @cached_property
    def _distinct(self) -> tuple[Ints, Ints]:
        first, copies = self.data.distinct(np.arange(len(self.data)))
        return (first, copies) if len(first) <= MOST_LISTED else (first[:FIRST_ROWS], copies[:FIRST_ROWS])

    @property
    def rows(self) -> Ints:
        """Of a counted row, the first copy."""
        return self._distinct[0]

    @property
    def row(self) -> int:
        return int(self.rows[self.at])

    def totals(self, amounts: Floats | Ints) -> Floats | Ints:
        """For each listed row, over its copies, which follow it."""
        return np.add.reduceat(amounts[: self._distinct[1].sum()], self.rows)

    @property
    def values(self) -> Floats:
        return self.data.values[:, self.rows]

    def about(self, row: int) -> "Sheet":
        return replace(self, at=row if row < len(self.rows) else 0)

    def marker(self, code: int) -> Markup:
        return Markup('<span role="img" aria-label="{0}" title="{0}">{1}</span>').format(
            self.class_name(code), class_label(code, "")
        )

    def name(self, row: int | None = None) -> str:
        return _("Row {row}").format(row=self.numbers[self.row if row is None else row])

    def class_name(self, code: int) -> str:
        return shorten(str(self.data.classes[code]), 30)

    def answer(self, value: float) -> str:
        if self.data.regression:
            return signed(value)
        return class_label(int(value), shorten(str(self.data.classes[int(value)]), 10))

    def verdicts(self, answers: Iterable[float]) -> list[str]:
        """Answers, with a cross on those that name the wrong class."""
        cross = Markup('<b class="sl-missed">✗</b> {}')
        return [
            self.answer(each) if self.data.regression or each == truth else cross.format(self.answer(each))
            for each, truth in zip(answers, self.data.y[self.rows], strict=True)
        ]

    def panel(
        self,
        columns: Mapping[str, Sequence[str]],
        features: Sequence[int] = (0, 1),
        faint: Iterable[bool] = (),
        rows: Ints | None = None,
        picks: bool = True,
    ) -> Panel:
        """Each row's number, the features that fit, its target and then `columns`."""
        data, listed = self.data, (self.rows if rows is None else rows).tolist()
        shown = [j for j in features if j < len(data.features)][: max(_MOST_COLUMNS - 3 - len(columns), 1)]
        head = [
            "#",
            *(shorten(data.features[j].name, 12) for j in shown),
            self.target if len(self.target) <= 10 else "y",
            *columns,
        ]
        weak = {place for place, is_faint in enumerate(faint) if is_faint}

        def line(place: int, row: int) -> Markup:
            cells = [shorten(value_text(data, j, data.values[j, row]), 12) for j in shown]
            cells.append(
                in_full(data.y[row]).replace("-", "−") if data.regression else self.answer(data.y[row])
            )
            cells += [column[place] for column in columns.values()]
            style = "strong" if picks and row == self.row else "weak" if place in weak else ""
            sent = place if rows is None else row
            click = markup.sends(action="row", row=sent) if picks and self.live else Markup()
            copies = "" if data.sources is None else f"\u00a0{times(self._distinct[1][place])}"
            return markup.row([f"{self.numbers[row]}{copies}", *cells], len(shown) + 2, style, click)

        table = markup.table(head, map(line, range(len(listed)), listed), len(shown) + 2)
        note = _("The first {n} of {total} rows.").format(n=len(listed), total=data.n_distinct)
        return Panel(markup.box("sl-ledger", table), note=note * (len(listed) < data.n_distinct))

    def whose(self) -> Markup:
        """The heading of the arithmetic for one row."""
        hint = markup.aside(_("Click another row to see its numbers.")) if self.live else ""
        return Markup('<div class="sl-whose"><b>{}</b>{}</div>').format(self.name(), hint)


def signed(value: float, places: int = 3) -> str:
    return decimal(value, places).replace("-", "−")


def cells(values: Iterable[float], places: int = 3) -> list[str]:
    return [signed(value, places) for value in values]


def asked_features(tree: Tree) -> list[int]:
    """Those that a tree asks about, from the root on; the first feature if it asks nothing."""
    return list(dict.fromkeys(tree.features[~tree.is_leaf].tolist())) or [0]


def whole(tree: Tree) -> TreeView:
    return TreeView(tree, TREE_SIZE)
