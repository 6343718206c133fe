"""How the releases of version 1 read a file, where today's reader does better."""

import re
from dataclasses import replace
from typing import Any

from engine.reading import Kind, ReadOptions, Remark, Table
from engine.reading.columns import is_missing
from engine.reading.numbers import is_number
from engine.reading.reader import Located, typed

# The reader's remarks on what an edition did not know how to read. A repair of the reader adds its own.
_UNKNOWN_TO_BOTH = {Remark.C45_MARKS, Remark.INTERRUPTION_SKIPPED, Remark.MARKUP_LOST}
_UNKNOWN_TO_THE_FIRST = {Remark.MERGED_CELLS, Remark.PRINTED_IN_PART}
_FIRST_COUNTED_OTHER_ROWS = {Remark.FILLER_SKIPPED, Remark.HEADER_JOINED, Remark.GROUP_HEADING_SKIPPED}

_FORMATS = {1: (None, "ARFF"), 2: (None, "ARFF", "Orange", "Markdown", "LaTeX")}
_ENCODINGS = {1: (None, "utf_8", "utf_16", "cp1252"), 2: (None, "utf_8", "utf_16", "cp1252", "gb18030")}
_WIDE_OR_DASH = re.compile("[\uff01-\uff5e‐‑–−]")


def with_old_kinds(table: Table, located: Located, options: ReadOptions) -> Table:
    """One word among numbers made a column categorical, unless its type was declared."""
    kinds: dict[str, Kind] = {}
    markers = table.dialect.missing_markers if table.dialect else ()
    for column, cells in zip(table.columns, located.layout.columns, strict=True):
        if column.kind == "numeric" and column.missing and not column.declared:
            blanks = cells.filter(table.frame[column.name].isna().to_numpy()).unique().to_pylist()
            words = {cell.strip() for cell in blanks}.difference(markers)
            if any(not is_missing(word) and not is_number(word) for word in words):
                kinds[column.name] = "categorical"
    if not kinds:
        return table
    old = typed(located, replace(options, kinds=(*options.kinds, *kinds.items())))
    columns = (replace(each, declared=table.column(each.name).declared) for each in old.columns)
    return replace(old, columns=tuple(columns))


def was_misread(table: Table, located: Located, options: ReadOptions, edition: int) -> bool:
    remarks = {note.kind for note in table.notes}
    if remarks & _UNKNOWN_TO_BOTH or located.dialect.format not in _FORMATS[edition]:
        return True
    if was_garbled(located, options, edition):
        return True
    footers = [note.texts[0] for note in table.notes if note.kind is Remark.FOOTER_SKIPPED]
    text = located.file.text if located.file else ""
    return edition == 1 and bool(
        remarks & _UNKNOWN_TO_THE_FIRST
        or rows_have_moved(table, located, edition)
        or any(len(footer.split()) == 1 for footer in footers)  # a page's number, or a stray word
        or (not text.isascii() and _WIDE_OR_DASH.search(text))
    )


def rows_have_moved(table: Table, located: Located, edition: int) -> bool:
    """Whether an edit's row number would now mean another row. A rule under the header was never a row."""
    first_row = located.layout.lines[0]
    notes = [note for note in table.notes if note.kind in _FIRST_COUNTED_OTHER_ROWS]
    moved = any(
        note.kind is not Remark.FILLER_SKIPPED or note.count > 1 or note.line > first_row for note in notes
    )
    return edition == 1 and (moved or located.dialect.format == "Orange")


def was_garbled(located: Located, options: ReadOptions, edition: int) -> bool:
    """By a wrong encoding, or by keeping the apostrophe that guards a download's cells."""
    misdecoded = options.encoding is None and located.dialect.encoding not in _ENCODINGS[edition]
    return misdecoded or bool(located.file and located.file.is_guarded)


def ungarbled(value: Any, table: Table, encoding: str) -> Any:
    """A JSON value, with the table's names and labels in place of their garbled spellings."""
    labels = (
        label
        for _name, cells in table.frame.select_dtypes("category").items()
        for label in cells.cat.categories
    )
    words: dict[str, str] = {}
    for word in (*table.frame.columns, *labels):
        written = word.encode(encoding, "replace")
        words |= {written.decode(wrong, "replace"): word for wrong in ("cp1252", "gb18030")}
        words[f"'{word}"] = word

    def swap(part: Any) -> Any:
        if isinstance(part, dict):
            return {swap(key): swap(entry) for key, entry in part.items()}
        if isinstance(part, list):
            return [swap(entry) for entry in part]
        return words.get(part, part) if isinstance(part, str) else part

    return swap(value)
