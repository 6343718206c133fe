"""What both platforms' files are made of."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from engine.practice.answers import PLACES
from engine.practice.sheet import Item
from pages.common.documents.blocks import Aside, Heading, Paragraph
from pages.common.locale import _
from pages.exports.banks.html import Fragment
from pages.practice.card import Card
from pages.practice.cards import answers_of
from pages.practice.wording import KINDS


@cache
def template(name: str) -> Template:
    files = FileSystemLoader(Path(__file__).parent)
    options = {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True}
    return Environment(loader=files, undefined=StrictUndefined, **options).get_template(name)  # type: ignore[arg-type]


def exam_title(identifier: str) -> str:
    """Its code keeps two exams apart in one course."""
    return _("Decision trees {code}").format(code=identifier[:6])


def variant_title(item: Item, number: int) -> str:
    return _("{kind}, variant {number}").format(kind=_(KINDS[item.kind]), number=f"{number:03}")


def problem(card: Card, folder: str) -> Fragment:
    return Fragment(folder).add([Paragraph(card.statement), Aside(card.convention), *card.given])


def solution(item: Item, card: Card, folder: str) -> Fragment:
    return Fragment(folder).add([Heading(_("The worked solution")), *answers_of(item, card), *card.solution])


def decimals_wanted() -> str:
    words = _("Keep {places} decimals in every step and in the answer. Type no fraction and no % sign.")
    return words.format(places=PLACES)


def number_text(value: float) -> str:
    """With a point and an ASCII minus sign, and no exponent."""
    return f"{value:z.4f}".rstrip("0").removesuffix(".")
