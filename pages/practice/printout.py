"""A practice sheet and its answer key, each as one HTML file that prints."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from engine.practice.sheet import Item, Sheet
from pages.common.documents.html import blocks_html
from pages.common.figures import markup
from pages.common.figures.math_font import embedded_font_face
from pages.common.locale import _, language
from pages.common.player.files import FIGURES_CSS, style_of
from pages.common.wording.marks import how_to_answer
from pages.practice.card import Ask, Card
from pages.practice.cards import card_of, right_answer_text
from pages.practice.wording import KINDS

_PAGE = Markup(
    '<!doctype html><html lang="{language}"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title>'
    '<style>{css}</style></head><body><main class="sl-figure sl-sheet">'
    "<h1>{title}</h1>{body}</main></body></html>"
)
_BLANK = Markup('<span class="sl-blank"></span>')


def sheet_html(sheet: Sheet, items: Sequence[Item], target: str) -> str:
    def questions(item: Item, card: Card) -> list[Markup]:
        return [*blocks_html(card.given), *map(_room_to_answer, card.asks)]

    opening = [_room_to_answer(Ask(_("Your name"))), markup.text(how_to_answer())]
    title = _("Decision trees: practice sheet {seed}").format(seed=sheet.seed)
    return _page(title, opening + _sections(items, target, questions))


def key_html(sheet: Sheet, items: Sequence[Item], target: str) -> str:
    def answers(item: Item, card: Card) -> list[Markup]:
        lines = [
            markup.text(Markup("{}: <b>{}</b>").format(ask.label, right_answer_text(question, ask)))
            for question, ask in zip(item.exercise.questions, card.asks, strict=True)
        ]
        return lines + blocks_html(card.solution)

    title = _("Decision trees: answers to sheet {seed}").format(seed=sheet.seed)
    return _page(title, _sections(items, target, answers))


def _room_to_answer(ask: Ask) -> Markup:
    boxes = Markup(" &emsp; ").join(f"☐\u00a0{option}" for option in ask.options)
    return markup.text(Markup("{}: {}").format(ask.label, boxes or _BLANK))


def _sections(items: Sequence[Item], target: str, body: Callable[[Item, Card], list[Markup]]) -> list[Markup]:
    pieces = []
    for number, item in enumerate(items, start=1):
        card = card_of(item, target)
        heading = Markup("<section><h2>{}. {}</h2>").format(number, _(KINDS[item.kind]))
        pieces += [heading, markup.text(card.statement), markup.aside(card.convention)]
        pieces += [*body(item, card), Markup("</section>")]
    return pieces


def _page(title: str, pieces: list[Markup]) -> str:
    body = Markup().join(pieces)
    css = Markup(embedded_font_face() + FIGURES_CSS + style_of("practice"))
    return str(_PAGE.format(language=language.get(), title=title, css=css, body=body))
