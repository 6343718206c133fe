"""Small choices of what to look at, such as the open tab or a typed α.

Links carry them, so they are text that no language changes, and never to be trusted. One that is
`of_table` names something in the table, and is forgotten when the table is left.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import streamlit as st

from pages.common.controls import state
from pages.common.lesson import playback

TABS_PX = 56  # what a row of tabs adds above a player


def choices() -> dict[str, str]:
    return state.visit().view


def get(key: str, default: str = "", *, of_table: bool = False) -> str:
    if of_table:
        state.visit().of_table.add(key)
    return choices().get(key, default)


def chosen(key: str, ids: Collection[str]) -> str:
    return playback.chosen(choices(), key, ids)


def choose(key: str, choice: str, *, of_table: bool = False) -> None:
    if of_table:
        state.visit().of_table.add(key)
    choices()[key] = choice


def forget(key: str) -> None:
    choices().pop(key, None)


def text(widget: Callable[..., Any], label: str, key: str, default: str = "", **options: Any) -> str:
    """A text input or area. A link carries its text, unless that is the default."""

    def keep(typed: str) -> None:
        forget(key) if typed == default else choose(key, typed)

    value = get(key, default)
    state.control(widget, label, key=f"view_{key}", value=value, on_change=keep, **options)
    return value


def pick(
    widget: Callable[..., Any],
    label: str,
    key: str,
    names: Mapping[str, str],
    **options: Any,
) -> str:
    """A select box, radio or segmented control over ids, each shown by its name."""
    get(key, of_table=options.pop("of_table", False))
    value = chosen(key, names)
    state.control(
        widget,
        label,
        key=f"view_{key}",
        value=value,
        on_change=lambda choice: choose(key, choice or value),
        options=list(names),
        format_func=names.get,
        **options,
    )
    return value


def tabs(key: str, pages: Mapping[str, tuple[str, Callable[[], None]]]) -> None:
    """A tab for each id, with its title and what it shows. Only the open one runs."""
    ids = {title: tab for tab, (title, _show) in pages.items()}
    title, show = pages[current := chosen(key, pages)]
    widget = f"view_{key}"
    st.session_state[widget] = title
    containers = st.tabs(
        list(ids), key=widget, on_change=lambda: choose(key, ids.get(st.session_state[widget], current))
    )
    with containers[list(ids).index(title)]:
        show()
