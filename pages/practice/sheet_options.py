"""The practice sheet in use, and the widgets that change it."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from engine.practice.sheet import MAX_SHEET_NUMBER, MOST_OF_EACH, ExerciseKind, Sheet
from pages.common.controls import state
from pages.common.locale import N_, _
from pages.common.visit.value import Notice
from pages.practice.sheet_link import read_sheet, write_sheet
from pages.practice.wording import KINDS, SHEET_MEASURE_NAMES


def current_sheet() -> Sheet:
    """The shell mirrors the visit's parameters in the address."""
    sheet, ignored = read_sheet(state.visit().sheet)
    state.visit().sheet = write_sheet(sheet)
    if ignored:
        sentence = N_("Part of this sheet's link was damaged, and was ignored: {names}.")
        state.visit().notice = Notice(sentence, tuple(ignored))
        st.rerun()
    return sheet


def _change(**fields: Any) -> None:
    old = read_sheet(state.visit().sheet)[0]
    new = replace(old, **fields)
    state.visit().sheet = write_sheet(new)
    state.set_step("practice", new.position_after(old, state.step("practice")))


def pick_sheet(sheet: Sheet) -> None:
    def option(field: str, tidy: Callable[[Any], Any] = lambda value: value) -> dict[str, Any]:
        return {
            "key": f"sheet_{field}_widget",
            "value": getattr(sheet, field),
            "on_change": lambda value: _change(**{field: tidy(value)}),
        }

    sharing = _(
        "The same number and options give everyone the same sheet, and this page's address holds "
        "them. Your answers to a sheet are still there when you return to its number."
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
        state.control(st.toggle, _("Let me choose the table, in the sidebar"), **option("own_table"))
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
