"""The boundary of a forest or a booster, a round at a time."""

from engine.ensembles.base import StagedEnsemble
from pages.common.lesson.members import comparison_tree
from pages.common.lesson.plane import boundary_results, boundary_setting
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.player.scene import Frame, Scene
from pages.common.scenes.rounds import RoundsErrors, RoundsPlane, stage_text
from pages.common.scenes.stages import spaced

_GRID = '"regions errors" minmax(0, 1fr) / minmax(0, 58fr) minmax(0, 42fr)'
_STRETCH = 12


def rounds_scene(results: Results, beyond: bool = False) -> Scene:
    """Its errors are set beside those of one CART tree on the same features."""
    drawn = boundary_results(results)
    model, setting = drawn.model, boundary_setting(results)
    assert isinstance(model, StagedEnsemble)
    plane = RoundsPlane(setting.widened() if beyond else setting, model)
    errors = RoundsErrors(model, drawn.test, comparison_tree(drawn))
    total = len(model.trees) // len(model.members_of(0))
    stops = spaced(total)

    def frame(number: int) -> Frame:
        rounds = stops[number] + 1
        sentence = stage_text(rounds, total)
        if beyond:
            sentence += " " + _(
                "Beyond the training rows (grey) the line is flat: every value out there reaches the same "
                "leaf of each tree, so more trees do not extrapolate either."
            )
        place = _("Round {number} of {total}").format(number=rounds, total=total)
        panels = {"regions": plane.panel(rounds), "errors": errors.panel(rounds)}
        return Frame(sentence, place, _GRID, panels, subject=("regions", "errors"))

    return Scene(len(stops), frame, _("Rounds"), stretch=_STRETCH)
