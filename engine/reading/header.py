"""Whether a row names the columns, and the names that they get."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from engine.reading.columns import is_missing
from engine.reading.notes import Note, Remark
from engine.reading.numbers import is_number
from engine.reading.records import Records

_SAMPLE_ROWS = 100
_YEARS = range(1900, 2100)


@dataclass
class Evidence:
    """How the cells of a row compare with the columns below them."""

    words_over_numbers: int = 0
    new_labels: int = 0  # over labels that recur, and not one of them
    known_labels: int = 0
    numbers: list[tuple[str, list[str]]] = field(default_factory=list)  # each with the numbers below it

    @property
    def of_header(self) -> bool:
        if self.words_over_numbers:
            return True
        if not self.numbers:
            return self.known_labels <= self.new_labels
        return not self.known_labels and _are_numeric_names(self.numbers, beside_a_name=self.new_labels > 0)


def evidence(records: Records) -> Evidence:
    """Compare the first row with the rest, leaving aside its own repeats."""
    found, first, body = Evidence(), records.row(0), records[1 : _SAMPLE_ROWS + 1]
    others = [row for row in body.rows() if row != first]
    for position, cell in enumerate(first):
        if is_missing(cell):
            continue
        below = [row[position] for row in others if position < len(row) and not is_missing(row[position])]
        over_numbers = sum(map(is_number, below[:20])) > 0.6 * len(below[:20])
        if is_number(cell) and (over_numbers or not below):
            found.numbers.append((cell, below))
        elif cell.casefold() in map(str.casefold, below):
            found.known_labels += 1
        elif over_numbers:
            found.words_over_numbers += 1
        elif len(set(below)) <= len(below) / 2:
            found.new_labels += 1
    return found


def _are_numeric_names(columns: list[tuple[str, list[str]]], beside_a_name: bool) -> bool:
    """Columns may be called 0, 1, 2 or 2019, 2020, or by any numbers far from their own values."""
    if not all(cell.isdecimal() and len(cell) < 10 and below for cell, below in columns):
        return False
    names = [int(cell) for cell, _ in columns]
    steps = {b - a for a, b in pairwise(names)}
    all_far = all(_is_far(cell, below) for cell, below in columns)
    years = len(steps) == 1 and steps != {0} and all(name in _YEARS for name in names)
    if years or (steps == {1} and names[0] in (0, 1)):
        return beside_a_name or all_far or len(names) > 3 or (len(names) == 3 and names[0] == 0)
    return beside_a_name and all_far


def _is_far(name: str, cells: list[str]) -> bool:
    """Whether a whole number has many more or fewer digits than every cell, or is the only whole one."""
    unsigned = [cell.lstrip("-").replace(",", ".") for cell in cells]
    digits = [len(cell.partition(".")[0]) for cell in unsigned]
    return not min(digits) - 1 <= len(name) <= max(digits) + 1 or all("." in cell for cell in unsigned)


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
