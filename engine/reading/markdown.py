"""Tables drawn with bars and rules: Markdown's, and the like from Org, SQL shells and terminals."""

import html
import re
from functools import cache

from engine.reading.latex_text import plain_text
from engine.reading.limits import LONGEST_MARKED_UP, Shape
from engine.reading.notes import Note, Remark
from engine.reading.parsed import Parsed
from engine.reading.records import MARGIN, collect

# Unicode's box-drawing characters. All but the straight ones are corners and crossings.
_BOX = dict.fromkeys(range(0x2500, 0x2580), ord("+")) | str.maketrans("│┃║┆─━═", "||||--=")
_QUOTED_BLOCK = re.compile(r"^[ \t]*+>[> \t]*+(?=\|)", re.MULTILINE)
_RULE_CELL = re.compile(r"\s*+:?[-–—=]++:?\s*+")
_BAR = re.compile(r"(?<!\\)\|")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3})(.+)\1|<(b|i|em|strong)>(.*)</\3>")
_MOST_EMPHASES = 3  # around one cell
_CODE = re.compile(r"`(.+)`")
_MATH = re.compile(r"(?<!\\)\$(?=\S)[^$]++(?<=\S)\$(?!\d)")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w{1,8};|<br ?/?>")


Line = tuple[int, str]


def read_markdown(text: str) -> Parsed | None:
    """The first table. It ends with its last row, or where another begins."""
    without_bars = _COMMENT.sub(lambda comment: comment[0].replace("|", " "), text)
    written = _QUOTED_BLOCK.sub("", without_bars).translate(_BOX).split("\n")
    lines = [(number, line.strip()) for number, line in enumerate(written, 1) if line.strip()]
    start = _first_header(lines[: 10 * MARGIN])
    ruled = start is not None
    if not ruled and not (len(lines) > 1 and all(line[0] == line[-1] == "|" for _number, line in lines)):
        return None
    rows, notes = _table(lines[start or 0 :], ruled)
    width, cell_text = len(_cells(rows[0][1])) if rows else 0, cache(_cell_text)
    Shape(len(rows) - 1, width).check(lines[start or 0][0])
    cells = ((number, [cell_text(cell.strip()) for cell in _cells(line)]) for number, line in rows)
    padded = ((number, row + [""] * (width - len(row))) for number, row in cells)
    return Parsed("Markdown", collect(padded), notes, True if ruled else None)


def _table(lines: list[Line], ruled: bool) -> tuple[list[Line], list[Note]]:
    """Its rows, which may go on after a comment or a heading."""
    rows, between, waiting, notes = list[Line](), list[Line](), list[Line](), []
    header, width = lines[0][1], len(_cells(lines[0][1]))
    for place, (number, line) in enumerate(lines):
        if _is_rule(line, least=2 if len(rows) > 1 or place > 1 or not ruled else 1):
            continue
        apart = bool(waiting) or (len(rows) > 1 and number > lines[place - 1][0] + 1)
        other_width = waiting and line.startswith("|") and len(_cells(line)) != width
        if other_width or (apart and _first_header(lines[place : place + 2]) is not None):
            notes.append(Note(Remark.OTHER_TABLES, line=number))
            break
        if "|" not in line or (apart and not _resumes(header, width, line)):
            waiting.append((number, line))
        else:
            rows.append((number, line))
            between += waiting
            waiting = []
    for number, line in between[:1]:
        notes.append(Note(Remark.INTERRUPTION_SKIPPED, line=number, count=len(between), texts=(line,)))
    return rows, notes


def _resumes(header: str, width: int, line: str) -> bool:
    """Whether it is laid out as a row. Prose may have a bar too, as in P(yes | dry)."""
    if line.startswith("|") or header.startswith("|"):
        return line.startswith("|")
    cells = _cells(line)
    return len(cells) == width and all(cell.count("(") == cell.count(")") for cell in cells)


def _first_header(lines: list[Line]) -> int | None:
    """The line above a rule, unless rows with bars lead up to it."""
    for place in range(1, len(lines)):
        above = lines[place - 1][1]
        if "|" in above and _is_rule(lines[place][1]) and not _is_rule(above):
            number, before = lines[place - 2] if place > 1 else (0, "")
            joined = "|" in before and not _is_rule(before) and number + 1 == lines[place - 1][0]
            return None if joined else place - 1
    return None


def _cells(line: str) -> list[str]:
    return _BAR.split(re.sub(r"^\||(?<!\\)\|$", "", _COMMENT.sub("", line).strip()))


def _is_rule(line: str, least: int = 1) -> bool:
    """Below the header's own rule a single dash is a value, so a rule needs at `least` two in each cell."""
    cells = re.split(r"\||(?<=[-=:])\+(?=[-=:])", line.strip("|+"))
    drawn = all(_RULE_CELL.fullmatch(cell) and len(cell.strip()) >= least for cell in cells)
    return drawn and (len(cells) > 1 or (least > 1 and len(line) > 3 and line[0] in "|+"))


def _cell_text(cell: str) -> str:
    if len(cell) > LONGEST_MARKED_UP:
        return cell
    for _layer in range(_MOST_EMPHASES):
        found = _EMPHASIS.fullmatch(cell)
        inner = (found[2] or found[4]) if found else ""
        cell = inner if inner.strip("*_") else cell
    if code := _CODE.fullmatch(cell):
        return code[1].replace("\\|", "|")
    cell = _MATH.sub(lambda math: plain_text(math[0]).text, cell)
    return _ESCAPE.sub(
        lambda found: found[1] or (" " if found[0][0] == "<" else html.unescape(found[0])), cell
    )
