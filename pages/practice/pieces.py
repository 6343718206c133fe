"""The parts of an exercise that the app and a static page share. No Streamlit."""

from markupsafe import Markup

from engine.practice.sheet import Item, Sheet, make_sheet
from pages.common.figures import markup
from pages.common.figures.sections import section
from pages.common.figures.tree import static_tree
from pages.common.lesson.results import Results
from pages.common.locale import _, language
from pages.practice.card import Card
from pages.practice.cards import right_answer_text
from pages.practice.wording import stories

_TREE_ROOM = (620, 700)  # px, for cards that show their counts


def sheet_items(results: Results, sheet: Sheet) -> list[Item]:
    identity = (sheet, results.lesson.data if sheet.own_table else None)
    return results.memo.get(
        ("sheet", identity, language.get()), lambda: make_sheet(sheet, stories(), results.train)
    )


def given_html(card: Card) -> list[Markup]:
    return [*(static_tree(card.tree, _TREE_ROOM) if card.tree else []), *markup.box("sl-given", card.given)]


def hint_html(card: Card) -> Markup:
    return markup.hint(_("Hint: {hint}").format(hint=card.hint))


def solution_html(item: Item, card: Card) -> Markup:
    """The answers come first, since the arithmetic can run off the screen."""
    pairs = zip(item.exercise.questions, card.asks, strict=True)
    answers = [markup.text(f"{ask.label}: {right_answer_text(question, ask)}") for question, ask in pairs]
    return section(_("The worked solution"), [*markup.box("sl-answers", answers), *card.solution])
