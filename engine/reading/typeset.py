"""Tables copied out of a document: Markdown and LaTeX."""

import re
from collections.abc import Iterator
from functools import cache

from pylatexenc.latex2text import LatexNodes2Text  # type: ignore[import-untyped]

from engine.reading.limits import MAX_COLUMNS
from engine.reading.records import MARGIN, Records, collect

_LONGEST = 1_000_000  # characters: a table in a document is short

_RULE_CELL = re.compile(r"\s*:?[-–—]+:?\s*")
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"(\*\*|__|\*|_|`)(.+)\1")

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_BEGIN = re.compile(rf"\\begin\{{(tabular[x*y]?|longtable|array)\}}(?:\s*(?:\[\w*\]|{_GROUP})){{1,2}}")
_COMMENT = re.compile(r"(?<!\\)%.*")
_RULES = re.compile(
    rf"\\(?:hline|endhead|(?:top|mid|bottom)rule|addlinespace)(?:\[[^\]\n]*\])?"
    rf"|\\(?:cline|cmidrule|rowcolor|cellcolor|caption|label)(?:\(\w*\)|\[\w*\])?{_GROUP}"
)
_ROW_END = re.compile(r"(\\\\(?:\[[^\]\n]*\])?|\\tabularnewline)")
_AMPERSAND = re.compile(r"(?<!\\)&")
_SPAN = re.compile(rf"\\multi(column|row)\{{(\d{{1,3}})\}}{_GROUP}({_GROUP})")


def read_typeset(text: str) -> tuple[str, Records] | None:
    """The format's name and the rows of the first table, if the text is in either."""
    if len(text) <= _LONGEST:
        for name, rows in (("Markdown", _markdown_rows), ("LaTeX", _latex_rows)):
            if found := list(rows(text)):
                return name, collect(found)
    return None


def _markdown_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """The header is the line above the rule, and the table ends at the first line with no bar."""
    lines = text.split("\n")
    rules = (n for n, line in enumerate(lines[: 10 * MARGIN]) if n and "|" in lines[n - 1] and _is_rule(line))
    if (rule := next(rules, None)) is None or (rule > 1 and "|" in lines[rule - 2]):
        return
    width = len(_cells(lines[rule - 1]))
    for number, line in enumerate(lines[rule - 1 :], rule):
        if "|" not in line:
            return
        if number != rule + 1:
            cells = [_unemphasised(cell.strip()).replace("\\|", "|") for cell in _cells(line)]
            yield number, cells + [""] * (width - len(cells))


def _cells(line: str) -> list[str]:
    return _BAR.split(line.strip().removeprefix("|").removesuffix("|"))


def _is_rule(line: str) -> bool:
    return "|" in line and all(map(_RULE_CELL.fullmatch, _cells(line)))


def _unemphasised(cell: str) -> str:
    found = _EMPHASIS.fullmatch(cell)
    return found[2] if found and found[2].strip("*_") else cell


def _latex_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """A tabular, or its rows alone. Lines keep their numbers."""
    if "&" not in text or "\\" not in text:
        return
    line, text = 1, _COMMENT.sub("", text)
    if begin := _BEGIN.search(text):
        line += text.count("\n", 0, begin.end())
        text = text[begin.end() :].partition(f"\\end{{{begin[1]}}}")[0]
    else:
        lines = [each.strip() for each in _RULES.sub("", text).split("\n") if each.strip()]
        if sum("&" in each and bool(_ROW_END.search(each[-20:])) for each in lines) < max(2, len(lines) / 2):
            return
    below: dict[int, list[str]] = {}  # what a \multirow still owes to each column
    for row in _ROW_END.split(_RULES.sub("", text))[::2]:
        if row.strip():
            yield line + row.count("\n", 0, len(row) - len(row.lstrip())), _latex_cells(row, below)
        line += row.count("\n")


def _latex_cells(row: str, below: dict[int, list[str]]) -> list[str]:
    cells: list[str] = []
    for written in map(str.strip, _AMPERSAND.split(row)[: MAX_COLUMNS + 1]):
        span, owed = _SPAN.fullmatch(written), below.get(len(cells))
        cell = _plain_text(span[3] if span else written)
        if span and span[1] == "row":
            below[len(cells)] = [cell] * (int(span[2]) - 1)
        cells.append(cell or (owed.pop() if owed else ""))
        if span and span[1] == "column":
            cells += [""] * (int(span[2]) - 1)
    return cells


def _plain_text(cell: str) -> str:
    if not re.search(r"[\\${~]", cell):
        return " ".join(cell.split())
    try:
        return " ".join(_converter().latex_to_text(cell).split())
    except Exception:  # the library fails in many ways on a macro that lacks its arguments
        return cell


@cache
def _converter() -> LatexNodes2Text:
    return LatexNodes2Text()
