"""Numbers as people write them: 1234.5, 1.234,5, $1,234.50, 12 %, (30), 4.5 kg."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from engine.reading.records import Mask, as_mask, characters
from engine.reading.table import DECIMAL_MARKS, Notation

_OTHER_MARK = {".": ",", ",": "."}
_COMMA_TO_POINT = bytes.maketrans(b",", b".")
WIDE = "[\uff0b-\uff19]"  # full-width digits, signs and marks
_FEW = 100
_UNSEEN = Notation()
_SPACE = "[ \u00a0\u202f\u2009]"
_SIGN = r"(?:(?:US|R|MX|CL|COL|AR|RD)?\$|[€£¥₡₲₹%]|S/\.?|USD|EUR|GBP|CLP|MXN|COP|ARS|PEN|BRL|CHF)"
_UNIT = re.compile(r"[-\d.,]*\d( (?:[^\W\d]|[°/])+| ?(?:[mck]?[mg]|m?l|°[CF]?|lbs?|min|[kK]))")
_PLAIN = r"^-?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$"


def _written(decimal: str) -> str:
    """The pattern of a number with this decimal mark. Thousands come in threes, or in Indian lakhs."""
    point, thousands = re.escape(decimal), re.escape(_OTHER_MARK[decimal])
    wholes = [r"\d+", *(rf"[1-9]\d{{0,2}}(?:{mark}\d{{3}})+" for mark in (thousands, _SPACE, "['’]"))]
    if decimal == ".":
        wholes.append(r"[1-9]\d?(?:,\d\d)+,\d{3}")
    digits = rf"(?:(?:{'|'.join(wholes)})(?:{point}\d*)?|{point}\d+)(?:[eE][+-]?\d+)?"
    sign, minus, amount = f"(?:{_SIGN}{_SPACE}*)?", "[-+−–]", f"{digits}(?:{_SPACE}*{_SIGN})?"
    forms = [
        f"{minus}?{sign}{amount}",
        f"{sign}{minus}{amount}",
        rf"{sign}\({sign}{amount}\)",  # an accountant's negative
        f"{minus}?(?:[iI]nf|INF|[iI]nfinit[yo]|∞)",
    ]
    return f"^(?:{'|'.join(forms)})$"


_WRITTEN = {decimal: _written(decimal) for decimal in DECIMAL_MARKS}
_ANY_NUMBER = re.compile("|".join(_WRITTEN.values()), re.ASCII)


def is_number(cell: str) -> bool:
    return _ANY_NUMBER.match(cell if cell.isascii() else narrowed(cell)) is not None


def narrowed(cell: str) -> str:
    """A number typed on a Chinese or Japanese keyboard, in ordinary digits."""
    narrow = unicodedata.normalize("NFKC", cell) if re.search(WIDE, cell) else cell
    return narrow if _ANY_NUMBER.match(narrow) else cell


def matches(cells: pa.Array, pattern: str) -> Mask:
    if len(cells) < _FEW:  # Arrow compiles the pattern anew on every call
        found = map(re.compile(pattern, re.ASCII).search, cells.to_pylist())
        return np.array([match is not None for match in found], bool)
    return as_mask(pc.match_substring_regex(cells, pattern))


@dataclass(frozen=True)
class Numerals:
    """The filled cells of a column, trimmed, seen as numbers."""

    cells: pa.Array
    unit: str = ""
    _readable: dict[str, Mask] = field(default_factory=dict)

    @classmethod
    def of(cls, cells: pa.Array, unit: str = "") -> "Numerals":
        """A known `unit` is set aside, or one that every cell has. A few, such as "2 doors", stay labels."""
        if unit:
            bare = pc.utf8_rtrim_whitespace(pc.utf8_slice_codeunits(cells, 0, -len(unit)))
            return cls(pc.if_else(pc.ends_with(cells, unit), bare, cells), unit)
        found = _UNIT.fullmatch(cells[0].as_py()) if len(cells) else None
        if found and pc.all(pc.ends_with(cells, found[1])).as_py() and len(pc.unique(cells)) > 4:
            return cls(pc.utf8_rtrim_whitespace(pc.utf8_slice_codeunits(cells, 0, -len(found[1]))), found[1])
        return cls(cells)

    @cached_property
    def plain(self) -> tuple[tuple[str, ...], NDArray[np.float64]] | None:
        """The decimal marks that it may have and the numbers, if every cell is as a program writes it."""
        if not len(self.cells) or not re.match(_PLAIN, self.cells[0].as_py().replace(",", ".")):
            return None
        text, ends = characters(self.cells)
        marks = tuple(mark for mark in DECIMAL_MARKS if _OTHER_MARK[mark].encode() not in text)
        if not marks or text.translate(None, b"0123456789.,-+eE"):
            return None
        cells = self.cells
        if "." not in marks:
            buffers = pa.py_buffer(ends), pa.py_buffer(text.translate(_COMMA_TO_POINT))
            cells = pa.StringArray.from_buffers(len(cells), *buffers)
        try:
            return marks, cells.cast(pa.float64()).to_numpy()
        except pa.ArrowInvalid:
            return None

    def readable(self, decimal: str) -> Mask:
        """The cells that are numbers with this decimal mark."""
        if decimal not in self._readable:
            known = self.plain and decimal in self.plain[0]
            found = np.ones(len(self.cells), bool) if known else matches(self.cells, _WRITTEN[decimal])
            self._readable[decimal] = found
        return self._readable[decimal]

    @cached_property
    def marks(self) -> list[str]:
        """The decimal marks with which every cell is a number. A few cells rule most marks out at once."""
        first = self.cells[:10].to_pylist()
        likely = [mark for mark in DECIMAL_MARKS if all(re.match(_WRITTEN[mark], cell) for cell in first)]
        return [mark for mark in likely if first and self.readable(mark).all()]

    @cached_property
    def doubtful(self) -> str | None:
        """A cell such as 1.234, if the whole column can be read in two ways."""
        if len(self.marks) < 2 or (self.plain and len(self.plain[0]) == 2):
            return None
        marked = self.cells.filter(matches(self.cells, r"\d[.,]\d"))
        return marked[0].as_py() if len(marked) else None

    def notation(self, decimal: str) -> Notation:
        """Whole numbers among decimal commas would part their thousands with a point."""
        text = characters(self.cells)[0] if len(self.cells) else b""
        thousands = _OTHER_MARK[decimal]
        has_decimals = decimal.encode() in text
        grouped = thousands.encode() in text or (decimal == "," and not has_decimals)
        return Notation(
            decimal if has_decimals or grouped else "", thousands if grouped else "", self.unit.strip()
        )

    def looks_grouped(self) -> bool:
        """Whoever writes 950 with no decimals would not pad 12.5 to 12.500."""
        padded, bare = matches(self.cells, r"[.,]\d\d0\b"), matches(self.cells, r"^[^.,]*[1-9][^.,]*$")
        return bool(padded.any() and bare.any())

    def signs(self) -> tuple[str, ...]:
        """The units, currency signs and percent signs in use."""
        units = (self.unit.strip(),) if self.unit else ()
        if self.plain:
            return units
        signed = self.cells.filter(matches(self.cells, _SIGN))
        return (*units, *pc.unique(pc.extract_regex(signed, f"(?P<sign>{_SIGN})").field("sign")).to_pylist())

    def values(self, decimal: str) -> NDArray[np.float64]:
        """NaN where a cell is not a number."""
        if self.plain and decimal in self.plain[0]:
            return self.plain[1]
        readable = self.readable(decimal)
        cells = self.cells.filter(readable)
        if matches(cells, rf"[^-\d{decimal}]").any():
            cells = pc.replace_substring_regex(cells, rf"{_SIGN}|{_SPACE}|[{_OTHER_MARK[decimal]}'’+)]", "")
            cells = pc.replace_substring_regex(cells, "[−–(]", "-")
            cells = pc.replace_substring_regex(cells, "[iI]nfinito|∞", "inf")
        values = np.full(len(readable), np.nan)
        values[readable] = pc.replace_substring(cells, ",", ".").cast(pa.float64()).to_numpy()
        return values


def in_either_mark(cells: list[str], decimal: str) -> NDArray[np.float64]:
    """Read with the decimal mark that fits more of them, or else `decimal`; the other reads the rest."""
    numerals = Numerals.of(pa.array(cells, pa.string()))
    mark = max((decimal, *DECIMAL_MARKS), key=lambda mark: numerals.readable(mark).sum())
    return np.where(numerals.readable(mark), numerals.values(mark), numerals.values(_OTHER_MARK[mark]))


def typed_number(text: str, comma_is_decimal: bool = False, notation: Notation = _UNSEEN) -> float:
    """A finite number with either decimal mark, or NaN. 1,234 is settled by its column, or else as said."""
    text = narrowed(text.strip()).removesuffix(notation.unit).rstrip()
    decimal = "," if "," in text else "."
    if Numerals(pa.array([text])).doubtful:
        decimal = notation.decimal_in(text) or (decimal if decimal == "." or comma_is_decimal else "")
    number = float(in_either_mark([text], decimal)[0]) if decimal else np.nan
    return number if np.isfinite(number) else np.nan


def find_decimal(columns: list[Numerals], separator: str) -> tuple[str, bool]:
    """The decimal mark for columns that could be read with either, and whether the file leaves no doubt."""
    proven = {column.marks[0] for column in columns if len(column.marks) == 1}
    if len(proven) == 1:
        return proven.pop(), True
    doubtful = next((column for column in columns if column.doubtful), None)
    if doubtful is None or separator == ",":
        return ".", not proven
    mark = "," if "," in (doubtful.doubtful or "") else "."
    return _OTHER_MARK[mark] if doubtful.looks_grouped() else mark, False
