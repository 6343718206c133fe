"""The case that Predict follows: a row of the table, with whatever the user has typed over it."""

import pandas as pd
import streamlit as st

from engine.explain.decision_path import asked_features
from engine.reading import Cell
from engine.reading.cases import encode_case
from engine.reading.problem import as_classes
from pages.controls import state, view
from pages.controls.number_box import number_box
from pages.lesson.results import Results
from pages.lesson.validation import pruned_on_test_rows
from pages.locale import _
from pages.predict.typed_case import read_case, write_case
from pages.predict.wording import Case
from pages.wording import escaping
from pages.wording.numbers import in_full
from pages.wording.text import shorten

_ROW, _CASE = "predict.row", "predict.case"
_MOST_OPTIONS = 500  # levels in a select box; any other can be typed
_MOST_UNSCROLLED = 6  # inputs
_INPUTS_PX = 470


def asked(results: Results) -> list[int]:
    return results.memo.get(("asked", results.chosen_key), lambda: asked_features(results.chosen))


def _row(results: Results) -> int:
    """Its position in the table."""
    held = view.get(_ROW, of_table=True)
    number = int(held) if held.isdecimal() and len(held) < 10 else 1
    return min(max(number, 1), len(results.table.frame)) - 1


def _typed(results: Results) -> dict[str, Cell]:
    return read_case(results, view.get(_CASE, of_table=True))


def _type(results: Results, name: str, cell: Cell) -> None:
    view.choose(_CASE, write_case(results, _typed(results) | {name: cell}), of_table=True)


def _start_from(number: int) -> None:
    view.choose(_ROW, str(number), of_table=True)
    view.forget(_CASE)


def _cells(results: Results) -> dict[str, Cell]:
    row = results.table.frame.iloc[_row(results)]
    names = (feature.name for feature in results.train.features)
    return {name: None if pd.isna(row[name]) else row[name] for name in names} | _typed(results)


def current_case(results: Results) -> Case:
    cells = _cells(results)
    texts = (
        _("missing") if cell is None else cell if isinstance(cell, str) else in_full(cell)
        for cell in cells.values()
    )
    return Case(encode_case(results.train, cells), tuple(texts), _truth(results))


def pick_row(results: Results) -> None:
    state.control(
        st.number_input,
        _("Start from row"),
        key="predict_row",
        value=_row(results) + 1,
        on_change=_start_from,
        min_value=1,
        max_value=len(results.table.frame),
        help=_(
            "Pick a row of the table, then change any value to make a case of your own. "
            "An empty box is a missing value."
        ),
    )


def case_origin(results: Results) -> str:
    """Whether the model has seen this case."""
    if _typed(results):
        return _("This is a case of your own, so its true answer is unknown.")
    row, problem = results.table.frame.iloc[[_row(results)]], results.problem
    if row.index[0] in problem.X.index:
        sentence = _("Row {row} is in the training set.")
    elif row.index[0] not in problem.X_test.index:
        sentence = _("Row {row} was left out of training.")
    elif pruned_on_test_rows(results):
        sentence = _("Row {row} is in the validation set, which pruned this tree.")
    else:
        sentence = _("Row {row} is in the test set.")
    names = [row[column.name].iloc[0] for column in results.table.columns if column.identifier]
    name = next((f" ({shorten(each, 24)})" for each in names if isinstance(each, str)), "")
    return sentence.format(row=f"{_row(results) + 1}{name}")


def _truth(results: Results) -> str:
    target = results.problem.target
    truth = as_classes(results.table.frame[target].iloc[[_row(results)]]).iloc[0]
    if _typed(results) or pd.isna(truth):
        return ""
    return _("The row's true {target} is {truth}.").format(
        target=shorten(target, 24), truth=shorten(truth, 24)
    )


def edit_case(results: Results) -> None:
    """The features that the model asks about come first."""
    cells, features = _cells(results), results.train.features
    used = asked(results)
    unused = sorted(set(range(len(features))) - set(used))
    with st.container(
        height=_INPUTS_PX if len(used) > _MOST_UNSCROLLED else "content", border=False, gap="xsmall"
    ):
        for j in used:
            _input(results, j, cells[features[j].name])
        if unused:
            panel = st.expander(_("Never asked: {n}").format(n=len(unused)), key="unasked", on_change="rerun")
            with panel:
                for j in unused if panel.open else ():
                    _input(results, j, cells[features[j].name])
    if _typed(results):
        st.button(_("Back to the row"), on_click=view.forget, args=(_CASE,))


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
            placeholder=_("missing"),
        )
        return
    levels = dict.fromkeys([*feature.levels[:_MOST_OPTIONS], *([] if value is None else [value])])
    state.control(
        st.selectbox,
        label,
        key=f"case_level_{position}",
        value=names.stable(value),
        on_change=lambda level: _type(results, feature.name, (level or "").strip() or None),
        options=names.stable(list(levels)),
        format_func=names.shown,
        index=None,
        accept_new_options=True,
        placeholder=_("missing"),
    )
