"""Giving a category's values an order, such as S < M < L."""

from dataclasses import replace

import streamlit as st

from pages.common.controls import work
from pages.common.controls.state import change_data, control, lesson
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.reading import order_text

_MOST_LEVELS = 100


def choose_order(results: Results) -> None:
    X, words, orders = results.problem.X, results.names, dict(results.lesson.data.orders)
    levels = {
        words.stable(name): words.stable(list(cells.cat.categories))
        for name, cells in X.select_dtypes("category").items()
        if 1 < len(cells.cat.categories) <= _MOST_LEVELS or cells.cat.ordered
    }
    if not levels:
        return

    def reorder(column: str, values: list[str]) -> None:
        choice = lesson().data
        new = dict(choice.orders) | {column: tuple(values)}
        change_data(replace(choice, orders=tuple((name, order) for name, order in new.items() if order)))

    with st.expander(_("Ordered categories, such as S < M < L"), expanded=bool(orders)):
        column = work.control(
            st.selectbox,
            _("Column to put in order"),
            key="data_ordered",
            default=max(levels, key=lambda name: (name in orders, len(levels[name]) > 2)),
            options=list(levels),
            format_func=words.shown,
        )
        control(
            st.multiselect,
            _("Its values, from the lowest to the highest"),
            key=f"data_levels_{work.digest(column)}",
            value=[level for level in orders.get(column, ()) if level in levels[column]],
            on_change=lambda values: reorder(column, values),
            options=sorted(levels[column]),
            format_func=words.shown,
            placeholder=_("No order. Choose the lowest value first"),
            select_all=False,
            wrap=True,
        )
        for sentence in order_text(results.problem):
            st.caption(escaping.label(sentence))
        st.caption(_("rpart keeps this order when it splits, as R does. The other methods only list by it."))
