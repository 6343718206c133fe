"""The pieces of a question: its buttons, its form and the feedback on a reply."""

import hashlib
import json
from collections.abc import Sequence

from markupsafe import Markup

from engine.practice.marking import marking
from engine.practice.questions import Mark, Question
from pages.common.locale import _
from pages.common.wording.marks import feedback

FEEDBACK_PLACE = Markup('<div data-feedback role="status"></div>')


def button(text: str, attributes: Markup) -> Markup:
    return Markup('<button type="button"{}>{}</button>').format(attributes, text)


def button_row(buttons: Sequence[Markup]) -> Markup:
    return Markup('<div class="sl-choices">{}</div>').format(Markup().join(buttons))


def answer_form(label: str, reply: str, action: Markup, name: str = "reply") -> Markup:
    form = Markup(
        '<form class="sl-form"{}><label>{} = <input name="{}" value="{}" maxlength="60" '
        'autocomplete="off"></label><button>{}</button></form>'
    )
    return form.format(action, label, name, reply, _("Check"))


def feedback_html(mark: Mark, more: str = "") -> Markup:
    tone = "sl-right" if mark is Mark.RIGHT else "sl-wrong" if mark.is_wrong else ""
    return Markup('<div class="sl-feedback {}" role="status">{} {}</div>').format(tone, feedback(mark), more)


def feedback_by_name() -> dict[str, Markup]:
    return {mark.name: feedback_html(mark) for mark in Mark}


def marked_in_browser(
    name: str, questions: Sequence[Question], pieces: Sequence[Markup], attributes: Markup | None = None
) -> Markup:
    """An element of the static site. The form in `pieces` has a field reply0, reply1… for each question.

    Replies are stored under the name and the right answers, so a changed question starts empty.
    """
    answers = json.dumps([question.answer for question in questions], default=float)
    key = f"{name} {hashlib.sha256(answers.encode()).hexdigest()[:8]}"
    data = json.dumps([*map(marking, questions)], separators=(",", ":"), allow_nan=False)
    element = Markup('<sl-exercise data-key="{}" data-marking="{}"{}>{}</sl-exercise>')
    return element.format(key, data, attributes or "", Markup().join(pieces))
