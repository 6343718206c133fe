"""A blackboard: one step of a round, with its rows, its arithmetic and its tree."""

import re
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
from pages.common.wording.splits import all_of, value_text
from pages.common.wording.text import shorten

MOST_LISTED = 20  # rows of a small table
FIRST_ROWS = 10  # that are listed of a large one
MOST_CLASSES = 4  # that get a line or a column each
TREE_PX = 300
_TABLE_PX = 545  # the widest panel for the rows, in a window of 1280 px
_LETTER_PX, _CELL_PX, _MARK_PX = 6.5, 7, 14  # in the smallest type
_BREAK = Markup("<br>")
_MOST_NAMED = 4  # of the features that do not fit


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
    hints: Sequence[Markup] = ()  # what must be said even where the arithmetic is left out

    def working_html(self) -> list[Markup]:
        pieces = (formula_html(each) if isinstance(each, Formula) else [each] for each in self.working)
        return [piece for each in pieces for piece in each] + list(self.hints)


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
    width: float = _TABLE_PX  # of their panel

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

    def _feature_column(self, feature: int, rows: Iterable[int]) -> list[str]:
        """With its heading first, as have the columns below."""
        values = (value_text(self.data, feature, self.data.values[feature, row]) for row in rows)
        return [_heading(self.data.features[feature].name), *(shorten(text, 12) for text in values)]

    def _target_column(self, rows: list[int]) -> list[str]:
        data = self.data
        values = (in_full(y).replace("-", "−") if data.regression else self.answer(y) for y in data.y[rows])
        return [self.target if len(self.target) <= 10 else "y", *values]

    def _number_column(self, rows: list[int]) -> list[str]:
        if self.data.sources is None:
            return ["#", *map(str, self.numbers[rows])]
        copies = zip(self.numbers[rows], self._distinct[1], strict=False)
        return ["#", *(f"{number}\u00a0{times(n)}" for number, n in copies)]

    def width_of(self, features: Iterable[int]) -> float:
        return sum(_width(self._feature_column(feature, self.rows)) for feature in features)

    def panel(
        self,
        columns: Mapping[str, Sequence[str]],
        features: Sequence[int] | None = None,
        faint: Iterable[bool] = (),
        rows: Ints | None = None,
        picks: bool = True,
    ) -> Panel:
        """Each row's number, its `features` (by default any that fit), its target and then `columns`."""
        data, listed = self.data, (self.rows if rows is None else rows).tolist()
        wanted = range(len(data.features)) if features is None else features
        numbers = self._number_column(listed)
        last = [self._target_column(listed), *([head, *texts] for head, texts in columns.items())]
        room = self.width - sum(map(_width, [numbers, *last]))
        shown = _fitting((self._feature_column(j, listed) for j in wanted), room)
        head, *lines = zip(numbers, *shown, *last, strict=True)
        weak = {place for place, is_faint in enumerate(faint) if is_faint}

        def line(place: int, row: int) -> Markup:
            style = "strong" if picks and row == self.row else "weak" if place in weak else ""
            sent = place if rows is None else row
            click = markup.sends(action="row", row=sent) if picks and self.live else Markup()
            return markup.row(lines[place], len(shown) + 2, style, click)

        table = markup.table(head, map(line, range(len(listed)), listed), len(shown) + 2)
        note = self._left_out(len(listed), (features or [])[len(shown) :])
        return Panel(markup.box("sl-ledger", table), note=note)

    def _left_out(self, n_listed: int, features: Sequence[int]) -> str:
        data, notes = self.data, []
        if n_listed < data.n_distinct:
            notes.append(_("The first {n} of {total} rows.").format(n=n_listed, total=data.n_distinct))
        if features:
            names = [shorten(data.features[j].name, 16) for j in features[:_MOST_NAMED]]
            listed = all_of(names) if len(names) == len(features) else ", ".join([*names, "…"])
            notes.append(_("No room for: {features}.").format(features=listed))
        return " ".join(notes)

    def whose(self) -> Markup:
        """The heading of the arithmetic for one row."""
        words = _("Click another row to see its numbers."), _("Tap another row to see its numbers.")
        hint = markup.aside(markup.by_device(*words)) if self.live else ""
        return Markup('<div class="sl-whose"><b>{}</b>{}</div>').format(self.name(), hint)


def _heading(name: str) -> str:
    """A long name of several words takes two lines, so that more columns fit."""
    gaps = [gap.end() for gap in re.finditer(r"[ _.](?=.)", name)]
    if len(name) <= 9 or not gaps:
        return shorten(name, 12)
    cut = min(gaps, key=lambda at: abs(at - len(name) / 2))
    return _BREAK.join([shorten(name[:cut], 10), shorten(name[cut:], 10)])


def _width(column: Iterable[str]) -> float:
    """In pixels, roughly."""

    def of_cell(cell: str) -> float:
        if not isinstance(cell, Markup):
            return _LETTER_PX * len(cell)
        letters = max(len(line.striptags()) for line in cell.split(_BREAK))
        return _LETTER_PX * letters + _MARK_PX * cell.count(Markup("<svg"))

    return _CELL_PX + max(map(of_cell, column))


def _fitting(columns: Iterable[list[str]], room: float) -> list[list[str]]:
    """The first of them, for as long as there is room. At least one."""
    kept: list[list[str]] = []
    for column in columns:
        room -= _width(column)
        if kept and room < 0:
            break
        kept.append(column)
    return kept


def signed(value: float, places: int = 3) -> str:
    return decimal(value, places).replace("-", "−")


def cells(values: Iterable[float], places: int = 3) -> list[str]:
    return [signed(value, places) for value in values]


def asked_features(tree: Tree) -> list[int]:
    """Those that a tree asks about, from the root on; the first feature if it asks nothing."""
    return list(dict.fromkeys(tree.features[~tree.is_leaf].tolist())) or [0]


def whole(tree: Tree) -> TreeView:
    return TreeView(tree, height=TREE_PX)
