"""Orange's tables: below the names come the types and then the roles, or a name starts with both."""

import re
from itertools import chain

import numpy as np

from engine.reading.columns import is_missing
from engine.reading.notes import Note, Remark
from engine.reading.numbers import is_number, matches
from engine.reading.parsed import Declaration, Parsed
from engine.reading.records import MARGIN, Records
from engine.reading.table import SPACES, Kind

_TEXT = {"s", "string", "text", "t", "time", "datetime"}
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("c", "continuous", "numeric"), "numeric"),
    **dict.fromkeys(("d", "discrete", "categorical", *_TEXT), "categorical"),
}
_TARGET, _WEIGHT = {"c", "class", "target"}, {"w", "weight"}
_ASIDE = {"i", "ignore", "skip", "m", "meta", *_WEIGHT}
_ROLES = {*_TARGET, *_ASIDE, "feature"}
_UNESCAPED_SPACE = re.compile(r"(?<!\\) +")
_FLAGGED_NAME = re.compile(r"(?=[^#])([cmiw]?)([CDST]?)([cmiw]?)#(.+)")

_Heading = tuple[str, set[str]]  # a column's type, or its levels, and its roles


def read_orange(records: Records, separator: str | None) -> Parsed | None:
    records = records[int(np.argmax(records.extents > 0)) :]
    if len(records) < 2 or (width := int(records.extents[0])) < 2:
        return None
    if flagged := _flags_in_names(records.row(0)[:width]):
        names, headings = flagged
        return Parsed("Orange", records.headed(names), [], True, _declarations(headings))
    if len(records) < 4:
        return None
    types, roles, *sample = ((row + [""] * width)[:width] for row in records[1:MARGIN].rows())
    types = [kind.lower() if len(kind) > 1 and kind.lower() in _KINDS else kind for kind in types]
    flags = [
        {flag for flag in _UNESCAPED_SPACE.split(role.lower()) if flag and "=" not in flag} for role in roles
    ]
    notes: list[Note] = []
    if all(each <= _ROLES for each in flags) and _has_three_rows(types, roles, flags, sample[0]):
        skipped = [1, 2]
        if separator == SPACES and 0 < records.extents[2] < width:  # its empty cells are lost
            notes.append(Note(Remark.ROLES_UNPLACED, line=int(records.lines[2])))
            flags = [set()] * width
    elif _are_types_alone(types, [roles, *sample]):
        skipped, flags = [1], [set()] * width
    else:
        return None
    comments = matches(records.column(0), r"^\|") & (records.extents == 1)
    kept = records[~(np.isin(np.arange(len(records)), skipped) | comments)]
    return Parsed("Orange", kept, notes, True, _declarations(list(zip(types, flags, strict=True))))


def _flags_in_names(row: list[str]) -> tuple[list[str], list[_Heading]] | None:
    """cD#play is a discrete class, and mS#name is text that is no feature."""
    found = [_FLAGGED_NAME.fullmatch(cell) for cell in row]
    if not any(each and (each[1] or each[3]) for each in found) and sum(map(bool, found)) < 2:
        return None
    names = [each[4] if each else cell for each, cell in zip(found, row, strict=True)]
    return names, [(each[2].lower(), {each[1], each[3]}) if each else ("", set()) for each in found]


def _has_three_rows(types: list[str], roles: list[str], flags: list[set[str]], first: list[str]) -> bool:
    """Rows of data may be made of such letters too, but hardly with these words or an empty third row."""
    known = [not kind or kind in _KINDS or " " in kind for kind in types]
    if any(len(flag) > 1 for flag in chain(*flags)):
        # A lone word among the types is a category's only level.
        return all(known) or (sum(known) > len(types) / 2 and not all(roles) and any(types))
    return all(known) and all(types) and not all(roles) and _fit(types, first) and bool({*types} & {*_KINDS})


def _are_types_alone(types: list[str], rows: list[list[str]]) -> bool:
    if not all(kind in _KINDS for kind in types) or not _fit(types, rows[0]):
        return False
    cells = {cell for row in rows for cell in row}
    return not cells & {*_KINDS} and not any(len(cell) == 1 and cell.islower() for cell in cells - {"y", "n"})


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
