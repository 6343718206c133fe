"""A practice sheet as query parameters, so that a class can share it. No Streamlit."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from engine.practice.sheet import MAX_SHEET_NUMBER, MOST_OF_EACH, SHEET_MEASURES, ExerciseKind, Sheet


def _whole(text: str, low: int, high: int) -> int:
    if not low <= (number := int(text)) <= high:
        raise ValueError(text)
    return number


def _kinds(text: str) -> tuple[ExerciseKind, ...]:
    named = {ExerciseKind(word) for word in text.split("-") if word}
    return tuple(kind for kind in ExerciseKind if kind in named)


# Each parameter's field, its reader and its writer.
_PARAMETERS: dict[str, tuple[str, Callable[[str], Any], Callable[[Any], str]]] = {
    "sheet": ("seed", lambda text: _whole(text, 0, MAX_SHEET_NUMBER), str),
    "sheet_kinds": ("kinds", _kinds, "-".join),
    "sheet_each": ("each", lambda text: _whole(text, 1, MOST_OF_EACH), str),
    "sheet_measure": ("measure", lambda text: SHEET_MEASURES[SHEET_MEASURES.index(text)], str),
    "sheet_own": ("own_table", lambda text: bool(_whole(text, 0, 1)), lambda own: str(int(own))),
}


def read_sheet(query: Mapping[str, str]) -> tuple[Sheet, list[str]]:
    """The sheet, and the parameters that were ignored."""
    sheet, ignored = Sheet(), [name for name in query if name not in _PARAMETERS]
    for name, (field, read, _write) in _PARAMETERS.items():
        try:
            sheet = replace(sheet, **{field: read(query[name])}) if name in query else sheet
        except ValueError:
            ignored.append(name)
    return sheet, ignored


def write_sheet(sheet: Sheet) -> dict[str, str]:
    """Options at their default are left out, but never the seed."""
    return {
        name: write(getattr(sheet, field))
        for name, (field, _read, write) in _PARAMETERS.items()
        if field == "seed" or getattr(sheet, field) != getattr(Sheet(), field)
    }
