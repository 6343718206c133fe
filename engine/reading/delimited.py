"""Text files: which character separates the cells, and the rows that it gives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from engine.costs import before_reading
from engine.reading.guards import has_guards, unguarded
from engine.reading.limits import MAX_CELLS, MAX_COLUMNS, MAX_LINE_LENGTH, MAX_ROWS
from engine.reading.notes import Cause, Note, UnreadableTable
from engine.reading.records import Records, check_with_margins, collect, from_columns
from engine.reading.table import SEPARATORS, SPACES

_SAMPLE_CHARACTERS = 2 * MAX_LINE_LENGTH
_SAMPLE_LINES = 200
_CELL_SECONDS = 0.45e-6

_WIDE_SEPARATORS = {"\uff0c": ",", "\uff1b": ";", "\u3000": " "}
_SEPARATOR_HINT = re.compile(r'\s*"?sep=([,;|\t ])"?[,;|\t ]*\n', re.IGNORECASE)
_QUOTED = r"""(?:"(?:[^"]|""){0,2000}+"|'(?:[^'\n]|''|\n(?![^']*\n)){0,2000}+')"""
_QUOTED_CELL = re.compile(rf"(?<![^\s,;|]){_QUOTED}(?![^\s,;|])")
_COMMA_OUTSIDE_NUMBER = re.compile(r"(?<!\d),|,(?!\d)")
_SEPARATOR_IN_WORD = re.compile(r"[;|]|(?<!\d),|,(?!\d)|[:/][\d.]*,")


@dataclass(frozen=True)
class Delimited:
    text: str
    separator: str
    quote: str
    quotes_text: bool  # as R does, which writes a missing value as NA and the label as "NA"

    @cached_property
    def is_guarded(self) -> bool:
        """As a download is, against formulas. An apostrophe that is the quotation mark is no guard."""
        return self.quote == '"' and has_guards(self.text)

    def records(self) -> Records:
        rows, width = self.text.count("\n"), self.width
        if rows * width <= MAX_CELLS:
            before_reading(rows * width, _CELL_SECONDS)
            return self._even_records() or collect(self._rows(), rows)
        filled = re.compile(rf"^[\t {self.separator}]*+[^\n]", re.MULTILINE)  # a sheet exports empty rows too
        check_with_margins(sum(1 for _line in filled.finditer(self.text)), width)
        before_reading(min(rows * width, len(self.text)), _CELL_SECONDS)
        return collect(self._rows(), rows)

    @property
    def width(self) -> int:
        """Of its first lines, without empty cells at the end."""
        lines = self.text[:_SAMPLE_CHARACTERS].split("\n")[:_SAMPLE_LINES]
        bare = [_QUOTED_CELL.sub("_", line).rstrip(self.separator) for line in lines if line.strip()]
        widths = [len(line.split(None if self.separator == SPACES else self.separator)) for line in bare]
        return max(widths[0], median_low(widths)) if widths else 1

    def _even_records(self) -> Records | None:
        """Arrow reads a clean file ten times as fast: one row a line, of one width, with no stray quote."""
        width = self.text[: MAX_LINE_LENGTH + 1].split("\n", 1)[0].count(self.separator) + 1
        if self.separator == SPACES or self.is_guarded or not 1 < width <= MAX_COLUMNS:
            return None
        content, quote, separator = self.text.encode(), self.quote, f"\\x{ord(self.separator):02x}"
        cell = rf"(?:{quote}(?:[^{quote}\n]|{quote}{quote})*{quote}|[^{quote}{separator}\n]*)"
        clean = rf"^(?:{cell}[{separator}\n])*{cell}$"
        if quote in self.text and not pc.match_substring_regex(pa.scalar(content), clean).as_py():
            return None
        try:
            table = pyarrow.csv.read_csv(
                pa.BufferReader(content),
                # A line that spans more than two blocks fails, and so none can be past the limit.
                pyarrow.csv.ReadOptions(
                    use_threads=False, block_size=MAX_LINE_LENGTH // 2 - 1, autogenerate_column_names=True
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=self.separator, quote_char=quote, ignore_empty_lines=False
                ),
                pyarrow.csv.ConvertOptions(
                    check_utf8=False, column_types={f"f{i}": pa.string() for i in range(width)}
                ),
            )
        except pa.ArrowInvalid:
            return None
        return from_columns(table.columns) if len(table) <= MAX_ROWS + 1 else None

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row with the number of the line on which it starts."""
        # Spaces around a quoted cell are padding, but csv would take them for part of the cell.
        separator, quote = re.escape(self.separator), self.quote
        text = re.sub(rf"{quote}(?<=[^\s{separator}{quote}]{quote}) +(?={separator}|\n|$)", quote, self.text)
        padded = self.separator == SPACES or re.search(rf"{separator} +{quote}", text) is not None
        reader = csv.reader(
            self._lines(text), delimiter=self.separator, quotechar=quote, skipinitialspace=padded, strict=True
        )
        line = 1
        try:
            for cells in reader:
                if len(cells) > MAX_COLUMNS + 1 and any(cells[MAX_COLUMNS + 1 :]):
                    raise UnreadableTable(Note(Cause.TOO_MANY_COLUMNS, line=line, expected=MAX_COLUMNS))
                yield line, [*map(unguarded, cells)] if self.is_guarded else cells
                line = reader.line_num + 1
        except csv.Error:
            raise UnreadableTable(Note(Cause.OPEN_QUOTE, line=line)) from None

    def _lines(self, text: str) -> Iterator[str]:
        # A StringIO would hold four bytes for each character.
        for number, line in enumerate(io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8"), 1):
            if len(line) > MAX_LINE_LENGTH:
                raise UnreadableTable(Note(Cause.LINE_TOO_LONG, line=number, expected=MAX_LINE_LENGTH))
            yield line.replace("\t", " ").strip() + "\n" if self.separator == SPACES else line


def with_narrow_separators(text: str) -> str:
    """A Chinese or Japanese keyboard types wide commas and spaces, which may be what divides the cells."""
    if not text.isascii():
        lines = [line for line in text[:_SAMPLE_CHARACTERS].split("\n")[:_SAMPLE_LINES] if line.strip()]
        best = max((*SEPARATORS, *_WIDE_SEPARATORS), key=lambda candidate: _evenness(lines, candidate))
        best = "\u3000" if best == SPACES else best
        if best in _WIDE_SEPARATORS and all(best in line for line in lines):
            return text.replace(best, _WIDE_SEPARATORS[best])
    return text


def delimit(text: str, separator: str | None) -> Delimited:
    """Work out the quotation mark, and the separator unless it is given."""
    if hint := _SEPARATOR_HINT.match(text):
        separator = separator or hint[1]
        text = "\n" * hint[0].count("\n") + text[hint.end() :]  # the lines keep their numbers
    sample = "\n".join(text[:_SAMPLE_CHARACTERS].lstrip("\n").split("\n")[:_SAMPLE_LINES])
    bare = _QUOTED_CELL.sub("_", sample)
    lines = [line for line in bare.split("\n") if line.strip()]
    if not separator:
        separator = max(SEPARATORS, key=lambda candidate: _evenness(lines, candidate))
        separator = SPACES if separator == "\t" and _mix_tabs_and_spaces(lines) else separator
    ends = re.escape(separator) + r"\n"
    marks = Counter(cell[-1] for cell in re.findall(rf"(?<![^{ends}]) ?{_QUOTED}(?![^{ends}])", sample))
    quote = "'" if marks["'"] > marks['"'] else '"'
    quotes_text = sample.startswith(quote) and marks[quote] > len(sample.partition("\n")[0].split(separator))
    return Delimited(text, separator, quote, quotes_text)


def _mix_tabs_and_spaces(lines: list[str]) -> bool:
    """Together they cut every line alike. Tabs alone do not, or leave numbers aligned within a cell."""
    together, by_tabs = {len(line.split()) for line in lines}, [line.count("\t") + 1 for line in lines]
    if len(together) != 1 or min(together) <= median_low(by_tabs):
        return False
    aligned = sum(re.search(r"[\d.]  +[-\d]", line) is not None for line in lines)
    return len(set(by_tabs)) > 1 or aligned > len(lines) / 2


def _evenness(lines: list[str], separator: str) -> float:
    """How many of the lines `separator` cuts into one same number of cells, two or more."""
    if separator == SPACES:
        widths = [1 if _SEPARATOR_IN_WORD.search(line) else len(line.split()) for line in lines]
    else:
        widths = [line.count(separator) + 1 for line in lines]
    counts = Counter(width for width in widths if width > 1)
    if not counts:
        return 0
    ((usual, count),) = counts.most_common(1)
    even = (line for line, width in zip(lines, widths, strict=True) if width == usual)
    if separator == "," and not any(map(_COMMA_OUTSIDE_NUMBER.search, even)):
        return 0.6 * count  # these may all be decimal commas
    if separator != SPACES:
        return count
    # Spaces are everywhere in titles and labels, so they have to win clearly. Runs of tabs need not.
    return 0.7 * count if any(" " in line for line in lines) else count
