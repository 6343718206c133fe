from dataclasses import replace

import pytest

from engine.reading import Edits
from engine.splits import Grouping, Threshold
from pages.common.lesson.data_choice import DataChoice, Sample, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.visit.carrying import revised_text
from pages.common.visit.changes import change, change_data
from pages.common.visit.value import Visit

LOSS = ((0.0, 1.0), (5.0, 0.0))
SHOP = DataChoice(Upload("", b"colour,size,y\nred,1,a\nred,2,a\ngreen,3,b\ngreen,4,b\nred,5,b\ngreen,6,a\n"))


def after(lesson, **data):
    visit = Visit(lesson, steps={"growth": 3})
    assert change_data(visit, replace(lesson.data, **data))
    return visit


def test_a_new_category_keeps_the_loss_matrix_the_splits_and_the_step():
    mine = (((), Grouping(0, ((0,), (1,)))),)
    visit = after(
        Lesson(SHOP, settings=(("loss", LOSS),), imposed=mine), edits=Edits(((0, "colour", "blue"),))
    )
    assert (visit.lesson.setting("loss"), visit.steps, visit.set_aside) == (LOSS, {"growth": 3}, ())
    levels = visit.results.train.features[0].levels
    [(_path, split)] = visit.lesson.imposed
    assert [[levels[code] for code in group] for group in split.groups] == [["green"], ["red"]]
    assert visit.results.tree.n_leaves > 1


def test_a_new_class_has_no_costs_so_the_loss_matrix_is_named():
    visit = after(Lesson(SHOP, settings=(("loss", LOSS),)), edits=Edits(((0, "y", "c"),)))
    assert (visit.lesson.settings, visit.set_aside) == ((), ("Loss matrix",))


def test_a_class_that_is_left_out_takes_only_its_own_costs():
    costs = ((0.0, 1.0, 2.0), (3.0, 0.0, 4.0), (5.0, 6.0, 0.0))
    iris = Lesson(DataChoice(Sample("iris")), settings=(("loss", costs),))
    visit = after(iris, dropped_classes=(Visit(iris).results.train.classes[1],))
    assert visit.lesson.setting("loss") == ((0.0, 2.0), (5.0, 0.0))


def test_a_split_follows_its_feature_or_goes_with_it():
    by_size = Lesson(SHOP, imposed=(((), Threshold(1, 2.5)), ((1,), None)), axes=("size",))
    kept, lost = after(by_size, features=("size",)), after(by_size, features=("colour",))
    assert (kept.lesson.imposed, kept.lesson.axes) == ((((), Threshold(0, 2.5)), ((1,), None)), ("size",))
    assert (lost.lesson.imposed, lost.lesson.axes, lost.set_aside) == ((), (), ("Your own splits",))


@pytest.mark.parametrize("step", [0, 3, 5])
def test_a_test_set_keeps_the_alpha_of_the_chosen_pruning(step):
    lesson = Lesson(DataChoice(Sample("penguins")), subtree=step)
    before, visit = Visit(lesson).results, after(lesson, held_out=0.3)
    alpha = before.path.alphas[step] / len(before.train)
    alphas, chosen = [*visit.results.path.alphas / len(visit.results.train), 1], visit.results.choice
    assert alphas[chosen] <= alpha < alphas[chosen + 1] or step == chosen == 0
    assert visit.set_aside == ()


def test_the_step_in_a_methods_own_pruning_outlives_its_confidence_and_a_test_set():
    visit = Visit(Lesson(DataChoice(Sample("penguins")), "c45", subtree=1))
    change(visit, visit.lesson.with_setting("confidence", 0.05))
    assert visit.results.choice == after(visit.lesson, held_out=0.3).results.choice == 1
    change(visit, visit.lesson.with_setting("min_cases", 9))
    assert (visit.lesson.subtree, visit.set_aside) == (None, ("Chosen pruning",))


FIXES = Edits(cells=((1, "x", 20.0), (4, "y", "b")), added=((9.0, "a"),), removed=(3,))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("1,a 2,a 3,b 4,b", FIXES),
        ("0,a 1,a 2,a 3,b 4,b", Edits(((2, "x", 20.0), (5, "y", "b")), FIXES.added, (4,))),
        ("1,a 2,b 3,b 4,b", FIXES),
        ("1,a 7,a 3,b 5,b", Edits(((4, "y", "b"),), FIXES.added)),
        ("1,a 3,b 4,b", Edits(((3, "y", "b"),), FIXES.added, (2,))),
    ],
)
def test_fixes_in_the_grid_follow_their_rows_into_a_new_text(rows, expected):
    old, new = (Upload("", "\n".join(["x,y", *text.split()]).encode()) for text in ("1,a 2,a 3,b 4,b", rows))
    assert revised_text(DataChoice(old, FIXES, "y"), new) == DataChoice(new, expected, "y")


def test_settings_on_one_targets_scale_do_not_follow_to_another():
    settings = (("base_score", 0.5), ("gamma", 130.0), ("max_depth", 2))
    doses = Lesson(DataChoice(Sample("doses")), "xgboost", settings)
    assert after(doses, source=Sample("iris")).lesson.settings == (("max_depth", 2),)
    assert after(doses, edits=Edits(removed=(0,))).lesson.settings == settings
