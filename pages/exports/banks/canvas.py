"""Canvas's QTI 1.2: a quiz with groups of variants, from each of which one is drawn.

A question has one box, and each group draws by itself. So each number of an exercise is a question with its
own table or tree, and only its choices can stay together, as menus.
"""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from markupsafe import Markup

from engine import jobs
from engine.practice.exam import ExamRefusal, Variants
from engine.practice.margins import margin
from engine.practice.questions import ChoiceQuestion, ListQuestion, Mark, NumberQuestion
from engine.practice.sheet import Item
from pages.common.documents.blocks import Aside, Block, Heading, Paragraph
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.marks import feedback
from pages.common.wording.numbers import decimal, in_full
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import any_of
from pages.exports.banks import shared
from pages.exports.banks.html import Fragment, digest
from pages.exports.banks.images import with_images
from pages.exports.banks.shared import number_text
from pages.practice.card import Ask, Card
from pages.practice.cards import bare_card
from pages.practice.wording import KINDS

_FOLDER = "$IMS-CC-FILEBASE$/images"
_LONGEST = 15_000  # characters: Canvas cuts at 16,384, once it has made the images' addresses longer


class TooLongForCanvas(ExamRefusal):
    """A question's text is longer than Canvas keeps."""


@phrase.register
def _too_long(refusal: TooLongForCanvas) -> str:
    return _(
        "A question would be longer than Canvas allows, because the table has very long names or values. "
        "Shorten them, or leave those columns out."
    )


@dataclass(frozen=True)
class _Option:
    text: Markup
    right: bool
    comment: Markup = field(default_factory=Markup)
    menu: str = ""  # of several in one question


@dataclass(frozen=True)
class _Reply:
    """How a question is asked and marked. Only the right range is given: Canvas would count any as right."""

    form: str
    prompt: Markup
    options: tuple[_Option, ...] = ()
    bounds: tuple[str, ...] = ()
    mistakes: tuple[tuple[Mark, str], ...] = ()  # for whoever gets it wrong, what each one leads to
    points: int = 1


@dataclass(frozen=True)
class _Question:
    title: str
    text: Markup
    reply: _Reply
    solution: Markup
    if_wrong: Markup

    @cached_property
    def identifier(self) -> str:
        return "i" + digest(self)

    @property
    def options(self) -> dict[str, _Option]:
        """By their identifiers, which hold none of the words by which Canvas routes feedback."""
        return {f"{self.identifier}_{at}": option for at, option in enumerate(self.reply.options)}


def canvas_zip(variants: Variants, target: str) -> bytes:
    by_kind, images = with_images(variants, lambda items: _groups(items, target))
    groups = {title: questions for kind in by_kind for title, questions in kind.items()}
    code = digest([one.identifier for questions in groups.values() for one in questions])
    points = sum(questions[0].reply.points for questions in groups.values())
    facts = {
        "quiz": f"q{code}",
        "title": shared.exam_title(code),
        "groups": groups,
        "images": images,
        "points": points,
    }
    documents = {
        "imsmanifest.xml": "canvas_manifest.xml",
        f"q{code}/assessment_meta.xml": "canvas_meta.xml",
        f"q{code}/q{code}.xml": "canvas_quiz.xml",
    }
    files = {path: shared.template(name).render(facts).encode() for path, name in documents.items()}
    return _zipped(files | {f"images/{name}": png for name, png in images.items()})


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, file in files.items():
            archive.writestr(zipfile.ZipInfo(name), file, zipfile.ZIP_DEFLATED)  # it has a fixed date
    return content.getvalue()


def _groups(items: list[Item], target: str) -> tuple[dict[str, tuple[_Question, ...]], list[Fragment]]:
    """A kind's groups by their titles, and the fragments in them."""
    by_variant, fragments = [], []
    for number, item in enumerate(items, start=1):
        jobs.pulse()
        card = bare_card(item, target)
        problem, solution = shared.problem(card, _FOLDER), shared.solution(item, card, _FOLDER)
        by_variant.append(list(_questions(item, number, card, problem.html, solution.html)))
        fragments += [problem, solution]
    by_part, kind = list(zip(*by_variant, strict=True)), _(KINDS[items[0].kind])
    groups = {_of_part(kind, at, len(by_part)): questions for at, questions in enumerate(by_part)}
    return groups, fragments


def _of_part(title: str, at: int, parts: int) -> str:
    return f"{title} ({at + 1}/{parts})" if parts > 1 else title


def _questions(item: Item, number: int, card: Card, problem: Markup, solution: Markup) -> Iterator[_Question]:
    replies = list(_replies(item, card))
    for at, reply in enumerate(replies):
        text = problem + reply.prompt
        if len(text) > _LONGEST:
            raise TooLongForCanvas
        title = _of_part(shared.variant_title(item, number), at, len(replies))
        yield _Question(title, text, reply, solution, _html(_mistakes_named(reply)))


def _replies(item: Item, card: Card) -> Iterator[_Reply]:
    parts = list(zip(item.exercise.questions, card.asks, strict=True))
    choices = [(question, ask) for question, ask in parts if isinstance(question, ChoiceQuestion)]
    if len(choices) > 1:
        yield _menus(choices)
    for question, ask in parts:
        match question:
            case ChoiceQuestion() if len(choices) == 1:
                yield _choice(question, ask, _asking(card, ask))
            case ListQuestion():
                yield _ticks(question, _asking(card, ask))
            case NumberQuestion():
                yield _number(question, _asking(card, ask))


def _mistakes_named(reply: _Reply) -> list[Block]:
    replies: dict[Mark, list[str]] = {}
    for mark, wrong in dict.fromkeys(reply.mistakes):
        replies.setdefault(mark, []).append(wrong)
    words = _("If you answered {reply}: {feedback}")
    return [
        Paragraph(words.format(reply=any_of(wrong), feedback=feedback(mark)))
        for mark, wrong in replies.items()
    ]


def _html(blocks: list[Block]) -> Markup:
    return Fragment(_FOLDER).add(blocks).html


def _asking(card: Card, ask: Ask) -> list[Block]:
    """The statement is the whole exercise's, and may speak of the options of its first part."""
    first, *others = card.asks
    if not others:
        return [Heading(f"{ask.label}:")]
    only = Heading(_("Here, answer only this part: {label}").format(label=ask.label))
    if ask is first or not first.options:
        return [only]
    words = _("{label}: one of {options}.")
    return [Paragraph(words.format(label=first.label, options=any_of(first.options))), only]


def _choice(question: ChoiceQuestion, ask: Ask, asking: list[Block]) -> _Reply:
    options = (
        _Option(escaping.platform(option), mark is Mark.RIGHT, escaping.platform(feedback(mark)))
        for option, mark in zip(ask.options, question.marks, strict=True)
    )
    return _Reply("multiple_choice_question", _html(asking), tuple(options))


def _menus(choices: list[tuple[ChoiceQuestion, Ask]]) -> _Reply:
    """Their options are plain text, and the importer gives them no comments."""
    prompt, options, mistakes = Markup(), [], []
    for number, (question, ask) in enumerate(choices, start=1):
        menu = f"menu{number}"
        prompt += Markup("<p>{}: [{}]</p>").format(escaping.platform(ask.label), menu)
        for option, mark in zip(ask.options, question.marks, strict=True):
            options.append(_Option(escaping.platform_plain(option), mark is Mark.RIGHT, menu=menu))
            if mark not in (Mark.RIGHT, Mark.WRONG):
                mistakes.append((mark, f"{option} ({ask.label})"))
    form = "multiple_dropdowns_question"
    return _Reply(form, prompt, tuple(options), mistakes=tuple(mistakes), points=len(choices))


def _ticks(question: ListQuestion, asking: list[Block]) -> _Reply:
    """Among all the numbers that the usual mistakes would list."""
    right = set(map(in_full, question.answer))
    offered = right.union(in_full(value) for _mark, values in question.mistakes for value in values)
    options = (_Option(Markup(text), text in right) for text in sorted(offered, key=float))
    mistakes = ((mark, _listed(values)) for mark, values in question.mistakes)
    prompt = _html([*asking, Aside(_("Tick all that belong, and no other."))])
    return _Reply("multiple_answers_question", prompt, tuple(options), mistakes=tuple(mistakes))


def _listed(values: tuple[float, ...]) -> str:
    return "({})".format("; ".join(map(in_full, sorted(set(values)))))


def _number(question: NumberQuestion, asking: list[Block]) -> _Reply:
    right = margin(question)
    bounds = right.value, right.value - right.tolerance, right.value + right.tolerance
    how = _("Type 12.340 if your Canvas writes decimals with a point, as in English, and 12,340 if not.")
    return _Reply(
        "numerical_question",
        _html([*asking, Aside(f"{shared.decimals_wanted()} {how}")]),
        bounds=tuple(map(number_text, bounds)),
        mistakes=tuple((mark, decimal(value)) for mark, value in question.mistakes),
    )
