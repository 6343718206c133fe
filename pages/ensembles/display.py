"""What the Ensembles page shows. No Streamlit."""

from pages.common.lesson.page import Page, Subject, Tab
from pages.common.lesson.plane import RANKED, on_closest_slice, plane_axes
from pages.common.lesson.playback import MOST_STEPS, Clip, Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import Choice, Flag, View, Whole
from pages.common.locale import N_, _
from pages.ensembles.poll import exercise_scene
from pages.ensembles.scene import ensemble_scene, is_small, round_starts

PLAYER = "ensembles"
EXERCISE = Flag("ensembles.show", on="vote", of_table=True, of_method=True)
ROW = Whole("ensembles.row", of_table=True)
DETAIL = Choice("ensembles.detail", ("steps", "rounds"))
AXES = Choice("ensembles.axes", ("closest", RANKED))


def with_axes(results: Results, view: View) -> Results:
    return results if view[AXES] == RANKED else on_closest_slice(results)


def ensembles_playback(results: Results, view: View) -> Playback | None:
    """None while the method is a single tree."""
    if view[EXERCISE]:
        caption = _("Ten trees each give the probability that one case is red. Is it red or green?")
        return Playback(PLAYER, exercise_scene, EXERCISE.on, caption=caption)
    if not results.lesson.descriptor.rounds:
        return None
    results = with_axes(results, view)
    row, detailed = view[ROW], detail(results, view) == "steps"
    return Playback(
        PLAYER,
        lambda: ensemble_scene(results, detailed, row, view.live),
        timeline=(results.lesson.fit, detailed),
        look=(plane_axes(results), row),
        rounds=lambda: round_starts(results, detailed),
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
