"""Work that grows many trees: how many folds it uses, and asking first when it is slow."""

from collections.abc import Hashable
from dataclasses import replace

import streamlit as st

from pages.common.controls import state, work
from pages.common.lesson.members import most_trees
from pages.common.lesson.results import Results
from pages.common.locale import _

_USUAL_FOLDS = (2, 3, 5, 10, 20, 50)
_AT_ONCE = 500_000  # trees × rows × features that are worked through without asking
_ONE_MODEL = 10_000_000  # the same for the lesson's own model, which every page needs
_LEAST_TREE = 400  # rows × features that a tree costs, however small its table


def pick_folds(results: Results) -> None:
    counts = sorted({*_USUAL_FOLDS, results.lesson.folds})
    labels = {k: _("{n} folds").format(n=k) for k in counts}
    state.control(
        st.selectbox,
        _("Number of folds"),
        key="evaluate_folds",
        value=results.lesson.folds,
        on_change=lambda k: state.change(replace(state.lesson(), folds=k)),
        options=counts,
        format_func=labels.get,
        label_visibility="collapsed",
        filter_mode=None,
        width=140,
    )


def _is_slow(results: Results, job: Hashable, trees: int, at_once: int) -> bool:
    """And has not been asked for."""
    cost = trees * max(results.train.values.size, _LEAST_TREE)
    return cost > at_once and not work.get(_asked(job), False)


def _asked(job: Hashable) -> str:
    return f"asked.{work.digest(job)}"


def _ask(job: Hashable, trees: int) -> None:
    st.info(_("This grows {n} trees, which can take a while.").format(n=trees))
    st.button(_("Grow them"), type="primary", on_click=work.put, args=(_asked(job), True))


def may_grow(results: Results, job: Hashable, trees: int) -> bool:
    """Whether so many trees are quick to grow, or have been asked for. If neither, a button asks."""
    if slow := _is_slow(results, job, trees, _AT_ONCE):
        _ask(job, trees)
    return not slow


def is_slow_to_fit(results: Results) -> bool:
    """Whether the lesson's own model is a large ensemble that nobody has asked for yet."""
    waiting = results.lesson.descriptor.rounds is not None and not results.is_fitted
    return waiting and _is_slow(results, results.lesson.fit, most_trees(results), _ONE_MODEL)


def may_fit(results: Results) -> bool:
    if slow := is_slow_to_fit(results):
        _ask(results.lesson.fit, most_trees(results))
    return not slow
