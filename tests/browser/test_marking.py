"""The site's JavaScript gives every reply the mark that Python gives it."""

import json
import random
from collections import Counter
from fractions import Fraction

from engine.practice.marking import marking
from engine.practice.questions import ChoiceQuestion, ListQuestion, Mark, NumberQuestion
from engine.practice.quiz import quiz
from engine.practice.sheet import SHEET_MEASURES, Sheet, make_sheet
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.courses.course_screens import linked_screen
from pages.practice.wording import stories
from tests.browser.driver import ROOT, new_page

REPLAYS = [
    "/",
    "/?criterion=entropy",
    "/?data=tennis&method=c45",
    "/?data=ten_rows&max_depth=2",
    "/?data=loan&method=rpart&minsplit=2",
    "/?data=doses&method=xgboost&n_estimators=1",
    "/?data=ten_points&method=adaboost&n_estimators=3&trial=1",
]
ODD = [
    *(
        "",
        " ",
        "\t",
        "\u00a0",
        "\x1c",
        "\x85",
        "\ufeff",
        "abc",
        "1/0",
        "0/0",
        "-0",
        "0",
        "0.000",
        ".",
        "5.",
        "1e999",
    ),
    *(
        "1e-999",
        "0e999",
        "1/1e999",
        "1e1234",
        "NaN",
        "inf",
        "Infinity",
        "0x10",
        "1_0",
        "٣",
        "½",
        "1" * 60,
        "1" * 61,
    ),
    *(
        "1,2,3",
        "1.5,2.5",
        "1,5 2,5",
        ";",
        "()",
        "1//2",
        "50%%",
        "1/2%",
        "1\n",
        "1\n2",
        "length",
        "00",
        "1.0",
        "+1",
    ),
]
MARK_ALL = """(text) => JSON.stringify(
    JSON.parse(text).map(([asked, replies]) => replies.map((one) => mark(asked, one))))"""
SCRAPS = "0123456789" * 3 + "..,,  //%-−+eE=≈;[]()\u00a0\t"


def results_of(link):
    return Results(linked_screen(link).lesson, Memo(8))


def questions():
    table = results_of("/").train
    for seed in range(10):
        for item in make_sheet(Sheet(seed, measure=SHEET_MEASURES[seed % 5]), stories(), table):
            yield from item.exercise.questions
    for link in REPLAYS:
        replay = results_of(link).replay
        yield from (
            asked.question for number in range(len(replay)) if (asked := quiz(replay, replay[number]))
        )
    for size in (0, 3e-9, 2e-6, 4e-4, 12345.678, 7e11):
        yield NumberQuestion(size, ((Mark.SIGN, -size),))
    yield ListQuestion((0.00015, 0.00025), places=5)


def written(chance, value):
    """As some student might write it, perhaps a little off."""
    value += chance.choice([0, 0, 0, 1, -1]) * chance.choice(
        [5e-5, 5e-4, 1e-3, 2e-3, 5e-3, 0.01, abs(value) / 2000]
    )
    places, fraction = chance.choice([0, 1, 2, 2, 3, 3, 4, 9]), Fraction(value).limit_denominator(500)
    text = chance.choice(
        [
            *[f"{value:.{places}f}"] * 4,
            f"{value:.{places}f}".removeprefix("0"),
            f"{value:.{places + 1}g}",
            f"{value:.{places}E}",
            f"{100 * value:.{places}f}{chance.choice(['%', ' %'])}",
            f"{fraction.numerator}{chance.choice(['/', ' / '])}{fraction.denominator}",
            f"{7 * value:.{places}f}/7",
            repr(value),
        ]
    )
    return chance.choice(
        [text, text, text.replace(".", ","), text.replace("-", "−"), f" ≈ {text} ", f"={text}"]
    )


def replies(chance, question):
    yield from chance.sample(ODD, 12)
    yield from ("".join(chance.choices(SCRAPS, k=chance.randint(1, 7))) for _ in range(12))
    if isinstance(question, ChoiceQuestion):
        yield from map(str, range(-1, len(question.marks) + 1))
        return
    targets = [question.answer, *(value for _mark, value in question.mistakes)]
    if isinstance(question, ListQuestion):
        for values in chance.choices(targets, k=300):
            listed = chance.choice([values, values, values[1:], [*values, 99.5], values[::-1]])
            exact = chance.random() < 0.6
            words = [f"{value:g}" if exact else written(chance, value) for value in listed]
            yield chance.choice(["{}", "[{}]", "{},"]).format(
                chance.choice([" ", "; ", ", ", ",", ";"]).join(words)
            )
        return
    rounded = marking(question)["rounded"]
    near = [*rounded["likely"], rounded["low"], rounded["high"]] if rounded else targets
    for values in ([question.answer], targets, near):
        yield from (written(chance, float(value)) for value in chance.choices(values, k=40))


def test_javascript_marks_as_python_does(browser):
    chance = random.Random(0)
    cases = [(question, list(replies(chance, question))) for question in questions()]
    page = new_page(browser)
    page.add_script_tag(path=ROOT / "pages/courses/site/marking.js")
    marked = page.evaluate(
        MARK_ALL,
        json.dumps([[marking(question), typed] for question, typed in cases], allow_nan=False),
    )
    page.context.close()
    seen, differing = Counter(), []
    for (question, typed), names in zip(cases, json.loads(marked), strict=True):
        for reply, name in zip(typed, names, strict=True):
            seen[right := question.mark(reply)] += 1
            differing += [(question, reply, right, name)] * (right.name != name)
    assert not differing[:5]
    assert set(seen) == set(Mark)
    assert seen.total() > 30_000
