"""Which rows the tree does not learn from: a random share, a second table, or those that a column marks."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from engine.reading.problem import Marked
from engine.reading.table import as_classes
from engine.reading.workbook import sheet_names
from pages.common.controls import work
from pages.common.controls.long_reading import do_or_postpone
from pages.common.controls.state import change_data, control, lesson, visit
from pages.common.lesson.data_choice import MAX_SEED, MOST_HELD_OUT, Generated, Upload, freeing
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.reading import note_text, quoted
from pages.data.editor import MOST_ROWS_SHOWN
from pages.data.sections import attempt, draft_key, repeat_refusal

_SHARE, _TABLE, _COLUMN = "share", "table", "column"
_TEXT = "data.validation"
_MOST_MARKS = 20  # distinct values of a column that can mark the test rows
_MOST_NOTES = 6
_TEST_WORDS = ("test", "val", "prueba", "hold", "dev", "prun", "poda")


def _change(**changes: Any) -> None:
    change_data(replace(lesson().data, **changes))


def _give(rows: Upload | Marked) -> None:
    choice = freeing(lesson().data, [rows.column] if isinstance(rows, Marked) else [])
    if attempt(__name__, replace(choice, validation=rows, held_out=0.0)):
        work.put(draft_key(__name__), None)


def choose_test_set(results: Results) -> None:
    choice, problem, given = results.lesson.data, results.problem, results.lesson.data.validation
    if isinstance(choice.source, Generated):
        return
    in_force = _SHARE if given is None else _TABLE if isinstance(given, Upload) else _COLUMN
    way = in_force if given else work.get(draft_key(__name__), _SHARE)

    def switch(new: str) -> None:
        work.put(draft_key(__name__), new)
        if given:
            _change(validation=None)

    ways = {_SHARE: _("A random share"), _TABLE: _("A second table"), _COLUMN: _("A column marks it")}
    control(
        st.radio,
        _("Test or validation set"),
        key="data_test_way",
        value=way,
        on_change=switch,
        options=list(ways),
        format_func=ways.get,
        horizontal=True,
        help=_("The tree never sees these rows while it grows, so they show how it does on new cases."),
    )
    {_SHARE: _pick_share, _TABLE: _pick_table, _COLUMN: _pick_column}[way](results)
    repeat_refusal(__name__)
    if given or choice.held_out:
        sizes = _("Training rows: {train}. Test rows: {test}. A row that you add is a training row.")
        if isinstance(given, Marked):
            sizes = _("Training rows: {train}. Test rows: {test}.")
        st.caption(sizes.format(train=len(problem.y), test=len(problem.y_test)))
    if notes := [f"- {escaping.label(note_text(note))}" for note in problem.test_notes[:_MOST_NOTES]]:
        st.info("\n".join([_("In the test rows:"), *notes]))


def _pick_share(results: Results) -> None:
    choice = results.lesson.data
    share, seed = st.columns([3, 2])
    with share:
        control(
            st.slider,
            _("Test set: share of the rows"),
            key="data_held_out",
            value=round(100 * choice.held_out),
            on_change=lambda percent: _change(held_out=percent / 100),
            min_value=0,
            max_value=round(100 * MOST_HELD_OUT),
            step=5,
            format="%d%%",
        )
    if not choice.held_out:
        return
    with seed:
        control(
            st.number_input,
            _("Seed"),
            key="data_seed",
            value=choice.seed,
            on_change=lambda number: _change(seed=number),
            min_value=0,
            max_value=MAX_SEED,
            help=_("The same seed always draws the same test rows."),
        )


def _pick_table(results: Results) -> None:
    def receive() -> None:
        if file := st.session_state["data_test_file"]:
            do_or_postpone(partial(_give, Upload(file.name, file.getvalue())))

    with st.form("data_test_paste", border=False):
        work.text(
            st.text_area,
            _("Type or paste the test rows, with the same columns as the table."),
            key=_TEXT,
            placeholder=", ".join(results.table.frame.columns[:12]),
            height=130,
        )
        st.form_submit_button(
            _("Use these rows"),
            key="data_test_use",
            type="primary",
            on_click=lambda: _give(Upload("", work.typed(_TEXT).encode(errors="replace"))),
        )
    st.file_uploader(_("Or a file of test rows"), key="data_test_file", on_change=receive)
    if not isinstance(given := results.lesson.data.validation, Upload):
        return
    sheets = visit().private.get(("sheets", given.content), lambda: sheet_names(given.content))
    if len(sheets) > 1:
        control(
            st.selectbox,
            _("Sheet of test rows"),
            key="data_test_sheet",
            value=given.options.sheet,
            on_change=lambda sheet: _give(replace(given, options=replace(given.options, sheet=sheet))),
            options=list(sheets),
            placeholder=_("automatic"),
        )
    title = (
        _("See the test rows of {name}").format(name=quoted(given.name))
        if given.name
        else _("See the test rows")
    )
    with st.expander(escaping.widget_name(title)):
        _show_rows(results)


def _show_rows(results: Results) -> None:
    """Columns go by position, since Streamlit gives names such as _index a meaning of their own."""
    problem, test = results.problem, results.test
    first, copies = (each[:MOST_ROWS_SHOWN] for each in test.distinct(np.arange(len(test))))
    cells = [*(problem.X_test[name] for name in problem.X_test), problem.y_test]
    columns = [(str(each.name), each.iloc[first].tolist()) for each in cells]
    columns += [("×", copies.tolist())] * bool(problem.counts)
    titles = {str(at): st.column_config.Column(name) for at, (name, _values) in enumerate(columns)}
    shown = {str(at): values for at, (_name, values) in enumerate(columns)}
    st.dataframe(shown, column_config=titles, hide_index=True, placeholder="")


def _pick_column(results: Results) -> None:
    table, words, given = results.table, results.names, results.lesson.data.validation
    few = [each.name for each in table.columns if 0 < each.distinct <= _MOST_MARKS]
    columns = words.stable([name for name in few if name not in results.problem.counts])
    marked = given if isinstance(given, Marked) else None

    def values_of(column: str) -> list[str]:
        return words.stable(list(as_classes(table.frame[words.shown(column)]).cat.categories[:_MOST_MARKS]))

    def mark(column: str | None) -> None:
        """To begin with, the values that are named like a test set, or else the last."""
        if column:
            values = values_of(column)
            named = tuple(value for value in values if value.casefold().startswith(_TEST_WORDS))
            _give(Marked(column, named or (values[-1],)))

    def choose(values: list[str]) -> None:
        if marked and values:
            _give(replace(marked, values=tuple(values)))
        else:
            work.put(draft_key(__name__), _COLUMN)
            _change(validation=None)

    control(
        st.selectbox,
        _("The column that marks the test rows"),
        key="data_test_column",
        value=marked and marked.column,
        on_change=mark,
        options=list(dict.fromkeys([*columns, *([marked.column] if marked else [])])),
        format_func=words.shown,
        placeholder=_("Choose a column"),
    )
    if marked:
        control(
            st.multiselect,
            _("Its values in the test rows"),
            key="data_test_values",
            value=list(marked.values),
            on_change=choose,
            options=list(dict.fromkeys([*values_of(marked.column), *marked.values])),
            format_func=words.shown,
            select_all=False,
        )
