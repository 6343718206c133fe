"""What a sheet's stream of values lacks: merged, hidden and percent cells, and formulas with no value."""

import re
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
_MOST_NAMED = 20


@dataclass
class SheetExtras:
    notes: list[Note]
    merged: dict[int, list[tuple[int, int]]]  # by first line: the position and the last line of each
    _running: dict[int, tuple[int, str]] = field(default_factory=dict)  # by position: last line and value

    @classmethod
    def of(cls, sheet: Any) -> "SheetExtras":
        """openpyxl offers none of this while streaming, so it is looked up in the sheet's XML."""
        from openpyxl.utils import column_index_from_string, get_column_letter

        with sheet._get_source() as source:
            xml = source.read()
        merged: dict[int, list[tuple[int, int]]] = {}
        ranges = []
        for left, top, right, bottom in (map(bytes.decode, found) for found in _MERGED.findall(xml)):
            if int(bottom) > int(top) and (position := column_index_from_string(left) - 1) < MAX_COLUMNS:
                merged.setdefault(int(top), []).append((position, int(bottom)))
                ranges.append(f"{left}{top}:{right}{bottom}")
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
            Remark.MERGED_CELLS: ranges,
            Remark.UNCOMPUTED: [place.decode() for place in _UNCOMPUTED.findall(xml)],
            Remark.HIDDEN_COLUMNS: [
                get_column_letter(j) for j in filled if any(a <= j <= b for a, b in spans)
            ],
            Remark.PERCENT_FORMAT: list(dict.fromkeys(cell.column_letter for cell in percent)),
        }
        notes = [Note(remark, texts=tuple(texts[:_MOST_NAMED])) for remark, texts in named.items() if texts]
        if rows:
            notes.append(Note(Remark.HIDDEN_ROWS, line=rows[0], count=len(rows)))
        return cls(notes, merged)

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
