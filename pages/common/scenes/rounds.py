"""An ensemble's boundary and its errors after each number of rounds, for any page that replays one."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice

import numpy as np

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.ensembles.base import StagedEnsemble
from engine.ensembles.early_stopping import Validated
from engine.evaluation.errors import mean_error
from engine.explain.curves import round_curves, stopping_curves
from engine.explain.slices import mismatches
from engine.explain.voting import Cells
from engine.tree import Tree
from pages.common.figures.errors import ErrorChart
from pages.common.figures.regions import ALWAYS
from pages.common.figures.style import SHADES
from pages.common.locale import _
from pages.common.player.scene import Panel, Spec
from pages.common.scenes.stages import PlaneSetting
from pages.common.wording.numbers import error_text, percent

_AHEAD = 8  # times as many rounds as are asked for, since each time begins again from the first
_CELLS_TIMES_TREES = 1_500_000
_EDGES_RANGE, _EDGES_OF_A_CURVE = (30, 120), 500


class RoundsPlane:
    def __init__(self, setting: PlaneSetting, model: StagedEnsemble) -> None:
        figure = self._figure = setting.figure()
        most = int(np.clip(np.sqrt(_CELLS_TIMES_TREES / len(model.trees)), *_EDGES_RANGE))
        self._cells = Cells.of(
            model, setting.plane, most if len(setting.plane.axes) > 1 else _EDGES_OF_A_CURVE
        )
        self._model, self._centres = model, self._cells.centres()
        start = model.start_answers(self._centres)
        self._start = None if start is None else self._drawn(start)
        rounds = len(model.members) // len(model.members_of(0))
        kind = float if figure.data.regression or figure.steps else np.int32
        self._stages, self._n_known = np.empty((rounds, self._centres.shape[1]), kind), 0
        self._shapes = lru_cache(maxsize=4)(self._regions)
        coarse = "" if self._cells.exact else _("There are too many thresholds to draw them all.")
        parts = [setting.view_text(model.trees), _agreement(setting, model), figure.note(), coarse]
        self._note = " ".join(filter(None, parts))

    def _drawn(self, answers: np.ndarray) -> np.ndarray:
        """Values that get one shade become one value, so that their cells can be joined."""
        figure = self._figure
        if figure.steps or not figure.data.regression:
            return answers
        borders = np.linspace(*figure.target_range, len(SHADES) + 1)
        return ((borders[:-1] + borders[1:]) / 2)[np.searchsorted(borders[1:-1], answers, "right")]

    def _answers(self, rounds: int) -> np.ndarray | None:
        """In each cell. The first picture does not wait for the later rounds."""
        if rounds > self._n_known:
            wanted = min(_AHEAD * (rounds + 1), len(self._stages))
            for stage, answers in enumerate(islice(self._model.staged_answers(self._centres), wanted)):
                self._stages[stage] = self._drawn(answers)
            self._n_known = wanted
        return self._stages[rounds - 1] if rounds else self._start

    def _regions(self, rounds: int) -> list[Spec]:
        if (answers := self._answers(rounds)) is None:
            return []
        patches = ((box, answer, -1, *ALWAYS) for box, answer in self._cells.boxes(answers))
        return self._figure.shapes(patches, outlined=False)

    def panel(self, rounds: int, weights: Floats | None = None) -> Panel:
        """With `weights`, a training point's area follows its weight."""
        figure = self._figure
        chart = figure.chart(self._shapes(rounds), traces=None if weights is None else figure.traces(weights))
        return Panel(chart, figure.legend(), self._note)


def _agreement(setting: PlaneSetting, model: StagedEnsemble) -> str:
    if model.data.regression or not setting.held_features(model.trees):
        return ""
    [mismatch] = mismatches(model, [setting.plane])
    return _("It agrees with the model on about {share} of the rows.").format(
        share=percent(round(1 - mismatch.error, 2))
    )


def stage_text(rounds: int, total: int) -> str:
    if rounds == total:
        return _("These are the answers of the whole model.")
    return _("These are the model's answers if it stops after round {number}.").format(number=rounds)


class RoundsErrors:
    def __init__(self, model: StagedEnsemble, test: Dataset, single: Tree | None) -> None:
        """`single` is a tree to compare with."""
        self._chart, self._note = _error_chart(model, test, single)

    def panel(self, rounds: int) -> Panel:
        return replace(self._chart.panel(rounds - 1 if rounds else None), note=self._note)


def _error_chart(model: StagedEnsemble, test: Dataset, single: Tree | None) -> tuple[ErrorChart, str]:
    """With its note. Only validation rows choose a round, and the test set then judges that choice."""
    if not isinstance(model, Validated):
        curves = round_curves(model, test, single)
        is_blank = curves.test is None and curves.out_of_bag is None and not curves.training.any()
        why = _("Even the first tree fits every training row. Only a test set can show what the others add.")
        return ErrorChart(curves, _("Rounds")), why if is_blank else ""
    chart = ErrorChart(stopping_curves(model), _("Rounds"))
    chart.mark_stop(len(model.rounds) - 1)
    note = _("The validation rows end the model at round {number}.").format(number=len(model.rounds))
    if len(test):
        error = error_text(mean_error(model, test), model.data.regression)
        note += " " + _("Its test error is {error}.").format(error=error)
    return chart, note
