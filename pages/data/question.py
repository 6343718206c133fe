"""What to predict, from which columns, and with which classes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from engine.reading.problem import Problem
from pages.common.controls import work
from pages.common.controls.state import change_data, control, lesson
from pages.common.lesson.names import Names
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.data.cuts import choose_cuts
from pages.data.target import choose_target, likely_first


def _change(**changes: Any) -> None:
    if len(lesson().data.counts) > 1:  # their target has no column to be named by
        changes.pop("target", None)
    change_data(replace(lesson().data, **changes))


def choose_question(results: Results) -> None:
    """The widgets' options are the stable names, as the lesson keeps them."""
    problem, words = results.problem, results.names
    names, target = words.stable([each.name for each in problem.columns]), words.stable(problem.target)

    likely, others = likely_first(results)
    control(
        st.selectbox,
        _("Target: the column to predict"),
        key="data_target",
        value=target,
        on_change=choose_target,
        options=words.stable(likely + others),
        format_func=words.shown,
        disabled=len(problem.counts) > 1,
    )
    _at_least_one(
        _("Features: the columns that the tree may ask about"),
        "data_features",
        [name for name in names if name != target],
        words.stable(list(problem.X.columns)),
        words,
        lambda features: _change(target=target, features=tuple(features)),
    )
    if problem.columns[names.index(target)].kind == "numeric":
        _choose_task(problem, target)
        choose_cuts(problem, target)
    else:
        st.caption(_("The task is classification, since the target holds categories."))
    if not problem.regression:
        _choose_classes(problem, target, words)


def _choose_task(problem: Problem, target: str) -> None:
    tasks = {"classification": _("Classification"), "regression": _("Regression")}
    control(
        st.radio,
        _("Task"),
        key="data_task",
        value="regression" if problem.regression else "classification",
        on_change=lambda task: _change(target=target, task=task, cuts=(), dropped_classes=()),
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
