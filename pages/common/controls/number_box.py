"""A box for a number with decimals. The browser's own drops a comma, or reads 3,25 as 325."""

import math
from collections.abc import Callable
from typing import Any

import streamlit as st

from engine.practice.answers import read_number
from pages.common.controls import state
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.text import shorten


def plain_number(text: str) -> float | None:
    """3.25, 3,25 or 13/4; None for an empty box. Raises ValueError, with a sentence."""
    if not text.strip():
        return None
    if (number := read_number(text)) is None:
        raise ValueError(_("“{text}” is not a number.").format(text=shorten(text, 20)))
    return number.value


def number_box(
    label: str,
    *,
    key: str,
    value: float | None,
    on_change: Callable[[Any], object],
    min_value: float = -math.inf,
    max_value: float = math.inf,
    optional: bool = False,
    read: Callable[[str], float | None] = plain_number,
    **options: Any,
) -> None:
    """An `optional` one reports None when emptied. Text that `read` refuses changes nothing."""
    entry = f"{key}_entry"  # the text, and the value that it was typed over or gave

    def fault(text: str) -> str | None:
        try:
            number = read(text)
        except ValueError as error:
            return str(error)
        if number is not None and number < min_value:
            return _("The least allowed is {number}.").format(number=_written(min_value))
        if number is not None and number > max_value:
            return _("The most allowed is {number}.").format(number=_written(max_value))
        return None

    def report(text: str) -> None:
        if fault(text):
            st.session_state[entry] = text, value
        elif (number := read(text)) is not None:
            st.session_state[entry] = text, number
            on_change(number)
        else:
            st.session_state.pop(entry, None)
            if optional:
                on_change(None)

    text, stands_for = st.session_state.get(entry, (None, None))
    if text is None or stands_for != value:
        st.session_state.pop(entry, None)
        text = "" if value is None else _written(value)
    with st.container(gap=None, width=options.pop("width", "stretch")):
        state.control(
            st.text_input, label, key=key, value=text, on_change=report, autocomplete="off", **options
        )
        if entry in st.session_state and (message := fault(text)):
            st.caption(f":red[{escaping.label(message)}]")


def _written(number: float) -> str:
    return f"{number:.12g}"
