"""Description length as exercises state it: with counts alone, and no table."""

from functools import partial

import streamlit as st

from engine.pruning.penalties import Size
from pages.common.controls import state, view
from pages.common.controls.static import show_html
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.pruning.lengths import lengths_html, tree_name

_MOST = 10**9
_USUAL = Size(1, 2, 5), Size(3, 4, 2)


def _whole(label: str, name: str, usual: int | None, least: int) -> int | None:
    key = f"pruning.{name}"
    kept = view.get(key)
    value = min(max(int(kept), least), _MOST) if kept.isdecimal() and len(kept) < 12 else usual
    state.control(
        partial(st.number_input, value=None),
        label,
        key=f"bits_{name}",
        value=value,
        on_change=lambda new: view.forget(key) if new is None else view.choose(key, str(new)),
        min_value=least,
        max_value=_MOST,
        step=1,
        placeholder=_("any"),
    )
    return value


def show_calculator(results: Results) -> None:
    inputs, working = st.columns(2, gap="medium")
    with inputs:
        st.caption(_("For an exercise that gives only counts. It does not use the table or the tree above."))
        with st.container(horizontal=True, wrap=False):
            attributes = _whole(_("Features"), "features", 8, 1) or 1
            classes = _whole(_("Classes"), "classes", 2, 1) or 1
            rows = _whole(_("Rows, n"), "rows", None, 1)
        sizes = []
        for position, usual in enumerate(_USUAL):
            with st.container(horizontal=True, wrap=False):
                fields = zip(
                    Size._fields, (_("Tests"), _("Leaves"), _("Errors")), usual, (0, 1, 0), strict=True
                )
                sizes.append(
                    Size._make(
                        _whole(
                            f"{tree_name(position)}: {label.lower()}",
                            f"{name}{position + 1}",
                            int(value),
                            least,
                        )
                        or 0
                        for name, label, value, least in fields
                    )
                )
    with working:
        show_html(lengths_html(attributes, classes, rows, sizes))
