from pages.common.lesson.data_choice import DataChoice, Sample
from pages.common.lesson.lesson import Lesson
from tests.pages.walking import checked, page_app


def tool(app):
    return next(box for box in app.main.selectbox if box.label == "What a click does")


def test_a_click_tool_does_not_follow_to_another_table():
    app = checked(page_app("boundaries", Lesson(DataChoice(Sample("iris")))))
    looking = tool(app).value
    assert tool(checked(tool(app).set_value(1))).value == 1
    checked(app.selectbox("sidebar_source").set_value("penguins"))
    assert tool(app).value == looking
