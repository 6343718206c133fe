"""The tabs of a view. Each is built when it is opened, for the tree or the row that the reader picks."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.fitted.tree import FollowedTree
from engine.fitted.voting import MedianBoosted
from pages.common.lesson.case import Case, values_text
from pages.common.lesson.plane import on_closest_slice
from pages.common.lesson.playback import GROWTH, Clip, Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import View
from pages.common.locale import _
from pages.common.wording.splits import value_text
from pages.common.wording.text import shorten
from pages.ensembles.display import ENSEMBLES, PLAYER
from pages.ensembles.fitted import lone_scene
from pages.ensembles.scene import ensemble_scene, is_small, member_scene
from pages.exports.displays import lesson_clips
from pages.interpret.display import INTERPRET, case_playback
from pages.predict.display import PREDICT
from pages.predict.scene import case_scene
from pages.step_through.display import STEP_THROUGH, growth_playback
from splitlab.notebook import interpreting
from splitlab.notebook.subject import Subject


class Tab(NamedTuple):
    title: str
    clip: Callable[[int], Clip]  # given the choice, from 0
    choice: int = 0
    field: str = ""  # of the actions that make a choice here
    picker: str = ""  # the label of a box that makes one
    choices: int = 1  # in that box
    options: tuple[str, ...] = ()  # their names, if they are not numbered


def tabs_of(subject: Subject) -> list[Tab]:
    return [*_made(subject.results), *_interpreted(subject)]


def _interpreted(subject: Subject) -> Iterator[Tab]:
    results, (why, dependence, importance) = subject.results, (_(tab.title) for tab in INTERPRET.tabs)
    yield Tab(why, partial(_why, results), picker=_("Row"), choices=len(results.train) + len(results.test))
    if curves := interpreting.curves(results):
        yield _among(dependence, _("Feature"), curves, partial(interpreting.curve_clip, results))
    rankings = interpreting.rankings(subject.tested)
    yield _among(importance, _("Importance"), rankings, partial(interpreting.rankings_clip, subject.tested))


def _among(title: str, picker: str, views: interpreting.Views, clip: Callable[[View], Clip]) -> Tab:
    def chosen(choice: int) -> Clip:
        return clip(list(views.values())[choice])

    return Tab(
        title, chosen, picker=picker if len(views) > 1 else "", choices=len(views), options=tuple(views)
    )


def _made(results: Results) -> list[Tab]:
    if isinstance(results.model, FollowedTree) and results.model.obstacle:
        stored = Playback(GROWTH, partial(lone_scene, results.model))
        return [Tab(_("The tree"), partial(_always, stored.clip()))]
    if not results.lesson.descriptor.rounds:
        return [Tab(clip.title, partial(_always, clip)) for clip in lesson_clips(results)]
    rounds = [
        Tab(_("Round by round"), partial(_rounds, results, False), field="row"),
        Tab(_("With the arithmetic"), partial(_rounds, results, True), field="row"),
    ]
    trees, rows = len(results.model.trees), len(results.train) + len(results.test)
    return [
        *(rounds[::-1] if is_small(results) else rounds),
        Tab(
            _(STEP_THROUGH.title), partial(_member, results), results.tree_number, "member", _("Tree"), trees
        ),
        Tab(_(PREDICT.title), partial(_predicted, results), 0, "case", _("Row"), rows),
    ]


def saved_clips(subject: Subject) -> list[Clip]:
    """For a page with no kernel behind it."""
    tabs = tabs_of(subject)
    rounds = ENSEMBLES.recap(subject.results)
    clips = [replace(tab.clip(tab.choice), title=tab.title) for tab in tabs if tab.field != "row"]
    return [replace(rounds, title=_(ENSEMBLES.title)), *clips] if rounds else clips


def _always(clip: Clip, _choice: int) -> Clip:
    return clip


def _rounds(results: Results, detailed: bool, row: int) -> Clip:
    return Playback(
        PLAYER, partial(ensemble_scene, on_closest_slice(results), detailed, row, live=True)
    ).clip()


def _member(results: Results, member: int) -> Clip:
    results = results.but(replace(results.lesson, trial=member))
    if isinstance(results.tree, FollowedTree) and results.tree.obstacle:
        return Playback(GROWTH, partial(member_scene, results), caption=member_caption(results)).clip()
    return replace(growth_playback(results, results.replay), caption=member_caption(results)).clip()


def member_caption(results: Results) -> str:
    """Which tree is in view and, if that is known, what it learnt from."""
    rounds, tree = results.lesson.descriptor.rounds, results.tree
    words = {"number": results.tree_number + 1, "total": len(results.model.trees)}
    if not rounds:
        return ""
    if isinstance(tree, FollowedTree) and tree.obstacle:
        return _("Tree {number} of {total}").format(**words) + "."
    if isinstance(results.model, MedianBoosted):
        return _("Tree {number} of {total}, on the rows that were drawn for it.").format(**words)
    return rounds.caption(results.model, results.tree_number)


def _predicted(results: Results, row: int) -> Clip:
    case, origin = _case(results, row)
    caption = f"{origin} {values_text(results.model, case)}"
    return Playback("predict", partial(case_scene, results.model, case), caption=caption).clip()


def _why(results: Results, row: int) -> Clip:
    return case_playback(results, View(), *_case(results, row)).clip()


def _case(results: Results, row: int) -> tuple[Case, str]:
    """With the set that it is in. `row` is its place in X."""
    problem = results.problem
    is_held_out = row in problem.X_test.index
    data, index = (results.test, problem.X_test.index) if is_held_out else (results.train, problem.X.index)
    at = int(np.flatnonzero(index == row)[0])
    values = data.values[:, at]
    texts = tuple(value_text(data, feature, value) for feature, value in enumerate(values))
    truth = f"{data.y[at]:.12g}" if data.regression else str(data.classes[int(data.y[at])])
    words = {"target": shorten(problem.target, 24), "truth": shorten(truth, 24)}
    case = Case(values, texts, _("The row's true {target} is {truth}.").format(**words))
    origin = _("Row {row} is in the test set.") if is_held_out else _("Row {row} is in the training set.")
    return case, origin.format(row=row + 1)
