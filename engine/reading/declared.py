"""Formats that say what their columns hold: Weka's ARFF and Orange's three-row header."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain

import arff  # type: ignore[import-untyped]
import numpy as np

from engine.reading.columns import is_missing
from engine.reading.notes import Cause, Note, UnreadableTable
from engine.reading.numbers import is_number
from engine.reading.records import Records, collect
from engine.reading.table import Kind

_ARFF = re.compile(r"\s*+(?:%.*\n\s*)*+@relation\s", re.IGNORECASE)
_ATTRIBUTE = r"""^(@attribute (?:'[^'\n]*'|"[^"\n]*"|[^\s{]++))[ \t]*+"""
# What Weka allows and the library does not.
_ARFF_LIBERTIES = (
    (r"""^((?:[^'"%\n]|'[^'\n]*'|"[^"\n]*")++)(?<=[ \t])%.*""", r"\1"),  # a comment that ends a line
    (r"^[ \t]*+(@[a-z]+)[ \t]+", r"\1 "),
    (_ATTRIBUTE + r"\{", r"\1 {"),
    (_ATTRIBUTE + r"date\b.*", r"\1 string"),
    (_ATTRIBUTE + r"(real|integer|numeric)\b.*", r"\1 \2"),  # a range after the type
)

_ORANGE_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("c", "continuous"), "numeric"),
    **dict.fromkeys(("d", "discrete", "s", "string", "text", "t", "time"), "categorical"),
}
_ORANGE_TEXT = {"s", "string", "text", "t", "time"}
_ORANGE_TARGET, _ORANGE_ASIDE = {"c", "class"}, {"i", "ignore", "m", "meta", "w", "weight"}
_UNESCAPED_SPACE = re.compile(r"(?<!\\) +")


@dataclass(frozen=True)
class Declaration:
    """What a file says of one column."""

    kind: Kind | None = None
    levels: tuple[str, ...] = ()
    target: bool = False
    aside: bool = False  # no feature


@dataclass(frozen=True)
class Declared:
    """A header and its rows, with a declaration for each column that has one, by position."""

    format: str
    records: Records
    columns: Mapping[int, Declaration] = field(default_factory=dict)


def read_arff(text: str) -> Declared | None:
    """As in Weka, the last attribute is the target."""
    if not _ARFF.match(text):
        return None
    for pattern, plainer in _ARFF_LIBERTIES:
        text = re.sub(pattern, plainer, text, flags=re.IGNORECASE | re.MULTILINE)
    line = 0

    def lines() -> Iterator[str]:
        nonlocal line
        for line, content in enumerate(text.split("\n"), 1):  # noqa: B007
            yield content.strip()

    try:
        file = arff.load(lines(), return_type=arff.DENSE_GEN)
        names = [name for name, _kind in file["attributes"]]
        rows = ((line, [_written(cell) for cell in row]) for row in file["data"])
        records = collect(chain([(line, names)], rows))
    except UnreadableTable:
        raise
    except (arff.ArffException, ValueError, TypeError, LookupError, OverflowError) as error:
        quoted = (text.split("\n")[line - 1],)
        raise UnreadableTable(Note(Cause.ARFF, line=line, texts=quoted)) from error
    columns = {
        position: Declaration(
            "categorical" if isinstance(kind, list) or kind == "STRING" else "numeric",
            tuple(kind) if isinstance(kind, list) else (),
            target=position == len(names) - 1,
        )
        for position, (_name, kind) in enumerate(file["attributes"])
    }
    return Declared("ARFF", records, columns)


def _written(cell: str | float | None) -> str:
    return "" if cell is None else cell if isinstance(cell, str) else repr(cell).removesuffix(".0")


def read_orange(records: Records) -> Declared | None:
    """Below the names come the types, or a category's levels, and then the roles."""
    if len(records) < 4 or records.extents[0] < 2:
        return None
    width = int(records.extents[0])
    types, roles = ((row + [""] * width)[:width] for row in records[1:3].rows())
    flags = [{flag for flag in _UNESCAPED_SPACE.split(role) if flag and "=" not in flag} for role in roles]
    if not all(each <= _ORANGE_TARGET | _ORANGE_ASIDE for each in flags):
        return None
    if not all(not kind or kind in _ORANGE_KINDS or " " in kind for kind in types):
        return None
    # Rows of data may be made of such letters too, but hardly with these words or an empty third row.
    spelt_out = any(len(flag) > 1 for each in flags for flag in each)
    numbers = [cell for kind, cell in zip(types, records.row(3), strict=False) if kind == "c"]
    plausible = all(types) and not all(roles) and all(is_number(x) or is_missing(x) for x in numbers)
    if not (spelt_out or (plausible and any(kind in _ORANGE_KINDS for kind in types))):
        return None
    columns = {
        position: Declaration(
            _ORANGE_KINDS.get(kind, "categorical" if kind else None),
            tuple(level.replace("\\ ", " ") for level in _UNESCAPED_SPACE.split(kind)) if " " in kind else (),
            bool(each & _ORANGE_TARGET),
            bool(each & _ORANGE_ASIDE) or kind in _ORANGE_TEXT,
        )
        for position, (kind, each) in enumerate(zip(types, flags, strict=True))
    }
    return Declared("Orange", records[~np.isin(np.arange(len(records)), (1, 2))], columns)
