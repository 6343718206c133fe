"""The boundary and the errors that stand beside each round."""

from dataclasses import replace

from engine.arrays import Floats
from engine.ensembles.base import StagedEnsemble
from pages.common.lesson.members import comparison_tree
from pages.common.lesson.plane import on_axes_alone, plane_axes, slice_of
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.player.scene import Panel
from pages.common.scenes.rounds import RoundsErrors, RoundsPlane
from pages.common.wording.numbers import error_text, how_worded


def staged_model(results: Results) -> StagedEnsemble:
    assert isinstance(results.model, StagedEnsemble)
    return results.model


class Charts:
    """The errors are always those of the lesson's own model. The boundary is its slice, or else a refit."""

    def __init__(self, results: Results, refit: bool) -> None:
        drawn = on_axes_alone(results) if refit else results
        model, single, memo = staged_model(drawn), comparison_tree(results), results.memo
        self._errors = memo.get(
            ("round errors", results.lesson.fit, single is None, how_worded()),
            lambda: RoundsErrors(staged_model(results), results.test, single),
        )
        self._plane = memo.get(
            ("round plane", drawn.lesson.fit, plane_axes(drawn), refit, how_worded()),
            lambda: RoundsPlane(replace(slice_of(drawn, drawn.tree), refitted=refit), model),
        )
        self._refit_errors = model.staged_errors(drawn.train) if refit else None
        self._regression = results.train.regression

    def panels(self, rounds: int, weights: Floats | None) -> dict[str, Panel]:
        return {"plane": self._boundary(rounds, weights), "errors": self._errors.panel(rounds)}

    def _boundary(self, rounds: int, weights: Floats | None) -> Panel:
        if self._refit_errors is None:
            return self._plane.panel(rounds, weights)
        rounds = min(rounds, len(self._refit_errors))  # it may have stopped sooner
        panel = self._plane.panel(rounds, weights)
        if not rounds:
            return panel
        words = _("The refit's own training error is {error}; the curves are those of the full model.")
        own = error_text(self._refit_errors[rounds - 1], self._regression)
        return replace(panel, note=f"{panel.note} {words.format(error=own)}")
