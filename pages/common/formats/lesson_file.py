"""A screen as a JSON file, with the user's table in it. Opening one only reads values."""

import json
from collections.abc import Mapping
from dataclasses import replace

from engine.reading import DataError
from engine.reading.decoding import decode
from pages.common.formats.data import OWN_TABLE
from pages.common.formats.screen import VERSION, Reading, Screen, as_shared, read, write
from pages.common.formats.tables import TABLE_KEYS, read_table, write_table
from pages.common.formats.values import Document, Unread, compact, one_of, parse, require
from pages.common.formats.version_1.files import from_lesson_file
from pages.common.formats.version_1.migration import read_version_1
from pages.common.lesson.as_read import for_oneself
from pages.common.lesson.memo import Memo
from pages.common.lesson.page import Page
from pages.common.lesson.results import Results
from pages.common.locale import N_

FORMAT = "splitlab-lesson"


class NotALesson(Exception):
    """Its argument is the message, still to be translated."""


def write_lesson_file(screen: Screen, memo: Memo, *, every_column: bool = False) -> str:
    """For others, unless it is to hold `every_column`."""
    if every_column:
        screen = replace(screen, lesson=for_oneself(Results(screen.lesson, memo)).lesson)
    else:
        screen = as_shared(screen, memo)
    document = {"format": FORMAT, "version": VERSION, "page": screen.page} | write(screen, memo)
    document |= {TABLE_KEYS[key]: write_table(upload) for key, upload in screen.lesson.data.uploads.items()}
    # An entry a line: indenting would give each cell a line of its own.
    entries = (f"  {json.dumps(key)}: {compact(value)}" for key, value in document.items())
    return "{\n" + ",\n".join(entries) + "\n}\n"


def is_lesson_file(content: bytes) -> bool:
    """Or is meant to be one: it may still be damaged."""
    if b"{" not in content[:100]:  # a large table need not be decoded twice
        return False
    try:
        text, _encoding = decode(content)
    except DataError:
        return False
    return text.lstrip().startswith("{") and f'"{FORMAT}"' in text


def read_lesson_file(content: bytes, pages: Mapping[str, Page]) -> Reading:
    """Raises NotALesson, or DataError if the table in it cannot be used."""
    try:
        document = parse(decode(content)[0])
        require(isinstance(document, dict) and document.pop("format", None) == FORMAT)
    except ValueError as error:
        if is_lesson_file(content):
            raise NotALesson(N_("This lesson file is damaged, or was cut short.")) from error
        raise NotALesson(N_("This is not a SplitLab lesson file. A table goes on the Data page.")) from error
    version = document.pop("version", None)
    if version not in (1, VERSION):
        raise NotALesson(N_("This lesson file is from another version of SplitLab. Update to open it."))
    unread = Unread(document)
    page = pages[unread.take("page", lambda value: one_of(value, pages), "")]
    try:
        reading = (_read if version == VERSION else _read_version_1)(unread.entries, page)
    except DataError:
        raise
    except ValueError as error:
        raise NotALesson(N_("The table in this lesson file is damaged.")) from error
    unread.entries.clear()
    return replace(reading, ignored=unread.ignored + reading.ignored)


def _read(document: Document, page: Page) -> Reading:
    if "validation" in document:
        document["validation"] = read_table(document["validation"])
    has_table = "table" in document or document.get("data") == OWN_TABLE
    upload = read_table(document.pop("table", None)) if has_table else None
    return read(document, page, upload)


def _read_version_1(document: Document, page: Page) -> Reading:
    if "validation" in document:
        document["validation"] = from_lesson_file(document["validation"]).upload
    has_table = "file" in document or document.get("data") == OWN_TABLE
    file = from_lesson_file(document.pop("file", None)) if has_table else None
    return read_version_1(document, page, file)
