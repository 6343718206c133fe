"""A LaTeX tabular, or its rows alone."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from engine.reading.latex_text import BEGIN, DECORATION, GROUP, OPTION, ROW_END, Plain, plain_text
from engine.reading.limits import MAX_COLUMNS, Shape
from engine.reading.notes import Note, Remark
from engine.reading.numbers import is_number
from engine.reading.parsed import Parsed
from engine.reading.records import collect

_COMMENT = re.compile(r"(?<!\\)%.*")
_FULL_RULE = re.compile(r"\\(?:hline|midrule|hhline|Xhline)")
_TOKEN = re.compile(rf"(?P<row>{ROW_END})|(?P<open>\\begin\b|\{{)|(?P<close>\\end\b|\}})|(?P<cell>&)|\\.")
_SPAN = re.compile(
    rf"\\multi(column|row){OPTION}\{{(-?\d{{1,3}})\}}{OPTION}(?:{GROUP}|[*=]){OPTION}\s*+({GROUP})"
)
_MOST_HEADER_ROWS = 3


class _Row(NamedTuple):
    line: int
    cells: list[str]
    below_a_rule: bool


def read_latex(text: str) -> Parsed | None:
    """The first table. Lines keep their numbers."""
    if "&" not in text:
        return None
    bare = _COMMENT.sub("", text)
    if (begin := BEGIN.search(bare)) or _are_rows(bare):
        text = bare
    elif _are_rows_with_no_ends(text):
        text = text.replace("\n", "\\\\\n")
    else:
        return None
    *rows, (end, _rest) = _split(text, begin.end() if begin else 0)
    other = BEGIN.search(text, end)
    notes = [Note(Remark.OTHER_TABLES, line=text.count("\n", 0, other.start()) + 1)] if other else []
    table = list(_filled(text, rows))
    if not table:
        return None
    plain, depth = _spread(table), _header_depth(table)
    spanned = [[cell.text for cell in cells] for cells in plain]
    lost = [
        (row, cell) for row, cells in zip(table, plain, strict=True) for cell in cells if not cell.faithful
    ]
    for row, cell in lost[:1]:
        notes.append(Note(Remark.MARKUP_LOST, line=row.line, count=len(lost), texts=(cell.text,)))
    if depth > 1:
        notes.append(Note(Remark.HEADER_JOINED, line=table[0].line, count=depth))
        spanned[:depth] = [_joined(table[:depth], spanned[:depth])]
    lines = [table[0].line, *(row.line for row in table[depth:])]
    return Parsed("LaTeX", collect(zip(lines, spanned, strict=True)), notes, True if depth > 1 else None)


def _are_rows(text: str) -> bool:
    lines = [line for line in DECORATION.sub("", text).split("\n") if line.strip()]
    ended = sum("&" in row for row in re.split(ROW_END, text)[:-1])
    return ended >= max(2, len(lines) / 2) and sum("&" in line for line in lines) >= len(lines) / 2


def _are_rows_with_no_ends(text: str) -> bool:
    lines = [line for line in text.split("\n") if line.strip()]
    counts = {line.count(" & ") for line in lines}
    return len(lines) > 2 and len(counts) == 1 and counts != {0} and not re.search(r"[,;|\t]", lines[0])


def _split(text: str, start: int) -> Iterator[tuple[int, list[str]]]:
    """Each row's place and cells, and lastly the place of the end. What is in braces stays in its cell."""
    depth, row_start, cell_start, cells, end = 0, start, start, list[str](), len(text)
    for token in _TOKEN.finditer(text, start):
        if not depth and token[0] == r"\end":
            end = token.start()
            break
        depth = max(0, depth + bool(token["open"]) - bool(token["close"]))
        if not depth and (token["cell"] or token["row"]):
            cells.append(text[cell_start : token.start()])
            cell_start = token.end()
            if token["row"]:
                yield row_start, cells
                row_start, cells = cell_start, []
    yield row_start, [*cells, text[cell_start:end]]
    yield end, []


def _filled(text: str, rows: list[tuple[int, list[str]]]) -> Iterator[_Row]:
    """Without rules, colours and the rows that held nothing else."""
    line, counted = 1, 0
    for start, written in rows:
        cells = [DECORATION.sub(lambda found: "\n" * found[0].count("\n"), cell) for cell in written]
        line, counted = line + text.count("\n", counted, start), start
        if (joined := "&".join(cells)).strip():
            blank_lines = joined.count("\n", 0, len(joined) - len(joined.lstrip()))
            cells = [cell.strip() for cell in cells[: MAX_COLUMNS + 1]]
            yield _Row(line + blank_lines, cells, bool(_FULL_RULE.search(written[0])))


def _spread(table: list[_Row]) -> list[list[Plain]]:
    """As plain text. A tall cell gives its value to each row, and a wide one to its first column."""
    rows, tall, as_text = list[list[Plain]](), [], cache(plain_text)
    for number, row in enumerate(table):
        cells: list[Plain] = []
        for cell in row.cells:
            width = 1
            while span := _SPAN.fullmatch(cell):
                size, cell = int(span[2]), span[3][1:-1].strip()
                if span[1] == "column":
                    width = size
                else:
                    first = number if size > 0 else max(0, number + size + 1)
                    tall.append((slice(first, first + abs(size)), number, len(cells)))
            cells += [as_text(cell), *[Plain("")] * min(width - 1, MAX_COLUMNS - len(cells))]
        Shape(len(table), len(cells)).check(row.line)
        rows.append(cells)
    for reach, number, column in tall:
        for cells in rows[reach]:
            if column < len(cells) and not cells[column].text:
                cells[column] = rows[number][column]
    return rows


def _header_depth(table: list[_Row]) -> int:
    """The rows above the only rule within the table, or two if the first has a name for several columns."""
    rules = [number for number, row in enumerate(table) if number and row.below_a_rule]
    if len(rules) == 1 and (depth := rules[0]) <= min(_MOST_HEADER_ROWS, len(table) / 2):
        values = {cell for row in table[depth:] for cell in row.cells if cell}
        is_data = any(cell in values or is_number(cell) for row in table[1:depth] for cell in row.cells)
        if not is_data:
            return depth
    spans = filter(None, map(_SPAN.fullmatch, table[0].cells))
    groups = any(span[1] == "column" and int(span[2]) > 1 for span in spans)
    return 2 if groups and len(table) > 2 and len(table[1].cells) > len(table[0].cells) > 1 else 1


def _joined(written: list[_Row], rows: list[list[str]]) -> list[str]:
    """A name may run over several rows. One for a group of columns is left out if the column has its own."""
    width = len(rows[-1])
    rows = [(row + [""] * width)[:width] for row in rows]
    single = [row for row, source in zip(rows, written, strict=True) if len(source.cells) >= width]
    return [
        " ".join(dict.fromkeys(row[column] for row in single if row[column]))
        or next((row[column] for row in reversed(rows) if row[column]), "")
        for column in range(width)
    ]
