from dataclasses import replace

import pytest

from pages.common.lesson.data_choice import DataChoice, Sample, Upload
from pages.common.lesson.examples import EXAMPLES
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.members import with_one_tree
from pages.ensembles.display import DETAIL, PLAYER
from pages.ensembles.scene import ensemble_scene
from tests.pages.walking import checked, page_app


def press(app, label):
    return checked(next(button for button in app.main.button if button.label == label).click())


def test_a_single_tree_offers_the_ensembles_with_leaves_that_suit_the_table():
    app = press(checked(page_app("ensembles")), "XGBoost")
    lesson = app.session_state["visit"].lesson
    assert (lesson.method, lesson.settings) == ("xgboost", (("min_child_weight", 0),))


def test_trees_that_cannot_split_offer_smaller_leaves():
    app = checked(page_app("ensembles", Lesson(method="lightgbm", settings=(("n_estimators", 2),))))
    assert press(app, "Allow small leaves").session_state["visit"].lesson.setting("min_child_samples") == 1


def test_a_worked_example_opens_from_its_start_whatever_the_link_held():
    app = checked(page_app("ensembles", EXAMPLES[0].lesson, row="²", detail="nonsense"))
    visit = press(app, "Boosted stumps").session_state["visit"]
    assert (visit.lesson, visit.view) == (EXAMPLES[1].lesson, {})


def test_the_round_on_screen_outlives_a_change_of_detail_and_a_test_set():
    app = page_app("ensembles", Lesson(DataChoice(Sample("tennis")), "adaboost", (("n_estimators", 4),)))
    visit = app.session_state["visit"]
    visit.view[DETAIL.name], visit.steps[PLAYER] = "rounds", 2

    def place():
        scene = ensemble_scene(visit.results, visit.view[DETAIL.name] == "steps")
        return scene.frame(visit.steps[PLAYER]).place

    checked(checked(app).main.get("button_group")[0].set_value("steps"))
    assert visit.steps[PLAYER] > 2 and place().startswith("Round 2")
    press(app, "Use 30% as a test set")
    assert len(visit.results.test) and place().startswith("Round 2")
    checked(app.main.get("button_group")[0].set_value("rounds"))
    assert visit.steps[PLAYER] == 2


def test_a_method_that_would_refuse_the_target_is_not_offered():
    app = checked(page_app("ensembles", Lesson(DataChoice(Sample("iris")))))
    assert [button.label for button in app.main.button if button.disabled] == ["CatBoost"]
    assert "CatBoost (not for this target)" in app.selectbox("method").options


@pytest.mark.parametrize(("left_at", "reached"), [(0, 4), (3, 3), (6, 4)])
def test_a_member_leads_back_to_its_round(left_at, reached):
    lesson = replace(Lesson(method="bagging", settings=(("n_estimators", 3),)), trial=1)
    visit = press(checked(page_app("step_through", lesson)), "See its round in Ensembles").session_state[
        "visit"
    ]
    assert visit.destination == "ensembles"
    app = page_app("ensembles", lesson, member=visit.view["ensembles.member"])
    visit = app.session_state["visit"]
    visit.steps[PLAYER] = left_at
    checked(app)
    assert (visit.steps[PLAYER], visit.view) == (reached, {})


def test_a_long_comparison_waits_to_be_asked_for(monkeypatch):
    lesson = Lesson(DataChoice(Upload("few.csv", b"x,y\n1,a\n2,b\n3,a\n4,b\n"), target="y"), "bagging")
    app = page_app("ensembles", lesson)
    results = app.session_state["visit"].results
    assert results.model
    monkeypatch.setattr("engine.costs.LONG_SECONDS", 0)
    checked(app)
    assert not with_one_tree(results).is_fitted
    press(app, "Grow it")
    assert with_one_tree(results).is_fitted
