"""One visitor's lesson. It is the only source of truth: widgets mirror it, and callbacks replace it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from engine.reading import DataError
from pages.common.controls.echoes import is_echo
from pages.common.lesson.course_tables import is_own_table
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.lesson.undo import Earlier, bounded, loss, table_of
from pages.common.lesson.view import names_the_table
from pages.common.locale import language

_SHARED = Memo(16, most_bytes=256 * 2**20)  # samples and generators: computed once for a whole class
_PRIVATE_RESULTS = 48
MOST_KEPT_BYTES = 3_000_000  # of a table that outlives a reload: a tab's storage holds about 5 MB


@dataclass(frozen=True)
class Notice:
    """What a link, a lesson file or the tab's storage could not bring."""

    lesson: Lesson  # with which it arrived
    message: str  # still to be translated
    names: tuple[str, ...] = ()


@dataclass
class Visit:
    lesson: Lesson = field(default_factory=Lesson)
    language: str | None = None  # if one was chosen
    spoken: str = "en"  # the one in use, which a callback cannot get from `language`
    steps: dict[str, int] = field(default_factory=dict)  # each player's position
    view: dict[str, str] = field(default_factory=dict)
    work: dict[str, Any] = field(default_factory=dict)
    files: dict[str, Upload] = field(default_factory=dict)  # besides the lesson's table
    shelf: dict[str, DataChoice] = field(default_factory=dict)  # data that was left for other data
    sheet: dict[str, str] = field(default_factory=dict)  # the Practice page's parameters in a link
    earlier: list[Earlier] = field(default_factory=list)  # what Undo goes back to, oldest first
    undone: list[Earlier] = field(default_factory=list)  # what Redo goes on to
    retyped: dict[str, int] = field(default_factory=dict)  # how often the app has rewritten each text box
    undo_offered: bool = False
    undo_noted: bool = False  # for the change that is under way
    refusal: DataError | None = None  # of the last change of data, until it is dismissed or one succeeds
    notice: Notice | None = None
    own: Lesson | None = None  # the latest that a link could not hold
    destination: str | None = None  # the page of a lesson file that was just opened
    stop: str | None = None  # of the guided path
    private: Memo = field(default_factory=lambda: Memo(_PRIVATE_RESULTS))  # goes when the visitor does


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    return st.session_state["visit"]


def lesson() -> Lesson:
    return visit().lesson


def results() -> Results:
    return Results(lesson(), visit().private if lesson().data.private else _SHARED, visit().spoken)


def change(new: Lesson) -> None:
    """Whatever it takes of the user's table, edits or splits, Undo brings back."""
    here, old = visit(), lesson()
    shelved = Lesson(here.shelf.get("own", old.data))
    holds_own = old.data.edits or any(map(is_own_table, old.data.uploads.values()))
    if is_own_table(new.data.source) and not holds_own and (lost := loss(shelved, new)):
        _note(Earlier(lost, shelved))
    elif (lost := loss(old, new)) or new.imposed != old.imposed:
        undoable(lost or "")
    if (new.data, new.method) != (old.data, old.method):  # another lecture, which starts from its first step
        here.steps.clear()
    if table_of(new) != table_of(old):
        here.view = {key: text for key, text in here.view.items() if not names_the_table(key)}
    here.lesson = new


def undoable(message: str, *work_keys: str) -> None:
    """Call it just before replacing the user's work, with the keys in the store that are about to change."""
    here = visit()
    if not (here.undo_noted and here.earlier and here.earlier[-1].lesson is here.lesson):
        _note(_as_it_stands(message, work_keys))


def _note(earlier: Earlier) -> None:
    here = visit()
    here.earlier, here.undone = bounded([*here.earlier, earlier]), []
    here.undo_offered, here.undo_noted = bool(earlier.message), True


def _as_it_stands(message: str, work_keys: Iterable[str]) -> Earlier:
    here = visit()
    work = {key: here.work.get(key) for key in work_keys}
    return Earlier(message, here.lesson, dict(here.steps), dict(here.view), work)


def undo() -> None:
    _go_back(visit().earlier, visit().undone)


def redo() -> None:
    _go_back(visit().undone, visit().earlier)


def _go_back(source: list[Earlier], way_back: list[Earlier]) -> None:
    here = visit()
    if not source:
        return
    back = source.pop()
    way_back.append(_as_it_stands(back.message, back.work))
    if table_of(back.lesson) != table_of(here.lesson):
        here.private = Memo(_PRIVATE_RESULTS)
    here.lesson, here.steps, here.view = back.lesson, dict(back.steps), dict(back.view)
    here.work = {key: value for key, value in (here.work | back.work).items() if value is not None}


def undo_decision() -> None:
    """Take back the user's last split or stop, and bring back those that it replaced."""
    here, now = visit(), lesson()
    imposed = now.imposed[:-1]
    back = here.earlier[-1].lesson if here.earlier else now
    if (back.data, back.method) == (now.data, now.method) and not set(now.imposed[-1:]) <= set(back.imposed):
        imposed = here.earlier.pop().lesson.imposed
    here.lesson, here.undo_offered = now.with_imposed(imposed), False


def change_data(choice: DataChoice) -> bool:
    """Take the new data if it can be used. If not, the old stays, and the next run says why."""
    old = Results(lesson(), visit().private if lesson().data.private else _SHARED)  # under stable names
    # A new private memo lets go of all that was computed from the previous table.
    same_table = (choice.source, choice.edits) == (old.lesson.data.source, old.lesson.data.edits)
    private = visit().private if same_table else Memo(_PRIVATE_RESULTS)
    try:
        new = Results(Lesson(choice), private if choice.private else _SHARED).train
    except DataError as error:
        visit().refusal = error.with_traceback(None)
        return False
    same_columns = (new.features, new.classes) == (old.train.features, old.train.classes)
    visit().private, visit().refusal = private, None
    change(old.lesson.with_data(choice, same_columns))
    return True


def step(name: str, first: int = 0) -> int:
    return visit().steps.get(name, first)


def set_step(name: str, number: int) -> None:
    visit().steps[name] = number


def control(
    widget: Callable[..., Any],
    label: str,
    *,
    key: str,
    value: Any,
    on_change: Callable[[Any], object],
    **options: Any,
) -> None:
    """A widget that shows `value` and reports a new one. It keeps nothing, so no page switch can reset it."""
    st.session_state[key] = value
    if "format_func" in options:
        # Streamlit also words an option before a run, when the visitor's language is not yet set.
        labels = {option: options["format_func"](option) for option in options["options"]}
        options["format_func"] = lambda option: labels.get(option, str(option))

    def report() -> None:
        language.set(visit().spoken)
        if _is_on_offer(new := st.session_state[key], options) and not is_echo(key, new):
            on_change(new)

    widget(label, key=key, on_change=report, **options)


def _is_on_offer(value: Any, widget: dict[str, Any]) -> bool:
    """A quick click can send back an option's old wording, which Streamlit then passes on as the value."""
    if "options" not in widget or widget.get("accept_new_options") or value is None:
        return True
    return all(picked in widget["options"] for picked in (value if isinstance(value, list) else [value]))
