"""Above the page: a word on a tree that is too large to grow or to read, and a limit at one click."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from engine.evaluation.validation_curve import Unit
from engine.stops import OutOfBudget
from pages.controls import state
from pages.lesson.lesson import Lesson
from pages.lesson.results import Results
from pages.locale import _
from pages.wording.splits import leaves_text

_MANY_LEAVES = 1000
_USUAL_DEPTH = 6


@contextmanager
def size_advice(path: str | None) -> Iterator[None]:
    """Around a page. It grows no tree itself, since some pages need none."""
    place = st.empty()  # always there, so that the page below keeps its place
    yield
    if (results := state.results()).is_fitted and (advice := _afterwards(results)):
        with place.container(horizontal=True, vertical_alignment="center"):
            st.info(advice)
            _offer_depth(results.lesson)


def _afterwards(results: Results) -> str:
    tree = results.tree.grown
    if results.memo.get(("cut short", results.tree_key), lambda: _cut_short(results)):
        words = _("Growth reached SplitLab's limits at {leaves}, so this is not the full tree.")
        return words.format(leaves=leaves_text(tree.n_leaves))
    if results.chosen_tree.n_leaves >= _MANY_LEAVES:
        words = _("This tree has {leaves}. A shallower one is quicker, and easier to read.")
        return words.format(leaves=leaves_text(results.tree.n_leaves))
    return ""


def _cut_short(results: Results) -> bool:
    return any(isinstance(node.stop, OutOfBudget) for node in results.tree.grown.nodes)


def _offer_depth(lesson: Lesson) -> None:
    label = _("Limit the depth to {depth}")
    if not _depth_setting(lesson):
        label, lesson = _("Use CART with maximum depth {depth}"), lesson.with_method("cart")
    name = _depth_setting(lesson)
    if (depth := lesson.setting(name)) is None or depth > _USUAL_DEPTH:
        limited = lesson.with_setting(name, _USUAL_DEPTH)
        st.button(label.format(depth=_USUAL_DEPTH), type="primary", on_click=state.change, args=(limited,))


def _depth_setting(lesson: Lesson) -> str:
    return next((setting.name for setting in lesson.descriptor.settings if setting.unit is Unit.DEPTH), "")
