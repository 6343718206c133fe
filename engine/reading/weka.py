"""Weka's ARFF, as Weka reads it: commas and spaces both part values, and % starts a comment."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from engine.costs import before_reading
from engine.reading.limits import Shape
from engine.reading.notes import Cause, Note, Remark, UnreadableTable
from engine.reading.parsed import Declaration, Parsed
from engine.reading.records import collect
from engine.reading.target import named_as_target

_LONGEST_PREAMBLE = 200_000  # characters
_CELL_SECONDS = 0.9e-6
_START = re.compile(r"^[ \t]*+@(?:relation|attribute)\b", re.IGNORECASE | re.MULTILINE)
_DATA = re.compile(r"^[ \t]*+@data[ \t]*+(?:%.*)?$", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(r"^[ \t]*+@attribute\b", re.IGNORECASE | re.MULTILINE)
_ROW = re.compile(r"^[ \t]*+(?!```)[^%\s].*", re.MULTILINE)
_OUTPUT = re.compile(r"^@outputs?[ \t]+(\S+)", re.IGNORECASE | re.MULTILINE)  # KEEL's way to name the target
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_TOKEN = re.compile(rf"""{_QUOTED}|[%'"].*|[{{}}]|[^\s,{{}}%'"]+""")
# Files that other programs wrote may have 50% or O'Neil with no quotes, and nothing for a missing value.
_LOOSE_TOKEN = re.compile(rf"""{_QUOTED}|[%'"].*|[{{}}]|[^\s,{{}}]+|(?:^|(?<=,))(?=\s*+(?:,|$))""")
_ESCAPE = re.compile(r"\\([0-3]?[0-7]{1,2}|u[0-9a-cA-C][0-9a-fA-F]{3}|.)")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r"}
_NUMERIC = re.compile(r"(?:real|integer|numeric)\b", re.IGNORECASE)
_MISSING = ("?", "")


class _Attribute(NamedTuple):
    name: str
    numeric: bool = False
    levels: dict[str, None] | None = None  # in their order; None for numbers, and for any text

    @property
    def default(self) -> str:
        """What a sparse row leaves out."""
        return next(iter(self.levels or "0"))

    @property
    def labels(self) -> tuple[str, ...]:
        """Those that are known to be no missing value: a "?" that is left was in quotes."""
        return () if self.numeric else tuple(self.levels or "?")

    def cell(self, token: str) -> str:
        """Raises ValueError."""
        if token in _MISSING:
            return ""
        value = _unquoted(token)
        if self.numeric:
            float(value)
        elif self.levels is not None and value not in self.levels:
            raise ValueError(value)
        return value


def arff_shape(text: str) -> Shape | None:
    """None unless it is ARFF. A sparse file is far smaller than its table."""
    if not (sections := _sections(text)):
        return None
    start, data = sections
    n_rows = sum(1 for _row in _ROW.finditer(text, data.end()))
    return Shape(n_rows, len(_ATTRIBUTE.findall(text, start, data.start())))


def read_arff(text: str) -> Parsed | None:
    if not ((sections := _sections(text)) and (shape := arff_shape(text))):
        return None
    shape.check()
    before_reading(shape.rows * shape.columns, _CELL_SECONDS)
    start, data = sections
    attributes = list(_attributes(text, start, data.start()))
    if not attributes:
        raise _refusal(text, data.start())
    names, weights = [each.name for each in attributes], set[str]()
    defaults = [each.default for each in attributes]

    def rows() -> Iterator[tuple[int, list[str]]]:
        line, counted = 1, 0
        for row in _ROW.finditer(text, data.end()):
            line, counted = line + text.count("\n", counted, row.start()), row.start()
            if not (found := _row(row[0], attributes, defaults)):
                raise _refusal(text, row.start())
            cells, weight = found
            weights.add(weight)
            yield line, [*cells, weight or "1"]

    records = collect(
        chain([(text.count("\n", 0, data.start()) + 1, [*names, "weight"])], rows()), shape.rows
    )
    target = _target(attributes, text[: data.start()])
    columns = {
        position: Declaration("numeric" if each.numeric else "categorical", each.labels, position == target)
        for position, each in enumerate(attributes)
    }
    if any(weights):
        columns[len(names)] = Declaration("numeric", aside=True, weight=True)
    else:
        records = records.narrowed(len(names))
    above = [each for each in map(str.strip, text[:start].split("\n")) if each and each[0] not in "%`"]
    notes = [Note(Remark.TITLE_SKIPPED, count=len(above), texts=(above[0],))] if above else []
    return Parsed("ARFF", records, notes, True, columns)


def _sections(text: str) -> tuple[int, re.Match[str]] | None:
    """Where the declarations start, and the line that ends them."""
    start = _START.search(text, 0, _LONGEST_PREAMBLE)
    data = start and _DATA.search(text, start.start())
    return (start.start(), data) if start and data else None


def _refusal(text: str, place: int) -> UnreadableTable:
    line = text[place:].partition("\n")[0]
    return UnreadableTable(Note(Cause.ARFF, line=text.count("\n", 0, place) + 1, texts=(line,)))


def _tokens(lines: str, pattern: re.Pattern[str]) -> list[str]:
    found = (token for line in lines.split("\n") for token in pattern.findall(line))
    return [token for token in found if not token.startswith("%")]


def _unquoted(token: str) -> str:
    """Raises ValueError if the quote is not closed."""
    if token[0] not in "'\"":
        return token
    if len(token) < 2 or token[-1] != token[0]:
        raise ValueError(token)
    return _ESCAPE.sub(_unescaped, token[1:-1])


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPED.get(code, code)


def _attributes(text: str, start: int, end: int) -> Iterator[_Attribute]:
    """A declaration runs up to the next one."""
    places = [found.start() for found in _ATTRIBUTE.finditer(text, start, end)]
    for place, following in zip(places, [*places[1:], end], strict=False):
        declaration = text[place:following]
        found = _attribute(_tokens(declaration, _TOKEN)) or _attribute(_tokens(declaration, _LOOSE_TOKEN))
        if not found:
            raise _refusal(text, place)
        yield found


def _attribute(tokens: list[str]) -> _Attribute | None:
    try:
        _keyword, name, kind, *rest = filter(None, tokens)
        if kind == "{":
            return _Attribute(_unquoted(name), levels=dict.fromkeys(map(_unquoted, rest[: rest.index("}")])))
        numeric = bool(_NUMERIC.match(kind))
        return _Attribute(_unquoted(name), numeric) if numeric or kind.lower() in ("string", "date") else None
    except ValueError:
        return None


def _row(line: str, attributes: list[_Attribute], defaults: list[str]) -> tuple[list[str], str] | None:
    """Its cells, and its weight if it has one. None if it does not fit the attributes."""
    for pattern in (_TOKEN, _LOOSE_TOKEN):
        tokens, weight = _tokens(line, pattern), ""
        if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
            tokens, weight = tokens[:-3], tokens[-2]
        try:
            float(weight or 1)
            if tokens[0] != "{":
                return [each.cell(token) for each, token in zip(attributes, tokens, strict=True)], weight
            _opening, *pairs, closing = filter(None, tokens)
            cells = defaults.copy()
            for position, token in zip(map(int, pairs[::2]), pairs[1::2], strict=True):
                cells[position] = attributes[position].cell(token)
            if closing == "}" and all(map(str.isdecimal, pairs[::2])):
                return cells, weight
        except (ValueError, IndexError):
            continue
    return None


def _target(attributes: list[_Attribute], head: str) -> int | None:
    """As in Weka, a last attribute with categories. If that is in doubt, the usual rules say why."""
    names = [each.name for each in attributes]
    if output := _OUTPUT.search(head):
        return names.index(output[1]) if output[1] in names else None
    rivalled = any(map(named_as_target, names[:-1])) and not named_as_target(names[-1])
    return len(names) - 1 if len(attributes[-1].levels or ()) > 1 and not rivalled else None
