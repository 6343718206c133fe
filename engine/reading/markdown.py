"""Tables drawn with bars and rules: Markdown's, and the like from Org, SQL shells and terminals."""

import html
import re

from engine.reading.latex import plain_text
from engine.reading.notes import Note, Remark
from engine.reading.parsed import Parsed
from engine.reading.records import MARGIN, collect

# Unicode's box-drawing characters. All but the straight ones are corners and crossings.
_BOX = dict.fromkeys(range(0x2500, 0x2580), ord("+")) | str.maketrans("│┃║┆─━═", "||||--=")
_QUOTED_BLOCK = re.compile(r"^[ \t]*+>[> \t]*+(?=\|)", re.MULTILINE)
_RULE_CELL = re.compile(r"\s*+:?[-–—=]++:?\s*+")
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"(\*\*|__|\*|_)(.+)\1|<(b|i|em|strong)>(.*)</\3>")
_CODE = re.compile(r"`(.+)`")
_MATH = re.compile(r"(?<!\\)\$(?=\S)[^$]++(?<=\S)\$(?!\d)")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w{1,8};|<br ?/?>")


def read_markdown(text: str) -> Parsed | None:
    """The first table. It ends at a line with no bar, or where another begins."""
    written = _QUOTED_BLOCK.sub("", text).translate(_BOX).split("\n")
    lines = [(number, line.strip()) for number, line in enumerate(written, 1) if line.strip()]
    start = _first_header(lines[: 10 * MARGIN])
    ruled = start is not None
    if not ruled and not (len(lines) > 1 and all(line[0] == line[-1] == "|" for _number, line in lines)):
        return None
    rows: list[tuple[int, list[str]]] = []
    end = start or 0
    for number, line in lines[end:]:
        after_a_gap = len(rows) > 1 and number > lines[end - 1][0] + 1
        if after_a_gap and _first_header(lines[end : end + 3]) is not None:
            break
        if not _is_rule(line, least=2 if len(rows) > 1 or end > (start or 0) + 1 or not ruled else 1):
            if "|" not in line:
                break
            cells = [_cell_text(cell.strip()) for cell in _cells(line)]
            rows.append((number, cells + [""] * (len(rows[0][1]) - len(cells) if rows else 0)))
        end += 1
    others = _first_header(lines[end:])
    notes = [] if others is None else [Note(Remark.OTHER_TABLES, line=lines[end + others][0])]
    return Parsed("Markdown", collect(rows), notes, True if ruled else None)


def _first_header(lines: list[tuple[int, str]]) -> int | None:
    """The line above a rule, unless rows with bars lead up to it."""
    for place in range(1, len(lines)):
        above = lines[place - 1][1]
        if "|" in above and _is_rule(lines[place][1]) and not _is_rule(above):
            number, before = lines[place - 2] if place > 1 else (0, "")
            joined = "|" in before and not _is_rule(before) and number + 1 == lines[place - 1][0]
            return None if joined else place - 1
    return None


def _cells(line: str) -> list[str]:
    return _BAR.split(re.sub(r"^\||(?<!\\)\|$", "", line))


def _is_rule(line: str, least: int = 1) -> bool:
    """Below the header's own rule a single dash is a value, so a rule needs at `least` two in each cell."""
    cells = re.split(r"\||(?<=[-=:])\+(?=[-=:])", line.strip("|+"))
    drawn = all(_RULE_CELL.fullmatch(cell) and len(cell.strip()) >= least for cell in cells)
    return drawn and (len(cells) > 1 or (least > 1 and len(line) > 3 and line[0] in "|+"))


def _cell_text(cell: str) -> str:
    while (found := _EMPHASIS.fullmatch(cell)) and (inner := found[2] or found[4]) and inner.strip("*_"):
        cell = inner
    if code := _CODE.fullmatch(cell):
        return code[1].replace("\\|", "|")
    cell = _MATH.sub(lambda math: plain_text(math[0]), cell)
    return _ESCAPE.sub(
        lambda found: found[1] or (" " if found[0][0] == "<" else html.unescape(found[0])), cell
    )
