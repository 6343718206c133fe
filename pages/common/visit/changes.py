"""Every change of lesson is made here, and is one entry of the visit's history."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from engine.practice.decisions import without
from engine.reading import DataError
from pages.common.lesson.data_choice import STABLE, DataChoice
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.view import still_applying
from pages.common.locale import N_
from pages.common.visit import differences
from pages.common.visit.carrying import carried
from pages.common.visit.codec import opened
from pages.common.visit.differences import DECISION_UNDONE, OPENED, SUBJECTS, shelf_id, table_of
from pages.common.visit.history import Entry, History
from pages.common.visit.unchosen import without_unchosen
from pages.common.visit.value import Notice, Visit, private_memo, results_of

Value = TypeVar("Value")

_DAMAGED = N_("That change could not be brought back.")


@contextmanager
def one_change(visit: Visit, subject: str | None = None) -> Iterator[None]:
    """Whatever the block does to the lesson, the steps and the view is one entry.

    Under a `subject`, it is an entry also if it only replaces something in the view.
    """
    before = _copy(visit)
    yield
    old, new = before.lesson, visit.lesson
    visit.history = before.history
    if old == new and not (subject and before.view.items() - visit.view.items()):
        return
    visit.history = before.history.after(_entry(subject or differences.subject(old, new), before, visit))
    # A lesson that is still as its link gave it holds no choice of the user's.
    untouched = all(entry.subject == OPENED for entry in before.history.past[-1:])
    chosen = new if subject == OPENED and untouched else old
    displaced = (before.shelf | {shelf_id(old.data): old.data}).get(shelf_id(new.data), new.data)
    _dismiss(visit)
    visit.set_aside = differences.set_aside(chosen, new, displaced, opened=subject == OPENED)


def change(visit: Visit, new: Lesson) -> None:
    with one_change(visit):
        _show(visit, new)


def change_data(visit: Visit, choice: DataChoice) -> bool:
    """Take the new data if it can be used. If not, the old stays, and `visit.refusal` says why."""
    old = results_of(visit.lesson, visit.private, STABLE)
    # A new private memo lets go of all that was computed from the previous table.
    same_cells = (choice.source, choice.edits) == (old.lesson.data.source, old.lesson.data.edits)
    private = visit.private if same_cells else private_memo()
    try:
        lesson = carried(old, results_of(Lesson(choice), private, STABLE))
    except DataError as error:
        visit.refusal = error.with_traceback(None)
        return False
    if shelf_id(choice) != shelf_id(old.lesson.data):
        lesson = without_unchosen(lesson, visit)
    visit.private, visit.refusal = private, None
    change(visit, lesson)
    return True


def undo(visit: Visit) -> None:
    past, future = visit.history.past, visit.history.future
    if past:
        visit.history = History(past[:-1], future + _go_to(visit, past[-1]))


def redo(visit: Visit) -> None:
    past, future = visit.history.past, visit.history.future
    if future:
        visit.history = History(past + _go_to(visit, future[-1]), future[:-1])


def undo_decision(visit: Visit) -> None:
    """Take back the user's last split or stop, whatever came since, and bring back those that it replaced."""
    now = visit.lesson
    if not now.imposed:
        return
    last, others = now.imposed[-1], now.imposed[:-1]
    decisions = (each.lesson for each in reversed(visit.history.past) if each.subject == SUBJECTS["imposed"])
    earlier = (lesson.imposed for lesson in map(opened, decisions) if lesson and lesson.data == now.data)
    before_it = (each for each in earlier if last not in each and without(each, last[0]) == others)
    with one_change(visit, DECISION_UNDONE):
        _show(visit, now.with_imposed(next(before_it, others)))


def _show(visit: Visit, new: Lesson) -> None:
    old = visit.lesson
    if shelf_id(old.data) != shelf_id(new.data):
        visit.shelf[shelf_id(old.data)] = old.data
        visit.shelf.pop(shelf_id(new.data), None)
    other_table, other_method = table_of(new.data) != table_of(old.data), new.method != old.method
    if other_table or other_method:
        visit.view = still_applying(visit.view, other_table=other_table, other_method=other_method)
    if _lecture(new) != _lecture(old):
        visit.steps.clear()
    visit.lesson = new


def _lecture(lesson: Lesson) -> object:
    """Another lecture starts from its first step."""
    return table_of(lesson.data), lesson.data.target, lesson.method


def _go_to(visit: Visit, entry: Entry) -> tuple[Entry, ...]:
    """Returns the way back, unless the entry is damaged."""
    _dismiss(visit)
    if (lesson := opened(entry.lesson)) is None:
        visit.notice = Notice(_DAMAGED)
        return ()
    before = _copy(visit)
    if table_of(lesson.data) != table_of(visit.lesson.data):
        visit.private = private_memo()
    _show(visit, lesson)
    visit.steps, visit.view = _overlaid(visit.steps, entry.steps), _overlaid(visit.view, entry.view)
    if displaced := entry.displaced and opened(entry.displaced):
        visit.shelf[shelf_id(displaced.data)] = displaced.data
    return (_entry(entry.subject, before, visit),)


def _dismiss(visit: Visit) -> None:
    visit.refusal, visit.notice, visit.set_aside = None, None, ()


def _copy(visit: Visit) -> Visit:
    return replace(visit, steps=dict(visit.steps), view=dict(visit.view), shelf=dict(visit.shelf))


def _entry(subject: str, before: Visit, after: Visit) -> Entry:
    steps, view = _altered(before.steps, after.steps), _altered(before.view, after.view)
    shelved = before.shelf.get(shelf_id(after.lesson.data), after.lesson.data)
    return Entry(
        subject, before.lesson, steps, view, None if shelved == after.lesson.data else Lesson(shelved)
    )


def _altered(before: Mapping[str, Value], after: Mapping[str, Value]) -> dict[str, Value | None]:
    return {key: before.get(key) for key in {**before, **after} if before.get(key) != after.get(key)}


def _overlaid(values: Mapping[str, Value], changes: Mapping[str, Value | None]) -> dict[str, Value]:
    return {key: value for key, value in {**values, **changes}.items() if value is not None}
