"""The Data page's choices, without a browser."""

from engine.reading import Edits, ReadOptions
from pages.common.lesson.data_choice import DataChoice, Generated, Upload
from pages.common.lesson.lesson import Lesson
from tests.pages.walking import checked, page_app


def test_choices_made_in_spanish_are_kept_under_the_stable_names():
    app = page_app("data")
    visit = app.session_state["visit"]
    visit.language = "es"
    target = checked(app).selectbox(key="data_target")
    assert target.options == ["adora_cool_as_ice", "palomitas", "refresco", "edad"]  # the likely ones first
    app = checked(target.set_value("soda"))
    checked(app.multiselect(key="data_classes").set_value(["No"]))
    assert visit.lesson.data == DataChoice(target="soda", task="classification", dropped_classes=("Yes",))


def test_moving_the_noise_leaves_a_way_back_to_the_added_points():
    lesson = Lesson(DataChoice(Generated(size=20), Edits().with_row([0.0, 0.0, "A"])))
    app = checked(page_app("data", lesson))
    visit = checked(app.slider(key="generator_noise").set_value(0.5)).session_state["visit"]
    assert visit.set_aside == ("Changes to the table",) and not visit.lesson.data.edits
    assert checked(app.button(key="take_back").click()).session_state["visit"].lesson == lesson


def test_a_target_too_large_to_square_is_refused_and_the_old_one_stays():
    lesson = Lesson(DataChoice(Upload("", b"x,big,y\n1,1e200,a\n2,5,b\n")))
    app = checked(checked(page_app("data", lesson)).selectbox(key="data_target").set_value("big"))
    assert app.session_state["visit"].lesson == lesson and "too large" in app.error[0].value


def test_a_reading_option_keeps_one_that_changed_since_it_was_drawn():
    def lesson(**options):
        return Lesson(DataChoice(Upload("", b"x;y\n1,500;a\n2,250;b\n", ReadOptions(**options)), target="y"))

    app = checked(page_app("data", lesson()))
    app.session_state["visit"].lesson = lesson(decimal=".")
    visit = checked(app.checkbox(key="data_merge").set_value(False)).session_state["visit"]
    assert visit.lesson == lesson(decimal=".", merge_labels=False)
