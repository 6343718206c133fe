"""What the page shows while the method is a single tree: the ensembles, and the worked examples."""

from collections import defaultdict

import streamlit as st

from pages.common.controls import state, view
from pages.common.controls.static import show_lead
from pages.common.lesson.examples import EXAMPLES, with_settings
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.results import Results
from pages.common.lesson.syllabus import syllabus
from pages.common.locale import _
from pages.common.methods import METHODS
from pages.common.visit.differences import OPENED
from pages.ensembles.display import DETAIL, EXERCISE, PLAYER, ROW
from pages.ensembles.scene import is_small

_SMALL_LEAVES = {"min_child_weight": 0.0, "min_child_samples": 1}


def with_small_leaves(lesson: Lesson) -> Lesson:
    """The libraries' least leaf is meant for thousands of rows, and forbids every split of a few."""
    return with_settings(lesson, _SMALL_LEAVES)


def show_choice(results: Results) -> None:
    show_lead(
        _("An ensemble combines many trees into one model."),
        _("Choose one, and follow it on your table a round at a time."),
    )
    families = defaultdict(list)
    for key, descriptor in METHODS.items():
        if descriptor.rounds and syllabus.get().has_method(key):
            families[descriptor.rounds.family].append(key)
    columns = st.columns(len(families)) if families else []
    for column, (title, methods) in zip(columns, families.items(), strict=True):
        with column, st.container(border=True, height="stretch", gap="xsmall"):
            st.markdown(f"**{_(title)}**")
            for method in methods:
                _offer(results, method)
    st.markdown("**" + _("Worked examples") + "**")
    with st.container(horizontal=True):
        example_buttons()


def _offer(results: Results, method: str) -> None:
    def take() -> None:
        lesson = state.lesson().with_method(method)
        state.change(with_small_leaves(lesson) if is_small(state.results()) else lesson)

    descriptor = METHODS[method]
    refusal = descriptor.abilities.refusal(results.train)
    st.button(_(descriptor.title), on_click=take, disabled=bool(refusal), width="stretch")
    st.caption(refusal or _(descriptor.summary))


def example_buttons() -> None:
    for example in EXAMPLES:
        if syllabus.get().has_method(example.method):
            st.button(_(example.title), on_click=_open, args=(example.lesson,))
    st.button(_("Vote against mean"), on_click=_open, args=(None,))


def _open(lesson: Lesson | None) -> None:
    with state.one_change(OPENED if lesson else None):
        for key in (EXERCISE, ROW, DETAIL):
            view.forget(key)
        if lesson:
            state.change(lesson)
        else:
            view.choose(EXERCISE, True)
        state.set_step(PLAYER, 0)
