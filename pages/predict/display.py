"""What the Predict page shows: a row of the table, with whatever was typed over it. No Streamlit."""

from dataclasses import replace

from pages.common.figures import markup
from pages.common.lesson.case import case_caption, current_case
from pages.common.lesson.members import has_rounds_page
from pages.common.lesson.page import USING, Page, Tab
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import Choice, View
from pages.common.locale import N_, _
from pages.common.player.scene import Frame, Scene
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
    linked = view.live and has_rounds_page(results)

    def scene() -> Scene:
        plain = case_scene(results.chosen, case)
        return _with_links_to_rounds(plain) if linked else plain

    return Playback(_PLAYER, scene, timeline, linked, caption=caption)


def _with_links_to_rounds(scene: Scene) -> Scene:
    """Each step but the last is about one tree of the ensemble."""

    def frame(step: int) -> Frame:
        plain = scene.frame(step)
        if step == scene.length - 1:
            return plain
        picture = plain.panels["picture"]
        title = markup.with_link(picture.title, _("See its round in Ensembles"), action="round", member=step)
        return replace(plain, panels=plain.panels | {"picture": replace(picture, title=title)})

    return replace(scene, frame=frame)


PREDICT = Page(
    "predict",
    "predict",
    N_("Predict"),
    [Tab(display=predict_playback, widgets="page:show", player=_PLAYER)],
    group=USING,
)
