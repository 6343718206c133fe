"""Saying that a row of the table stands for several cases."""

from dataclasses import replace

import streamlit as st

from engine.reading.counts import Counts, likely_counts
from pages.common.controls import work
from pages.common.controls.state import control, lesson
from pages.common.lesson.data_choice import Generated, freeing
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.reading import counts_offer_text, counts_text
from pages.data.sections import attempt, draft_key, repeat_refusal

_ONE, _ROWS, _CLASSES = "one", "rows", "classes"


def _use(counts: Counts, section: str = "offer") -> None:
    choice = lesson().data
    if len(counts) > 1 or len(choice.counts) > 1:  # the target changes
        choice = choice.with_target(None)
    attempt(section, replace(freeing(choice, counts), counts=counts))


def _likely(results: Results) -> Counts:
    choice = results.lesson.data
    return results.memo.get(
        ("likely counts", choice.source, choice.edits), lambda: likely_counts(results.table)
    )


def offer_counts(results: Results) -> None:
    """What the counts mean; or a question, while the table looks like one of counts."""
    if results.problem.counts:
        st.caption(escaping.label(counts_text(results.problem)))
        return
    if not (likely := _likely(results)) or work.get(declined := draft_key("no counts")):
        return
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(escaping.label(counts_offer_text(likely)))
        label = _("Yes, it counts the rows") if len(likely) == 1 else _("Yes, they count the classes")
        st.button(
            label,
            key="data_accept_counts",
            type="primary",
            on_click=_use,
            args=(results.names.stable(likely),),
        )
        st.button(_("No"), key="data_decline_counts", on_click=work.put, args=(declined, True))


def choose_counts(results: Results) -> None:
    choice, words = results.lesson.data, results.names
    numeric = words.stable([column.name for column in results.table.columns if column.kind == "numeric"])
    if isinstance(choice.source, Generated) or not numeric:
        return
    in_force = (_ONE, _ROWS, _CLASSES)[min(len(choice.counts), 2)]
    # A choice that is under way changes nothing until it is whole.
    key = draft_key("counts", choice.counts)
    kind, picked = work.get(key, (in_force, choice.counts))

    def draft(new_kind: str, columns: Counts) -> None:
        whole = new_kind == _ONE or len(columns) > (new_kind == _CLASSES)
        work.put(key, (new_kind, () if whole and new_kind == _ROWS else columns))
        if whole:
            work.put(draft_key("no counts"), True)
            _use(columns, __name__)
            if lesson().data.counts == columns:
                work.put(key, None)

    kinds = {
        _ONE: _("Each row is one case"),
        _ROWS: _("A column counts the rows"),
        _CLASSES: _("Several columns are the classes' counts"),
    }
    with st.expander(_("Counts: a row that stands for several cases"), expanded=bool(choice.counts)):
        control(
            st.radio,
            _("What a row stands for"),
            key="data_counted",
            value=kind,
            on_change=lambda new: draft(new, choice.counts if new == in_force else ()),
            options=list(kinds),
            format_func=kinds.get,
            label_visibility="collapsed",
        )
        picked = [name for name in picked if name in numeric]
        shared = {"options": numeric, "format_func": words.shown}
        if kind == _ROWS:
            control(
                st.selectbox,
                _("This column counts the rows"),
                key="data_counts",
                value=next(iter(picked), None),
                on_change=lambda name: draft(_ROWS, (name,) if name else ()),
                placeholder=_("Choose a column"),
                **shared,
            )
        elif kind == _CLASSES:
            control(
                st.multiselect,
                _("These columns are the classes' counts"),
                key="data_class_counts",
                value=picked,
                on_change=lambda names: draft(_CLASSES, tuple(names)),
                placeholder=_("Choose two or more"),
                select_all=False,
                wrap=True,
                **shared,
            )
        repeat_refusal(__name__)
