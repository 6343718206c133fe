"""The visitor's view keys, and the widgets that set them."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

import streamlit as st

from pages.common.controls import state, work
from pages.common.lesson.view import KEYS, Flag, Key, Text, View

T = TypeVar("T")


def current() -> View:
    visit = state.visit()
    return View(visit.view, visit.steps, visit.sheet, live=True, asks=visit.lesson.ask)


def get(key: Key[T]) -> T:
    return current()[key]


def chosen(key: Key[Any], ids: Collection[str]) -> str:
    return current().among(key, ids)


def choose(key: Key[T], value: T) -> None:
    _keep(key, key.write(value))


def forget(key: Key[Any]) -> None:
    _keep(key, None)


def _keep(key: Key[Any], text: str | None) -> None:
    if text is None:
        state.visit().view.pop(key.name, None)
    else:
        state.visit().view[key.name] = text


def go_to(path: str, choices: Mapping[str, str]) -> None:
    """Another page, with some of its keys set by name, since no page imports another."""
    for name, choice in choices.items():
        _keep(KEYS[name], choice)
    state.visit().destination = path


def text(widget: Callable[..., Any], label: str, key: Text, **options: Any) -> str:
    """A text input or area. A link carries its text, unless that is the default."""

    def keep(typed: str) -> None:
        _keep(key, None if typed == key.default else typed)
        work.retype(key.name, None)

    box = work.text_key(key.name)  # so that the tab keeps what is not yet submitted
    if isinstance(draft := work.get(box), str):
        keep(draft)
    value = get(key)
    with st.container(key=f"view_{key.name}"):
        state.control(widget, label, key=box, value=value, on_change=keep, **options)
    return value


def switch(label: str, key: Flag) -> bool:
    value = get(key)
    state.control(st.toggle, label, key=f"view_{key.name}", value=value, on_change=lambda on: choose(key, on))
    return value


def pick(
    widget: Callable[..., Any], label: str, key: Key[Any], names: Mapping[str, str], **options: Any
) -> str:
    """A select box, radio or segmented control over ids, each shown by its name."""
    value = chosen(key, names)
    state.control(
        widget,
        label,
        key=f"view_{key.name}",
        value=value,
        on_change=lambda choice: _keep(key, choice or value),
        options=list(names),
        format_func=names.get,
        **options,
    )
    return value
