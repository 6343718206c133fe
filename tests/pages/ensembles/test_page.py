from pages.common.lesson.lesson import Lesson
from pages.ensembles.choice import EXAMPLES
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
