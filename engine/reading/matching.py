"""Which column of a file of cases is which column of the training table, and which label is which."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.dataset import Feature
from engine.reading import Cause, Note, ReadOptions, Remark, Table, UnreadableTable
from engine.reading.cells import Spelling
from engine.reading.columns import is_missing
from engine.reading.header import name_columns
from engine.reading.numbers import is_number
from engine.reading.reader import Located, locate, locate_lone_column
from engine.reading.records import is_blank

_SAMPLE_ROWS = 50

Places = dict[str, int]  # the position in the file of each training column that it has


class MissingColumns(ValueError):
    def __init__(self, missing: tuple[str, ...], found: tuple[str, ...]) -> None:
        super().__init__(f"the file lacks the columns {list(missing)}")
        self.missing, self.found = missing, found


@dataclass(frozen=True)
class Matcher:
    table: Table
    columns: tuple[Feature, ...]  # the features, and then the target
    needed: tuple[str, ...]
    synonyms: Mapping[str, str]
    options: ReadOptions = field(default_factory=ReadOptions)  # of the second file

    def locate(self, content: bytes, header: bool) -> Located:
        """A file that is not Unicode is likely to be in the training file's encoding, if that was not."""
        options, dialect = replace(self.options, header=header), self.table.dialect
        located = locate(content, options, sparse=True)
        found, trained = located.dialect.encoding or "utf", (dialect and dialect.encoding) or "utf"
        if found != trained and not (
            options.encoding or found.startswith("utf") or trained.startswith("utf")
        ):
            with contextlib.suppress(UnreadableTable):
                return locate(content, replace(options, encoding=trained), sparse=True)
        return located

    def by_name(self, headings: list[str | None]) -> Places:
        """Empty unless the row is a header that names one of the columns."""
        found, _notes = name_columns(headings)
        meant = Spelling(True, self.synonyms).lookup(found, list(self.table.frame.columns))
        # Of two headings for one column, the exact one wins, and else the first.
        places = {meant[own]: place for place, own in reversed(list(enumerate(found))) if own in meant}
        places |= {own: place for place, own in enumerate(found)}
        places = {each.name: places[each.name] for each in self.columns if each.name in places}
        return places if any(headings[place] for place in places.values()) else {}

    def orders(self, width: int) -> list[list[str]]:
        """The usual ways to lay out so many columns: all or only those in use, with or without the target."""
        every, used = list(self.table.frame.columns), {each.name for each in self.columns}
        whole = [every, [name for name in every if name in used]]
        orders = [[name for name in order if name != gone] for order in whole for gone in ("", self.target)]
        return [order for order in orders if len(order) == width]

    @property
    def target(self) -> str:
        return self.columns[-1].name

    def fit(self, order: list[str], cells: list[list[str]]) -> float:
        """The share of the known cells (given by column) that are numbers or labels as in training."""
        fits: list[bool] = []
        for column in (each for each in self.columns if each.name in order):
            known = [cell for cell in cells[order.index(column.name)] if not is_missing(cell.strip())]
            labels = Spelling(True, self.synonyms).lookup(known, column.levels or ())
            numeric = self.table.column(column.name).kind == "numeric"
            fits += [is_number(cell.strip()) if numeric else cell in labels for cell in known]
        return sum(fits) / len(fits) if fits else 1.0


def match_columns(content: bytes, matcher: Matcher) -> tuple[Located, Places]:
    """By the names in the header. Only a file that has none of them is matched by position."""
    if len(matcher.needed) < 2:
        with contextlib.suppress(UnreadableTable):
            lone = locate_lone_column(content)
            if places := matcher.by_name(lone.layout.headings):
                return _complete(lone, places, matcher)
    try:
        headed = matcher.locate(content, header=True)
    except UnreadableTable as error:
        if error.reason.kind is not Cause.NO_ROWS:
            raise
        row = matcher.locate(content, header=False)  # a header alone, or one case
        headings: list[str | None] = [cells[0].as_py() for cells in row.layout.columns]
        if matcher.by_name(headings):
            raise
        headed = replace(row, layout=replace(row.layout, headings=headings))
        return _complete(*_by_position(content, None, matcher) or (headed, {}), matcher)
    if places := matcher.by_name(headed.layout.headings):
        return _complete(headed, places, matcher)
    return _complete(*_by_position(content, headed, matcher) or (headed, {}), matcher)


def _complete(located: Located, places: Places, matcher: Matcher) -> tuple[Located, Places]:
    if missing := tuple(name for name in matcher.needed if name not in places):
        raise MissingColumns(missing, tuple(name_columns(located.layout.headings)[0]))
    return located, places


def _by_position(content: bytes, headed: Located | None, matcher: Matcher) -> tuple[Located, Places] | None:
    """A header of other names will do only if the training table had none to copy."""
    try:
        located = matcher.locate(content, header=False)
    except UnreadableTable:
        return None
    if not matcher.orders(len(located.layout.columns)):  # training skips empty columns, so these may be such
        filled = [column for column in located.layout.columns if not is_blank(column).all()]
        located = replace(located, layout=replace(located.layout, columns=filled))
    cells, notes = _sample(located), []
    if not (orders := matcher.orders(len(cells))):
        return None
    order = max(orders, key=lambda order: matcher.fit(order, cells))
    first_fit = matcher.fit(order, [column[:1] for column in cells])
    if (matcher.table.dialect is None or matcher.table.dialect.header) and first_fit <= 0.5:
        return None
    headings: list[str | None] = list(order)
    if headed and first_fit == 0 and len(headed.layout.columns) == len(cells):
        located, headings = headed, headed.layout.headings
        notes.append(Note(Remark.HEADER_PASSED_OVER, texts=tuple(column[0] for column in cells)))
    if matcher.fit(order, _sample(located)) < 0.5:
        return None
    notes += [Note(Remark.BY_POSITION, texts=tuple(order)), *located.layout.notes]
    places = {each.name: order.index(each.name) for each in matcher.columns if each.name in order}
    return replace(located, layout=replace(located.layout, headings=headings, notes=notes)), places


def _sample(located: Located) -> list[list[str]]:
    return [cells[:_SAMPLE_ROWS].to_pylist() for cells in located.layout.columns]
