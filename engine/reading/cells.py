"""A cell that comes after the table, typed or in a second file, is read as its column's own cells were."""

import math
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from engine.reading.columns import AMBIGUOUS_MARKERS, KEYBOARD, USUAL_MARKERS, is_error_value, is_missing
from engine.reading.numbers import typed_number
from engine.reading.table import Table

Cell = str | float | None

_LOOKALIKES = KEYBOARD | {0xA0: ord(" ")}


@dataclass(frozen=True)
class Spelling:
    any_case: bool = True
    synonyms: Mapping[str, str] = field(default_factory=dict)

    def lookup(self, cells: Iterable[Any], words: Sequence[Any]) -> dict[Any, Any]:
        """The word that each cell stands for, if any. The nearest spelling wins."""
        exact = {word: word for word in words}
        plain = {_plain(other): word for other, word in self.synonyms.items() if word in exact}
        plain |= {f"'{word}": word for word in words}  # as a download guards it from a spreadsheet
        plain |= {f"{word}.": word for word in words}  # as C4.5's and UCI's test files end a row
        plain |= {f"{word}.0": word for word in words if str(word).isdecimal()}  # as pandas writes a code
        plain |= {_plain(word): word for word in words}
        folded = {text.casefold(): word for text, word in plain.items()} if self.any_case else {}
        found = {
            cell: exact.get(cell, plain.get(_plain(cell), folded.get(_plain(cell).casefold())))
            for cell in cells
        }
        return {cell: word for cell, word in found.items() if word is not None}

    def respelt(self, cells: pd.Series, words: Sequence[Any]) -> pd.Series:
        known = self.lookup(cells.dropna().unique().tolist(), words)
        return cells.astype(object).map(lambda cell: known.get(cell, cell))


def _plain(text: object) -> str:
    return unicodedata.normalize("NFC", str(text).translate(_LOOKALIKES).strip())


def missing_markers(table: Table, labels: Collection[object] = ()) -> tuple[str, ...]:
    """The table's own, and NA and its like, but for those that it has as `labels`."""
    own = table.dialect.missing_markers if table.dialect else USUAL_MARKERS
    return tuple(marker for marker in dict.fromkeys([*own, *AMBIGUOUS_MARKERS]) if marker not in labels)


def read_cell(table: Table, name: str, text: str, comma_is_decimal: bool = False) -> Cell:
    """A number, a label, or None for a missing value. Among numbers, text that is none stays text.

    `comma_is_decimal` settles 1,250 if neither the column nor its file does.
    """
    column, text = table.column(name), text.strip()
    if column.kind == "categorical":
        labels = table.frame[name].cat.categories
        if text in labels:
            return text
        known = Spelling().lookup([text], labels.tolist())
        is_gap = not text or text in missing_markers(table) or is_error_value(text)
        return known.get(text, None if is_gap else text)
    if is_missing(text) or text in missing_markers(table):
        return None
    file_has_commas = table.dialect is not None and table.dialect.decimal == ","
    number = typed_number(text, comma_is_decimal or file_has_commas, column.notation)
    return text if math.isnan(number) else number
