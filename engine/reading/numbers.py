"""Numbers as people write them: 1234.5, 1.234,5, $1,234.50, 12 %, (30)."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from engine.reading.table import DECIMAL_MARKS

# Cells that are gaps among numbers, though they may be labels elsewhere. In lower case.
NUMBER_GAPS = frozenset(
    {"na", "n/a", "n.a.", "<na>", "nan", "null", "none", "missing", "nd", "n/d", "n.d.", "s/d", "s/i", "\\n"}
    | {"-", "--", "---", "–", "—", ".", "..", "...", "…"}
)

_SPACE = "[ \u00a0\u202f\u2009]"
_SIGN = r"(?:(?:US|R|MX|CL|COL|AR|A|C|RD)?\$|[€£¥₡₲₹%]|S/\.?|USD|EUR|GBP|CLP|MXN|COP|ARS|PEN|BRL|CHF)"
_INFINITE = r"(?i:inf|infinity|infinito|∞)"


def _digits(decimal: str) -> str:
    point = re.escape(decimal)
    thousands = re.escape("," if decimal == "." else ".")
    grouped = "|".join(rf"[1-9]\d{{0,2}}(?:{mark}\d{{3}})+" for mark in (thousands, _SPACE, "['’]"))
    in_lakhs = rf"[1-9]\d?(?:{thousands}\d\d)+{thousands}\d{{3}}" if decimal == "." else r"\d+"
    return rf"(?:(?:\d+|{grouped}|{in_lakhs})(?:{point}\d*)?|{point}\d+)(?:[eE][+-]?\d+)?"


def _written(decimal: str) -> str:
    sign, minus = f"(?:{_SIGN}{_SPACE}*)?", "[-+−–]"
    amount = f"{_digits(decimal)}(?:{_SPACE}*{_SIGN})?"
    forms = [
        f"{minus}?{sign}{amount}",
        f"{sign}{minus}{amount}",
        rf"{sign}\({sign}{amount}\)",  # an accountant's negative
        f"{minus}?{_INFINITE}",
    ]
    return f"^(?:{'|'.join(forms)})$"


_WRITTEN = {decimal: _written(decimal) for decimal in DECIMAL_MARKS}
_ANY_NUMBER = re.compile("|".join(_WRITTEN.values()), re.ASCII)
_PLAIN = r"^-?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?$"


def is_number(cell: str) -> bool:
    return _ANY_NUMBER.match(cell) is not None


def matches(cells: pa.Array, pattern: str) -> NDArray[np.bool_]:
    return pc.match_substring_regex(cells, pattern).to_numpy(zero_copy_only=False)


@dataclass(frozen=True)
class Numerals:
    """The known cells of a column, trimmed, seen as numbers."""

    cells: pa.Array

    @cached_property
    def plain(self) -> bool:
        """Whether every cell is a number as a program writes it, which needs no cleaning."""
        return bool(matches(self.cells, _PLAIN).all())

    @cached_property
    def readable(self) -> dict[str, NDArray[np.bool_]]:
        """For each decimal mark, the cells that are numbers under it."""
        if self.plain and not matches(self.cells[:50], _WRITTEN[","]).all():
            return {".": np.ones(len(self.cells), bool), ",": np.zeros(len(self.cells), bool)}
        return {decimal: matches(self.cells, pattern) for decimal, pattern in _WRITTEN.items()}

    @cached_property
    def marks(self) -> list[str]:
        """The decimal marks under which the whole column is numbers."""
        return [decimal for decimal, readable in self.readable.items() if readable.all()]

    @cached_property
    def doubtful(self) -> str | None:
        """A cell such as 1.234, if the whole column can be read in two ways."""
        if len(self.marks) < 2:
            return None
        marked = self.cells.filter(matches(self.cells, r"\d[.,]\d"))
        return marked[0].as_py() if len(marked) else None

    def looks_grouped(self) -> bool:
        """Whoever writes 950 with no decimals would not pad 12.5 to 12.500."""
        return bool(
            matches(self.cells, r"[.,]\d\d0\b").any() and matches(self.cells, r"^[^.,]*[1-9][^.,]*$").any()
        )

    def signs(self) -> tuple[str, ...]:
        """The currency and percent signs in use."""
        if self.plain:
            return ()
        found = pc.extract_regex(self.cells, f"(?P<sign>{_SIGN})").drop_null()
        return tuple(pc.unique(found.field("sign")).to_pylist())

    def values(self, decimal: str) -> NDArray[np.float64]:
        """NaN where a cell is not a number."""
        if self.plain and decimal == ".":
            return self.cells.cast(pa.float64()).to_numpy()
        readable = matches(self.cells, _WRITTEN[decimal])
        cells = self.cells.filter(readable)
        thousands = "," if decimal == "." else "."
        if matches(cells, rf"[^-\d{decimal}]").any():
            for pattern, replacement in [
                (rf"{_SIGN}|{_SPACE}|[{thousands}'’+)]", ""),
                ("[−–(]", "-"),
                ("(?i:infinito)|∞", "inf"),
            ]:
                cells = pc.replace_substring_regex(cells, pattern, replacement)
        values = np.full(len(readable), np.nan)
        values[readable] = pc.replace_substring(cells, ",", ".").cast(pa.float64()).to_numpy()
        return values


def find_decimal(columns: list[Numerals], separator: str | None) -> tuple[str, bool]:
    """The file's decimal mark, and whether its columns prove it."""
    proven = {column.marks[0] for column in columns if len(column.marks) == 1}
    if len(proven) == 1:
        return proven.pop(), True
    doubtful = next((column for column in columns if column.doubtful), None)
    if doubtful is None or separator in (",", None):
        return ".", False
    mark, other = (",", ".") if "," in (doubtful.doubtful or "") else (".", ",")
    return other if doubtful.looks_grouped() else mark, False
