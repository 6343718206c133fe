import json

import pytest

from engine.practice.sheet import ExerciseKind
from tests.pages.walking import checked, page_app


def press(app, label):
    next(button for button in app.button if button.label == label).click()
    return checked(app)


def text(app):
    return " ".join(block.value for block in app.markdown)


def practice(step=0, language="en", work=None, **sheet):
    app = page_app("practice")
    visit = app.session_state["visit"]
    visit.sheet, visit.steps, visit.language, visit.work = sheet, {"practice": step}, language, work or {}
    return checked(app)


def test_wrong_answers_earn_a_diagnosis_then_a_hint_then_the_solution():
    app = practice(sheet_kinds="split", sheet_measure="gini", sheet_own="1")
    seen = []
    for reply in ("what?", "7", "8", "9"):
        app.main.text_input[0].set_value(reply)
        press(app, "Check")
        seen.append(tuple(words in text(app) for words in ("✗", "Hint:", "The worked solution")))
    assert seen == [(False, False, False), (True, False, False), (True, True, False), (True, False, True)]


def test_the_address_chooses_the_sheet_and_follows_it():
    app = practice(sheet="12", sheet_kinds="matrix", sheet_each="lots")
    assert app.session_state["visit"].sheet == {"sheet": "12", "sheet_kinds": "matrix"}
    assert "damaged" in app.warning[0].value
    app.main.number_input[0].set_value(13)
    assert checked(app).session_state["visit"].sheet == {"sheet": "13", "sheet_kinds": "matrix"}


def solve_the_popcorn_root(app):
    app.main.radio[-1].set_value(
        next(at for at, name in enumerate(app.main.radio[-1].options) if "soda" in name)
    )
    checked(app).main.text_input[0].set_value("0,214")
    assert text(press(app, "Check")).count("✓") == 2


@pytest.fixture
def solved():
    app = practice(sheet_own="1", sheet_measure="gini", step=3)
    solve_the_popcorn_root(app)
    return app


def test_unticking_a_kind_keeps_the_exercise_and_its_answers(solved):
    solved.button_group(key="sheet_kinds_widget").set_value(list(ExerciseKind)[1:])
    assert "3. The best root" in checked(solved).main.subheader[0].value
    assert text(solved).count("✓") == 2 and solved.main.text_input[0].value == "0,214"


def test_answers_wait_for_a_return_to_their_sheet(solved):
    for seed, count in ((2, 0), (1, 1)):
        solved.main.number_input[0].set_value(seed)
        assert any(
            f"Solved: {count} of {len(ExerciseKind)}" in caption.value for caption in checked(solved).caption
        )


def test_the_kept_work_alone_brings_the_answers_back_in_another_language(solved):
    kept = json.loads(json.dumps(solved.session_state["visit"].work))
    app = practice(3, "es", kept, sheet_own="1", sheet_measure="gini")
    assert text(app).count("✓ Correcto") == 2 and app.main.text_input[0].value == "0,214"


def test_a_verdict_goes_when_its_answer_is_changed(solved):
    solved.main.radio[-1].set_value((solved.main.radio[-1].value + 1) % 4)
    assert text(checked(solved)).count("✓") == 1
