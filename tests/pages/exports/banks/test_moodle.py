import re
from functools import cache

import pytest

from engine.practice.margins import numbers_of
from engine.practice.questions import ChoiceQuestion, Mark, NumberQuestion
from pages.common.locale import _
from pages.common.wording.marks import feedback
from pages.exports.banks.moodle import moodle_xml
from pages.practice.cards import bare_card
from pages.practice.wording import KINDS
from tests.pages.exports.banks.exams import CASES, CLASSES, COLUMNS, LEVELS, exam_of, speaking
from tests.pages.exports.banks.platforms import ENGLISH, SPANISH, Rendered, assert_inert, moodle_pools


@cache
def imported(case):
    with speaking(case):
        return moodle_pools(moodle_xml(*exam_of(case)))


def exercises(case):
    """Each item with its card and its question in the file."""
    variants, target = exam_of(case)
    for items, questions in zip(variants.pools.values(), imported(case).values(), strict=True):
        for item, cloze in zip(items, questions, strict=True):
            yield item, bare_card(item, target), cloze


def blanks(case):
    """Each blank with the question that it marks, and that question's options."""
    for item, card, cloze in exercises(case):
        parts = [
            (part, ask.options)
            for question, ask in zip(item.exercise.questions, card.asks, strict=True)
            for part in ([question] if isinstance(question, ChoiceQuestion) else numbers_of(question))
        ]
        yield from ((blank, *part) for blank, part in zip(cloze.blanks, parts, strict=True))


def number_blanks(case):
    return [(blank, asked) for blank, asked, _options in blanks(case) if isinstance(asked, NumberQuestion)]


@pytest.mark.parametrize("case", CASES)
def test_each_kind_has_a_category_of_its_variants(case):
    with speaking(case):
        assert [path.split("/")[-1] for path in imported(case)] == [_(KINDS[kind]) for kind in KINDS]
    assert all(path.startswith("$course$/top/") for path in imported(case))
    identifiers = [cloze.identifier for pool in imported(case).values() for cloze in pool]
    assert len(set(identifiers)) == len(identifiers) == 2 * len(KINDS)


@pytest.mark.parametrize("case", CASES)
def test_the_right_number_is_accepted_and_each_usual_mistake_is_named(case):
    with speaking(case):
        for blank, question in number_blanks(case):
            assert blank.typed(f"{question.answer:.3f}").score == 1
            assert blank.typed(f"{question.answer:.9f}").score == 1
            assert blank.typed(f"{1.3 * question.answer:.3f}").score == 0
            for _mark, value in question.mistakes:
                marked = blank.typed(f"{value:.3f}")
                alike = [feedback(mark) for mark, other in question.mistakes if abs(other - value) < 0.02]
                assert marked.score == 0
                assert Rendered(marked.feedback).text in alike


@pytest.mark.parametrize("thousands", [ENGLISH, SPANISH])
def test_a_decimal_comma_is_marked_as_a_point_is_whatever_the_language_of_the_site(thousands):
    for blank, question in number_blanks("es"):
        assert blank.typed(f"{question.answer:.3f}".replace(".", ","), thousands).score == 1
        for _mark, value in question.mistakes:
            assert blank.typed(f"{value:.3f}".replace(".", ","), thousands).score == 0


def test_ten_times_the_answer_is_wrong_though_a_dropped_comma_may_explain_it():
    marked = [blank.typed(f"{10 * question.answer:.3f}") for blank, question in number_blanks("en")]
    assert {each.score for each in marked} == {0}
    assert any("comma" in each.feedback for each in marked)


@pytest.mark.parametrize("case", CASES)
def test_a_menu_has_the_options_as_they_are_with_their_marks(case):
    with speaking(case):
        for blank, question, options in blanks(case):
            if isinstance(question, ChoiceQuestion):
                shown = [
                    (Rendered(a.answer).text, a.score, Rendered(a.feedback).text) for a in blank.alternatives
                ]
                marks = zip(options, question.marks, strict=True)
                assert shown == [(option, mark is Mark.RIGHT, feedback(mark)) for option, mark in marks]


@pytest.mark.parametrize(("case", "decimals"), [("en", "3 decimals"), ("es", "3 decimales")])
def test_a_question_stands_alone_and_its_feedback_has_the_working(case, decimals):
    with speaking(case):
        for _item, card, cloze in exercises(case):
            text, solution = Rendered(cloze.text), Rendered(cloze.feedback)
            assert card.statement in text.text
            assert text.tags & {"table", "img"}
            assert all(image["alt"] for image in text.images)
            assert (decimals in text.text) == any(blank.form == "NUMERICAL" for blank in cloze.blanks)
            assert not re.search("semicolon|punto y coma", text.text)
            assert all(ask.label in solution.text for ask in card.asks)


def test_names_stay_text():
    questions = [cloze for pool in imported("hostile").values() for cloze in pool]
    choices = [each.answer for cloze in questions for blank in cloze.blanks for each in blank.alternatives]
    for source in [*choices, *(field for cloze in questions for field in (cloze.text, cloze.feedback))]:
        assert_inert(source)
    shown = "".join(Rendered(cloze.text).text for cloze in questions)
    assert all(name in shown for name in [*COLUMNS, *LEVELS, *CLASSES])
    assert not any("{" in cloze.text for cloze in questions)
