"""A tree cannot extrapolate."""

import pytest

from pages.boundaries.display import BEYOND, boundaries_playback
from pages.common.lesson.plane import can_look_beyond
from pages.common.lesson.view import View
from tests.pages.lessons import few_rounds, sample, typed


@pytest.mark.parametrize("method", ["cart", "random_forest", "gradient_boosting"])
def test_the_line_stays_flat_beyond_the_data(method):
    x = list(range(10, 21))
    results = typed(method, "regression", few_rounds(method).items(), x=x, y=[2.0 * each for each in x])
    scene = boundaries_playback(results, View({BEYOND.name: "1"})).build()
    last = scene.length - 1
    frame = scene.frame(last)
    chart = frame.panels["regions"].content
    low, high = chart.layout["xaxis"]["range"]
    assert low < 5 and high > 25 and "extrapolate" in frame.sentence
    bands, line = (shape["rectangles"] for shape in chart.shapes[:2])
    assert [band[:2] for band in bands] == [[low, 10], [20, high]]
    steps = sorted(step for step in line if step[5] <= last < step[6])
    assert steps[0][0] == pytest.approx(low) and steps[0][1] > 10
    assert steps[-1][1] == pytest.approx(high) and steps[-1][0] < 20
    assert 20 <= steps[0][2] < steps[-1][2] <= 40


def test_only_a_regression_on_one_number_is_widened():
    assert not can_look_beyond(sample("iris")) and not can_look_beyond(sample("diabetes", max_depth=2))
    assert not can_look_beyond(typed(task="regression", x=list("aabb"), y=[1, 2, 3, 4]))
