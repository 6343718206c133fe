"""The values at which a numeric target is cut into classes."""

from dataclasses import replace

import streamlit as st

from engine.practice.answers import read_numbers
from engine.reading.limits import MAX_CLASSES
from engine.reading.problem import Problem
from pages.common.controls import state, work
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.text import shorten

_REFUSED = "data.cuts_refused"  # the text, and the data that it was typed for


def choose_cuts(problem: Problem, target: str) -> None:
    """Text that is refused stays in the box, and changes nothing."""

    def report(text: str) -> None:
        choice = state.lesson().data
        cuts = tuple(sorted({number.value for number in read_numbers(text) or ()}))
        is_refused = bool(text.strip()) and not 0 < len(cuts) < MAX_CLASSES
        work.put(_REFUSED, [text, work.digest(choice)] if is_refused else None)
        if not is_refused and cuts != choice.cuts:
            state.change_data(replace(choice.with_target(target), cuts=cuts))

    text, typed_for = work.get(_REFUSED) or ("", None)
    refused = text if text and typed_for == work.digest(state.lesson().data) else ""
    state.control(
        st.text_input,
        _("Cut the target into classes at"),
        key="data_cuts",
        value=refused or "; ".join(repr(cut).removesuffix(".0") for cut in problem.cuts),
        on_change=report,
        placeholder=_("One value, or several: 5; 8"),
        autocomplete="off",
        help=_(
            "A value equal to a cut goes to the class below it. The class (5, 8] holds the values above 5 "
            "and up to 8."
        ),
    )
    if refused:
        words = _("“{text}” cannot be used. Type up to {most} numbers, parted by semicolons: 5; 8.")
        message = words.format(text=shorten(refused, 20), most=MAX_CLASSES - 1)
        st.caption(f":red[{escaping.label(message)}]")
