"""Exercises from a seed, marked as they are answered, and printable with a key."""

from collections import defaultdict
from collections.abc import Hashable

import streamlit as st

from engine.practice.sheet import Item, Sheet, make_sheet
from pages.controls import state
from pages.controls.downloads import download
from pages.controls.scratch import recall, remember
from pages.controls.static import show_html, show_lead
from pages.figures import markup
from pages.locale import _, language
from pages.practice.cards import card_of
from pages.practice.exercise import Attempt, show_answer_form, show_solution
from pages.practice.printout import key_html, sheet_html
from pages.practice.sheet_options import current_sheet, pick_sheet
from pages.practice.wording import KINDS, stories
from pages.wording import escaping


def show() -> None:
    results, sheet = state.results(), current_sheet()
    target = results.problem.target
    identity = (sheet, results.lesson.data if sheet.own_table else None)
    items = results.memo.get(
        ("sheet", identity, language.get()), lambda: make_sheet(sheet, stories(), results.train)
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pick_sheet(sheet)
        if items:
            name = f"practice-{sheet.seed}"
            download(
                _("Sheet to print"), lambda: sheet_html(sheet, items, target), f"{name}.html", "text/html"
            )
            download(_("Answer key"), lambda: key_html(sheet, items, target), f"{name}-key.html", "text/html")
    if not items:
        st.info(_("Choose at least one kind of exercise under Options."))
        return
    attempts = _attempts(identity)
    at = _pick_exercise(len(items), attempts)
    _show_item(sheet, items[at], at, target, attempts[at], f"exercise_{hash(identity)}_{at}")


def _attempts(identity: Hashable) -> dict[int, Attempt]:
    """Another sheet starts afresh, from its first exercise. The first sheet opens where its link says."""
    if (attempts := recall("attempts", hash(identity))) is None:
        if "attempts" in st.session_state:
            state.set_step("practice", 0)
        remember("attempts", hash(identity), attempts := defaultdict(Attempt))
    return attempts


def _pick_exercise(count: int, attempts: dict[int, Attempt]) -> int:
    at = min(state.step("practice"), count - 1)
    names = [f"{number + 1} ✓" if attempts[number].solved else str(number + 1) for number in range(count)]
    with st.container(horizontal=True, vertical_alignment="center"):
        state.control(
            st.pills,
            _("Exercise"),
            key="exercise",
            value=at,
            on_change=lambda number: state.set_step("practice", number),
            options=range(count),
            format_func=names.__getitem__,
            required=True,
            label_visibility="collapsed",
        )
        solved = sum(attempt.solved for attempt in attempts.values())
        sentence = _("Work each exercise out on paper, then check it here. Solved: {solved} of {total}.")
        st.caption(sentence.format(solved=solved, total=count))
    return at


def _show_item(sheet: Sheet, item: Item, at: int, target: str, attempt: Attempt, key: str) -> None:
    card = card_of(item, target)
    given, asked = st.columns(2, gap="large")
    with given:
        st.subheader(escaping.label(f"{at + 1}. {_(KINDS[item.kind])}"), anchor=False)
        unsuited = _("The table in the sidebar does not suit this exercise, so it has an invented one.")
        show_html([*card.given, markup.aside(unsuited if sheet.own_table and item.story else "")])
    with asked:
        show_lead(card.statement, card.convention)
        show_answer_form(item.exercise, card, attempt, key)
        if attempt.finished:
            if at + 1 < len(sheet.kinds) * sheet.each:
                st.button(_("Next exercise"), on_click=state.set_step, args=("practice", at + 1))
            show_solution(item.exercise, card)
