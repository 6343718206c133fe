"""A visit as the JSON that its tab keeps, and back. What comes back is checked as a link is."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar

from pages.common.controls.state import MOST_KEPT_BYTES, Notice, Visit
from pages.common.controls.work import digest
from pages.common.formats.screen import LAST_STEP, Reading, Screen, read, write
from pages.common.formats.tables import pack, unpack
from pages.common.formats.values import Document, Unread, one_of, require, text, whole
from pages.common.lesson.course_tables import course_table, course_table_name
from pages.common.lesson.data_choice import Upload, source_title
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.undo import Earlier, loss
from pages.common.locale import LANGUAGES, N_, _
from pages.registry import PAGES

Item = TypeVar("Item")

_ROOM = 4_200_000  # characters for all the tables; the rest of the tab's storage is for the work
_LOST = N_(
    "This could not be brought back: {names}. A tab keeps about {size} MB of tables. "
    "Upload it again, or open its lesson file under “Share and download”."
)


class Writer:
    """It remembers what it wrote last time, and nothing older, so that a run packs no table again."""

    def __init__(self) -> None:
        self.tables: dict[str, str] = {}
        self._known: dict[Hashable, Any] = {}
        self._before: dict[Hashable, Any] = {}

    def write(self, visit: Visit, memo: Memo) -> Document:
        """All but the work and the `tables`, which are given room in the order in which they are named."""
        self._before, self._known, self.tables = self._known, {}, {}
        last = visit.earlier[-1] if visit.earlier and visit.undo_offered else None
        return {
            "lesson": self._lesson(visit.lesson, memo),
            "files": {name: self._table(upload) for name, upload in visit.files.items()},
            "own": visit.own and self._lesson(visit.own),
            "shelf": {name: self._lesson(Lesson(data)) for name, data in visit.shelf.items() if data.private},
            "undo": last
            and {"message": last.message, "lesson": self._lesson(last.lesson), "work": last.work},
            "language": visit.language,
            "steps": {name: max(0, min(int(step), LAST_STEP)) for name, step in visit.steps.items()},
            "view": dict(visit.view),
            "sheet": dict(visit.sheet),
            "stop": visit.stop,
        }

    def _once(self, key: Hashable, build: Callable[[], Item]) -> Item:
        if key not in self._known:
            self._known[key] = self._before[key] if key in self._before else build()
        return self._known[key]

    def _lesson(self, lesson: Lesson, memo: Memo | None = None) -> Document:
        document = self._once(lesson, lambda: write(Screen(lesson), memo or Memo(4)))
        return document | {key: self._table(upload) for key, upload in lesson.data.uploads.items()}

    def _table(self, upload: Upload) -> Document:
        reference = {"title": source_title(upload)}
        if name := course_table_name(upload):
            return reference | {"key": name}
        if len(upload.content) > MOST_KEPT_BYTES:
            return reference
        key, packed = self._once(upload, lambda: (digest(upload), pack(upload)))
        if len(packed) + sum(map(len, self.tables.values())) <= _ROOM:
            self.tables[key] = packed
        return reference | {"key": key}


class _Reader:
    def __init__(self, tables: Any) -> None:
        self.tables = tables if isinstance(tables, dict) else {}
        self.lost: list[str] = []

    def table(self, value: Any) -> Upload:
        require(isinstance(value, dict))
        try:
            key = str(value.get("key"))
            return course_table(key) or unpack(self.tables.get(key), 2 * MOST_KEPT_BYTES)
        except ValueError:
            self.lost.append(text(value.get("title")))
            raise

    def lesson(self, value: Any) -> Reading:
        require(isinstance(value, dict))
        document = dict(value)
        if "validation" in document:
            with suppress(ValueError):  # the lesson comes back without it
                document["validation"] = self.table(document.pop("validation"))
        reading = read(document, PAGES[""], self.table(document.pop("file")) if "file" in document else None)
        self.lost += reading.ignored
        return reading

    def earlier(self, value: Any) -> Earlier:
        require(isinstance(value, dict) and isinstance(value.get("work"), dict))
        lesson = self.lesson(value.get("lesson")).screen.lesson
        return Earlier(text(value.get("message")), lesson, work=value["work"])


def _by_name(check: Callable[[Any], Item]) -> Callable[[Any], dict[str, Item]]:
    """Reads an object, leaving out the entries that fail."""

    def entries(value: Any) -> dict[str, Item]:
        require(isinstance(value, dict))
        kept = {}
        for name, entry in value.items():
            with suppress(ValueError):
                kept[text(name)] = check(entry)
        return kept

    return entries


def restore(
    visit: Visit, screen: Document, tables: Any, work: Any, *, resume: bool, to_own: bool = False
) -> None:
    """The work always comes back.

    Unless the visit is to `resume`, the screen stays that of its new link, which may lead `to_own` table.
    """
    unread, reader = Unread(screen), _Reader(tables)
    reading = unread.take("lesson", reader.lesson, None)
    visit.files = unread.take("files", _by_name(reader.table), {})
    visit.shelf = unread.take("shelf", _by_name(lambda value: reader.lesson(value).screen.lesson.data), {})
    same = reading if screen.get("own") == screen.get("lesson") else unread.take("own", reader.lesson, None)
    visit.own = same.screen.lesson if same else None
    if isinstance(work, dict):
        visit.work = work
    else:
        reader.lost.append(_("what you typed"))
    if resume:
        if reading:
            visit.lesson, visit.private = reading.screen.lesson, reading.memo
        last = unread.take("undo", _Reader(tables).earlier, None)
        visit.earlier, visit.undo_offered = [last] if last else [], bool(last)
        visit.language = unread.take("language", lambda value: one_of(value, LANGUAGES), None)
        visit.steps = unread.take("steps", _by_name(whole), {})
        visit.view = unread.take("view", _by_name(text), {})
        visit.sheet = unread.take("sheet", _by_name(text), {})
        visit.stop = unread.take("stop", text, None)
    elif reading and (message := loss(reading.screen.lesson, (to_own and visit.own) or visit.lesson)):
        visit.earlier, visit.undo_offered = [Earlier(message, reading.screen.lesson)], True
    if reader.lost:
        visit.notice = Notice(visit.lesson, _LOST, tuple(dict.fromkeys(reader.lost)))
