"""The widgets that pick the plane."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from pages.common.controls import state
from pages.common.lesson.plane import axis_names, plane_axes
from pages.common.lesson.results import Results
from pages.common.locale import _


def pick_axes(drawn: Callable[[Results], Results] = lambda results: results) -> None:
    """With one feature there is nothing to pick. Choosing the other axis's feature swaps the two.

    `drawn` is for a page with default axes of its own.
    """
    results = drawn(state.results())
    names = [feature.name for feature in results.train.features]
    current = [*plane_axes(results), -1][:2]

    def choose(axis: int, feature: int) -> None:
        if not state.is_current(results):
            return
        now = [*plane_axes(drawn(state.results())), -1][:2]
        axes = now[::-1] if feature == now[1 - axis] and -1 not in now else now
        axes[axis] = feature
        state.change(
            replace(state.lesson(), axes=axis_names(results, dict.fromkeys(j for j in axes if j >= 0)))
        )

    labels = dict(enumerate(names)) | {-1: _("(the target: {target})").format(target=results.problem.target)}
    for axis, label in enumerate([_("Horizontal axis"), _("Vertical axis")] if len(names) > 1 else []):
        state.control(
            st.selectbox,
            label,
            key=f"axis_{axis}",
            value=current[axis],
            on_change=partial(choose, axis),
            options=list(labels)[: len(names) + axis],
            format_func=labels.get,
            icon=(":material/arrow_forward:", ":material/arrow_upward:")[axis],
            label_visibility="collapsed",
            width=170,
        )
