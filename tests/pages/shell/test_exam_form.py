import pytest

from engine.practice.exam import Exam
from engine.practice.sheet import ExerciseKind
from pages.common.controls.work import text_key
from pages.common.lesson.lesson import Lesson
from pages.common.locale import language
from pages.common.visit import value
from pages.common.wording.numbers import decimals
from pages.exports.exam import FORMATS, write_exam
from tests.pages.walking import checked, page_app

SEED = "correct horse battery"


@pytest.fixture(autouse=True)
def usual_wording():
    yield
    language.set("en")
    decimals.set(None)


def form(lesson=None, **work):
    app = page_app("practice", lesson, tab="exam")
    filled = {"kinds": ["split"], "variants": 2} | work
    app.session_state["visit"].work = {f"exam.{name}": each for name, each in filled.items()}
    app.session_state["visit"].work[text_key("exam.seed")] = SEED
    return checked(app)


def made(app):
    [button] = [each for each in app.button if each.label == "Make the exam"]
    return checked(button.click())


def files(app):
    return [offer.content() for offer in app.session_state["offers"].values()]


def test_each_visitor_is_offered_a_long_seed_of_their_own_which_stays():
    first, second = (checked(page_app("practice", tab="exam")) for _visitor in range(2))
    seed = first.main.text_input[0].value
    assert len(seed) > 20
    assert seed != second.main.text_input[0].value
    assert checked(first).main.text_input[0].value == seed
    assert not first.warning


@pytest.mark.parametrize("name", FORMATS)
def test_the_files_are_the_commands_whatever_the_decimals_and_enter_no_shared_cache(name):
    app = form(Lesson(decimals=1), format=name)
    shared = set(value._SHARED._entries)
    assert not files(app)
    expected = write_exam(Exam(SEED, 2, (ExerciseKind.SPLIT,)), FORMATS[name].files)
    assert files(made(app)) == expected.contents
    assert set(value._SHARED._entries) <= shared


def test_files_are_withdrawn_when_the_form_no_longer_describes_them():
    app = made(form())
    checked(app.main.number_input[0].set_value(3))
    assert not files(checked(app))
    assert files(made(app))


def test_a_refusal_names_its_cause():
    assert "at least one kind" in form(kinds=[]).info[0].value
    assert "suits none of these kinds" in made(form(kinds=["boosting"], tables="own")).error[0].value
