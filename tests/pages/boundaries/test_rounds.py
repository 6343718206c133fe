from dataclasses import replace

import pytest

from engine.evaluation.errors import mean_error
from pages.boundaries.rounds import rounds_scene
from pages.common.lesson.plane import boundary_results
from pages.common.methods.ensembles import ENSEMBLES
from pages.common.wording.numbers import percent
from tests.pages.lessons import frames, sample


@pytest.mark.parametrize("method", ENSEMBLES)
def test_the_errors_are_the_whole_models_and_a_single_trees(method):
    results = sample("tennis_numeric", method)
    results = results.but(replace(results.lesson, data=replace(results.lesson.data, held_out=0.3)))
    drawn, legend = boundary_results(results), frames(rounds_scene(results))[-1].panels["errors"].title
    single = drawn.but(drawn.lesson.with_method("cart")).model
    assert f"Test error <b>{percent(mean_error(drawn.model, drawn.test))}" in legend
    assert f"tree, test <b>{percent(mean_error(single, drawn.test))}" in legend
