"""Above the page: a word on a tree that is too large to grow or to read, and a limit at one click."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from engine.evaluation.grids import Unit
from engine.limits import may_outgrow, node_limit
from pages.common.controls import state
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording.splits import leaves_text
from pages.registry import PAGES

_MANY_LEAVES = 1000
_USUAL_DEPTH = 6


@contextmanager
def size_advice(path: str | None) -> Iterator[None]:
    """Around a page. It grows no tree itself, since some pages need none."""
    place = st.empty()  # always there, so that the page below keeps its place

    def advise(key: str) -> None:
        if (path is None or PAGES[path].uses_method) and (advice := _advice(state.results())):
            lasting = "size_advice" if state.results().is_fitted else None  # a player leaves it room
            with place.container(horizontal=True, vertical_alignment="center", key=lasting):
                st.info(advice)
                _offer_depth(state.lesson(), key)
        else:
            place.empty()

    waiting = not state.results().is_fitted
    advise("limit_depth")
    yield
    if waiting and state.results().is_fitted:
        advise("limit_depth_once_grown")


def _advice(results: Results) -> str:
    if not results.is_fitted:
        name = _depth_setting(results.lesson)
        depth = (name and results.lesson.setting(name)) or math.inf
        warned = depth > math.log2(node_limit(results.train)) - 1 and may_outgrow(results.train)
        return _("A full tree on this table may pass SplitLab's limits, and be cut short.") if warned else ""
    if results.memo.get(("cut short", results.tree_key), lambda: results.tree.cut_short):
        words = _("Growth reached SplitLab's limits at {leaves}, so this is not the full tree.")
        return words.format(leaves=leaves_text(results.tree.grown.n_leaves))
    # Not the pruned tree's count, or the page would jump as the slider moved.
    if results.tree.n_leaves >= _MANY_LEAVES:
        words = _("The method's tree has {leaves}. A shallower one is quicker, and easier to read.")
        return words.format(leaves=leaves_text(results.tree.n_leaves))
    return ""


def _offer_depth(lesson: Lesson, key: str) -> None:
    if (limited := _with_usual_depth(lesson)) != lesson:
        same = limited.method == lesson.method
        label = _("Limit the depth to {depth}") if same else _("Use CART with maximum depth {depth}")
        label = label.format(depth=_USUAL_DEPTH)
        st.button(label, key, type="primary", on_click=state.update, args=(_with_usual_depth,))


def _with_usual_depth(lesson: Lesson) -> Lesson:
    if not _depth_setting(lesson):
        lesson = lesson.with_method("cart")
    depth = lesson.setting(name := _depth_setting(lesson))
    return lesson.with_setting(name, _USUAL_DEPTH) if depth is None or depth > _USUAL_DEPTH else lesson


def _depth_setting(lesson: Lesson) -> str:
    return next((setting.name for setting in lesson.descriptor.settings if setting.unit is Unit.DEPTH), "")
