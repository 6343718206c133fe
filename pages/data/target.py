"""After an upload: which column is the tree to predict? No page shows a tree until that is said."""

from dataclasses import replace

import streamlit as st

from engine.reading.target import likely_targets
from pages.common.controls import state, work
from pages.common.lesson.data_choice import Upload, source_title
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.reading import values_text
from pages.common.wording.text import shorten

_UNASKED = "data.unasked"  # a link or a lesson file has its author's answer, so only an upload sets this
_LONGEST_NAME, _LONGEST_VALUES = 30, 60


def expect_target() -> None:
    work.put(_UNASKED, True)


def awaits_target(results: Results) -> bool:
    choice = results.lesson.data
    if not (work.get(_UNASKED) and isinstance(choice.source, Upload)) or choice.target is not None:
        return False
    declared = results.table.dialect and results.table.dialect.target == results.problem.target
    return not declared and len(choice.counts) < 2  # columns of class counts give the target


def likely_first(results: Results) -> tuple[list[str], list[str]]:
    """The likely targets, and the other columns that could be one."""
    names = [column.name for column in results.problem.columns]
    likely = results.memo.get(("likely targets", results.lesson.data), lambda: likely_targets(results.table))
    likely = [name for name in likely if name in names] or [results.problem.target]
    return likely, [name for name in names if name not in likely]


def choose_target(name: str) -> None:
    choice = state.lesson().data
    if name == state.results().names.stable(state.results().problem.target):
        state.change_data(replace(choice, target=name))
        return
    features = tuple(feature for feature in choice.features or () if feature != name)
    state.change_data(replace(choice.with_target(name), features=features or None))


def ask_for_target(results: Results) -> None:
    likely, others = likely_first(results)
    with st.container(border=True, key="target_question"):
        title = shorten(source_title(results.lesson.data.source), _LONGEST_NAME)
        question = _("Which column of “{table}” should the tree predict?").format(table=title)
        st.markdown(f"**{escaping.label(question)}**")
        with st.container(horizontal=True, gap="medium"):
            for position, name in enumerate(likely):
                _offer(results, name, position)
            if others:
                state.control(
                    st.selectbox,
                    _("Another column"),
                    key="target_other",
                    value=None,
                    on_change=choose_target,
                    options=others,
                    placeholder=_("Another column"),
                    label_visibility="collapsed",
                    width=220,
                )


def _offer(results: Results, name: str, position: int) -> None:
    with st.container(width=220, gap="xxsmall"):
        st.button(
            escaping.widget_name(shorten(name, _LONGEST_NAME)),
            key=f"target_likely_{position}",
            type="secondary" if position else "primary",
            on_click=choose_target,
            args=(name,),
            width="stretch",
        )
        values = values_text(results.table, results.table.column(name))
        st.caption(escaping.label(shorten(values, _LONGEST_VALUES)))
