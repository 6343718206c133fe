"""All that one browser tab has. A field of `SavedVisit` outlives a reload without being listed elsewhere."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.reading import DataError
from pages.common.formats.values import Unusable
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.visit.history import History

_SHARED = Memo(16, most_bytes=256 * 2**20)  # samples and generators: computed once for a whole class
_PRIVATE_RESULTS = 48


def token() -> str:
    return secrets.token_hex(8)


def private_memo() -> Memo:
    return Memo(_PRIVATE_RESULTS)


@dataclass(frozen=True)
class Cue:
    """Where the server believes a player to be. While `name` stays, the player keeps its own place."""

    name: str
    step: int


@dataclass(frozen=True)
class Notice:
    """What a link, a lesson file or the tab's storage could not bring."""

    message: str  # still to be translated, as is the preface
    names: tuple[str, ...] = ()
    preface: str = ""
    reasons: Mapping[str, Unusable] = field(default_factory=dict)  # by name


@dataclass
class OnScreen:
    lesson: Lesson = field(default_factory=Lesson)
    language: str | None = None  # if one was chosen
    steps: dict[str, int] = field(default_factory=dict)  # each player's position
    cues: dict[str, Cue] = field(default_factory=dict)
    view: dict[str, str] = field(default_factory=dict)
    sheet: dict[str, str] = field(default_factory=dict)  # the Practice page's parameters in a link
    stop: str | None = None  # of the guided path
    opening: str = field(default_factory=token)  # marks the browser's entries since the last link


@dataclass
class Work:
    """What the user has made and is not in the lesson."""

    work: dict[str, Any] = field(default_factory=dict)  # drafts, answers and progress
    retyped: dict[str, int] = field(default_factory=dict)  # how often the app has rewritten each text box
    files: dict[str, Upload] = field(default_factory=dict)  # besides the lesson's table
    own: Lesson | None = None  # the latest that a link could not hold
    shelf: dict[str, DataChoice] = field(default_factory=dict)  # data that was left for other data


@dataclass
class SavedVisit(Work, OnScreen):
    history: History = field(default_factory=History)


@dataclass
class Visit(SavedVisit):
    """With what only the server needs."""

    spoken: str = "en"  # the language in use, which a callback cannot get from `language`
    destination: str | None = None  # the page to go to
    lesson_file: bytes | None = None  # given to a page that expected a table, for the shell to open
    # Each of these three stays until it is dismissed, or the next change comes.
    refusal: DataError | None = None
    notice: Notice | None = None
    set_aside: tuple[str, ...] = ()  # the work that the last change could not keep, still to be translated
    private: Memo = field(default_factory=private_memo)  # goes when the visitor does

    @property
    def results(self) -> Results:
        return results_of(self.lesson, self.private, self.spoken)


def results_of(lesson: Lesson, private: Memo, language: str) -> Results:
    return Results(lesson, private if lesson.data.private else _SHARED, language)
