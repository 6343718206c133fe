from dataclasses import replace

import pytest

from engine.splits import Threshold
from pages.common.lesson.data_choice import DataChoice, Sample
from pages.common.lesson.lesson import Lesson
from tests.pages.walking import checked, page_app


def press(app, label):
    next(button for button in app.button if button.label == label).click()
    return checked(app)


def text(app):
    return " ".join(block.value for block in app.markdown)


def box(app, label):
    return [box for box in app.main.text_input if box.label == label][-1]


def homework(lesson=None, threshold="13,5"):
    app = checked(page_app("step_through", lesson))
    app.toggle("trying").set_value(True)
    checked(app).main.selectbox[0].set_value(2)
    box(checked(app), "Your threshold").set_value(threshold)
    return checked(app)


def test_homework_is_checked_and_its_split_can_be_taken():
    assert any("same way" in caption.value for caption in homework(threshold="99").caption)
    app = homework()
    box(app, "Weighted Gini").set_value("0.24")
    assert "Weighted Gini”" in text(press(app, "Check my numbers")) and "not weighted" in text(app)
    press(app, "Grow the tree with this split")
    assert app.session_state["visit"].lesson.imposed == (((), Threshold(2, 13.5)),)
    assert not press(app, "Undo all my decisions").session_state["visit"].lesson.imposed


def test_a_result_that_follows_from_an_accepted_rounding_is_called_rounding():
    app = homework(threshold="26.5")
    app.main.text_input[4].set_value("0.44")
    box(app, "Weighted Gini").set_value("0.474")
    assert "where you wrote 0.474" in text(press(app, "Check my numbers"))
    assert "rounding" in text(app)


def test_a_typed_number_stays_on_its_own_line_under_another_method():
    app = homework()
    box(app, "Gini decrease").set_value("0.147")
    visit = press(app, "Check my numbers").session_state["visit"]
    visit.lesson = replace(visit.lesson, method="rpart", settings=(("minsplit", 2),))
    assert [(box.label, box.value) for box in checked(app).main.text_input[1:] if box.value] == [
        ("Gini decrease", "0.147")
    ]


@pytest.mark.parametrize(
    ("step", "candidate", "kept"),
    [(1, "0-0-17", True), (2, "0-0-17", False), (1, "0-0-999", False), (1, "x", False)],
)
def test_a_link_keeps_an_opened_candidate_only_on_its_own_step(step, candidate, kept):
    app = page_app("step_through", Lesson(DataChoice(Sample("iris"))))
    visit = app.session_state["visit"]
    visit.view["growth.candidate"], visit.steps["growth"] = candidate, step
    assert ("growth.candidate" in checked(app).session_state["visit"].view) == kept


def test_undoing_the_last_decision_brings_back_those_that_it_replaced():
    stopped = Lesson().with_imposed((((0,), None),))
    app = press(homework(stopped), "Grow the tree with this split")
    assert app.session_state["visit"].lesson.imposed == (((), Threshold(2, 13.5)),)
    assert press(app, "Undo my last decision").session_state["visit"].lesson == stopped


def test_homework_keeps_its_counts_under_another_measure_but_not_its_impurities():
    app = homework()
    box(app, "Weighted Gini").set_value("0.24")
    box(app, "Rows of class No").set_value("5")
    visit = press(app, "Check my numbers").session_state["visit"]
    visit.lesson = visit.lesson.with_setting("criterion", "entropy")
    assert (box(checked(app), "Weighted entropy").value, box(app, "Rows of class No").value) == ("", "5")
