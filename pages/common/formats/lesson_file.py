"""A screen as a JSON file, with the user's table in it. Opening one only reads values."""

import json
from collections.abc import Mapping

from engine.reading import DataError
from engine.reading.decoding import decode
from pages.common.formats.data import OWN_TABLE
from pages.common.formats.screen import VERSION, Reading, Screen, read, write
from pages.common.formats.tables import read_upload, write_upload
from pages.common.formats.values import Unread, one_of, parse, require
from pages.common.lesson.memo import Memo
from pages.common.lesson.page import Page
from pages.common.locale import N_

FORMAT = "splitlab-lesson"


class NotALesson(Exception):
    """Its argument is the message, still to be translated."""


def write_lesson_file(screen: Screen, memo: Memo) -> str:
    document = {"format": FORMAT, "version": VERSION, "page": screen.page} | write(screen, memo)
    document |= {key: write_upload(upload) for key, upload in screen.lesson.data.uploads.items()}
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def is_lesson_file(content: bytes) -> bool:
    """Or is meant to be one: it may still be damaged."""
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
        raise NotALesson(N_("This is not a SplitLab lesson file. A table goes on the Data page.")) from error
    if document.pop("version", None) != VERSION:
        raise NotALesson(N_("This lesson file is from another version of SplitLab. Update to open it."))
    unread = Unread(document)
    page = pages[unread.take("page", lambda value: one_of(value, pages), "")]
    try:
        has_table = "file" in document or document.get("data") == OWN_TABLE
        upload = read_upload(unread.entries.pop("file", None)) if has_table else None
        if "validation" in document:
            unread.entries["validation"] = read_upload(document["validation"])
        reading = read(unread.entries, page, upload)
    except DataError:
        raise
    except ValueError as error:
        raise NotALesson(N_("The table in this lesson file is damaged.")) from error
    unread.entries.clear()
    return Reading(reading.screen, unread.ignored + reading.ignored, reading.memo)
