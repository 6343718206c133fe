import pytest
from streamlit.testing.v1 import AppTest

from pages.common.lesson.syllabus import EVERYTHING, Syllabus
from pages.courses.on_offer import VARIABLE
from tests.pages.courses.test_course_file import mistakes, read
from tests.pages.walking import checked

COURSE = (
    'version = 1\ntitle = "Quinlan"\n{}\n[[stop]]\ntitle = "First"\nlink = "/?v=2&data=tennis&method=id3"'
)
LISTS = 'methods = ["c45", "id3"]\npages = ["step_through", "compare", "ensembles"]'
SCRIPT = """
import streamlit as st
from pages.common.controls.page import destination, show_page
from pages.registry import PAGES
from pages.shell import layout
layout.begin()
assert layout.has_course()
st.session_state["listed"] = [path for path in PAGES if destination(PAGES[path]).visibility == "visible"]
layout.surround(lambda: show_page(PAGES[{!r}]))
"""


def test_a_course_may_list_methods_and_pages(tmp_path):
    assert read(tmp_path, COURSE.format("")).syllabus == EVERYTHING
    assert read(tmp_path, COURSE.format(LISTS)).syllabus == Syllabus(
        ("c45", "id3"), ("", "compare", "ensembles")
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('methods = "id3"', "methods: Write a list"),
        ("pages = []", "pages: Write a list"),
        ('methods = ["id4"]', "methods: “id4” is none of"),
        ('methods = ["cart"]', "needs “id3” in the course's list of methods"),
        ('pages = ["data"]', "needs “step_through” in the course's list of pages"),
    ],
)
def test_a_wrong_list_is_named(tmp_path, line, cause):
    [mistake] = mistakes(tmp_path, COURSE.format(line))
    assert cause in mistake


@pytest.mark.parametrize("path", ["compare", "ensembles"])
def test_the_app_offers_only_what_the_course_lists(tmp_path, monkeypatch, path):
    read(tmp_path, COURSE.format(LISTS))
    monkeypatch.setenv(VARIABLE, str(tmp_path / "course.toml"))
    app = checked(AppTest.from_string(SCRIPT.format(path), default_timeout=300))
    assert app.session_state["listed"] == ["", "ensembles", "compare"]
    assert (app.selectbox("method").value, app.selectbox("method").options) == ("c45", ["ID3", "C4.5"])
    offered = [button.label for button in app.main.button]
    offered += [option for box in app.main.multiselect for option in box.options]
    assert offered and not any("CART" in label or "oost" in label for label in offered)
