"""One visitor's lesson. It is the only source of truth: widgets mirror it, and callbacks replace it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from engine.reading import DataError
from pages.lesson.data_choice import DataChoice
from pages.lesson.lesson import Lesson
from pages.lesson.memo import Memo
from pages.lesson.results import Results

_SHARED = Memo(400)  # samples and generators: computed once for a whole class
_PRIVATE_RESULTS = 48


@dataclass(frozen=True)
class Notice:
    """What a link or a lesson file could not bring."""

    lesson: Lesson  # with which it arrived
    message: str  # still to be translated
    names: tuple[str, ...] = ()


@dataclass
class Visit:
    lesson: Lesson = field(default_factory=Lesson)
    language: str | None = None
    steps: dict[str, int] = field(default_factory=dict)  # each player's position
    refusal: DataError | None = None  # of the last change of data, until it has been shown
    arrived: bool = False  # the address with which the visit began has been read
    notice: Notice | None = None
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
    return Results(lesson(), visit().private if lesson().data.private else _SHARED)


def change(new: Lesson) -> None:
    """Another table or method is another lecture, which starts from its first step."""
    if (new.data, new.method) != (lesson().data, lesson().method):
        visit().steps.clear()
    visit().lesson = new


def change_data(choice: DataChoice) -> bool:
    """Take the new data if it can be used. If not, the old stays, and the next run says why."""
    old = results()
    # A new private memo lets go of all that was computed from the previous table.
    same_table = (choice.source, choice.edits) == (old.lesson.data.source, old.lesson.data.edits)
    private = visit().private if same_table else Memo(_PRIVATE_RESULTS)
    try:
        new = Results(Lesson(choice), private if choice.private else _SHARED).train
    except DataError as error:
        visit().refusal = error.with_traceback(None)
        return False
    same_columns = (new.features, new.classes) == (old.train.features, old.train.classes)
    visit().private = private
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

    def report() -> None:
        if _is_on_offer(new := st.session_state[key], options):
            on_change(new)

    widget(label, key=key, on_change=report, **options)


def _is_on_offer(value: Any, widget: dict[str, Any]) -> bool:
    """A quick click can send back an option's old wording, which Streamlit then passes on as the value."""
    if "options" not in widget or widget.get("accept_new_options") or value is None:
        return True
    return all(picked in widget["options"] for picked in (value if isinstance(value, list) else [value]))
