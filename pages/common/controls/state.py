"""One visitor's lesson. It is the only source of truth: widgets mirror it, and callbacks replace it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import streamlit as st

from pages.common.lesson.data_choice import DataChoice
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.results import Results
from pages.common.locale import language
from pages.common.visit import changes
from pages.common.visit.value import Visit

_REPORTED = "reported"  # the key of the widget that the user has just changed


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    return st.session_state["visit"]


def lesson() -> Lesson:
    return visit().lesson


def results() -> Results:
    return visit().results


def change(new: Lesson) -> None:
    changes.change(visit(), new)


def update(make: Callable[[Lesson], Lesson]) -> None:
    """For a button: by the time of its click, the lesson may no longer be the one for which it was drawn."""
    change(make(lesson()))


def change_method(name: str) -> None:
    if lesson().method != name:
        change(lesson().with_method(name))


def change_setting(method: str, name: str, value: Any) -> None:
    """Unless another method was chosen since its widget was drawn."""
    if lesson().method == method:
        change(lesson().with_setting(name, value))


def is_current(drawn: Results) -> bool:
    """Whether a widget that was drawn for these results still means the same method, features and classes."""

    def meaning(each: Results) -> object:
        return each.lesson.method, each.names.stable([*each.problem.X.columns, *each.train.classes])

    return meaning(drawn) == meaning(results())


def change_data(choice: DataChoice) -> bool:
    """Take the new data if it can be used. If not, the old stays, and the next run says why."""
    return changes.change_data(visit(), choice)


def one_change(subject: str | None = None) -> AbstractContextManager[None]:
    """What the block does, one Undo takes back. With a `subject`, that holds for a view's text too."""
    return changes.one_change(visit(), subject)


def undo() -> None:
    changes.undo(visit())


def redo() -> None:
    changes.redo(visit())


def undo_decision() -> None:
    changes.undo_decision(visit())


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
    # A box that was just changed has its value already, and may by now have the next, which must stay.
    just_changed = st.session_state.get(_REPORTED) == key and key in st.session_state
    if just_changed and "options" not in options and st.session_state[key] == value:
        del st.session_state[_REPORTED]
    else:
        st.session_state[key] = value
    if "format_func" in options:
        # Streamlit also words an option before a run, when the visitor's language is not yet set.
        labels = {option: options["format_func"](option) for option in options["options"]}
        options["format_func"] = lambda option: labels.get(option, str(option))

    def report() -> None:
        language.set(visit().spoken)
        if _is_on_offer(new := st.session_state[key], options):
            st.session_state[_REPORTED] = key
            on_change(new)

    widget(label, key=key, on_change=report, **options)


def _is_on_offer(value: Any, widget: dict[str, Any]) -> bool:
    """A quick click can send back an option's old wording, which Streamlit then passes on as the value."""
    if "options" not in widget or widget.get("accept_new_options") or value is None:
        return True
    return all(picked in widget["options"] for picked in (value if isinstance(value, list) else [value]))
