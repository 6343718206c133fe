from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from engine.explain.regions import Plane, used_features
from engine.explain.slices import lasting_features
from pages.common.formats.links import read_link
from pages.common.lesson.data_choice import DataChoice, Sample
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.plane import axis_names, plane_axes
from pages.common.lesson.results import Results
from pages.common.lesson.view import View
from pages.ensembles.display import ensembles_playback, with_axes
from pages.pruning.display import pruning_playback
from pages.registry import PAGES

PENGUINS = Lesson(DataChoice(Sample("penguins")))
FOREST = PENGUINS.with_method("random_forest")


def test_the_pruning_page_draws_features_that_every_subtree_splits_on():
    results = Results(Lesson(DataChoice(Sample("diabetes"))).with_setting("max_depth", 4), Memo(64))
    axes = set(pruning_playback(results, View(), validate=False).look[2])
    assert axes == set(lasting_features(results.path)[:2])
    for step in range(len(results.path)):
        used = set(used_features(results.path.subtree(step)))
        assert used >= axes or used <= axes


def test_a_forests_slice_is_the_one_that_agrees_with_it_best_and_says_so():
    results = Results(FOREST, Memo(64))
    model, data = results.model, results.train

    def answers(axes):
        held = np.tile(Plane.through(data, axes, results.test).fixed[:, None], len(data))
        held[list(axes)] = data.values[list(axes)]
        return model.answers(held)

    def agreement(axes):
        return np.mean(answers(axes) == model.answers(data.values))

    sliced = View({"ensembles.plane": "slice"})
    axes = plane_axes(with_axes(results, sliced))
    assert len(set(answers(axes))) == len(data.classes)
    shown = agreement(axes)
    whole = [pair for pair in combinations(range(len(data.features)), 2) if len(set(answers(pair))) == 3]
    assert shown == max(map(agreement, whole)) > 0.5
    scene = ensembles_playback(results, sliced).build()
    notes = " ".join(str(panel.note) for panel in scene.frame(scene.length - 1).panels.values())
    assert f"on about {shown:.0%} of the rows" in notes
    chosen = results.but(replace(FOREST, axes=axis_names(results, (0, 1))))
    assert plane_axes(with_axes(chosen, sliced)) == (0, 1)


@pytest.mark.parametrize(("path", "method"), [("pruning", "cart"), ("ensembles", "random_forest")])
def test_a_version_1_link_keeps_the_most_important_features(path, method):
    query = {"v": ["1"], "data": ["penguins"], "method": [method], "n_estimators": ["8"]}
    screen = read_link(query, PAGES[path]).screen
    results = Results(screen.lesson, Memo(64))
    assert screen.view[f"{path}.axes"] == "important"
    assert plane_axes(results) in PAGES[path].tabs[0].display(results, View(screen.view)).look
