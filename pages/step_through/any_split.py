"""Widgets for naming any split of a node, whether or not the method would try it."""

from dataclasses import replace

import streamlit as st

from engine.practice import homework
from engine.practice.answers import read_number
from engine.practice.questions import Mark
from engine.record import Record
from engine.splits import Grouping, Split, Threshold
from pages.common.controls import work
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.marks import feedback
from pages.common.wording.splits import value_text

_MOST_BRANCHES = 12


def pick_split(record: Record, key: str) -> Split | None:
    """None, with a note on what is lacking, until the split divides the node's rows."""
    features = record.rows.data.features
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = [feature.name for feature in features]
        feature = _pick(_("Feature"), f"{key}_feature", dict(enumerate(names)))
        values, key = homework.known_values(record, feature), f"{key}_{feature}"
        if len(values) < 2:
            sentence = _("{feature} offers no split here: it cannot tell these rows apart.")
            st.caption(escaping.label(sentence.format(feature=names[feature])))
            return None
        pick = _pick_threshold if features[feature].numeric else _pick_levels
        split, lack = pick(record, feature, values, key)
        if split and split.n_branches == 2 and homework.has_missing(record, feature):
            sides = {0: _("Go left"), 1: _("Go right"), -1: _("Are left out of the counts")}
            side = _pick(_("Rows with a missing value"), f"{key}_missing", sides)
            split = replace(split, missing_branch=side if side >= 0 else None)
    if split and homework.divides(record, split):
        return split
    st.caption(escaping.label(_("That sends every row the same way.") + " " + lack if split else lack))
    return None


def _pick(label: str, key: str, names: dict[int, str]) -> int:
    """The choice is kept as a number, which no language changes."""
    options = list(names)
    return work.control(
        st.selectbox, label, key=key, default=options[0], options=options, format_func=names.get, width=240
    )


def _pick_threshold(
    record: Record, feature: int, values: list[float], key: str
) -> tuple[Threshold | None, str]:
    low, high = (value_text(record.rows.data, feature, value) for value in (values[0], values[-1]))
    lack = _("Type a threshold between {low} and {high}, and press Enter.").format(low=low, high=high)
    text = work.text(
        st.text_input, _("Your threshold"), key=f"{key}_threshold", width=160, autocomplete="off"
    )
    if typed := read_number(text):
        return homework.cut_at(record, feature, typed.value), lack
    return None, feedback(Mark.UNREADABLE) if text else lack


def _pick_levels(record: Record, feature: int, values: list[float], key: str) -> tuple[Grouping | None, str]:
    names = {int(code): value_text(record.rows.data, feature, code) for code in values}
    lack = _("Choose some of the values, but not all, for the left branch.")
    may_fan_out = 2 < len(names) <= _MOST_BRANCHES
    if may_fan_out and work.control(
        st.toggle, _("A branch for each value"), key=f"{key}_each", default=False
    ):
        return homework.grouping(record, feature, None), lack
    left = work.control(
        st.multiselect,
        _("Values that go left"),
        options=list(names),
        default=list(names)[:1],
        format_func=names.__getitem__,
        key=f"{key}_left",
        placeholder="",
        select_all=False,
        width=320,
    )
    return homework.grouping(record, feature, left) if left else None, lack
