"""Text files: which character separates the cells, and the rows that it gives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import charset_normalizer

from engine.reading.limits import MAX_COLUMNS, MAX_LINE_LENGTH, MAX_LINES, MAX_ROWS
from engine.reading.notes import Cause, Note, UnreadableTable
from engine.reading.table import SEPARATORS, SPACES

_SAMPLE_CHARACTERS = 2 * MAX_LINE_LENGTH
_SAMPLE_LINES = 200

_BINARY = re.compile(r"[\x00-\x08]")
_MARKUP = re.compile(r"\s*<(!doctype|!--|\?xml|(html|head|body|meta|table|div)[\s>])", re.IGNORECASE)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*\[')
_SEPARATOR_HINT = re.compile(r'\s*"?sep=([,;|\t ])"?[,;|\t ]*\n', re.IGNORECASE)
_QUOTED = {
    quote: re.compile(rf"(?<![^\s,;|]){quote}(?:[^{quote}]|{quote}{quote}){{0,2000}}+{quote}(?![^\s,;|])")
    for quote in "\"'"
}
_COMMA_OUTSIDE_NUMBER = re.compile(r"(?<!\d),|,(?!\d)")
_SEPARATOR_IN_WORD = re.compile(r"[;|]|(?<!\d),|,(?!\d)|[:/][\d.]*,")


@dataclass(frozen=True)
class Delimited:
    text: str
    encoding: str
    separator: str
    quote: str
    quotes_text: bool  # as R does, which writes a gap as NA and the label as "NA"

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row with the number of the line on which it starts."""
        # Spaces around a quoted cell are padding, but csv would take them for part of the cell.
        gap, quote = re.escape(self.separator), self.quote
        text = re.sub(rf"{quote}(?<=[^\s{gap}{quote}]{quote}) +(?={gap}|\n|$)", quote, self.text)
        padded = self.separator == SPACES or f" {quote}" in text
        reader = csv.reader(
            self._lines(text), delimiter=self.separator, quotechar=quote, skipinitialspace=padded, strict=True
        )
        line = 1
        try:
            for cells in reader:
                if len(cells) > MAX_COLUMNS + 1 and any(cells[MAX_COLUMNS + 1 :]):
                    raise UnreadableTable(Note(Cause.TOO_MANY_COLUMNS, line=line, expected=MAX_COLUMNS))
                yield line, cells
                line = reader.line_num + 1
        except csv.Error:
            raise UnreadableTable(Note(Cause.OPEN_QUOTE, line=line)) from None

    def _lines(self, text: str) -> Iterator[str]:
        # A StringIO would hold four bytes for each character.
        for number, line in enumerate(io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8"), 1):
            if len(line) > MAX_LINE_LENGTH:
                raise UnreadableTable(Note(Cause.LINE_TOO_LONG, line=number, expected=MAX_LINE_LENGTH))
            yield line.replace("\t", " ").strip() + "\n" if self.separator == SPACES else line


def open_text(content: bytes, separator: str | None) -> Delimited:
    decoded = charset_normalizer.from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None or _BINARY.search(str(decoded)[:_SAMPLE_CHARACTERS]):
        raise UnreadableTable(Note(Cause.NOT_TEXT))
    text = str(decoded).replace("\r\n", "\n").replace("\r", "\n").strip("\ufeff\x1a")
    if _MARKUP.match(text):
        raise UnreadableTable(Note(Cause.WEB_PAGE))
    if _JSON.match(text):
        raise UnreadableTable(Note(Cause.JSON))
    if text.count("\n") > MAX_LINES:
        raise UnreadableTable(Note(Cause.TOO_MANY_ROWS, expected=MAX_ROWS))
    if hint := _SEPARATOR_HINT.match(text):
        separator = separator or hint[1]
        text = "\n" * hint[0].count("\n") + text[hint.end() :]  # the lines keep their numbers
    sample = text[:_SAMPLE_CHARACTERS]
    quote = _find_quote(sample)
    bare, n_quoted = _QUOTED[quote].subn("_", sample)
    lines = [line for line in bare.split("\n") if line.strip()][:_SAMPLE_LINES]
    separator = separator or max(SEPARATORS, key=lambda candidate: _evenness(lines, candidate))
    quotes_text = sample.lstrip().startswith(quote) and n_quoted > len(lines)
    return Delimited(text, decoded.encoding, separator, quote, quotes_text)


def _find_quote(sample: str) -> str:
    """The mark that wraps more cells, not counting those that stand inside the other kind."""
    n_double = len(_QUOTED['"'].findall(sample))
    bare = _QUOTED['"'].sub("_", sample)
    n_single = sum("\n" not in cell for cell in _QUOTED["'"].findall(bare))
    return "'" if n_single > n_double else '"'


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
    # Spaces are everywhere in titles and labels, so they have to win clearly.
    return 0.7 * count if separator == SPACES else count
