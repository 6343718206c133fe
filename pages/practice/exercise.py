"""One exercise on screen. Its answers, checked or not, are kept as the user's work."""

import streamlit as st

from engine.practice.sheet import Item
from pages.common.controls import state, work
from pages.common.controls.static import show_html
from pages.common.figures.questions import feedback_html
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.marks import how_to_answer
from pages.practice.attempt import HINT_AFTER, SOLUTION_AFTER, Attempt
from pages.practice.card import Ask, Card
from pages.practice.display import PLAYER
from pages.practice.pieces import hint_html, solution_html

_SHORT_OPTIONS = 30  # characters in all, which fit on one line


def _key(item: Item) -> str:
    return f"practice.{work.digest(item.identity)}"


def attempt_at(item: Item) -> Attempt:
    return Attempt.restored(item.exercise, work.get(_key(item)))


def show_answer_form(item: Item, card: Card, following: int | None) -> None:
    key, attempt = _key(item), attempt_at(item)
    fields = [(ask, f"{key}.{part}") for part, ask in enumerate(card.asks)]
    marks = attempt.marks

    def check() -> None:
        work.put(key, attempt_at(item).checked(tuple(_reply(*field) for field in fields)).to_keep())

    def give_help(as_after: int) -> None:
        work.put(key, attempt_at(item).helped(as_after).to_keep())

    # A choice reports at once, which a form does not allow.
    choices, form = st.container(gap="xsmall"), st.form(key, border=False)
    for part, (ask, name) in enumerate(fields):
        with choices if ask.options else form, st.container(gap="xsmall"):
            _field(ask, name, item.exercise.places)
            if marks and attempt.replies[part] == _reply(ask, name):  # never beside another answer
                show_html([feedback_html(marks[part])])
    with form, st.container(horizontal=True):
        st.form_submit_button(_("Check"), type="primary", on_click=check, key=f"{key}.check")
        if not attempt.finished:
            label = _("Show the worked solution") if attempt.hinted else _("Give me a hint")
            st.form_submit_button(
                label, on_click=give_help, args=(SOLUTION_AFTER if attempt.hinted else HINT_AFTER,)
            )
        elif following is not None:
            st.form_submit_button(_("Next exercise"), on_click=state.set_step, args=(PLAYER, following))


def _reply(ask: Ask, key: str) -> str:
    return str(work.get(key, "")) if ask.options else work.typed(key)


def _field(ask: Ask, key: str, places: int) -> None:
    label = escaping.widget_name(ask.label)
    if ask.options:
        names = [escaping.widget_name(option) for option in ask.options]
        work.control(
            st.radio,
            label,
            key=key,
            options=range(len(names)),
            format_func=names.__getitem__,
            index=None,
            horizontal=sum(map(len, names)) < _SHORT_OPTIONS,
        )
    else:
        work.text(
            st.text_input,
            label,
            key=key,
            placeholder=_("Fractions or decimals"),
            help=how_to_answer(places),
            width=320,
            autocomplete="off",
        )


def show_help(item: Item, card: Card) -> None:
    attempt = attempt_at(item)
    if attempt.finished:
        show_html([solution_html(item, card)])
    elif attempt.hinted:
        show_html([hint_html(card)])
