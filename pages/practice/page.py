"""Exercises from a seed, marked as they are answered, and printable with a key."""

import streamlit as st

from engine.practice.sheet import Item, Sheet
from pages.common.controls import state, view
from pages.common.controls.downloads import download
from pages.common.controls.page import show_tab
from pages.common.controls.static import show_html, show_lead
from pages.common.figures import markup
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.practice.cards import card_of
from pages.practice.display import EXAM, PLAYER, PRACTICE
from pages.practice.exercise import attempt_at, show_answer_form, show_help
from pages.practice.pieces import given_html, sheet_items
from pages.practice.printout import practice_key, practice_sheet
from pages.practice.sheet_options import current_sheet, pick_sheet
from pages.practice.wording import KINDS


def show(results: Results) -> None:
    if view.get(PRACTICE.tab_key) == EXAM.id:
        show_tab(PRACTICE, EXAM, results)
        return
    _show_sheet(results)
    st.button(
        _(EXAM.title),
        icon=":material/school:",
        type="tertiary",
        on_click=view.choose,
        args=(PRACTICE.tab_key, EXAM.id),
    )


def _show_sheet(results: Results) -> None:
    sheet, target = current_sheet(), results.problem.target
    items = sheet_items(results, sheet)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pick_sheet(sheet)
        if items:
            name = f"practice-{sheet.seed}"
            download(
                _("Sheet to print"),
                lambda: practice_sheet(sheet, items, target),
                f"{name}.pdf",
                "application/pdf",
            )
            download(
                _("Answer key"),
                lambda: practice_key(sheet, items, target),
                f"{name}-key.pdf",
                "application/pdf",
            )
            st.caption(_("Work each exercise out on paper, then check it here."), width="content")
    if not items:
        st.info(_("Choose at least one kind of exercise under Options."))
        return
    at = _pick_exercise(items)
    _show_item(sheet, items[at], at, target)


def _pick_exercise(items: list[Item]) -> int:
    count, solved = len(items), [attempt_at(item).solved for item in items]
    at = min(state.step(PLAYER), count - 1)
    names = [f"{number} ✓" if done else str(number) for number, done in enumerate(solved, start=1)]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(escaping.label(f"{at + 1}. {_(KINDS[items[at].kind])}"), anchor=False, width=420)
        state.control(
            st.pills,
            _("Exercise"),
            key="exercise",
            value=at,
            on_change=lambda number: state.set_step(PLAYER, number),
            options=range(count),
            format_func=names.__getitem__,
            required=True,
            label_visibility="collapsed",
        )
        st.caption(_("Solved: {solved} of {total}.").format(solved=sum(solved), total=count), width="content")
    return at


def _show_item(sheet: Sheet, item: Item, at: int, target: str) -> None:
    card = card_of(item, target)
    show_lead(card.statement, card.convention)
    given, asked, *beside = st.columns([3, 2] if card.has_figure else [4, 2.8, 4.2], gap="medium")
    with given:
        unsuited = _("The table in the sidebar does not suit this exercise, so it has an invented one.")
        show_html([*given_html(card), markup.aside(unsuited if sheet.own_table and item.story else "")])
    with asked:
        show_answer_form(item, card, None if at + 1 == len(sheet.slots) else at + 1)
    with beside[0] if beside else asked:
        show_help(item, card)
