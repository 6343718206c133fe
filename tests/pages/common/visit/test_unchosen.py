from dataclasses import replace

import pytest

from pages.common.lesson.data_choice import DataChoice, Sample
from pages.common.lesson.examples import EXAMPLES
from pages.common.lesson.lesson import Lesson
from pages.common.visit.changes import change, change_data, undo
from pages.common.visit.value import Visit

IRIS, DOSES = DataChoice(Sample("iris")), EXAMPLES[-1].lesson


@pytest.mark.parametrize("example", EXAMPLES, ids=[example.title for example in EXAMPLES])
@pytest.mark.parametrize("by_link", [False, True])
def test_an_examples_settings_stay_behind_and_are_named(example, by_link):
    visit = Visit(example.lesson if by_link else Lesson(IRIS))
    change(visit, example.lesson)
    change_data(visit, IRIS)
    assert visit.lesson == Lesson(IRIS, example.method)
    assert len(visit.set_aside) == len(example.settings)
    undo(visit)
    assert visit.lesson == example.lesson


def test_what_the_user_changed_in_an_example_follows():
    visit = Visit()
    change(visit, DOSES)
    change(visit, visit.lesson.with_setting("reg_lambda", 3.0))
    change_data(visit, IRIS)
    assert visit.lesson.settings == (("reg_lambda", 3.0),)
    assert "Minimum gain, γ" in visit.set_aside


def test_an_example_outlives_a_test_set():
    visit = Visit(EXAMPLES[0].lesson)
    change_data(visit, replace(visit.lesson.data, held_out=0.3))
    assert visit.lesson.settings == EXAMPLES[0].lesson.settings
    change_data(visit, IRIS)
    assert not visit.lesson.settings


def test_leaves_that_the_app_made_small_stay_behind():
    visit = Visit()
    change(visit, Lesson(method="lightgbm").with_setting("min_child_samples", 1))
    change_data(visit, IRIS)
    assert not visit.lesson.settings


@pytest.mark.parametrize(("stop", "kept"), [("forest", ()), (None, (("n_estimators", 5),))])
def test_a_stops_settings_stay_behind_and_a_plain_links_follow(stop, kept):
    visit = Visit(Lesson(method="bagging").with_setting("n_estimators", 5), stop=stop)
    change_data(visit, IRIS)
    assert visit.lesson.settings == kept
