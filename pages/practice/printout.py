"""Exercises on paper, with room to work, and their key: a practice sheet, or an exam's numbered variants."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain
from weakref import WeakKeyDictionary

import pandas as pd

from engine import jobs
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
    Row,
    Table,
    Together,
)
from pages.common.documents.paper import PaperFormat, on_paper
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.marks import how_to_answer
from pages.common.wording.numbers import how_worded
from pages.practice.card import Card
from pages.practice.cards import answers_of, card_of
from pages.practice.wording import KINDS

_LEAST_ROOM, _MOST_ROOM = 3, 7  # lines
MOST_WORKED = 1000  # exercises in an exam's key; beyond that their working would take minutes to set

Paper = Iterable[tuple[Item, Card]]

# The three files of an exam share its cards, which are slow to word.
_PAPERS: WeakKeyDictionary[Variants, dict[Hashable, Paper]] = WeakKeyDictionary()


def practice_sheet(sheet: Sheet, items: Sequence[Item], target: str) -> bytes:
    title = _("Decision trees: practice sheet {seed}").format(seed=sheet.seed)
    return on_paper(title, [Booklet(title, _questions(title, how_to_answer(), _paper(items, target)))], "pdf")


def practice_key(sheet: Sheet, items: Sequence[Item], target: str) -> bytes:
    title = _("Decision trees: answers to sheet {seed}").format(seed=sheet.seed)
    return on_paper(title, [Booklet(title, _worked_key(title, _paper(items, target)))], "pdf")


def exam_sheets(variants: Variants, target: str, form: PaperFormat) -> bytes:
    advice = _("Show your working. Keep at least three decimals in every step, or use fractions.")

    def booklet(number: int) -> Booklet:
        title = _("Decision trees: variant {number}").format(number=number)
        paper = _variant(variants, number, target)
        return Booklet(title, _questions(title, advice, paper), two_sided=len(variants.pools) > 1)

    return on_paper(_("Decision trees: exam"), [*map(booklet, _numbers(variants))], form)


def exam_key(variants: Variants, target: str, form: PaperFormat) -> bytes:
    key = _worked_key if sum(map(len, variants.pools.values())) <= MOST_WORKED else _bare_key

    def booklet(number: int) -> Booklet:
        title = _("Decision trees: answers to variant {number}").format(number=number)
        return Booklet(title, key(title, _variant(variants, number, target)))

    return on_paper(_("Decision trees: the exam's key"), [*map(booklet, _numbers(variants))], form)


def exam_key_csv(variants: Variants, target: str) -> bytes:
    """A row for each answer. A number has the tolerance that covers rounding in the steps."""
    head = [_("Variant"), _("Exercise"), _("Kind"), _("Part"), _("Question"), _("Answer"), _("Tolerance")]

    def rows(variant: int) -> list[list[object]]:
        found = []
        for number, (item, card) in enumerate(_variant(variants, variant, target), start=1):
            parts = zip(item.exercise.questions, answers_of(item, card), strict=True)
            for part, (question, answer) in enumerate(parts, start=1):
                tolerance = margin(question).tolerance if isinstance(question, NumberQuestion) else None
                found.append(
                    [variant, number, _(KINDS[item.kind]), part, answer.label, answer.text, tolerance]
                )
        return found

    every = chain.from_iterable(jobs.in_turn(rows, _numbers(variants)))
    return escaping.spreadsheet(pd.DataFrame(list(every), columns=head))


def _numbers(variants: Variants) -> range:
    return range(1, len(variants.papers) + 1)


def _variant(variants: Variants, number: int, target: str) -> Paper:
    """Worded only as it is written, so that it counts in the progress."""
    papers, key = _PAPERS.setdefault(variants, {}), (number, target, how_worded())
    if key not in papers:
        papers[key] = _paper([pool[number - 1] for pool in variants.pools.values()], target)
    yield from papers[key]


def _paper(items: Sequence[Item], target: str) -> Paper:
    return [(item, card_of(item, target)) for item in items]


def _questions(title: str, advice: str, paper: Paper) -> Iterator[Block]:
    yield from (Heading(title, 1), Blank(_("Your name")), Paragraph(advice))
    for number, (item, card) in enumerate(paper, start=1):
        given = [
            Heading(_title(number, item)),
            Paragraph(card.statement),
            Aside(card.convention),
            *card.given,
        ]
        blanks = [Blank(ask.label, ask.options) for ask in card.asks]
        yield Together([*given, _room(card), *blanks])


def _room(card: Card) -> Room:
    """It grows with the worked solution."""
    formulas = sum(len(block.formulas) for block in card.solution if isinstance(block, Formulas))
    return Room(min(_LEAST_ROOM + formulas, _MOST_ROOM) + card.room)


def _worked_key(title: str, paper: Paper) -> Iterator[Block]:
    yield Heading(title, 1)
    for number, (item, card) in enumerate(paper, start=1):
        yield Together([Heading(_title(number, item)), Aside(card.statement), *answers_of(item, card)])
        yield from card.solution


def _bare_key(title: str, paper: Paper) -> Iterator[Block]:
    words = _("This key has only the answers. Up to {most} exercises in all, it has their working too.")
    rows = [
        Row(["" if part else str(number), answer.label, answer.text])
        for number, (item, card) in enumerate(paper, start=1)
        for part, answer in enumerate(answers_of(item, card))
    ]
    yield from (Heading(title, 1), Table([_("Exercise"), _("Question"), _("Answer")], rows))
    yield Aside(words.format(most=MOST_WORKED))


def _title(number: int, item: Item) -> str:
    return f"{number}. {_(KINDS[item.kind])}"
