import pytest

from engine.evaluation.errors import mean_error
from pages.common.formats.links import read_link
from pages.common.lesson.members import with_one_tree
from pages.common.lesson.plane import on_axes_alone
from pages.common.lesson.results import Results
from pages.common.lesson.view import View
from pages.common.player.packing import pack
from pages.common.wording.numbers import error_text
from pages.ensembles.display import ENSEMBLES, PLANE, PLAYER, ensembles_playback, opening_playback
from tests.pages.lessons import sample, words


def last_frame(results, **view):
    scene = ensembles_playback(results, View(view)).build()
    return scene.frame(scene.length - 1)


def test_where_every_slice_misleads_the_boundary_is_a_refit_that_gives_its_own_error():
    results = sample("penguins", "extra_trees", n_estimators=10, max_depth=4)
    last, refit = last_frame(results), on_axes_alone(results)
    note = last.panels["plane"].note
    assert note.startswith("Refit") and len(refit.train.features) == 2
    assert f"own training error is {error_text(mean_error(refit.model, refit.train), False)}" in note
    assert sum("fillcolor" in shape for shape in last.panels["plane"].content.shapes) == 3
    assert (
        f"<b>{error_text(mean_error(results.model, results.train), False)}</b>" in last.panels["errors"].title
    )


def test_a_slice_that_agrees_needs_no_refit_but_one_can_be_had():
    results = sample("iris", "random_forest", n_estimators=10)
    assert last_frame(results).panels["plane"].note.startswith("Slice")
    assert not on_axes_alone(results).is_fitted
    assert last_frame(results, **{PLANE.name: "refit"}).panels["plane"].note.startswith("Refit")


def test_a_version_1_link_keeps_its_slice():
    query = {"v": ["1"], "data": ["penguins"], "method": ["extra_trees"], "n_estimators": ["5"]}
    screen = read_link(query, ENSEMBLES).screen
    results = Results(screen.lesson, sample("penguins").cache)
    assert last_frame(results, **screen.view).panels["plane"].note.startswith("Slice")


def test_no_long_job_is_added_to_the_lessons_own(monkeypatch):
    results = sample("penguins", "extra_trees")
    monkeypatch.setattr("engine.costs.LONG_SECONDS", 0)
    last = last_frame(results)
    assert not with_one_tree(results).is_fitted and not on_axes_alone(results).is_fitted
    assert "One full tree" not in last.panels["errors"].title
    assert last.panels["plane"].note.startswith("Slice")


@pytest.mark.parametrize("method", ["random_forest", "adaboost", "gradient_boosting"])
def test_the_first_step_does_not_wait_for_the_later_rounds(method):
    results = sample("iris", method, n_estimators=12)
    opening = opening_playback(results, View()).build()
    assert pack(opening) and not results.is_fitted
    whole = ensembles_playback(results, View()).build()
    early, start = opening.frame(0), whole.frame(0)
    assert (opening.length, early.sentence, early.grid) == (whole.length, start.sentence, start.grid)
    assert early.panels["working"] == start.panels["working"] and "will appear" in words(early)
    assert opening_playback(results, View()) is None


def test_a_later_step_waits_for_its_round():
    assert opening_playback(sample("iris", "adaboost", n_estimators=12), View(steps={PLAYER: 11})) is None


def test_a_curve_that_is_flat_at_zero_says_why():
    assert "Only a test set" in last_frame(sample("iris", "extra_trees")).panels["errors"].note
    assert not last_frame(sample("iris", "bagging")).panels["errors"].note
