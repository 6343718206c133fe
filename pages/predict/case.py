"""The case that Predict follows: a row of the table, with whatever the user has typed over it."""

from collections.abc import Hashable
from functools import partial

import pandas as pd
import streamlit as st

from engine.dataset import Feature
from engine.explain.decision_path import asked_features
from engine.reading import Cell
from engine.reading.cases import encode_case
from engine.reading.problem import as_classes
from pages.controls import state, view
from pages.controls.scratch import recall, remember
from pages.lesson.results import Results
from pages.locale import _
from pages.predict.wording import Case
from pages.wording import escaping
from pages.wording.numbers import in_full
from pages.wording.text import shorten

_MOST_OPTIONS = 500  # levels in a select box; any other can be typed
_MOST_UNSCROLLED = 6  # inputs
_INPUTS_PX = 470


def asked(results: Results) -> list[int]:
    return results.memo.get(("asked", results.chosen_key), lambda: asked_features(results.chosen))


def _row(results: Results) -> int:
    """Its position in the table."""
    held = view.choices().get("predict.row", "")
    number = int(held) if held.isdecimal() and len(held) < 10 else 1
    return min(max(number, 1), len(results.table.frame)) - 1


def _typed(results: Results) -> dict[str, Cell]:
    """It stays out of the view, which links carry, and is dropped with the row or the data."""
    owner: Hashable = hash(results.lesson.data), _row(results)
    if (typed := recall("typed_case", owner)) is None:
        remember("typed_case", owner, typed := {})
    return typed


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
    return Case(encode_case(results.train, cells), tuple(texts))


def pick_row(results: Results) -> None:
    state.control(
        st.number_input,
        _("Start from row"),
        key="predict_row",
        value=_row(results) + 1,
        on_change=lambda number: view.choose("predict.row", str(number)),
        min_value=1,
        max_value=len(results.table.frame),
        help=_(
            "Pick a row of the table, then change any value to make a case of your own. "
            "An empty box is a missing value."
        ),
    )


def case_origin(results: Results) -> str:
    """Whether the model has seen this case, and its true answer."""
    if _typed(results):
        return _("This is a case of your own, so its true answer is unknown.")
    frame, problem = results.table.frame, results.problem
    row = frame.iloc[[_row(results)]]
    if row.index[0] in problem.X.index:
        sentence = _("Row {row} is a training row. Its {target} is {truth}.")
    elif row.index[0] in problem.X_test.index:
        sentence = _("Row {row} is held out. Its {target} is {truth}.")
    else:
        sentence = _("Row {row} was left out of training. Its {target} is {truth}.")
    truth = as_classes(row[problem.target]).iloc[0]
    names = [row[column.name].iloc[0] for column in results.table.columns if column.identifier]
    name = next((f" ({shorten(each, 24)})" for each in names if isinstance(each, str)), "")
    return sentence.format(
        row=f"{_row(results) + 1}{name}",
        target=shorten(problem.target, 24),
        truth=_("missing") if pd.isna(truth) else shorten(truth, 24),
    )


def edit_case(results: Results) -> None:
    """The features that the model asks about come first."""
    cells, typed, features = _cells(results), _typed(results), results.train.features
    used = asked(results)
    unused = sorted(set(range(len(features))) - set(used))
    with st.container(
        height=_INPUTS_PX if len(used) > _MOST_UNSCROLLED else "content", border=False, gap="xsmall"
    ):
        for j in used:
            _input(features[j], j, cells, typed)
        if unused:
            panel = st.expander(_("Never asked: {n}").format(n=len(unused)), key="unasked", on_change="rerun")
            with panel:
                for j in unused if panel.open else ():
                    _input(features[j], j, cells, typed)
    if typed:
        st.button(_("Back to the row"), on_click=typed.clear)


def _input(feature: Feature, position: int, cells: dict[str, Cell], typed: dict[str, Cell]) -> None:
    value = cells[feature.name]
    show = partial(
        state.control,
        label=escaping.label(shorten(feature.name, 40)),
        on_change=lambda new: typed.update(
            {feature.name: (new.strip() or None) if isinstance(new, str) else new}
        ),
        placeholder=_("missing"),
    )
    if feature.levels is None:
        number = None if value is None else float(value)
        show(
            partial(st.number_input, value=None),
            key=f"case_number_{position}",
            value=number,
            step=1.0,
            format="%g",
        )
    else:
        options = list(dict.fromkeys([*feature.levels[:_MOST_OPTIONS], *([] if value is None else [value])]))
        show(
            st.selectbox,
            key=f"case_level_{position}",
            value=value,
            options=options,
            index=None,
            accept_new_options=True,
        )
