"""The question that follows an upload."""

import pytest

from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from tests.pages.walking import checked, page_app

TABLE = b"survived,age,port\n1,4,a\n0,40,b\n1,7,a\n0,52,a\n"


def after_upload(page, content=TABLE):
    app = page_app(page, Lesson(DataChoice(Upload("ship.csv", content))))
    app.session_state["visit"].work["data.unasked"] = True
    return checked(app)


def offered(app):
    return [button.label for button in app.button if (button.key or "").startswith("target_likely")]


@pytest.mark.parametrize("page", ["step_through", "data", "compare"])
def test_the_likely_targets_come_first_and_an_answer_ends_the_question(page):
    app = after_upload(page)
    assert offered(app) == ["survived", "port"] and app.selectbox(key="target_other").options == ["age"]
    app = checked(app.button(key="target_likely_0").click())
    assert app.session_state["visit"].lesson.data.target == "survived" and not offered(app)


def test_a_file_that_declares_its_target_is_not_asked():
    assert not offered(after_upload("step_through", TABLE.replace(b"survived", b"cD#survived")))
