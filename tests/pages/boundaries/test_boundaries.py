from dataclasses import replace

import numpy as np
import pytest

from pages.boundaries.points import Unremovable, with_point, without_point
from pages.boundaries.scene import boundaries_scene
from pages.boundaries.voting import voting_scene
from pages.common.lesson.data_choice import DataChoice, Generated, Sample
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.plane import boundary_results, boundary_setting, plane_axes
from pages.common.lesson.results import Results
from pages.common.player.packing import pack
from tests.pages.lessons import frames, sample, typed, words


def of(source, method="cart", held_out=0.0, **choices):
    return Results(Lesson(DataChoice(source, held_out=held_out), method, **choices), Memo(50))


def shown(results):
    return frames(boundaries_scene(boundary_setting(results)))


def keys(frame, step):
    """The node of each rectangle that the frame draws."""
    shapes = frame.panels["regions"].content.shapes
    boxes = [box for shape in shapes for box in shape.get("rectangles", ())]
    return [key for *_ends, key, first, after in boxes if first <= step < after]


def points(results):
    """Where each point is drawn, and whether it is hollow."""
    return {
        (x, y, trace["marker"]["symbol"].endswith("-open"))
        for trace in boundary_setting(results).figure().points
        for x, y in zip(np.round(trace["x"], 3).tolist(), np.round(trace["y"], 3).tolist(), strict=True)
    }


def edited(results, choice):
    names = tuple(results.train.features[j].name for j in plane_axes(results))
    return results.but(replace(results.lesson, data=choice, axes=names))


def test_the_picture_says_whether_it_is_a_refit_or_a_slice():
    assert boundary_setting(sample("popcorn")).view_text() == ""
    assert boundary_setting(sample("popcorn")).plane.axes == (2, 1)
    assert boundary_setting(sample("penguins")).view_text().startswith("Refit")
    assert boundary_setting(of(Sample("penguins"), sliced=True)).view_text().startswith("Slice")


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_tree_on_screen_is_a_lesson_on_the_same_rows(language):
    results = replace(of(Sample("penguins"), held_out=0.3, subtree=5), language=language)
    drawn, axes = boundary_results(results), sorted(plane_axes(results))
    assert drawn.chosen is boundary_setting(results).tree
    assert drawn.train.features == results.train.only(axes).features
    np.testing.assert_array_equal(drawn.train.values, results.train.values[axes])
    np.testing.assert_array_equal(drawn.test.values, results.test.values[axes])


@pytest.mark.parametrize("name", ["penguins", "iris", "tennis"])
def test_a_slice_speaks_of_an_outlined_region_only_if_there_is_one(name):
    kinds = set()
    for step, frame in list(enumerate(shown(of(Sample(name), sliced=True))))[1:]:
        lit = {key for key in keys(frame, step) if frame.lit[0] <= key < frame.lit[1]}
        assert ("outlined region" in frame.sentence) == bool(lit)
        assert ("outside this slice" in frame.sentence) == (not lit)
        assert ("in the outlined region" in frame.sentence) == (len(lit) > 1)
        kinds.add(min(len(lit), 2))
    assert len(kinds) > 1


def test_every_leaf_has_its_region():
    results = of(Generated("moons", 300))
    *_earlier, last = every = shown(results)
    assert sorted(keys(last, len(every) - 1)) == np.flatnonzero(results.tree.is_leaf).tolist()


def test_the_leaves_of_a_trial_have_regions_too():
    results = of(Generated("moons"), "c50", settings=(("trials", 3),))
    for step, frame in enumerate(frames(voting_scene(boundary_setting(results), results.model))):
        assert set(keys(frame, step)) - {-1} == set(np.flatnonzero(results.model.trees[step].is_leaf))


def test_overfitting_is_named_only_where_a_smaller_tree_does_better():
    every = shown(of(Generated("moons", noise=0.5)))
    training, test = (np.array(trace["y"]) for trace in every[0].panels["errors"].content.traces)
    expected = np.array(
        [((test[:n] < test[n]) & (training[:n] > training[n])).any() for n in range(len(test))]
    )
    assert expected.any() and not expected.all()
    assert ["Overfitting" in frame.sentence for frame in every] == expected.tolist()


def test_with_a_loss_matrix_the_curves_are_losses():
    results = typed(settings=[("loss", ((0, 1), (5, 0)))], x=range(10), y="AAAAAAAABB")
    chart = shown(results)[0].panels["errors"].content
    assert chart.layout["yaxis"]["title"]["text"] == "Mean loss"
    assert chart.traces[0]["y"] == [0.8, 0]


@pytest.mark.parametrize("name", ["popcorn", "loan"])
def test_a_click_removes_the_point_under_it_and_moves_no_other(name):
    results = of(Sample(name), held_out=0.3)
    before = points(results)
    assert {hollow for *_place, hollow in before} == {True, False}
    for x, y, hollow in before:
        assert points(edited(results, without_point(results, (x, y)))) == before - {(x, y, hollow)}


def test_a_click_on_a_generated_test_point_or_on_nothing_removes_nothing():
    results = of(Generated("moons"))
    for x, y, hollow in sorted(points(results))[::20]:
        assert (without_point(results, (x, y)) is Unremovable.GENERATED) == hollow
    assert without_point(results, (50, 50)) is Unremovable.NO_POINT


def test_an_added_point_is_a_training_row_and_moves_no_other():
    results = of(Sample("iris"), held_out=0.3)
    after = edited(results, with_point(results, (3.0, 1.0), str(results.train.classes[0])))
    assert points(after) == points(results) | {(3.0, 1.0, False)}


def test_an_axis_with_thousands_of_levels_draws_a_bounded_number_of_rectangles():
    results = typed(code=[f"c{n:05}" for n in range(14_000)], y="AB" * 7_000)
    scene = boundaries_scene(boundary_setting(results))
    assert "Only the first 0 splits are drawn." in words(scene.frame(1))
    assert "outlined" not in scene.frame(1).sentence
    assert len(pack(scene)) < 200_000
