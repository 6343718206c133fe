"""One exercise on screen. Wrong answers earn a diagnosis, then a hint, then the worked solution."""

from dataclasses import dataclass, field

import streamlit as st

from engine.practice.exercises import Exercise
from engine.practice.questions import Mark
from pages.controls.static import show_html
from pages.figures import markup
from pages.figures.questions import feedback_html
from pages.figures.sections import section
from pages.locale import _
from pages.practice.cards import Ask, Card, right_answer_text
from pages.wording import escaping
from pages.wording.marks import how_to_answer

_HINT, _SOLUTION = 2, 3  # the wrong attempts after which each appears


@dataclass
class Attempt:
    replies: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    help_earned: int = 0

    @property
    def solved(self) -> bool:
        return set(self.marks) == {Mark.RIGHT}

    @property
    def finished(self) -> bool:
        """Solved or given up, so that the worked solution shows."""
        return self.solved or self.help_earned >= _SOLUTION

    def submit(self, exercise: Exercise, replies: list[str]) -> None:
        self.marks = [
            question.mark(reply) for question, reply in zip(exercise.questions, replies, strict=True)
        ]
        self.help_earned += replies != self.replies and any(mark.is_wrong for mark in self.marks)
        self.replies = replies

    def ask_for_help(self) -> None:
        self.help_earned = max(self.help_earned + 1, _HINT)


def show_answer_form(exercise: Exercise, card: Card, attempt: Attempt, key: str) -> None:
    keys = [f"{key}_{part}" for part in range(len(card.asks))]

    def submit() -> None:
        values = (st.session_state[name] for name in keys)
        attempt.submit(exercise, ["" if value is None else str(value) for value in values])

    with st.form(key, border=False):
        for part, ask in enumerate(card.asks):
            _field(ask, attempt.replies[part] if attempt.replies else "", keys[part])
            with st.container():  # always there, so that the fields below keep their place
                if attempt.marks:
                    show_html([feedback_html(attempt.marks[part])])
        with st.container(horizontal=True):
            st.form_submit_button(_("Check"), type="primary", on_click=submit)
            if not attempt.finished:
                label = _("Give me a hint") if attempt.help_earned < _HINT else _("Show the worked solution")
                st.form_submit_button(label, on_click=attempt.ask_for_help)
    if attempt.help_earned == _HINT and not attempt.solved:
        show_html([markup.hint(_("Hint: {hint}").format(hint=card.hint))])


def _field(ask: Ask, reply: str, key: str) -> None:
    label = escaping.label(ask.label)
    if ask.options:
        st.session_state.setdefault(key, int(reply) if reply else None)
        names = [escaping.label(option) for option in ask.options]
        st.radio(
            label, range(len(names)), index=None, format_func=names.__getitem__, key=key, horizontal=True
        )
    else:
        st.session_state.setdefault(key, reply)
        forms = _("Fractions or decimals")
        st.text_input(label, key=key, placeholder=forms, help=how_to_answer(), width=320, autocomplete="off")


def show_solution(exercise: Exercise, card: Card) -> None:
    """The answers come first, since the arithmetic can run off the screen."""
    pairs = zip(exercise.questions, card.asks, strict=True)
    answers = [markup.text(f"{ask.label}: {right_answer_text(question, ask)}") for question, ask in pairs]
    show_html([section(_("The worked solution"), [*markup.box("sl-answers", answers), *card.solution])])
