"""What the Predict page shows: a row of the table, with whatever was typed over it. No Streamlit."""

from pages.common.lesson.case import case_caption, current_case
from pages.common.lesson.page import USING, Page, Tab
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import Choice, View
from pages.common.locale import N_
from pages.predict.scene import case_scene

PART = Choice("predict.part", ("case", "file"))
_PLAYER = "predict"


def predict_playback(results: Results, view: View) -> Playback | None:
    """None for a file of cases."""
    if view[PART] == "file":
        return None
    case = current_case(results, view)
    timeline = results.chosen_key, case.values.tobytes(), case.texts, case.truth
    caption = case_caption(results, view)
    return Playback(_PLAYER, lambda: case_scene(results.chosen, case), timeline, caption=caption)


PREDICT = Page(
    "predict",
    "predict",
    N_("Predict"),
    [Tab(display=predict_playback, widgets="page:show", player=_PLAYER)],
    group=USING,
)
