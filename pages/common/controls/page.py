"""A declared page, in the app."""

from collections.abc import Callable, Iterable, Sequence
from pkgutil import resolve_name
from typing import Any

import streamlit as st

from pages.common.controls import state, view
from pages.common.controls.player import play
from pages.common.controls.static import show_blocks
from pages.common.lesson.page import Content, Page, Tab
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.lesson.syllabus import syllabus
from pages.common.locale import _

TABS_PX = 56  # what a row of tabs adds above a player


def destination(page: Page) -> st.Page:
    """For the navigation, and for links within the app."""
    return st.Page(
        lambda: show_page(page),
        title=_(page.title),
        url_path=page.path or None,
        default=not page.path,
        visibility="visible" if page.listed and syllabus.get().has_page(page.path) else "hidden",
    )


def menu(pages: Iterable[Page]) -> dict[str, list[st.Page]]:
    groups: dict[str, list[st.Page]] = {}
    for page in pages:
        groups.setdefault(page.group and _(page.group), []).append(destination(page))
    return groups


def show_page(page: Page) -> None:
    """Only the open tab runs."""
    results = state.results()
    if page.header:
        _widgets(page, page.header)(results)
    if len(page.tabs) == 1:
        show_tab(page, page.tabs[0], results)
        return
    tabs, widget = page.tabs_on_offer(results), f"view_{page.tab_key.name}"
    ids = {_(tab.title): tab.id for tab in tabs.values()}
    current = view.chosen(page.tab_key, tabs)
    st.session_state[widget] = _(tabs[current].title)
    containers = st.tabs(
        list(ids),
        key=widget,
        on_change=lambda: view.choose(page.tab_key, ids.get(st.session_state[widget], current)),
    )
    with containers[list(tabs).index(current)]:
        show_tab(page, tabs[current], results)


def show_tab(page: Page, tab: Tab, results: Results) -> None:
    def display(**options: Any) -> Content:
        assert tab.display
        return tab.display(results, view.current(), **options)

    if not tab.widgets:
        _show(display(), above=TABS_PX if len(page.tabs) > 1 else 0)
    elif tab.display:
        _widgets(page, tab.widgets)(results, display)
    else:
        _widgets(page, tab.widgets)(results)


def _widgets(page: Page, name: str) -> Callable[..., None]:
    in_full = name if name.startswith("pages.") else f"pages.{page.folder}.{name}"
    widgets: Callable[..., None] = resolve_name(in_full)
    return widgets


def _show(content: Content, above: int) -> None:
    if isinstance(content, Playback):
        play(content, above=above)
    elif isinstance(content, Sequence):
        show_blocks(content)
