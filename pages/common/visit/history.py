"""The changes that can be undone and redone."""

from dataclasses import dataclass, field

from pages.common.formats.values import Document
from pages.common.lesson.data_choice import Upload
from pages.common.lesson.lesson import Lesson

MOST_ENTRIES = 100
_MOST_BYTES = 5_000_000  # of the replaced tables, besides the latest


@dataclass(frozen=True)
class Unopened:
    """A lesson that came back from the tab. Checking it means reading its table, so that waits for Undo."""

    document: Document
    uploads: dict[str, Upload]


@dataclass(frozen=True)
class Entry:
    """The other side of a change. Of the steps and the view it has only what changed; None means unset."""

    subject: str  # what was changed, still to be translated
    lesson: Lesson | Unopened
    steps: dict[str, int | None] = field(default_factory=dict)
    view: dict[str, str | None] = field(default_factory=dict)
    displaced: Lesson | Unopened | None = None  # has the data whose place on the shelf was taken

    @property
    def tables(self) -> set[bytes]:
        lessons = filter(None, (self.lesson, self.displaced))
        uploads = (each.uploads if isinstance(each, Unopened) else each.data.uploads for each in lessons)
        return {upload.content for each in uploads for upload in each.values()}


@dataclass(frozen=True)
class History:
    """In both lists, the last entry is the nearest to the present."""

    past: tuple[Entry, ...] = ()
    future: tuple[Entry, ...] = ()

    def after(self, entry: Entry) -> "History":
        return History(_bounded((*self.past, entry)))

    def nearest(self, count: int) -> "History":
        return History(self.past[-count:], self.future[-count:]) if count else History()


def _bounded(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """The latest of them, so that replaced tables do not pile up in memory."""
    latest, older = entries[-1].tables, set[bytes]()
    for kept, entry in enumerate(reversed(entries)):
        older |= entry.tables - latest
        if kept == MOST_ENTRIES or sum(map(len, older)) > _MOST_BYTES:
            return entries[-kept:]
    return entries
