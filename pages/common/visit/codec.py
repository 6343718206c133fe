"""A visit as the JSON that its tab keeps, and back. The types of `SavedVisit` say what there is.

Lessons and tables are written as in a link, and what comes back is checked as a link is.
"""

import hashlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar, get_args, get_origin

import msgspec

from pages.common.formats.screen import Reading, Screen, read, write
from pages.common.formats.tables import pack, unpack
from pages.common.formats.values import Document, require, text
from pages.common.lesson.course_tables import course_table, course_table_name
from pages.common.lesson.data_choice import DataChoice, Upload, source_title
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.page import Page
from pages.common.locale import N_, _
from pages.common.visit.history import MOST_ENTRIES, Entry, History, Unopened
from pages.common.visit.value import Notice, SavedVisit, Visit

Item = TypeVar("Item")

# A tab's storage holds about 5 million characters. What these leave is for the work.
MOST_KEPT_BYTES = 3_000_000  # of one table
_ROOM_FOR_TABLES, _ROOM_FOR_HISTORY = 4_200_000, 300_000
_NO_PAGE = Page("", "", "", tabs=())  # the steps and the view are kept apart from the lesson
_LOST = N_(
    "This could not be brought back: {names}. A tab keeps about {size} MB of tables. "
    "Upload it again, or open its lesson file under “Share and download”."
)


class Writer:
    """It remembers what it wrote last time, and nothing older, so that a run packs no table again."""

    def __init__(self) -> None:
        self._tables: dict[str, str] = {}
        self._known: dict[Hashable, Any] = {}
        self._before: dict[Hashable, Any] = {}

    def write(self, visit: Visit) -> Document:
        """An entry for each field, and the `tables`, which are given room in the order of the fields."""
        self._before, self._known, self._tables = self._known, {}, {}
        self._once(visit.lesson, lambda: write(Screen(visit.lesson), visit.results.memo))  # with its memo
        document = {each.name: self._plain(getattr(visit, each.name)) for each in fields(SavedVisit)}
        entries = MOST_ENTRIES
        while len(msgspec.json.encode(document["history"])) > _ROOM_FOR_HISTORY:
            entries //= 2
            document["history"] = self._plain(visit.history.nearest(entries))
        return document | {"tables": self._tables}

    def _once(self, key: Hashable, build: Callable[[], Item]) -> Item:
        if key not in self._known:
            self._known[key] = self._before[key] if key in self._before else build()
        return self._known[key]

    def _plain(self, value: Any) -> Any:
        match value:
            case Lesson():
                document = self._once(value, lambda: write(Screen(value), Memo(4)))
                return {"document": document, "uploads": self._plain(value.data.uploads)}
            case DataChoice():
                return self._plain(Lesson(value))
            case Upload():
                return self._table(value)
            case History(past, future):  # the nearest entries have the first claim to room
                return {"past": self._plain(past[::-1]), "future": self._plain(future[::-1])}
            case dict():
                return {key: self._plain(entry) for key, entry in value.items()}
            case list() | tuple():
                return list(map(self._plain, value))
        if is_dataclass(value):
            return {each.name: self._plain(getattr(value, each.name)) for each in fields(value)}
        return value

    def _table(self, upload: Upload) -> Document:
        reference = {"title": source_title(upload)}
        if name := course_table_name(upload):
            return reference | {"key": name}
        if len(upload.content) > MOST_KEPT_BYTES:
            return reference
        key, packed = self._once(upload, lambda: _packed(upload))
        if len(packed) + sum(map(len, self._tables.values())) <= _ROOM_FOR_TABLES:
            self._tables[key] = packed
        return reference | {"key": key}


def _packed(upload: Upload) -> tuple[str, str]:
    packed = pack(upload)
    return hashlib.sha256(packed.encode()).hexdigest()[:16], packed


class _Reader:
    """Each method raises ValueError for what it cannot use."""

    def __init__(self, tables: Any) -> None:
        self._tables = tables if isinstance(tables, dict) else {}
        self._unpacked: dict[str, Upload] = {}
        self.readings: dict[bytes, Reading] = {}  # of each lesson, by its JSON
        self.lost: list[str] = []

    def value(self, kind: Any, written: Any) -> Any:
        readers: dict[Any, Callable[[Any], Any]] = {
            Lesson: self._lesson,
            Lesson | None: lambda lesson: None if lesson is None else self._lesson(lesson),
            Lesson | Unopened: self._unopened,
            Lesson | Unopened | None: lambda lesson: None if lesson is None else self._unopened(lesson),
            DataChoice: lambda lesson: self._lesson(lesson).data,
            Upload: self._table,
            History: self._history,
        }
        if kind in readers:
            return readers[kind](written)
        if get_origin(kind) is dict:
            return self._by_name(get_args(kind)[1], written)
        return _typed(written, kind)

    def _by_name(self, kind: Any, written: Any) -> dict[str, Any]:
        kept = {}
        for name, entry in _typed(written, dict, deep=False).items():
            with suppress(ValueError):
                kept[text(name)] = self.value(kind, entry)
        return kept

    def _table(self, written: Any) -> Upload:
        reference = _typed(written, dict[str, str])
        key = reference.get("key", "")
        try:
            if key not in self._unpacked:
                self._unpacked[key] = course_table(key) or unpack(self._tables.get(key), 2 * MOST_KEPT_BYTES)
        except ValueError:
            self.lost.append(reference.get("title", ""))
            raise
        return self._unpacked[key]

    def _unopened(self, written: Any) -> Unopened:
        """If only its table of test rows is lost, the lesson comes back without it."""
        parts = _typed(written, dict[str, dict[str, Any]])
        require(parts.keys() == {"document", "uploads"})
        uploads = self._by_name(Upload, parts["uploads"])
        require(("file" in uploads) == ("file" in parts["uploads"]))
        return Unopened(parts["document"], uploads)

    def _lesson(self, written: Any) -> Lesson:
        if (key := msgspec.json.encode(written)) not in self.readings:
            self.readings[key] = _read(self._unopened(written))
        self.lost += self.readings[key].ignored
        return self.readings[key].screen.lesson

    def _history(self, written: Any) -> History:
        """Each list ends at the first entry whose table had no room, which is not worth a note."""
        lost, lists = list(self.lost), _typed(written, dict[str, list[dict[str, Any]]])
        history = History(self._entries(lists.get("past", [])), self._entries(lists.get("future", [])))
        self.lost = lost
        return history

    def _entries(self, written: list[Document]) -> tuple[Entry, ...]:
        entries = []
        with suppress(ValueError):
            for entry in written[:MOST_ENTRIES]:
                entries.append(
                    Entry(*(self.value(each.type, entry.get(each.name)) for each in fields(Entry)))
                )
        return tuple(reversed(entries))


def _typed(written: Any, kind: Any, deep: bool = True) -> Any:
    if deep:
        msgspec.json.encode(written)  # JSON can spell half of a character, which no page could send
    try:
        return msgspec.convert(written, kind)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from error


def _read(stored: Unopened) -> Reading:
    uploads = dict(stored.uploads)
    table = uploads.pop("file", None)
    return read(stored.document | uploads, _NO_PAGE, table)


def opened(lesson: Lesson | Unopened) -> Lesson | None:
    """None if it is damaged."""
    try:
        return lesson if isinstance(lesson, Lesson) else _read(lesson).screen.lesson
    except ValueError:
        return None


def read_visit(document: Document) -> Visit:
    """Whatever is damaged or missing gets its default. A notice names the tables and the work among it."""
    reader, values = _Reader(document.get("tables")), {}
    for each in fields(SavedVisit):
        with suppress(ValueError):
            values[each.name] = reader.value(each.type, document.get(each.name))
    visit = Visit(**values)
    for reading in reader.readings.values():
        if reading.screen.lesson is visit.lesson:
            visit.private = reading.memo  # so that its table is not read again
    if lost := reader.lost + ([] if "work" in values else [_("what you typed")]):
        visit.notice = Notice(_LOST, tuple(dict.fromkeys(lost)))
    return visit
