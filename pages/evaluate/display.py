"""What a tab of the Evaluate page shows without its widgets. No Streamlit."""

from dataclasses import replace

from engine.ensembles.forest import Forest
from pages.common.figures import markup
from pages.common.figures.blocks import Block
from pages.common.lesson.playback import Playback, View
from pages.common.lesson.results import Results
from pages.evaluate import loss_effect, ranking
from pages.evaluate.errors import errors_figure
from pages.evaluate.evaluations import EvaluationSet, chosen_positive, chosen_rows, set_name
from pages.evaluate.roc import roc_playback

TAB = "evaluate.tab"


def evaluate_display(results: Results, view: View) -> Playback | list[Block] | None:
    """None for what only the app can show."""
    tab, rows, positive = view.get(TAB), chosen_rows(results, view), chosen_positive(results, view)
    if tab == "importance":
        return _importances(results, view)
    if tab == "setting" or (rows is EvaluationSet.TEST and not len(results.test)):
        return None
    if tab == "roc" and positive is not None:
        playback = roc_playback(results, rows, positive)
        return playback and replace(playback, caption=f"{set_name(results, rows)}.")
    if tab == "loss" and positive is not None:
        return _losses(loss_effect.unpruned(results), rows)
    return errors_figure(results, rows, positive)


def _importances(results: Results, view: View) -> list[Block]:
    if isinstance(model := results.chosen, Forest) and view.get(ranking.KIND) == "permutation":
        found = ranking.by_permutation(results, model)
    else:
        found = ranking.by_impurity(results)
    return [markup.lead(found)] if isinstance(found, str) else [*found.figure]


def _losses(results: Results, rows: EvaluationSet) -> list[Block] | None:
    if not loss_effect.has_loss(results.lesson.descriptor):
        return None
    costs = loss_effect.costs_text([*map(str, results.train.classes)], loss_effect.loss_matrix(results))
    return [markup.text(f"{set_name(results, rows)}. {costs}"), loss_effect.before_and_after(results, rows)]
