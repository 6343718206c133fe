"""What the Ensembles page shows. No Streamlit."""

from pages.common.lesson.members import comparison_tree, is_at_hand
from pages.common.lesson.page import Page, Subject, Tab
from pages.common.lesson.plane import (
    RANKED,
    can_refit,
    on_axes_alone,
    on_closest_slice,
    plane_axes,
    slice_misleads,
)
from pages.common.lesson.playback import MOST_STEPS, Clip, Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import Choice, Flag, View, Whole
from pages.common.locale import N_, _
from pages.ensembles.poll import exercise_scene
from pages.ensembles.scene import ensemble_scene, is_small, opening_scene, round_starts

PLAYER = "ensembles"
EXERCISE = Flag("ensembles.show", on="vote", of_table=True, of_method=True)
ROW = Whole("ensembles.row", of_table=True)
DETAIL = Choice("ensembles.detail", ("steps", "rounds"))
AXES = Choice("ensembles.axes", ("closest", RANKED))
SLICE, REFIT = "slice", "refit"
PLANE = Choice("ensembles.plane", (SLICE, REFIT), of_table=True)
LARGE_TREES = Flag("ensembles.large")
MEMBER = Whole("ensembles.member", of_table=True, of_method=True)  # another page asks for this tree's round
_ROUNDS, _FIRST_ROUNDS, _FEW_ROUNDS = "n_estimators", 3, 10


def with_axes(results: Results, view: View) -> Results:
    """A refit is on the most important features, as on the Boundaries page."""
    return results if plane_kind(results, view) == REFIT else _as_slice(results, view)


def _as_slice(results: Results, view: View) -> Results:
    return results if view[AXES] == RANKED else on_closest_slice(results)


def plane_kind(results: Results, view: View) -> str:
    """By default a slice, unless even the closest misleads. A small table's arithmetic needs the slice."""
    if not can_refit(results):
        return SLICE
    if PLANE in view:
        return view[PLANE]
    misleads = not is_small(results) and slice_misleads(_as_slice(results, view))
    return REFIT if misleads and is_at_hand(on_axes_alone(results)) else SLICE


def ensembles_playback(results: Results, view: View) -> Playback | None:
    """None while the method is a single tree."""
    if view[EXERCISE]:
        caption = _("Ten trees each give the probability that one case is red. Is it red or green?")
        return Playback(PLAYER, exercise_scene, EXERCISE.on, caption=caption)
    if not results.lesson.descriptor.rounds:
        return None
    refit = plane_kind(results, view) == REFIT and is_at_hand(on_axes_alone(results))
    results = with_axes(results, view)
    row, detailed, large = view[ROW], detail(results, view) == "steps", view[LARGE_TREES]
    return Playback(
        PLAYER,
        lambda: ensemble_scene(results, detailed, row, view.live, refit=refit, large_trees=large),
        timeline=(results.lesson.fit, detailed),
        look=(plane_axes(results), row, refit, large, comparison_tree(results) is None),
        rounds=lambda: round_starts(results, detailed),
    )


def opening_playback(results: Results, view: View) -> Playback | None:
    """The first step alone, if that is the one in view and the others would keep it waiting."""
    lesson = results.lesson
    if not lesson.descriptor.rounds or view[EXERCISE] or view.steps.get(PLAYER) or MEMBER in view:
        return None
    total = lesson.setting(_ROUNDS)
    if results.is_fitted or total <= _FEW_ROUNDS or detail(results, view) == "steps":
        return None
    if results.estimate().is_long:  # the user has asked for it, and watches its progress
        return None
    first_rounds = results.but(lesson.with_setting(_ROUNDS, _FIRST_ROUNDS))
    return Playback(
        PLAYER, lambda: opening_scene(first_rounds, total), timeline=("opening", lesson.fit), look=lesson.axes
    )


def detail(results: Results, view: View) -> str:
    return view.among(DETAIL, ("steps", "rounds") if is_small(results) else ("rounds", "steps"))


def _recap(results: Results) -> Clip | None:
    """Every round in brief, if there are too many steps to work each of them out."""
    usual, brief = (ensembles_playback(results, view) for view in (View(), View({DETAIL.name: "rounds"})))
    if not (usual and brief):
        return None
    clip = usual.clip()
    return clip if clip.scene.length <= MOST_STEPS else brief.clip()


ENSEMBLES = Page(
    "ensembles",
    "ensembles",
    N_("Ensembles"),
    [Tab(display=ensembles_playback, widgets="page:show", player=PLAYER)],
    subject=lambda view: Subject.EXAMPLE if view[EXERCISE] else Subject.MODEL,
    recap=_recap,
    recap_first=True,
)
