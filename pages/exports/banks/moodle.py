"""Moodle XML: a category for each kind, and in it a cloze question for each variant, with a blank a part."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup

from engine import jobs
from engine.practice.exam import Variants
from engine.practice.margins import Margin, margin, numbers_of
from engine.practice.questions import ChoiceQuestion, ListQuestion, Mark, NumberQuestion, Question
from engine.practice.sheet import Item
from pages.common.documents.blocks import Aside
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.marks import feedback
from pages.exports.banks import shared
from pages.exports.banks.html import Fragment, digest
from pages.exports.banks.images import with_images
from pages.exports.banks.shared import number_text
from pages.practice.card import Ask
from pages.practice.cards import bare_card
from pages.practice.wording import KINDS

_FOLDER = "@@PLUGINFILE@@"


@dataclass(frozen=True)
class _Cloze:
    name: str
    text: Fragment
    solution: Fragment
    hint: Markup

    @property
    def identifier(self) -> str:
        return digest(self.name, self.text.html, self.solution.html)


@dataclass(frozen=True)
class _Category:
    name: str
    questions: list[_Cloze]


def moodle_xml(variants: Variants, target: str) -> bytes:
    categories, pngs = with_images(variants, lambda items: _category(items, target))
    images = {name: b64encode(png).decode() for name, png in pngs.items()}
    code = digest([question.identifier for category in categories for question in category.questions])
    facts = {"title": shared.exam_title(code), "categories": categories, "images": images}
    return shared.template("moodle.xml").render(facts).encode()


def _category(items: list[Item], target: str) -> tuple[_Category, list[Fragment]]:
    questions = [_cloze(item, number, target) for number, item in enumerate(items, start=1)]
    fragments = [field for question in questions for field in (question.text, question.solution)]
    return _Category(_(KINDS[items[0].kind]), questions), fragments


def _cloze(item: Item, number: int, target: str) -> _Cloze:
    jobs.pulse()
    card, questions = bare_card(item, target), item.exercise.questions
    text = shared.problem(card, _FOLDER)
    text.html += Markup().join(map(_part, questions, card.asks))
    if not all(isinstance(one, ChoiceQuestion) for one in questions):
        mark = _("Use a decimal point, as in 12.340. Only if Moodle objects to it, use a comma.")
        text.add([Aside(f"{shared.decimals_wanted()} {mark}")])
    solution = shared.solution(item, card, _FOLDER)
    return _Cloze(shared.variant_title(item, number), text, solution, escaping.platform(card.hint))


def _part(question: Question, ask: Ask) -> Markup:
    label = ask.label
    if isinstance(question, ChoiceQuestion):
        options = (escaping.cloze(option) for option in ask.options)
        blanks = [_blank("MULTICHOICE", map(_alternative, question.marks, options))]
    else:
        blanks = [_blank("NUMERICAL", _numbers(number)) for number in numbers_of(question)]
    if isinstance(question, ListQuestion):
        label = _("{things}, from the lowest to the highest").format(things=label)
    return Markup("<p>{}: {}</p>").format(escaping.platform(label), Markup(" ").join(blanks))


def _blank(form: str, alternatives: Iterator[str]) -> Markup:
    return Markup(f"{{1:{form}:{'~'.join(alternatives)}}}")


def _alternative(mark: Mark, answer: str, comment: str = "") -> str:
    """Its grade is always written, so that no answer's own first sign is taken for one."""
    grade = "=" if mark is Mark.RIGHT else "%0%"
    return f"{grade}{answer}#{escaping.cloze(comment or feedback(mark))}"


def _numbers(question: NumberQuestion) -> Iterator[str]:
    """The first that fits a reply decides its grade."""
    right = margin(question)
    yield _alternative(Mark.RIGHT, _interval(right.value, right.tolerance))
    for mark, value in question.mistakes:
        yield _alternative(mark, _interval(value, right.tolerance))
    yield from _comma_dropped(right)
    yield _alternative(Mark.WRONG, "*")


def _comma_dropped(right: Margin) -> Iterator[str]:
    """Where a comma groups thousands, as in English, Moodle reads 0,375 as 375 and 0,5 as 5.

    No calculation is off by a thousand times, so that reading is right. A slip can be off by ten times.
    """
    for places in range(1, right.places + 1):
        read = _interval(right.value * 10**places, right.tolerance * 10**places)
        if places == right.places:
            yield _alternative(Mark.RIGHT, read, _("Right, taking it that you typed a decimal comma."))
        elif round(right.value, places) == right.value:
            yield _alternative(Mark.WRONG, read, _("If you typed a decimal comma, Moodle dropped it."))


def _interval(centre: float, tolerance: float) -> str:
    return f"{number_text(centre)}:{number_text(tolerance)}"
