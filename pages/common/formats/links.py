"""A screen as the query of a URL."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from pages.common.formats.data import OWN_TABLE
from pages.common.formats.screen import SHEET, VERSION, Reading, Screen, read, write
from pages.common.formats.tables import pack, unpack
from pages.common.formats.values import Document, parse
from pages.common.lesson.course_tables import course_table, course_table_name, is_own_table
from pages.common.lesson.data_choice import Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.page import Page

Query = dict[str, list[str]]

LONGEST = 6000  # characters; many web servers refuse more than 8,000
_MOST_TABLE_BYTES = 1_000_000  # however well it compresses
# Never read as JSON.
_TEXTS = {
    "data",
    "target",
    "task",
    "method",
    "pruning",
    "lang",
    "guide",
    "table",
    "text",
    "counts",
    "validation",
}
_REPEATED = {"features", "without", "axes", "order", "class_counts"}  # lists of names


def write_link(screen: Screen, memo: Memo) -> Query:
    """Of an upload, or of a lesson too long for a URL, only what says nothing about the table."""
    lesson = screen.lesson
    own = any(map(is_own_table, lesson.data.uploads.values()))
    if not own and (query := whole_link(screen, memo)) is not None:
        return query
    bare = Lesson(
        method=lesson.method, settings=lesson.settings_but(lambda kind: kind.names_the_data), ask=lesson.ask
    )
    document = write(Screen(bare, language=screen.language, sheet=screen.sheet), memo)
    return to_query({"v": VERSION, "data": OWN_TABLE} | document)


def whole_link(screen: Screen, memo: Memo) -> Query | None:
    """With the user's table in it, if there is one. None if that would be too long."""
    document = write(screen, memo)
    for key, upload in screen.lesson.data.uploads.items():
        if is_own_table(upload) and len(upload.content) > _MOST_TABLE_BYTES // 2:
            return None
        document["table" if key == "file" else key] = course_table_name(upload) or pack(upload)
    query = to_query({"v": VERSION} | document) if document else {}
    return query if len(urlencode(query, doseq=True)) <= LONGEST else None


def lacks_data(query: Query) -> bool:
    return query.get("data") == [OWN_TABLE] and "table" not in query


def read_link(query: Query, page: Page) -> Reading:
    """A link with no version is of the first. One of another version could mean anything."""
    document = {key: _from_texts(key, texts) for key, texts in query.items()}
    if document.pop("v", VERSION) != VERSION:
        return replace(read({}, page), ignored=list(query))
    with suppress(ValueError):
        document["validation"] = _table(document.get("validation"))
    if document.get("data") == OWN_TABLE:
        with suppress(ValueError):  # a missing or damaged table leaves the rest of the link
            rest = {key: value for key, value in document.items() if key != "table"}
            return read(rest, page, _table(document.get("table")))
        del document["data"]
    return read(document, page)


def _table(value: Any) -> Upload:
    return course_table(value) or unpack(value, _MOST_TABLE_BYTES)


def repeated(query: Query) -> list[str]:
    """The keys that have several values, of which only the last is read."""
    return [key for key, texts in query.items() if key not in _REPEATED and len(set(texts)) > 1]


def to_query(document: Document) -> Query:
    def as_text(value: Any) -> str:
        compact = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        return value if isinstance(value, str) else compact

    return {key: value if key in _REPEATED else [as_text(value)] for key, value in document.items()}


def _from_texts(key: str, texts: list[str]) -> Any:
    if key in _REPEATED:
        return texts
    try:
        return texts[-1] if key in _TEXTS or "." in key or key.startswith(SHEET) else parse(texts[-1])
    except ValueError:
        return texts[-1]  # a word, such as entropy
