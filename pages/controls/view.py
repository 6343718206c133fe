"""Small choices of what to look at, such as the open tab.

Links mirror them, so they are stable ids: never a user's data, and never to be trusted.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import streamlit as st

from pages.controls import state

TABS_PX = 56  # what a row of tabs adds above a player


def choices() -> dict[str, str]:
    return st.session_state.setdefault("view", {})


def chosen(key: str, ids: Collection[str]) -> str:
    """The id kept under `key`, such as "impurity.tab"; the first of `ids` if it is not among them."""
    kept = choices().get(key, "")
    return kept if kept in ids else next(iter(ids))


def choose(key: str, choice: str) -> None:
    choices()[key] = choice


def forget(key: str) -> None:
    choices().pop(key, None)


def pick(widget: Callable[..., Any], label: str, key: str, names: Mapping[str, str], **options: Any) -> str:
    """A select box, radio or segmented control over ids, each shown by its name."""
    value = chosen(key, names)
    state.control(
        widget,
        label,
        key=f"view_{key}",
        value=value,
        on_change=lambda choice: choose(key, choice),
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
