"""What the Ensembles page shows. No Streamlit."""

from pages.common.lesson.plane import plane_axes
from pages.common.lesson.playback import Playback, View, chosen
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.ensembles.poll import exercise_scene
from pages.ensembles.scene import ensemble_scene, is_small

PLAYER, SHOW, EXERCISE = "ensembles", "ensembles.show", "vote"
ROW, DETAIL = "ensembles.row", "ensembles.detail"


def ensembles_playback(results: Results, view: View, live: bool = False) -> Playback | None:
    """None while the method is a single tree."""
    if view.get(SHOW) == EXERCISE:
        caption = _("Ten trees each give the probability that one case is red. Is it red or green?")
        return Playback(PLAYER, exercise_scene, EXERCISE, caption=caption)
    if not results.lesson.descriptor.rounds:
        return None
    typed, detailed = view.get(ROW, ""), detail(results, view) == "steps"
    row = int(typed) if typed.isdecimal() and len(typed) < 9 else 0
    return Playback(
        PLAYER,
        lambda: ensemble_scene(results, detailed, row, live),
        timeline=(results.lesson.fit, detailed),
        look=(plane_axes(results), row),
    )


def detail(results: Results, view: View) -> str:
    return chosen(view, DETAIL, ("steps", "rounds") if is_small(results) else ("rounds", "steps"))
