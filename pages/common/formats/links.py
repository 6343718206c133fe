"""A screen as the query of a URL."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar
from urllib.parse import urlencode

from engine.reading import DataError, Note
from pages.common.formats.data import OWN_TABLE
from pages.common.formats.screen import SHEET, VERSION, Reading, Screen, as_shared, read, write
from pages.common.formats.tables import MOST_LINKED_BYTES, TABLE_KEYS, read_table_word, table_word
from pages.common.formats.values import Document, Unusable, compact, parse
from pages.common.formats.version_1.files import from_link
from pages.common.formats.version_1.migration import read_version_1
from pages.common.lesson.as_read import columns_in_use
from pages.common.lesson.course_tables import course_table, course_table_name, is_own_table
from pages.common.lesson.data_choice import Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.page import Page
from pages.common.lesson.results import Results
from pages.common.locale import N_
from pages.common.wording.reading import note_text

Table = TypeVar("Table")  # as a version stores it
Query = dict[str, list[str]]

LONGEST = 6000  # characters; many web servers refuse more than 8,000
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
_REPEATED = {"features", "without", "axes", "order", "class_counts", "also"}  # lists of names
_NO_SCREEN = {"lang", "guide"}  # an address with no more than these was not copied from a screen


def write_link(screen: Screen, memo: Memo) -> Query:
    """Of an upload, or of a lesson too long for a URL, only what says nothing about the table."""
    lesson = screen.lesson
    own = any(map(is_own_table, lesson.data.uploads.values()))
    if not own and (query := whole_link(screen, memo)) is not None:
        return query
    bare = Lesson(
        method=lesson.method,
        settings=lesson.settings_but(lambda kind: kind.names_the_data),
        ask=lesson.ask,
        decimals=lesson.decimals,
    )
    document = write(Screen(bare, language=screen.language, sheet=screen.sheet), memo)
    return to_query({"v": VERSION, "data": OWN_TABLE} | document)


def whole_link(screen: Screen, memo: Memo) -> Query | None:
    """With the columns in use of the user's table, if there is one. None if that would be too long."""
    if any(map(is_own_table, screen.lesson.data.uploads.values())):
        results = Results(screen.lesson, memo)
        if 2 * len(results.table.frame) * len(columns_in_use(results)) > MOST_LINKED_BYTES:
            return None  # without the wait to write it out: a cell takes two characters at least
        screen = as_shared(screen, memo)
    document = write(screen, memo)
    for key, upload in screen.lesson.data.uploads.items():
        name = course_table_name(upload)
        if not name and len(upload.content) >= MOST_LINKED_BYTES:
            return None
        document[TABLE_KEYS[key]] = name or table_word(upload)
    query = to_query({"v": VERSION} | document) if document else {}
    return query if len(urlencode(query, doseq=True)) <= LONGEST else None


def lacks_data(query: Query) -> bool:
    return query.get("data") == [OWN_TABLE] and "table" not in query


def read_link(query: Query, page: Page) -> Reading:
    """A link with no version is of the first. One of a later version could mean anything."""
    document = {key: _from_texts(key, texts) for key, texts in query.items()}
    version = document.pop("v", VERSION if query.keys() <= _NO_SCREEN else 1)
    if version == VERSION:
        return _read(document, page, _table, read, lambda table: table)
    if version == 1:
        return _read(document, page, from_link, read_version_1, lambda file: file.upload)
    return replace(read({}, page), ignored=list(query))


def _read(
    document: Document,
    page: Page,
    unpack: Callable[[Any], Table],
    read: Callable[[Document, Page, Table | None], Reading],
    upload_of: Callable[[Table], Upload],
) -> Reading:
    """A missing or damaged table leaves the rest of the link."""
    with suppress(ValueError):
        document["validation"] = upload_of(unpack(document.get("validation")))
    if document.get("data") != OWN_TABLE:
        return read(document, page, None)
    try:
        rest = {key: value for key, value in document.items() if key != "table"}
        return read(rest, page, unpack(document.get("table")))
    except DataError as error:
        why: Unusable = _RefusedTable(error.reason)
    except ValueError:
        why = Unusable(
            N_("The link's table is cut short or too large, or belongs to another server's course.")
        )
    del document["data"]
    reading = read(document, page, None)
    return replace(reading, reasons=reading.reasons | {"table": why}) if "table" in document else reading


class _RefusedTable(Unusable):
    def __init__(self, reason: Note) -> None:
        super().__init__()
        self.reason = reason

    def text(self, name: str) -> str:
        return note_text(self.reason)


def _table(value: Any) -> Upload:
    return course_table(value) or read_table_word(value)


def repeated(query: Query) -> list[str]:
    """The keys that have several values, of which only the last is read."""
    return [key for key, texts in query.items() if key not in _REPEATED and len(set(texts)) > 1]


def to_query(document: Document) -> Query:
    def as_text(value: Any) -> str:
        return value if isinstance(value, str) else compact(value)

    return {key: value if key in _REPEATED else [as_text(value)] for key, value in document.items()}


def _from_texts(key: str, texts: list[str]) -> Any:
    if key in _REPEATED:
        return texts
    try:
        return texts[-1] if key in _TEXTS or "." in key or key.startswith(SHEET) else parse(texts[-1])
    except ValueError:
        return texts[-1]  # a word, such as entropy
