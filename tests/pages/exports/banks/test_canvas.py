import io
import zipfile
from functools import cache
from xml.etree import ElementTree

import pytest
from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from engine.practice.exam import Exam
from engine.practice.questions import ChoiceQuestion, ListQuestion, Mark, NumberQuestion
from engine.practice.sheet import ExerciseKind
from pages.common.wording.marks import feedback
from pages.exports.banks.canvas import TooLongForCanvas, canvas_zip
from pages.exports.exam import FORMATS, write_exam
from pages.practice.cards import bare_card
from tests.pages.exports.banks.exams import (
    CASES,
    CLASSES,
    COLUMNS,
    LEVELS,
    exam_of,
    hostile_csv,
    results_of,
    speaking,
)
from tests.pages.exports.banks.platforms import Rendered, assert_inert, canvas_documents, canvas_pools

SAME_IN_TEXT2QTI = """
GROUP
1. A number
... Solution
- Mistakes
= 0.5 +- 0.1

2. A choice
... Solution
*a) One
... Right
b) Two
... Wrong

3. A list
... Solution
- Mistakes
[*] One
[ ] Two
END_GROUP
"""


@cache
def exported(case):
    with speaking(case):
        return canvas_zip(*exam_of(case))


def parts(case, form=object):
    """Each part of each item, with its card and its question in the file. Several choices share the first."""
    variants, target = exam_of(case)
    groups = iter(canvas_pools(exported(case)).values())
    for items in variants.pools.values():
        questions = items[0].exercise.questions
        choices = [at for at, question in enumerate(questions) if isinstance(question, ChoiceQuestion)]
        menus = dict.fromkeys(choices, next(groups)) if len(choices) > 1 else {}
        for at in range(len(questions)):
            for item, imported in zip(items, menus.get(at) or next(groups), strict=True):
                card, question = bare_card(item, target), item.exercise.questions[at]
                if isinstance(question, form):
                    yield question, card, card.asks[at], imported
    assert next(groups, None) is None


@pytest.mark.parametrize("case", CASES)
def test_the_right_number_is_accepted_and_each_usual_mistake_is_rejected_and_named(case):
    with speaking(case):
        for question, _card, _ask, imported in parts(case, NumberQuestion):
            assert imported.accepts(round(question.answer, 3))
            assert imported.accepts(question.answer)
            assert not imported.accepts(1.3 * question.answer)
            for mark, value in question.mistakes:
                assert not imported.accepts(round(value, 3))
                assert feedback(mark) in Rendered(imported.feedback["general_incorrect_fb"]).text


@pytest.mark.parametrize("case", CASES)
def test_a_choice_has_its_options_as_they_are_with_their_marks(case):
    with speaking(case):
        for question, card, ask, imported in parts(case, ChoiceQuestion):
            names = list(imported.menus.values())[[each for each in card.asks if each.options].index(ask)]
            assert imported.right_options & set(names) == {names[at] for at in question.answer}
            for name, option, mark in zip(names, ask.options, question.marks, strict=True):
                if imported.form == "multiple_choice_question":
                    assert Rendered(imported.options[name]).text == option
                    assert Rendered(imported.feedback[f"{name}_fb"]).text == feedback(mark)
                else:
                    assert imported.options[name] == option
                    named = Rendered(imported.feedback.get("general_incorrect_fb", "")).text
                    assert mark in (Mark.RIGHT, Mark.WRONG) or feedback(mark) in named


@pytest.mark.parametrize("case", CASES)
def test_a_list_is_ticked_among_the_numbers_of_its_mistakes(case):
    lists = list(parts(case, ListQuestion))
    assert lists
    for question, _card, _ask, imported in lists:
        names = {float(text): name for name, text in imported.options.items()}
        assert imported.right_options == {names[value] for value in question.answer}
        for _mark, values in question.mistakes:
            assert imported.right_options != {names[value] for value in values}


@pytest.mark.parametrize(("case", "decimals"), [("en", "3 decimals"), ("es", "3 decimales")])
def test_each_part_stands_alone_and_its_feedback_has_the_working(case, decimals):
    with speaking(case):
        for question, card, ask, imported in parts(case):
            text = Rendered(imported.text)
            assert card.statement in text.text
            assert ask.label in text.text
            assert text.tags & {"table", "img"}
            assert (decimals in text.text) == isinstance(question, NumberQuestion)
            assert ask.label in Rendered(imported.feedback["general_fb"]).text


def test_names_stay_text():
    questions = [question for pool in canvas_pools(exported("hostile")).values() for question in pool]
    for question in questions:
        options = [] if len(question.menus) > 1 else question.options.values()  # a menu's are not HTML
        for source in (question.text, *options, *question.feedback.values()):
            assert_inert(source)
    shown = "".join(Rendered(question.text).text for question in questions)
    assert all(name in shown for name in [*COLUMNS, *LEVELS, *CLASSES])


def test_a_question_that_canvas_would_cut_is_refused():
    own = results_of(hostile_csv([f"{at}{'$' * 400}" for at in range(3)]))
    with pytest.raises(TooLongForCanvas):
        write_exam(Exam("secret", 1, (ExerciseKind.IMPURITY,)), FORMATS["canvas"].files, own)


def test_no_identifier_is_used_twice_even_in_two_exams():
    identifiers = []
    for case in CASES:
        manifest, assessment, _images = canvas_documents(exported(case))
        named = [*assessment.findall(".//{*}assessment"), *assessment.findall(".//{*}item")]
        identifiers += [manifest.get("identifier"), *(element.get("ident") for element in named)]
    assert len(set(identifiers)) == len(identifiers)


def test_each_part_is_worth_a_point():
    assessment = canvas_documents(exported("en"))[1]
    points = sum(int(each.text) for each in assessment.findall(".//{*}points_per_item"))
    assert points == sum(len(item.exercise.questions) for item in exam_of("en")[0].papers[0])


def shape(element, above=""):
    """The path of each element, with the names of its attributes."""
    path = f"{above}/{element.tag}{sorted(element.attrib)}"
    return {path}.union(*(shape(child, path) for child in element))


def test_the_structure_is_that_of_text2qti():
    theirs = QTI(Quiz(SAME_IN_TEXT2QTI, config=Config())).zip_bytes()
    their_manifest, their_assessment, _images = canvas_documents(theirs)
    manifest, assessment, _images = canvas_documents(exported("en"))
    for group in assessment.findall(".//{*}section/{*}section"):
        if len(group.find("{*}item").findall(".//{*}response_lid")) > 1:  # it has no menus
            assessment.find(".//{*}section").remove(group)
    assert shape(assessment) == shape(their_assessment)
    assert shape(manifest.find("{*}resources")) <= shape(their_manifest.find("{*}resources"))

    def vocabulary(quiz):
        labels = {label.text for label in quiz.findall(".//{*}fieldlabel")}
        forms = {entry.text for entry in quiz.findall(".//{*}fieldentry") if "_question" in entry.text[-9:]}
        fixed = ("rcardinality", "fibtype", "respident", "action", "varname", "continue", "texttype")
        return labels, forms, {(name, element.get(name)) for element in quiz.iter() for name in fixed}

    assert vocabulary(assessment) == vocabulary(their_assessment)

    def settings(content):
        archive = zipfile.ZipFile(io.BytesIO(content))
        [name] = [name for name in archive.namelist() if name.endswith("/assessment_meta.xml")]
        return {element.tag for element in ElementTree.fromstring(archive.read(name)).iter()}

    assert settings(exported("en")) <= settings(theirs)
