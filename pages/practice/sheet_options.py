"""The practice sheet in use, and the widgets that change it."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from engine.practice.sheet import MAX_SHEET_NUMBER, MOST_OF_EACH, ExerciseKind, Sheet
from pages.controls import state
from pages.locale import _
from pages.practice.sheet_link import read_sheet, write_sheet
from pages.practice.wording import KINDS, SHEET_MEASURE_NAMES
from pages.wording import escaping


def current_sheet() -> Sheet:
    """Read from the address on arrival, and written back to it from then on."""
    notice = st.empty()
    if "sheet" not in st.session_state:
        st.session_state["sheet"], ignored = read_sheet(st.query_params.to_dict())
        if ignored:
            sentence = _("Part of this sheet's link was damaged, and was ignored: {names}.")
            notice.warning(escaping.label(sentence.format(names=", ".join(ignored))))
    for name, text in write_sheet(st.session_state["sheet"]).items():
        if text is None:
            st.query_params.pop(name, None)
        elif st.query_params.get(name) != text:
            st.query_params[name] = text
    return st.session_state["sheet"]


def _change(**fields: Any) -> None:
    st.session_state["sheet"] = replace(st.session_state["sheet"], **fields)


def pick_sheet(sheet: Sheet) -> None:
    def option(field: str, tidy: Callable[[Any], Any] = lambda value: value) -> dict[str, Any]:
        return {
            "key": f"sheet_{field}_widget",
            "value": getattr(sheet, field),
            "on_change": lambda value: _change(**{field: tidy(value)}),
        }

    sharing = _(
        "The same number gives everyone the same sheet. This page's address holds it, with the options."
    )
    state.control(
        st.number_input,
        _("Sheet number"),
        min_value=0,
        max_value=MAX_SHEET_NUMBER,
        help=sharing,
        width=150,
        **option("seed"),
    )
    st.button(_("New sheet"), on_click=lambda: _change(seed=random.randint(1, 9999)))
    kinds, measures = (
        {name: _(text) for name, text in names.items()} for names in (KINDS, SHEET_MEASURE_NAMES)
    )
    with st.popover(_("Options")):
        state.control(st.toggle, _("Use the table chosen in the sidebar"), **option("own_table"))
        in_order = option("kinds", lambda chosen: tuple(kind for kind in ExerciseKind if kind in chosen))
        in_order["value"] = list(sheet.kinds)
        state.control(
            st.pills,
            _("Kinds of exercise"),
            options=list(kinds),
            format_func=kinds.get,
            selection_mode="multi",
            **in_order,
        )
        state.control(st.slider, _("How many of each"), min_value=1, max_value=MOST_OF_EACH, **option("each"))
        state.control(
            st.radio,
            _("Measure of impurity"),
            options=list(measures),
            format_func=measures.get,
            **option("measure"),
        )
