"""The boundary of a forest or a booster, a round at a time."""

from engine.ensembles.base import StagedEnsemble
from pages.locale import _
from pages.player.scene import Frame, Scene
from pages.scenes.rounds import RoundsPicture
from pages.scenes.stages import PlaneSetting, spaced

_GRID = '"regions errors" minmax(0, 1fr) / minmax(0, 58fr) minmax(0, 42fr)'
_STRETCH = 12


def rounds_scene(setting: PlaneSetting, model: StagedEnsemble) -> Scene:
    picture, total = RoundsPicture(setting, model), len(model.trees) // len(model.members_of(0))
    stops = spaced(total)

    def frame(number: int) -> Frame:
        rounds = stops[number] + 1
        if rounds == total:
            sentence = _("These are the answers of the whole model.")
        else:
            sentence = _("These are the model's answers if it stops after round {number}.")
        place = _("Round {number} of {total}").format(number=rounds, total=total)
        panels = {"regions": picture.plane(rounds), "errors": picture.errors(rounds)}
        return Frame(sentence.format(number=rounds), place, _GRID, panels)

    return Scene(len(stops), frame, _("Rounds"), stretch=_STRETCH)
