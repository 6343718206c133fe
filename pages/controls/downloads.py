"""A download that is made only when it is asked for."""

from collections.abc import Callable

import streamlit as st

from pages.locale import language


def download(label: str, make: Callable[[], bytes | str], file_name: str, mime: str) -> None:
    """`make` runs later, in another thread, so it must not touch Streamlit."""
    spoken = language.get()

    def in_language() -> bytes | str:
        language.set(spoken)
        return make()

    st.download_button(label, in_language, file_name, mime, on_click="ignore", icon=":material/download:")
