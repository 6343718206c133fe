import copy
import hashlib

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from pages.common.controls import state, work
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from tests.pages.walking import checked


@pytest.mark.parametrize(("sent", "reported"), [("b", ["b"]), ("old wording", []), (["a", "old"], [])])
def test_an_option_that_is_no_longer_on_offer_changes_nothing(monkeypatch, sent, reported):
    monkeypatch.setattr(st, "session_state", {})
    changes = []

    def widget(label, key, on_change, options):
        st.session_state[key] = sent
        on_change()

    state.control(widget, "Pick", key="pick", value="a", on_change=changes.append, options=["a", "b"])
    assert changes == reported


def notes():
    import streamlit as st

    from pages.common.controls import state, work
    from pages.common.controls.number_box import number_box
    from pages.common.locale import _
    from pages.shell import layout

    layout.begin()
    if "test.hidden" in state.visit().view:
        return
    keep = {"value": work.get("share", 0.5), "on_change": lambda new: work.put("share", new)}
    number_box("Share", key="share", min_value=0, max_value=10, **keep)
    names = {"undo": "Undo", "redo": "Redo"}
    work.control(st.radio, "Pick", key="pick", options=list(names), format_func=lambda name: _(names[name]))
    with st.form("form"):
        work.text(st.text_area, "Answer", key="answer")
        st.form_submit_button("Check", on_click=lambda: work.put("checked", work.typed("answer")))


@pytest.fixture
def app():
    return checked(AppTest.from_function(notes, default_timeout=60))


@pytest.mark.parametrize(
    ("typed", "kept", "said"),
    [
        ("3,25", 3.25, None),
        (" 13/4", 3.25, None),
        ("1O", 0.5, "is not a number"),
        ("10,5", 0.5, "most allowed is 10"),
        ("-1", 0.5, "least allowed is 0"),
    ],
)
def test_a_number_box_takes_what_was_typed_or_says_why_not(app, typed, kept, said):
    checked(app.text_input(key="share").set_value(typed))
    assert app.session_state["visit"].work.get("share", 0.5) == kept
    assert app.text_input(key="share").value == typed
    assert [said in caption.value for caption in app.caption] == ([True] if said else [])


def test_work_outlives_its_widgets_and_a_change_of_language(app):
    visit = app.session_state["visit"]
    checked(app.radio(key="pick").set_value("redo"))
    app.text_area[0].set_value("0,48")
    checked(app.button[0].click())
    assert visit.work["checked"] == "0,48"
    visit.view["test.hidden"], visit.language = "yes", "es"
    assert not checked(app).radio
    visit.view.clear()
    checked(app)
    assert (app.radio[0].value, app.radio[0].options) == ("redo", ["Deshacer", "Rehacer"])
    assert app.text_area[0].value == "0,48"


def test_a_digest_depends_only_on_the_values():
    lesson = Lesson(DataChoice(Upload("a.csv", b"x,y\n1,a\n")))
    assert work.digest(lesson, {"b", "a"}) == work.digest(copy.deepcopy(lesson), {"a", "b"})
    assert work.digest(lesson) != work.digest(Lesson(DataChoice(Upload("a.csv", b"x,y\n2,a\n"))))
    assert work.digest("a", 1) == hashlib.sha256(b'["a", 1]').hexdigest()[:16]
