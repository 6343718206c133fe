"""Exercises on paper, with room to work, and their key: a practice sheet, or an exam's numbered variants."""

from collections.abc import Iterator, Sequence

import pandas as pd

from engine.practice.exam import Variants
from engine.practice.margins import margin
from engine.practice.questions import NumberQuestion
from engine.practice.sheet import Item, Sheet
from pages.common.documents.blocks import (
    Aside,
    Blank,
    Block,
    Booklet,
    Formulas,
    Heading,
    Paragraph,
    Room,
    Together,
)
from pages.common.documents.paper import PaperFormat, on_paper
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.marks import how_to_answer
from pages.practice.card import Card
from pages.practice.cards import answers_of, card_of
from pages.practice.wording import KINDS

_LEAST_ROOM, _MOST_ROOM = 3, 7  # lines


def practice_sheet(sheet: Sheet, items: Sequence[Item], target: str) -> bytes:
    title = _("Decision trees: practice sheet {seed}").format(seed=sheet.seed)
    return on_paper(title, [Booklet(title, _questions(title, how_to_answer(), items, target))], "pdf")


def practice_key(sheet: Sheet, items: Sequence[Item], target: str) -> bytes:
    title = _("Decision trees: answers to sheet {seed}").format(seed=sheet.seed)
    return on_paper(title, [Booklet(title, _key(title, items, target))], "pdf")


def exam_sheets(variants: Variants, target: str, form: PaperFormat) -> bytes:
    advice = _("Show your working. Keep at least three decimals in every step, or use fractions.")
    booklets = []
    for number, items in enumerate(variants.papers, start=1):
        title = _("Decision trees: variant {number}").format(number=number)
        booklets.append(Booklet(title, _questions(title, advice, items, target), two_sided=len(items) > 1))
    return on_paper(_("Decision trees: exam"), booklets, form)


def exam_key(variants: Variants, target: str, form: PaperFormat) -> bytes:
    booklets = []
    for number, items in enumerate(variants.papers, start=1):
        title = _("Decision trees: answers to variant {number}").format(number=number)
        booklets.append(Booklet(title, _key(title, items, target)))
    return on_paper(_("Decision trees: the exam's key"), booklets, form)


def exam_key_csv(variants: Variants, target: str) -> bytes:
    """A row for each answer. A number has the tolerance that covers rounding in the steps."""
    head = [_("Variant"), _("Exercise"), _("Kind"), _("Part"), _("Question"), _("Answer"), _("Tolerance")]
    rows = []
    for variant, items in enumerate(variants.papers, start=1):
        for number, item in enumerate(items, start=1):
            parts = zip(item.exercise.questions, answers_of(item, card_of(item, target)), strict=True)
            for part, (question, answer) in enumerate(parts, start=1):
                tolerance = margin(question).tolerance if isinstance(question, NumberQuestion) else None
                rows.append(
                    [variant, number, _(KINDS[item.kind]), part, answer.label, answer.text, tolerance]
                )
    return escaping.spreadsheet(pd.DataFrame(rows, columns=head))


def _questions(title: str, advice: str, items: Sequence[Item], target: str) -> Iterator[Block]:
    yield from (Heading(title, 1), Blank(_("Your name")), Paragraph(advice))
    for heading, _item, card in _numbered(items, target):
        given = [Heading(heading), Paragraph(card.statement), Aside(card.convention), *card.given]
        blanks = [Blank(ask.label, ask.options) for ask in card.asks]
        yield Together([*given, _room(card), *blanks])


def _room(card: Card) -> Room:
    """It grows with the worked solution."""
    formulas = sum(len(block.formulas) for block in card.solution if isinstance(block, Formulas))
    return Room(min(_LEAST_ROOM + formulas, _MOST_ROOM) + card.room)


def _key(title: str, items: Sequence[Item], target: str) -> Iterator[Block]:
    yield Heading(title, 1)
    for heading, item, card in _numbered(items, target):
        yield from (Heading(heading), Aside(card.statement), *answers_of(item, card), *card.solution)


def _numbered(items: Sequence[Item], target: str) -> Iterator[tuple[str, Item, Card]]:
    for number, item in enumerate(items, start=1):
        yield f"{number}. {_(KINDS[item.kind])}", item, card_of(item, target)
