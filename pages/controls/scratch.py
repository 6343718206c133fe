"""What a page notes down between runs. No link carries it, and it holds only for what it was noted for."""

from collections.abc import Hashable
from typing import Any

import streamlit as st


def remember(name: str, owner: Hashable, value: object) -> None:
    st.session_state[name] = owner, value


def recall(name: str, owner: Hashable) -> Any:
    """None unless it was noted for this owner, such as the same tree or the same row."""
    noted_for, value = st.session_state.get(name, (None, None))
    return value if noted_for == owner else None
