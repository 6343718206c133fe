"""Links to the page, and those of version 1 to the tab that it took over."""

import pytest

from pages.common.lesson.results import Results
from pages.exports.displays import screen_content
from pages.interpret.display import INTERPRET
from pages.practice.sheet_link import read_sheet
from tests.pages.common.formats.version_1.test_migration import linked
from tests.pages.lessons import words


def opening(link):
    reading = linked(link)
    assert (reading.screen.page, reading.ignored) == ("interpret", [])
    clip = screen_content(reading.screen, Results(reading.screen.lesson, reading.memo))
    return clip.scene.frame(clip.start)


@pytest.mark.parametrize(
    ("rest", "title"),
    [
        ("step=2", "Impurity decrease"),
        ("method=xgboost&n_estimators=2", "Total gain"),
        ("method=bagging&evaluate.importance=permutation", "Permutation"),
    ],
)
def test_an_old_link_opens_on_the_importance_that_it_showed(rest, title):
    assert opening(f"/evaluate?v=1&evaluate.tab=importance&{rest}").panels["working"].title == title


def test_a_link_carries_the_case_that_predict_has():
    assert INTERPRET.holds("predict.case") and not INTERPRET.holds("predict.part")
    assert "age = 18" in words(opening("/interpret?v=2&predict.row=3"))


def test_an_old_sheet_keeps_its_exercises():
    old, new = (read_sheet(linked(f"/practice?v={v}&sheet=3").screen.sheet)[0].kinds for v in (1, 2))
    assert (len(old), old) == (12, new[:12]) and "shapley" in new
