"""Choosing whom to compare, and what to do about those who cannot take the table."""

from collections.abc import Mapping, Sequence

import streamlit as st

from engine.checks import Unsuitable
from engine.methods.id3 import NumericColumns
from pages.common.controls import state, view
from pages.common.lesson.results import Results
from pages.common.lesson.view import Text
from pages.common.locale import _
from pages.common.methods.id3 import USUAL_BINS
from pages.common.wording import escaping
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import all_of
from pages.compare import contenders
from pages.compare.contenders import BINNED, CONTENDERS, LINE_UPS, MOST, YOURS, FittedMethod
from pages.compare.display import WITH, line_up


def _choose(keys: Sequence[str]) -> None:
    view.choose(WITH, ",".join(keys))


def pick_line_up(results: Results) -> None:
    chosen, ready_made = st.columns([7, 2], vertical_alignment="center")
    labels = {label: _(label) for label, keys in LINE_UPS.items() if all(map(contenders.is_taught, keys))}
    picked = ready_made.menu_button(
        _("Ready-made comparisons"),
        list(labels or LINE_UPS),  # it takes no empty list
        key="compare_ready",
        width="stretch",
        format_func=lambda label: labels.get(label, label),
        disabled=not labels,
    )
    if picked in LINE_UPS:
        _choose(LINE_UPS[picked])
    keys = line_up(results, view.current())
    offered = [key for key in (YOURS, *CONTENDERS) if key in keys or contenders.is_taught(key)]
    titles = {key: contenders.title(key, results.lesson) for key in offered}
    with chosen:
        state.control(
            st.multiselect,
            _("Methods to compare"),
            key="compare_with",
            value=keys,
            on_change=_choose,
            options=list(titles),
            format_func=titles.get,
            max_selections=MOST,
            select_all=False,
            placeholder=_("Methods to compare"),
            label_visibility="collapsed",
            wrap=True,
        )


def show_refusals(results: Results, keys: Sequence[str], refusals: Mapping[str, Unsuitable]) -> None:
    """One message for each reason, with the way out where there is one."""
    reasons: dict[str, list[str]] = {}
    for key, refusal in refusals.items():
        reasons.setdefault(phrase(refusal), []).append(contenders.title(key, results.lesson))
    if not reasons:
        return
    sentence = _("Left out: {names}. {reason}")
    lines = [sentence.format(names=all_of(names), reason=reason) for reason, names in reasons.items()]
    unbinned = [key for key, refusal in refusals.items() if isinstance(refusal, NumericColumns)]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.info("  \n".join(map(escaping.label, lines)))
        if unbinned:
            st.button(_("Cut each into {n} bins").format(n=USUAL_BINS), on_click=_bin, args=(keys, unbinned))
        elif WITH in view.current():
            st.button(_("Compare methods that can take this table"), on_click=view.forget, args=(WITH,))


def _bin(keys: Sequence[str], unbinned: Sequence[str]) -> None:
    if YOURS in unbinned:
        state.change(state.lesson().with_setting("bins", USUAL_BINS))
    if others := set(unbinned) - {YOURS}:
        _choose([BINNED if key in others else key for key in keys])


def enough(fitted: Sequence[FittedMethod], least: int) -> bool:
    if len(fitted) < least:
        st.info(_("Choose at least two methods that can take this table."))
        st.button(_("Choose for me"), on_click=view.forget, args=(WITH,))
    return len(fitted) >= least


def pick_method(label: str, key: Text, fitted: Sequence[FittedMethod]) -> FittedMethod:
    """The first, unless another was chosen."""
    titles = {method.key: method.title for method in fitted}
    chosen = view.pick(st.selectbox, label, key, titles, label_visibility="collapsed", width=240)
    return next(method for method in fitted if method.key == chosen)
