"""A sheet of exercises that is marked in the browser, by the site's exercises.js."""

from markupsafe import Markup

from engine.practice.sheet import Item, Sheet
from pages.common.figures import markup
from pages.common.figures.questions import FEEDBACK_PLACE, button, button_row, marked_in_browser
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording.marks import how_to_answer
from pages.practice.attempt import HINT_AFTER, SOLUTION_AFTER
from pages.practice.card import Ask
from pages.practice.cards import card_of
from pages.practice.pieces import given_html, hint_html, sheet_items, solution_html
from pages.practice.wording import KINDS

_SHEET = Markup(
    '<div class="sl-figure sl-exercises" data-start="{start}">'
    '<nav aria-label="{label}">{buttons}<span data-solved="{solved}"></span></nav>{exercises}</div>'
)
_EXERCISE = Markup(
    '<h2>{title}</h2>{lead}<div class="site-columns"><div>{given}</div>'
    '<div><form autocomplete="off">{fields}{how}{buttons}</form>'
    '<div data-earned tabindex="-1"><div data-when="hinted" hidden>{hint}</div>'
    '<div data-when="finished" hidden>{solution}</div></div></div></div>'
)
_TYPED = Markup('<label>{}<input type="text" name="reply{}" placeholder="{}" spellcheck="false"></label>')
_OPTION = Markup('<label><input type="radio" name="reply{}" value="{}"> {}</label>')


def exercises_html(results: Results, sheet: Sheet, start: int) -> Markup:
    """Empty if the sheet is."""
    if not (items := sheet_items(results, sheet)):
        return Markup()
    numbers = range(len(items))
    return _SHEET.format(
        start=min(start, len(items) - 1),
        label=_("Exercise"),
        buttons=Markup().join(button(str(at + 1), _opens(at)) for at in numbers),
        solved=_("Solved: {solved} of {total}.").format(solved="#", total=len(items)),
        exercises=Markup().join(_exercise(items, at, results.problem.target) for at in numbers),
    )


def _opens(at: int) -> Markup:
    return Markup(' data-open="{}"').format(at)


def _exercise(items: list[Item], at: int, target: str) -> Markup:
    item, card = items[at], card_of(items[at], target)
    buttons = [
        Markup('<button type="submit">{}</button>').format(_("Check")),
        button(_("Give me a hint"), Markup(' data-help data-when="fresh"')),
        button(_("Show the worked solution"), Markup(' data-help data-when="hinted" hidden')),
    ]
    if at + 1 < len(items):
        buttons.append(button(_("Next exercise"), _opens(at + 1) + Markup(' data-when="finished" hidden')))
    typed = not all(ask.options for ask in card.asks)
    html = _EXERCISE.format(
        title=f"{at + 1}. {_(KINDS[item.kind])}",
        lead=markup.lead(card.statement, card.convention),
        given=Markup().join(given_html(card)),
        fields=Markup().join(_field(part, ask) + FEEDBACK_PLACE for part, ask in enumerate(card.asks)),
        how=markup.aside(how_to_answer(item.exercise.places)) if typed else "",
        buttons=button_row(buttons),
        hint=hint_html(card),
        solution=solution_html(item, card),
    )
    help_after = Markup(' data-hint-after="{}" data-solution-after="{}"').format(HINT_AFTER, SOLUTION_AFTER)
    name = "-".join(map(str, (item.kind, *item.drawn_by)))
    return marked_in_browser(name, item.exercise.questions, [html], help_after)


def _field(part: int, ask: Ask) -> Markup:
    if not ask.options:
        return _TYPED.format(ask.label, part, _("Fractions or decimals"))
    options = Markup().join(_OPTION.format(part, at, option) for at, option in enumerate(ask.options))
    return Markup("<fieldset><legend>{}</legend>{}</fieldset>").format(ask.label, options)
