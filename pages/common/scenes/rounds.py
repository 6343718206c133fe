"""An ensemble's boundary and its errors after each number of rounds, for any page that replays one."""

from functools import lru_cache

import numpy as np

from engine.arrays import Floats
from engine.ensembles.base import StagedEnsemble
from engine.ensembles.early_stopping import Validated
from engine.evaluation.errors import mean_error
from engine.explain.curves import round_curves, stopping_curves
from engine.explain.voting import Cells
from pages.common.figures.errors import ErrorChart
from pages.common.figures.style import SHADES
from pages.common.locale import _
from pages.common.player.scene import Panel, Spec
from pages.common.scenes.stages import PlaneSetting
from pages.common.wording.numbers import error_text

_ALWAYS = 0, 10**9  # the frames in which a rectangle shows
_CELLS_TIMES_TREES = 1_500_000
_EDGES_RANGE, _EDGES_OF_A_CURVE = (30, 120), 500


class RoundsPicture:
    def __init__(self, setting: PlaneSetting, model: StagedEnsemble) -> None:
        """The setting's tree is the single tree to compare with."""
        figure = self._figure = setting.figure()
        most = int(np.clip(np.sqrt(_CELLS_TIMES_TREES / len(model.trees)), *_EDGES_RANGE))
        self._cells = Cells.of(
            model, setting.plane, most if len(setting.plane.axes) > 1 else _EDGES_OF_A_CURVE
        )
        centres = self._cells.centres()
        start = model.start_answers(centres)
        self._stages = [None if start is None else self._drawn(start)]
        self._stages += (self._drawn(answers) for answers in model.staged_answers(centres))
        self._shapes = lru_cache(maxsize=4)(self._regions)
        coarse = "" if self._cells.exact else _("There are too many thresholds to draw them all.")
        self._note = " ".join(filter(None, [setting.view_text(model.trees), figure.note(), coarse]))

        self._errors, self._ending = _error_chart(model, setting)

    def _drawn(self, answers: np.ndarray) -> np.ndarray:
        """Values that get one shade become one value, so that their cells can be joined."""
        figure = self._figure
        if figure.steps:
            return answers
        if not figure.data.regression:
            return answers.astype(np.int32)
        borders = np.linspace(*figure.target_range, len(SHADES) + 1)
        return ((borders[:-1] + borders[1:]) / 2)[np.searchsorted(borders[1:-1], answers, "right")]

    def _regions(self, rounds: int) -> list[Spec]:
        if (answers := self._stages[rounds]) is None:
            return []
        patches = ((box, answer, -1, *_ALWAYS) for box, answer in self._cells.boxes(answers))
        return self._figure.shapes(patches, outlined=False)

    def plane(self, rounds: int, weights: Floats | None = None) -> Panel:
        """With `weights`, a training point's area follows its weight."""
        figure = self._figure
        chart = figure.chart(self._shapes(rounds), traces=None if weights is None else figure.traces(weights))
        return Panel(chart, figure.legend(), self._note)

    def errors(self, rounds: int) -> Panel:
        panel = self._errors.panel(rounds - 1 if rounds else None)
        return Panel(panel.content, panel.title, self._ending)


def _error_chart(model: StagedEnsemble, setting: PlaneSetting) -> tuple[ErrorChart, str]:
    """With its note. Only validation rows choose a round, and the test set then judges that choice."""
    if not isinstance(model, Validated):
        return ErrorChart(round_curves(model, setting.test, setting.tree), _("Rounds")), ""
    chart = ErrorChart(stopping_curves(model), _("Rounds"))
    chart.mark_stop(len(model.rounds) - 1)
    note = _("The validation rows end the model at round {number}.").format(number=len(model.rounds))
    if len(setting.test):
        error = error_text(mean_error(model, setting.test), model.data.regression)
        note += " " + _("Its test error is {error}.").format(error=error)
    return chart, note
