"""A screen as a JSON file, with the user's table in it. Opening one only reads values."""

import base64
import json
from typing import Any

from engine.reading import DataError, ReadOptions
from pages.lesson.data_choice import Upload
from pages.lesson.memo import Memo
from pages.locale import N_
from pages.registry import PAGES
from pages.sharing.data import OWN_TABLE
from pages.sharing.screen import VERSION, Reading, Screen, read, write
from pages.sharing.values import Document, Unread, changed, each, flag, one_of, parse, record, require, text

FORMAT = "splitlab-lesson"


class NotALesson(Exception):
    """Its argument is the message, still to be translated."""


def write_lesson_file(screen: Screen, memo: Memo) -> str:
    document = {"format": FORMAT, "version": VERSION, "page": screen.page} | write(screen, memo)
    if isinstance(source := screen.lesson.data.source, Upload):
        document["file"] = {
            "name": source.name,
            **changed(_write_options(source.options), _write_options(ReadOptions())),
            "base64": base64.b64encode(source.content).decode(),
        }
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def _write_options(options: ReadOptions) -> Document:
    return {
        "separator": options.separator,
        "decimal": options.decimal,
        "header": options.header,
        "missing": options.gaps,
        "merge_labels": options.merge_labels,
        "kinds": dict(options.kinds),
        "sheet": options.sheet,
    }


def read_lesson_file(content: bytes) -> Reading:
    """Raises NotALesson, or DataError if the table in it cannot be used."""
    try:
        document = parse(content)
        require(isinstance(document, dict) and document.pop("format", None) == FORMAT)
    except ValueError as error:
        raise NotALesson(N_("This is not a SplitLab lesson file. A table goes on the Data page.")) from error
    if document.pop("version", None) != VERSION:
        raise NotALesson(N_("This lesson file is from another version of SplitLab. Update to open it."))
    unread = Unread(document)
    page = unread.take("page", lambda value: one_of(value, PAGES), "")
    try:
        has_table = "file" in document or document.get("data") == OWN_TABLE
        upload = _read_upload(unread.entries.pop("file", None)) if has_table else None
        reading = read(unread.entries, page, upload)
    except DataError:
        raise
    except ValueError as error:
        raise NotALesson(N_("The table in this lesson file is damaged.")) from error
    unread.entries.clear()
    return Reading(reading.screen, unread.ignored + reading.ignored, reading.memo)


def _read_upload(value: Any) -> Upload:
    file = record(value, ("name", "base64", *_write_options(ReadOptions())))

    def optional(key: str, check: Any) -> Any:
        return None if file.get(key) is None else check(file[key])

    require(isinstance(kinds := file.get("kinds", {}), dict))
    options = ReadOptions(
        optional("separator", text),
        optional("decimal", text),
        optional("header", flag),
        optional("missing", lambda gaps: each(gaps, text)),
        flag(file.get("merge_labels", True)),
        tuple((text(name), one_of(kind, ("numeric", "categorical"))) for name, kind in kinds.items()),
        optional("sheet", text),
    )
    content = base64.b64decode(text(file.get("base64")), validate=True)
    return Upload(text(file.get("name", "")), content, options)
