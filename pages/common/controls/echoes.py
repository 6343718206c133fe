"""When a tab's work is brought back, the browser goes on for a moment sending its widgets' earlier values."""

from typing import Any

import streamlit as st

LISTENER = "tab_listener"  # the component through which the tab hands over its copy


def expect_echoes() -> None:
    """Call it as the work comes back, before any widget is given its value."""
    plain = (str, int, float, list, type(None))
    shown = {key: value for key, value in st.session_state.items() if isinstance(value, plain)}
    st.session_state["echoes"], st.session_state["redrawn"] = shown, False


def note_redrawn() -> None:
    st.session_state["redrawn"] = True


def is_echo(key: str, value: Any) -> bool:
    """Whether it is the value from before, sent by a browser that cannot have drawn the new one yet."""
    before = st.session_state.get("echoes", {})
    if key not in before or before[key] != value:
        return False
    return not st.session_state["redrawn"] or bool(st.session_state.get(LISTENER, {}).get("copy"))
