"""What a sheet's stream of values lacks: merged, hidden and percent cells, and formulas with no value."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from engine.reading.limits import MAX_COLUMNS
from engine.reading.notes import Note, Remark
from engine.reading.records import MARGIN

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d+):([A-Z]{1,3})(\d+)"')
_HIDDEN = re.compile(rb'<(row|col) ([^<>]*hidden="(?:1|true)"[^<>]*)>')
_NUMBERS = re.compile(rb'(\w+)="(\d+)"')
_UNCOMPUTED = re.compile(
    rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_ESCAPED_BREAK = re.compile(r"_x000[9AaDd]_")
_FILLED_ROW = re.compile(rb"</(?:v|is)>[^<]*+(?:<(?!/?row)[^<]*+)*+")  # from its first value to its end
_MOST_NAMED = 20

Place = tuple[int, int]  # row and column, from 0


@dataclass
class SheetExtras:
    notes: list[Note]
    n_rows: int  # that hold a value
    merged: dict[int, list[tuple[int, int]]]  # by first line: the position and the last line of each
    _running: dict[int, tuple[int, str]] = field(default_factory=dict)  # by position: last line and value

    @classmethod
    def with_merged(cls, n_rows: int, ranges: Iterable[tuple[Place, Place]]) -> "SheetExtras":
        """Each range from its first cell to its last."""
        from openpyxl.utils import get_column_letter as letter

        merged: dict[int, list[tuple[int, int]]] = {}
        names = []
        for (top, left), (bottom, right) in ranges:
            if bottom > top and left < MAX_COLUMNS:
                merged.setdefault(top + 1, []).append((left, bottom + 1))
                names.append(f"{letter(left + 1)}{top + 1}:{letter(right + 1)}{bottom + 1}")
        notes = [Note(Remark.MERGED_CELLS, texts=tuple(names[:_MOST_NAMED]))] if names else []
        return cls(notes, n_rows, merged)

    @classmethod
    def of(cls, sheet: Any) -> "SheetExtras":
        """openpyxl offers none of this while streaming, so it is looked up in the sheet's XML."""
        from openpyxl.utils import column_index_from_string as number_of
        from openpyxl.utils import get_column_letter

        with sheet._get_source() as source:
            xml = source.read()
        corners = (map(bytes.decode, found) for found in _MERGED.findall(xml))
        extras = cls.with_merged(
            sum(1 for _row in _FILLED_ROW.finditer(xml)),
            [
                ((int(top) - 1, number_of(left) - 1), (int(bottom) - 1, number_of(right) - 1))
                for left, top, right, bottom in corners
            ],
        )
        hidden = [(tag, dict(_NUMBERS.findall(rest))) for tag, rest in _HIDDEN.findall(xml)]
        rows = [int(found.get(b"r", 0)) for tag, found in hidden if tag == b"row"]
        spans = [(int(found[b"min"]), int(found[b"max"])) for tag, found in hidden if tag == b"col"]
        sheet.reset_dimensions()
        cells = [
            cell for row in islice(sheet.iter_rows(), 2 * MARGIN) for cell in row if cell.value is not None
        ]
        filled = sorted({cell.column for cell in cells})
        percent = [cell for cell in cells if cell.data_type == "n" and "%" in cell.number_format]
        named = {
            Remark.UNCOMPUTED: [place.decode() for place in _UNCOMPUTED.findall(xml)],
            Remark.HIDDEN_COLUMNS: [
                get_column_letter(j) for j in filled if any(a <= j <= b for a, b in spans)
            ],
            Remark.PERCENT_FORMAT: list(dict.fromkeys(cell.column_letter for cell in percent)),
        }
        extras.notes += [
            Note(remark, texts=tuple(texts[:_MOST_NAMED])) for remark, texts in named.items() if texts
        ]
        if rows:
            extras.notes.append(Note(Remark.HIDDEN_ROWS, line=rows[0], count=len(rows)))
        return extras

    def complete(self, line: int, cells: list[str]) -> list[str]:
        """Each row in turn, with the values of the merged cells that reach it."""
        cells = [" ".join(_ESCAPED_BREAK.sub(" ", c).split()) if "_x000" in c else c for c in cells]
        for position, last in self.merged.get(line, ()):
            self._running[position] = last, cells[position] if position < len(cells) else ""
        for position, (last, value) in self._running.items():
            if line <= last and any(cells):
                cells += [""] * (position + 1 - len(cells))
                cells[position] = value
        return cells
