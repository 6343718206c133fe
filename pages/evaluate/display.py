"""What a tab of the Evaluate page shows without its widgets. No Streamlit."""

from dataclasses import replace

from pages.common.figures import markup
from pages.common.figures.blocks import Block
from pages.common.lesson.page import USING, Page, Tab
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import View, Whole
from pages.common.locale import N_
from pages.evaluate import loss_effect
from pages.evaluate.errors import errors_figure
from pages.evaluate.evaluations import EvaluationSet, chosen_positive, chosen_rows, set_name
from pages.evaluate.roc import PLAYER, roc_playback
from pages.evaluate.tuning.scene import TUNING_PLAYER, tuning_display

TRUTH, ANSWER = Whole("evaluate.truth", of_table=True), Whole("evaluate.answer", of_table=True)


def _rows(results: Results, view: View) -> EvaluationSet | None:
    """None for a test set that is not there."""
    rows = chosen_rows(results, view)
    return None if rows is EvaluationSet.TEST and not len(results.test) else rows


def _errors(results: Results, view: View) -> list[Block] | None:
    rows = _rows(results, view)
    return errors_figure(results, rows, chosen_positive(results, view)) if rows else None


def _roc(results: Results, view: View) -> Playback | None:
    rows, positive = _rows(results, view), chosen_positive(results, view)
    if rows is None or positive is None:
        return None
    playback = roc_playback(results, rows, positive)
    return playback and replace(playback, caption=f"{set_name(results, rows)}.")


def _losses(results: Results, view: View) -> list[Block] | None:
    results, rows = loss_effect.unpruned(results), _rows(results, view)
    if rows is None or not loss_effect.has_loss(results.lesson.descriptor):
        return None
    sides = loss_effect.before_and_after(results, rows)
    if view.live:  # widgets show the rows and the costs
        return [sides]
    costs = loss_effect.costs_text([*map(str, results.train.classes)], loss_effect.loss_matrix(results))
    return [markup.text(f"{set_name(results, rows)}. {costs}"), sides]


def _has_classes(results: Results) -> bool:
    return not results.train.regression


EVALUATE = Page(
    "evaluate",
    "evaluate",
    N_("Evaluate"),
    [
        Tab("errors", N_("Errors"), _errors, "scores:show_errors"),
        Tab("roc", N_("ROC curve"), _roc, "scores:show_roc", player=PLAYER, offered=_has_classes),
        Tab(
            "setting",
            N_("Tuning"),
            tuning_display,
            "tuning.widgets:show_tuning",
            player=TUNING_PLAYER,
            step_key="tuning_step",
        ),
        Tab("loss", N_("Loss matrix"), _losses, "losses:show_losses", offered=_has_classes),
    ],
    group=USING,
)
