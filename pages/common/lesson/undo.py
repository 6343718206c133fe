"""What a change takes away from the user, and the way back to it."""

from dataclasses import dataclass, field
from typing import Any

from pages.common.lesson.course_tables import is_own_table
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.locale import N_

_MOST_STATES = 30
_MOST_BYTES = 5_000_000  # of the replaced tables, besides the latest


@dataclass(frozen=True)
class Earlier:
    """How things stood before a change."""

    message: str  # what the change did, still to be translated; empty if it took nothing away
    lesson: Lesson
    steps: dict[str, int] = field(default_factory=dict)
    view: dict[str, str] = field(default_factory=dict)
    work: dict[str, Any] = field(default_factory=dict)  # only the entries that the change replaced


def loss(old: Lesson, new: Lesson) -> str | None:
    """What `new` lacks of the user's work in `old`, as a sentence that is still to be translated."""
    if is_own_table(old.data.source) and _content(old.data) != _content(new.data):
        return N_("Your table was replaced.")
    if old.data.edits and (table_of(old) != table_of(new) or not new.data.edits):
        return N_("Your changes to the table were set aside.")
    if is_own_table(old.data.validation) and _test_content(old.data) != _test_content(new.data):
        return N_("Your table of test rows was set aside.")
    if not old.descriptor.learns and old.setting("text").strip() and new.method != old.method:
        return N_("Your typed tree was set aside.")
    if new.imposed[: len(old.imposed)] != old.imposed:
        return N_("Some of your own splits were removed.")
    return None


def table_of(lesson: Lesson) -> object:
    """The same for two ways of reading one file."""
    return _content(lesson.data) or lesson.data.source


def _content(choice: DataChoice) -> bytes | None:
    return choice.source.content if isinstance(choice.source, Upload) else None


def _test_content(choice: DataChoice) -> bytes | None:
    return choice.validation.content if isinstance(choice.validation, Upload) else None


def _contents(state: Earlier) -> set[bytes]:
    return {upload.content for upload in state.lesson.data.uploads.values()}


def bounded(states: list[Earlier]) -> list[Earlier]:
    """The latest of them, so that replaced tables do not pile up in memory."""
    latest, older = _contents(states[-1]), set[bytes]()
    for kept, state in enumerate(reversed(states)):
        older |= _contents(state) - latest
        if kept == _MOST_STATES or sum(map(len, older)) > _MOST_BYTES:
            return states[-kept:]
    return states
