"""Whether a row names the columns, and the names that they get."""

import math
import unicodedata
from collections import Counter
from itertools import pairwise

from engine.reading.columns import USUAL_GAPS
from engine.reading.notes import Note, Remark
from engine.reading.numbers import NUMBER_GAPS, is_number
from engine.reading.records import Records

_SAMPLE_ROWS = 200


def is_header(records: Records) -> bool:
    """Whether the first row is unlike the rows below it."""
    first, body = records.row(0), records[1 : _SAMPLE_ROWS + 1]
    if not len(body):
        return not any(map(is_number, first))
    numbers: list[tuple[str, list[str]]] = []
    recurring = new = 0
    for position, cell in enumerate(first):
        below = [text.strip() for text in body.column(position).to_pylist() if not _is_gap(text.strip())]
        if _is_gap(cell) or not below:
            continue
        if _mostly_numbers(below):
            if not is_number(cell) and cell not in below:
                return True
            numbers.append((cell, below))
        elif cell.casefold() in map(str.casefold, below):
            recurring += 1
        elif len(set(below)) <= len(below) / 2:
            new += 1
    if not numbers:
        return recurring <= new
    return not recurring and _are_numeric_names(numbers, beside_a_name=new > 0)


def _is_gap(cell: str) -> bool:
    return (
        not cell
        or cell in USUAL_GAPS
        or cell.lower() in NUMBER_GAPS
        or (cell[0] == "#" and cell[-1] in "!?AD")
    )


def _mostly_numbers(cells: list[str]) -> bool:
    return sum(map(is_number, cells[:30])) > 0.7 * len(cells[:30])


def _are_numeric_names(columns: list[tuple[str, list[str]]], beside_a_name: bool) -> bool:
    """Columns may be called 0, 1, 2 or 2019, 2020, or by any numbers far from their own values."""
    if not all(cell.isdecimal() and len(cell) < 10 for cell, _ in columns):
        return False
    names = [int(cell) for cell, _ in columns]
    steps = {b - a for a, b in pairwise(names)}
    all_far = all(_is_far(name, below) for name, (_, below) in zip(names, columns, strict=True))
    if len(steps) == 1 and steps != {0} and all(1900 <= name <= 2100 for name in names):
        return beside_a_name or all_far
    if steps == {1} and names[0] in (0, 1):
        return (
            beside_a_name
            or all_far
            or len(names) > 3
            or not any(cell in below for cell, below in columns[1:])
        )
    return beside_a_name and all_far


def _is_far(name: int, cells: list[str]) -> bool:
    """Whether the number has many more or fewer digits than every cell, or is the only whole one."""
    sizes = [len(cell.lstrip("-").replace(",", ".").partition(".")[0]) for cell in cells]
    digits = int(math.log10(max(name, 1))) + 1
    return not min(sizes) - 1 <= digits <= max(sizes) + 1 or not any(
        cell.lstrip("-").isdecimal() for cell in cells
    )


def name_columns(headings: list[str | None]) -> tuple[list[str], list[Note]]:
    """Unique names. As in R, a column with none is called V and its position."""
    tidy = [unicodedata.normalize("NFC", " ".join((heading or "").split())) for heading in headings]
    taken, seen, names, notes = set(tidy), Counter[str](), [], []
    for position, (heading, given) in enumerate(zip(headings, tidy, strict=True), 1):
        name = stem = given or f"V{position}"
        if not given or seen[given]:
            while name in taken:
                seen[stem] = max(seen[stem], 1) + 1
                name = f"{stem} ({seen[stem]})"
            if given:
                notes.append(Note(Remark.RENAMED_COLUMN, name, texts=(given,)))
            elif heading is not None:
                notes.append(Note(Remark.UNNAMED_COLUMN, name, count=position))
        seen[name] += 1
        taken.add(name)
        names.append(name)
    return names, notes
