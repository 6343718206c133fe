"""Settings that came with a table, and so stay behind with it. The history tells them from the user's own."""

from dataclasses import replace
from typing import Any

from pages.common.lesson.examples import is_example
from pages.common.lesson.lesson import Lesson
from pages.common.visit.codec import opened
from pages.common.visit.differences import OPENED, SUBJECTS
from pages.common.visit.value import Visit


def without_unchosen(lesson: Lesson, visit: Visit) -> Lesson:
    """`lesson` is the visit's, carried to another table. What names the data has its own rules."""
    free = dict(lesson.settings_but(lambda kind: kind.names_the_data))
    unchosen = {name for name in free if _came_with_the_table(visit, name, free[name])}
    return replace(lesson, settings=tuple(pair for pair in lesson.settings if pair[0] not in unchosen))


def _came_with_the_table(visit: Visit, name: str, value: Any) -> bool:
    """From a worked example, from a course's stop, or from the app, to suit a method to the table."""
    first, brought_by = visit.lesson, OPENED
    for entry in reversed(visit.history.past):
        before = opened(entry.lesson)
        if not before or before.method != first.method or before.setting(name) != value:
            brought_by = entry.subject
            break
        first = before
    if brought_by == OPENED and visit.stop:
        return True
    return brought_by == SUBJECTS["method"] or is_example(first)
