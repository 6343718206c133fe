"""What to predict, from which columns, and with which rows."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from engine.reading.problem import Problem
from pages.controls import work
from pages.controls.state import change_data, control, lesson
from pages.lesson.data_choice import MAX_SEED, MOST_HELD_OUT, Generated
from pages.lesson.names import Names
from pages.lesson.results import Results
from pages.locale import _


def _change(**changes: Any) -> None:
    change_data(replace(lesson().data, **changes))


def choose_question(results: Results) -> None:
    """The widgets' options are the stable names, as the lesson keeps them."""
    table, problem, words = results.table, results.problem, results.names
    names, target = words.stable(list(table.frame.columns)), words.stable(problem.target)

    def retarget(new: str) -> None:
        features = tuple(name for name in lesson().data.features or () if name != new)
        _change(target=new, features=features or None, task=None, dropped_classes=())

    control(
        st.selectbox,
        _("Target: the column to predict"),
        key="data_target",
        value=target,
        on_change=retarget,
        options=names,
        format_func=words.shown,
    )
    with st.container():  # always there, so that the widgets below keep their place
        if table.dialect and target != table.dialect.target and lesson().data.target is None:
            st.caption(_("**This target is only a guess.** Check that it is what you want to predict."))
    _at_least_one(
        _("Features: the columns that the tree may ask about"),
        "data_features",
        [name for name in names if name != target],
        words.stable(list(problem.X.columns)),
        words,
        lambda features: _change(target=target, features=tuple(features)),
    )
    if table.column(problem.target).kind == "numeric":
        _choose_task(problem, target)
    else:
        st.caption(_("The task is classification, since the target holds categories."))
    if not problem.regression:
        _choose_classes(problem, target, words)
    if not isinstance(lesson().data.source, Generated):
        _choose_test_set(problem)


def _choose_task(problem: Problem, target: str) -> None:
    tasks = {"classification": _("Classification"), "regression": _("Regression")}
    control(
        st.radio,
        _("Task"),
        key="data_task",
        value="regression" if problem.regression else "classification",
        on_change=lambda task: _change(target=target, task=task, dropped_classes=()),
        options=list(tasks),
        format_func=tasks.get,
        horizontal=True,
        help=_(
            "Classification predicts a class. Regression predicts a number, so its target must hold numbers."
        ),
    )


def _choose_classes(problem: Problem, target: str, words: Names) -> None:
    kept = words.stable(list(problem.y.cat.categories))
    classes = list(dict.fromkeys([*kept, *lesson().data.dropped_classes]))

    def keep(chosen: list[str]) -> None:
        dropped = tuple(label for label in classes if label not in chosen)
        _change(target=target, task="classification", dropped_classes=dropped)

    _at_least_one(_("Classes to keep"), "data_classes", classes, kept, words, keep)


def _at_least_one(
    label: str,
    key: str,
    options: list[str],
    chosen: list[str],
    words: Names,
    on_change: Callable[[list[str]], None],
) -> None:
    """The box may be emptied on the way to a new choice: picking 2 of 20 should not take 18 clicks."""
    emptied = f"{key}_emptied"

    def report(new: list[str]) -> None:
        work.put(emptied, None if new else work.digest(lesson().data))
        if new:
            on_change(new)

    is_empty = work.get(emptied) is not None and work.get(emptied) == work.digest(lesson().data)
    control(
        st.multiselect,
        label,
        key=key,
        value=[] if is_empty else chosen,
        on_change=report,
        options=options,
        format_func=words.shown,
        placeholder=_("Choose at least one. Until then, the previous choice stays."),
        wrap=True,
    )


def _choose_test_set(problem: Problem) -> None:
    choice = lesson().data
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
            help=_("The tree never sees these rows while it grows, so they show how it does on new cases."),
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
    sizes = _("Training rows: {train}. Test rows: {test}. A row that you add is a training row.")
    st.caption(sizes.format(train=len(problem.y), test=len(problem.y_test)))
