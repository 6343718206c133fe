"""How tables and figures fit a printed page, in either typesetter."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pages.common.documents.blocks import Aside, Blank, Block, Outline, Paragraph, Table
from pages.common.figures.printed.drawing import Drawing
from pages.common.figures.printed.lettering import width_of
from pages.common.locale import _

_PAGE, _GAP = 45, 1.2  # in ems of a table's type, as are the widths of columns
_NUMBER = re.compile(r"[-−]?\d[-\d./e]*")
_NARROWER = 0.95  # the text's font, perhaps bold, against the one that is measured
_LONGEST_WORD = 24  # letters; a longer one may be broken
_SHORT_TABLE, _HALF_A_PAGE = 21, 28  # lines
_LINE = 70  # letters
_WIDTH, _HEIGHT = 468, 500  # points, for a row of figures
_USUAL_SCALE, _LEAST_SCALE = 0.7, 0.5  # points to a pixel


def scale_on_paper(drawing: Drawing, abreast: int = 1) -> float:
    """Points to a pixel."""
    return min(_USUAL_SCALE, _WIDTH / abreast / drawing.width, _HEIGHT / drawing.height)


def is_legible(drawing: Drawing) -> bool:
    return scale_on_paper(drawing) >= _LEAST_SCALE


@dataclass(frozen=True)
class Column:
    cells: list[str]  # the first is its head
    numeric: bool
    width: float | None = None  # if its cells must wrap

    @property
    def widest(self) -> float:
        return _NARROWER * max(width_of(cell, 1) for cell in set(self.cells))

    @property
    def narrowest(self) -> float:
        """A head wraps at any word, and another cell only if it is long."""
        words = {word for cell in set(self.cells) for piece in unbroken(cell) for word in piece.split()}
        starts = {cell[:_LONGEST_WORD] for cell in self.cells[1:]}
        return _NARROWER * max((width_of(piece, 1) for piece in words | starts), default=0)


def unbroken(text: str) -> list[str]:
    """Cut inside any word that is too long for a column, where a line may then break."""
    pieces = [""]
    for word in text.split(" "):
        first, *rest = textwrap.wrap(word, _LONGEST_WORD) if len(word) > _LONGEST_WORD else [word]
        pieces[-1] += f" {first}"
        pieces += rest
    return [pieces[0][1:], *pieces[1:]]


def columns_of(table: Table) -> list[Column]:
    def is_numeric(at: int, cells: Sequence[str]) -> bool:
        if table.numeric_from is None:
            return all(_NUMBER.fullmatch(cell) or cell == _("missing") for cell in cells[1:])
        return at >= table.numeric_from

    lines = [table.head, *(row.texts() for row in table.rows)]
    return [Column(list(cells), is_numeric(at, cells)) for at, cells in enumerate(zip(*lines, strict=True))]


def fitted(table: Table) -> Iterator[list[Column]]:
    """A table that is too wide comes in several parts, each of which repeats the first column."""
    first, *others = columns = columns_of(table)
    if sum(column.widest + _GAP for column in columns) <= _PAGE:
        yield columns
        return
    part = [first]
    for column in others:
        if len(part) > 1 and sum(each.narrowest + _GAP for each in [*part, column]) > _PAGE:
            yield _wrapped(part)
            part = [first]
        part.append(column)
    yield _wrapped(part)


def is_long(columns: list[Column]) -> bool:
    """Whether it may run over a page."""
    return len(columns[0].cells) > _SHORT_TABLE or any(column.width for column in columns)


def may_overflow(blocks: Sequence[Block]) -> bool:
    """Whether their text, kept on one page with a figure or room to work, might be cut."""
    return sum(1 + len(line) // _LINE for block in blocks for line in _lines(block)) > _HALF_A_PAGE


def _lines(block: Block) -> list[str]:
    match block:
        case Paragraph(text) | Aside(text):
            return [text]
        case Table(head, rows):
            return ["".join(cells) for cells in (head, *(row.texts() for row in rows))]
        case Outline(lines):
            return [line for _depth, line in lines]
        case Blank(label, options):
            return ["".join([label, *options])]
    return []


def _wrapped(columns: list[Column]) -> list[Column]:
    """As a browser does: each gets its longest word, and the same share of what more it could use."""
    spare = _PAGE - sum(column.narrowest + _GAP for column in columns)
    wanted = sum(column.widest - column.narrowest for column in columns)
    if wanted <= max(spare, 0):
        return columns
    share = max(spare, 0) / wanted
    return [
        replace(column, width=column.narrowest + share * (column.widest - column.narrowest))
        if column.widest > column.narrowest
        else column
        for column in columns
    ]
