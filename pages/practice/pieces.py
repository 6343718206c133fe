"""The parts of an exercise that the app and a static page share. No Streamlit."""

from markupsafe import Markup

from engine.practice.sheet import Item, Sheet, make_sheet
from pages.common.documents.html import blocks_html
from pages.common.figures import markup
from pages.common.figures.sections import section
from pages.common.lesson.results import Results
from pages.common.locale import _, language
from pages.practice.card import Card
from pages.practice.cards import answers_of
from pages.practice.wording import stories

_TREE_HEIGHT = 700  # px, for cards that show their counts


def sheet_items(results: Results, sheet: Sheet) -> list[Item]:
    identity = (sheet, results.lesson.data if sheet.own_table else None)
    return results.memo.get(
        ("sheet", identity, language.get()), lambda: make_sheet(sheet, stories(), results.train)
    )


def given_html(card: Card) -> list[Markup]:
    return markup.box("sl-given", blocks_html(card.given, _TREE_HEIGHT))


def hint_html(card: Card) -> Markup:
    return markup.hint(_("Hint: {hint}").format(hint=card.hint))


def solution_html(item: Item, card: Card) -> Markup:
    """The answers come first, since the arithmetic can run off the screen."""
    answers = markup.box("sl-answers", blocks_html(answers_of(item, card)))
    return section(_("The worked solution"), [*answers, *blocks_html(card.solution, _TREE_HEIGHT)])
