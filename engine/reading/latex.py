"""A LaTeX tabular, or its rows alone."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pylatexenc.latex2text import LatexNodes2Text  # type: ignore[import-untyped]

from engine.reading.limits import MAX_COLUMNS
from engine.reading.notes import Note, Remark
from engine.reading.numbers import is_number
from engine.reading.parsed import Parsed
from engine.reading.records import collect

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_OPTION = r"(?:\[[^\]\n]*+\])?"
_BEGIN = re.compile(
    rf"\\begin\{{(?:(?:tabular[x*y]|xltabular)\}}\s*+{_GROUP}"
    rf"|(?:(?:super|x|Nice)?[tT]abular|longtable|array|(?:long)?(?:tblr|tabu))\}})\s*+{_OPTION}\s*+(?:{_GROUP})?"
)
_COMMENT = re.compile(r"(?<!\\)%.*")
_FULL_RULE = re.compile(r"\\(?:hline|midrule|hhline|Xhline)")
_DECORATION = re.compile(
    rf"\\(?:hline|hdashline|end(?:first|last)?(?:head|foot)|(?:top|mid|bottom)rule|addlinespace|"
    rf"centering|raggedright|raggedleft|arraybackslash|strut|bfseries|itshape|bf|it|rm|sf|tt|sc|em|"
    rf"tiny|scriptsize|footnotesize|small|normalsize|large|displaystyle)(?![a-zA-Z]){_OPTION}"
    rf"|\\(?:specialrule{_GROUP}{_GROUP}|rule{_OPTION}{_GROUP}|c?cline|cdashline|cmidrule|hhline|Xhline|noalign|"
    rf"(?:row|cell|text)?color|colorbox|rotatebox|parbox|[hv]?phantom|[hv]space|caption|label|footnote|tnote)"
    rf"\*?{_OPTION}(?:\(\w*\))?{_GROUP}"
)
_ROW_END = r"\\\\\*?(?:\[-?[\d.]++\s*+[a-z]{2}\])?|\\tabularnewline"
_TOKEN = re.compile(rf"(?P<row>{_ROW_END})|(?P<open>\\begin\b|\{{)|(?P<close>\\end\b|\}})|(?P<cell>&)|\\.")
_SPAN = re.compile(
    rf"\\multi(column|row){_OPTION}\{{(-?\d{{1,3}})\}}{_OPTION}(?:{_GROUP}|[*=]){_OPTION}\s*+({_GROUP})"
)
_LINES_IN_A_CELL = re.compile(rf"{_BEGIN.pattern}|\\end\{{\w+\}}|{_ROW_END}|\\newline")
_MACRO = re.compile(r"\\(?:ding\{\d+\}|([a-zA-Z]+)(\s*+(?:\[\w*\])?\{(?!\}))?|.)")
_MARKS = {
    **dict.fromkeys((r"\checkmark", r"\cmark", r"\ding{51}", r"\ding{52}"), "✓"),
    **dict.fromkeys((r"\xmark", r"\ding{55}", r"\ding{56}"), "✗"),
}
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
    if (begin := _BEGIN.search(bare)) or _are_rows(bare):
        text = bare
    elif _are_rows_with_no_ends(text):
        text = text.replace("\n", "\\\\\n")
    else:
        return None
    *rows, (end, _rest) = _split(text, begin.end() if begin else 0)
    other = _BEGIN.search(text, end)
    notes = [Note(Remark.OTHER_TABLES, line=text.count("\n", 0, other.start()) + 1)] if other else []
    table = list(_filled(text, rows))
    if not table:
        return None
    spanned, depth = _spread(table), _header_depth(table)
    if depth > 1:
        notes.append(Note(Remark.HEADER_JOINED, line=table[0].line, count=depth))
        spanned[:depth] = [_joined(table[:depth], spanned[:depth])]
    lines = [table[0].line, *(row.line for row in table[depth:])]
    return Parsed("LaTeX", collect(zip(lines, spanned, strict=True)), notes, True if depth > 1 else None)


def _are_rows(text: str) -> bool:
    lines = [line for line in _DECORATION.sub("", text).split("\n") if line.strip()]
    ended = sum("&" in row for row in re.split(_ROW_END, text)[:-1])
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
        cells = [_DECORATION.sub(lambda found: "\n" * found[0].count("\n"), cell) for cell in written]
        line, counted = line + text.count("\n", counted, start), start
        if (joined := "&".join(cells)).strip():
            blank_lines = joined.count("\n", 0, len(joined) - len(joined.lstrip()))
            cells = [cell.strip() for cell in cells[: MAX_COLUMNS + 1]]
            yield _Row(line + blank_lines, cells, bool(_FULL_RULE.search(written[0])))


def _spread(table: list[_Row]) -> list[list[str]]:
    """As plain text. A tall cell gives its value to each row, and a wide one to its first column."""
    rows, tall = list[list[str]](), []
    for number, row in enumerate(table):
        cells: list[str] = []
        for cell in row.cells:
            width = 1
            while span := _SPAN.fullmatch(cell):
                size, cell = int(span[2]), span[3][1:-1].strip()
                if span[1] == "column":
                    width = size
                else:
                    first = number if size > 0 else max(0, number + size + 1)
                    tall.append((slice(first, first + abs(size)), number, len(cells)))
            cells += [plain_text(cell), *[""] * min(width - 1, MAX_COLUMNS - len(cells))]
        rows.append(cells)
    for reach, number, column in tall:
        for cells in rows[reach]:
            if column < len(cells):
                cells[column] = cells[column] or rows[number][column]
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


def plain_text(cell: str) -> str:
    if re.search(r"[\\${~]", cell):
        known = _MACRO.sub(_known_macro, _LINES_IN_A_CELL.sub(" ", _DECORATION.sub("", cell)))
        try:
            cell = _converter().latex_to_text(known)
        except Exception:  # the library fails in many ways on a macro that lacks its arguments
            return cell
    dashed = re.sub(r"(?<=\w)--(?=\w)", "–", " ".join(cell.split()))
    return re.sub(r"^([<>≤≥]) ", r"\1", dashed)  # TeX ignores that space, so it must not make two labels


def _known_macro(macro: re.Match[str]) -> str:
    """The library drops what it does not know. An author's own \\yes is its name, and a font is its text."""
    name, opens = macro[1], macro[2]
    if mark := _MARKS.get(f"\\{name}" if name else macro[0]):
        return mark
    if opens and (name.startswith(("text", "math", "mbox")) or not _is_known(name)):
        return "{"
    return name if name and not _is_known(name) else macro[0]


def _is_known(macro: str) -> bool:
    return _converter().latex_context.get_macro_spec(macro) is not None


@cache
def _converter() -> LatexNodes2Text:
    return LatexNodes2Text()
