"""The pieces of a question: its buttons, its form and the feedback on a reply."""

from collections.abc import Sequence

from markupsafe import Markup

from engine.practice.questions import Mark
from pages.locale import _
from pages.wording.marks import feedback


def button(text: str, attributes: Markup) -> Markup:
    return Markup('<button type="button"{}>{}</button>').format(attributes, text)


def button_row(buttons: Sequence[Markup]) -> Markup:
    return Markup('<div class="sl-choices">{}</div>').format(Markup().join(buttons))


def answer_form(label: str, reply: str, action: Markup) -> Markup:
    form = Markup(
        '<form class="sl-form"{}><label>{} = <input name="reply" value="{}" maxlength="60" '
        'autocomplete="off"></label><button>{}</button></form>'
    )
    return form.format(action, label, reply, _("Check"))


def feedback_html(mark: Mark, more: str = "") -> Markup:
    tone = "sl-right" if mark is Mark.RIGHT else "sl-wrong" if mark.is_wrong else ""
    return Markup('<div class="sl-feedback {}" role="status">{} {}</div>').format(tone, feedback(mark), more)
