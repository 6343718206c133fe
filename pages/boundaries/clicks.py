"""The widgets that make a click on the plane add or remove a point."""

import sys
from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from engine.reading import Cell
from pages.boundaries.display import PLAYER
from pages.boundaries.points import Unremovable, with_point, without_point
from pages.common.controls import state, work
from pages.common.controls.number_box import number_box
from pages.common.controls.player import Action
from pages.common.lesson.data_choice import DataChoice
from pages.common.lesson.plane import axis_names, plane_axes
from pages.common.lesson.results import Results
from pages.common.locale import N_, _
from pages.common.visit.differences import ROW_ADDED, ROW_DELETED, table_of

_LOOK, _REMOVE = -1, -2  # what a click does; otherwise it adds a point of the class with that position
_TOOL, _TARGET, _MISSED = "boundaries.click", "boundaries.target", "boundaries.missed"
_WHY_NOT = {
    Unremovable.NO_POINT: N_("There is no point there. Aim at the one to remove."),
    Unremovable.GENERATED: N_("That is a test point. The generator draws those, so they cannot be removed."),
    Unremovable.SECOND_FILE: N_("That is a test point from a second table. Change it on the Data page."),
}


def _of_table(name: str) -> str:
    """A class's position, or a target's value, would mean something else in another table."""
    choice = state.lesson().data
    return f"{name}.{work.digest(table_of(choice), choice.target)}"


def pick_click(results: Results) -> Callable[[Action], None] | None:
    data = results.train
    adding = [_("Click or tap adds {label}").format(label=label) for label in data.classes]
    tools = {_LOOK: _("Edit the points…")} | dict(enumerate(adding or [_("Click or tap adds a point")]))
    tools[_REMOVE] = _("Click or tap removes a point")
    tool = work.control(
        st.selectbox,
        _("What a click does"),
        key=_of_table(_TOOL),
        default=_LOOK,
        options=list(tools),
        format_func=tools.get,
        label_visibility="collapsed",
        filter_mode=None,
        width=240,
    )
    if missed := work.get(_MISSED):
        st.toast(_(_WHY_NOT[Unremovable(missed)]))
        work.put(_MISSED, None)
    if tool == _LOOK:
        return None
    st.button(
        "↶",
        help=_("Undo the last point added or removed"),
        key="undo_point",
        on_click=_undo_point,
        disabled=not _last_change_was_a_point(),
    )
    if tool == _REMOVE:
        return _remove
    target: Cell = _pick_target(results) if data.regression else str(data.classes[tool])

    def add(action: Action) -> None:
        _edit(with_point(state.results(), (action["x"], action["y"]), target))

    return add


def _pick_target(results: Results) -> float:
    """On a step function the click's height is the target, so there is nothing to ask."""
    value = float(work.get(_of_table(_TARGET), results.train.y.max()))
    if len(plane_axes(results)) == 2:
        number_box(
            _("Its target"),
            key=_TARGET,
            value=value,
            on_change=lambda new: work.put(_of_table(_TARGET), new),
            icon=":material/target:",
            label_visibility="collapsed",
            width=120,
        )
    return value


def _remove(action: Action) -> None:
    outcome = without_point(state.results(), (action["x"], action["y"]))
    if isinstance(outcome, Unremovable):
        work.put(_MISSED, outcome.value)
    else:
        _edit(outcome)


def _edit(choice: DataChoice) -> None:
    axes = axis_names(state.results())
    with state.one_change():
        if state.change_data(choice):
            # The same plane and the finished tree, so that the change is seen.
            state.change(replace(state.lesson(), axes=axes))
            state.set_step(PLAYER, sys.maxsize)


def _last_change_was_a_point() -> bool:
    return any(entry.subject in (ROW_ADDED, ROW_DELETED) for entry in state.visit().history.past[-1:])


def _undo_point() -> None:
    if _last_change_was_a_point():
        state.undo()
