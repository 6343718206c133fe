"""The boxes in which the user picks a row of the table, and types a case over it."""

from contextlib import nullcontext

import streamlit as st

from engine.explain.decision_path import asked_features
from engine.reading import Cell
from engine.reading.cells import read_cell
from pages.common.controls import state, view
from pages.common.controls.number_box import number_box, plain_number
from pages.common.lesson.case import CASE, ROW, case_cells, case_row
from pages.common.lesson.results import Results
from pages.common.lesson.typed_case import read_case, write_case
from pages.common.locale import N_, _
from pages.common.wording import escaping
from pages.common.wording.text import shorten

_MOST_OPTIONS = 500  # levels in a select box; any other can be typed
_INPUT_PX = 72
_TYPED_CASE = N_("Removing your typed case")


def asked(results: Results) -> list[int]:
    return results.memo.get(("asked", results.chosen_key), lambda: asked_features(results.chosen))


def _typed(results: Results) -> dict[str, Cell]:
    return read_case(results, view.get(CASE))


def _type(results: Results, name: str, cell: Cell) -> None:
    view.choose(CASE, write_case(results, _typed(results) | {name: cell}))


def _drop_typed() -> None:
    with state.one_change(_TYPED_CASE):
        view.forget(CASE)


def _start_from(number: int) -> None:
    with state.one_change(_TYPED_CASE) if view.get(CASE) else nullcontext():
        view.forget(CASE)
        view.choose(ROW, number)


def pick_row(results: Results) -> None:
    state.control(
        st.number_input,
        _("Start from row"),
        key="predict_row",
        value=case_row(results, view.current()) + 1,
        on_change=_start_from,
        min_value=1,
        max_value=len(results.table.frame),
        help=_(
            "Pick a row of the table, then change any value to make a case of your own. "
            "An empty box is a missing value."
        ),
    )


def edit_case(results: Results, height: int) -> None:
    """The features that the model asks about come first. Many scroll, within `height` pixels."""
    cells, features = case_cells(results, view.current()), results.train.features
    used = asked(results)
    unused = sorted(set(range(len(features))) - set(used))
    with st.container(
        height=height if len(used) * _INPUT_PX > height else "content", border=False, gap="xsmall"
    ):
        for j in used:
            _input(results, j, cells[features[j].name])
        if unused:
            panel = st.expander(_("Never asked: {n}").format(n=len(unused)), key="unasked", on_change="rerun")
            with panel:
                for j in unused if panel.open else ():
                    _input(results, j, cells[features[j].name])
    if _typed(results):
        st.button(_("Back to the row"), on_click=_drop_typed)


def _number(results: Results, name: str, text: str) -> float | None:
    """Raises ValueError, with a sentence."""
    cell = read_cell(results.table, name, text, comma_is_decimal=results.language == "es")
    if not isinstance(cell, str):
        return cell
    if isinstance(read_cell(results.table, name, text, comma_is_decimal=True), float):
        raise ValueError(_("That comma could mark decimals or thousands. Write a point, or no comma."))
    return plain_number(text)  # a fraction, perhaps


def _level(results: Results, name: str, text: str) -> Cell:
    """The start of a label stands for the first that the list then shows."""
    cell = read_cell(results.table, name, results.names.shown(text))
    labels = results.table.frame[name].cat.categories
    if not isinstance(cell, str) or cell in labels or cell[-1].isdigit():
        return cell
    return next((label for label in labels if label.casefold().startswith(cell.casefold())), cell)


def _input(results: Results, position: int, value: Cell) -> None:
    feature, names = results.train.features[position], results.names
    label = escaping.widget_name(shorten(feature.name, 40))
    if feature.levels is None:
        number_box(
            label,
            key=f"case_number_{position}",
            value=None if value is None else float(value),
            on_change=lambda number: _type(results, feature.name, number),
            optional=True,
            read=lambda text: _number(results, feature.name, text),
            placeholder=_("missing"),
        )
        return
    levels = dict.fromkeys([*feature.levels[:_MOST_OPTIONS], *([] if value is None else [value])])
    state.control(
        st.selectbox,
        label,
        key=f"case_level_{position}",
        value=names.stable(value),
        on_change=lambda level: _type(results, feature.name, _level(results, feature.name, level or "")),
        options=names.stable(list(levels)),
        format_func=names.shown,
        index=None,
        accept_new_options=True,
        placeholder=_("missing"),
    )
