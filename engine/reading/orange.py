"""Orange's tables: below the names come the types and then the roles, or a name starts with both."""

import re

import numpy as np

from engine.reading.columns import is_missing
from engine.reading.margins import note_on_rows
from engine.reading.notes import Note, Remark
from engine.reading.numbers import is_number, matches
from engine.reading.parsed import Declaration, Parsed
from engine.reading.records import MARGIN, Records
from engine.reading.table import SPACES, Kind

_TEXT = {"s", "string", "text", "t", "time", "datetime"}
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("c", "continuous", "n", "numeric"), "numeric"),
    **dict.fromkeys(("d", "discrete", "categorical", *_TEXT), "categorical"),
}
_TARGET, _WEIGHT = {"c", "class", "target"}, {"w", "weight"}
_ASIDE = {"i", "ignore", "skip", "m", "meta", *_WEIGHT}
_ROLES = {*_TARGET, *_ASIDE, "feature"}
_UNESCAPED_SPACE = re.compile(r"(?<!\\) +")
_FLAGGED_NAME = re.compile(r"(?=[^#])([cmiw]?)([CDNST]?)([cmiw]?)#(.+)")

_Heading = tuple[str, set[str]]  # a column's type, or its levels, and its roles


def read_orange(records: Records, separator: str | None) -> Parsed | None:
    """The names are in the first row that is as wide as any, below a title if there is one."""
    filled = records[records.extents > 0]
    start = int(np.argmax(filled.extents[:MARGIN]))
    top = filled[start : start + MARGIN]
    if (width := int(top.extents[0])) < 2 or len(top) < 2:
        return None
    names, *below = ((row + [""] * width)[:width] for row in top.rows())
    notes = [note_on_rows(Remark.TITLE_SKIPPED, filled[:start])] if start else []
    if flagged := _flags_in_names(names):
        (names, headings), depth = flagged, 0
    elif len(below) > 1 and (found := _rows_of_header(below, blank_third=top.lines[2] > top.lines[1] + 1)):
        headings, depth = found
    else:
        return None
    if separator == SPACES and depth and top.extents[depth] < width:  # its empty cells are lost
        notes.append(Note(Remark.ROLES_UNPLACED, line=int(top.lines[depth])))
        headings = [(kind, set()) for kind, _roles in headings]
    table = filled[start:]
    skipped = matches(table.column(0), r"^(?:\||```)") & (table.extents == 1)  # comments
    skipped[1 : 1 + depth] = True
    return Parsed("Orange", table[~skipped].headed(names), notes, True, _declarations(headings))


def _rows_of_header(rows: list[list[str]], blank_third: bool) -> tuple[list[_Heading], int] | None:
    """From the filled rows below the names, and how many of them it takes. Types or roles may be absent."""
    types = [kind.lower() if len(kind) > 1 and kind.lower() in _KINDS else kind for kind in rows[0]]
    known = [not kind or kind in _KINDS or " " in kind for kind in types]
    typed = all(known) and all(types) and any(kind in _KINDS for kind in types)
    # Rows of data may be made of such letters too, but hardly with these words or an empty third row.
    if (roles := _roles(rows[1])) and len(rows) > 2:
        partly_empty = not all(rows[1])
        # A lone word among the types is a category's only level.
        likely = all(known) or (sum(known) > len(types) / 2 and partly_empty)
        if (likely and _spelt_out(roles)) or (typed and partly_empty and _fit(types, rows[2])):
            return list(zip(types, roles, strict=True)), 2
    if typed and _fit(types, rows[1]) and (blank_third or _are_types_alone(types, rows[1:])):
        return [(kind, set()) for kind in types], 1
    if (roles := _roles(rows[0])) and not all(rows[0]) and _spelt_out(roles):
        return [("", each) for each in roles], 1
    return None


def _roles(row: list[str]) -> list[set[str]] | None:
    roles = [
        {role for role in _UNESCAPED_SPACE.split(cell.lower()) if role and "=" not in role} for cell in row
    ]
    return roles if all(each <= _ROLES for each in roles) else None


def _spelt_out(roles: list[set[str]]) -> bool:
    return any(len(role) > 1 for each in roles for role in each)


def _flags_in_names(row: list[str]) -> tuple[list[str], list[_Heading]] | None:
    """cD#play is a discrete class, and mS#name is text that is no feature."""
    found = [_FLAGGED_NAME.fullmatch(cell) for cell in row]
    if not any(each and (each[1] or each[3]) for each in found) and sum(map(bool, found)) < 2:
        return None
    names = [each[4] if each else cell for each, cell in zip(found, row, strict=True)]
    return names, [(each[2].lower(), {each[1], each[3]}) if each else ("", set()) for each in found]


def _are_types_alone(types: list[str], rows: list[list[str]]) -> bool:
    cells = {cell for row in rows for cell in row} - {"y", "n"}
    letters = any(len(cell) == 1 and cell.islower() for cell in cells)
    return {*types} <= {*_KINDS} and not (letters or cells & {*_KINDS})


def _fit(types: list[str], row: list[str]) -> bool:
    cells = [cell for kind, cell in zip(types, row, strict=True) if _KINDS.get(kind) == "numeric"]
    return all(is_number(cell) or is_missing(cell) or cell == "~" for cell in cells)


def _declarations(headings: list[_Heading]) -> dict[int, Declaration]:
    """Of several targets the first is predicted, and the others are no features."""
    targets = [position for position, (_kind, roles) in enumerate(headings) if roles & _TARGET]
    return {
        position: Declaration(
            _KINDS.get(kind, "categorical" if kind else None),
            tuple(level.replace("\\ ", " ") for level in _UNESCAPED_SPACE.split(kind)) if " " in kind else (),
            target=position in targets[:1],
            aside=position not in targets[:1] and bool(roles & (_ASIDE | _TARGET) or kind in _TEXT),
            weight=bool(roles & _WEIGHT),
        )
        for position, (kind, roles) in enumerate(headings)
    }
