"""The registry's pages as Streamlit's, for the navigation and for links within the app."""

import streamlit as st

from pages.common.locale import _
from pages.registry import PAGES


def destination(path: str) -> st.Page:
    page = PAGES[path]
    return st.Page(
        page.show,
        title=_(page.title),
        url_path=path or None,
        default=not path,
        visibility="visible" if page.listed else "hidden",
    )


def menu() -> dict[str, list[st.Page]]:
    groups: dict[str, list[st.Page]] = {}
    for path, page in PAGES.items():
        groups.setdefault(page.group and _(page.group), []).append(destination(path))
    return groups
