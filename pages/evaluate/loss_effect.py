"""The model before and after a loss matrix. No Streamlit."""

from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from pages.common.figures import markup
from pages.common.figures.blocks import Block, Columns
from pages.common.figures.formulas import formula_html
from pages.common.figures.tree import TreeView, static_tree
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.methods.descriptor import Descriptor, Kind
from pages.common.wording.evaluation import PLACES, first_tree_note, model_size_text
from pages.common.wording.formulas import Formula, abridged
from pages.common.wording.numbers import decimal, in_full
from pages.evaluate import evaluations
from pages.evaluate.errors import matrix_figure
from pages.evaluate.evaluations import EvaluationSet

_MOST_LISTED = 12


def has_loss(descriptor: Descriptor) -> bool:
    return any(setting.kind is Kind.LOSS for setting in descriptor.settings)


def equal_losses(k: int) -> Floats:
    return 1 - np.eye(k)


def loss_matrix(results: Results) -> Floats:
    chosen, k = results.lesson.setting("loss"), len(results.train.classes)
    return equal_losses(k) if chosen is None or len(chosen) != k else np.array(chosen)


def unpruned(results: Results) -> Results:
    """Without the user's pruning, which a change of cost would undo."""
    return results.but(replace(results.lesson, subtree=None, trial=0))


def costs_text(names: list[str], loss: Floats) -> str:
    """Empty if every mistake costs 1."""
    changed = np.argwhere(loss != equal_losses(len(loss))).tolist()
    listed = [f"{names[i]} → {names[j]}: {in_full(loss[i, j])}" for i, j in changed[:_MOST_LISTED]]
    listed += ["…"] * (len(changed) > _MOST_LISTED)
    return _("Every mistake costs 1, except: {costs}").format(costs="; ".join(listed)) if listed else ""


def before_and_after(after: Results, rows: EvaluationSet) -> Columns:
    """Only the first column, until a cost has been changed."""
    before, loss = after.but(after.lesson.with_setting("loss", None)), loss_matrix(after)
    sides = [_side(before, rows, loss, _("Before: every mistake alike"), "before")]
    if after.lesson.setting("loss") is not None:
        sides.append(_side(after, rows, loss, _("After: with your costs"), "after"))
    return Columns(sides)


def _side(results: Results, rows: EvaluationSet, loss: Floats, title: str, key: str) -> list[Block]:
    """Both sides are charged by the same matrix, so that their losses can be compared."""
    model, evaluation = results.chosen, evaluations.evaluation(results, rows)
    scores = _("Accuracy: {score}. The model: {size}.").format(
        score=decimal(1 - evaluation.error, PLACES), size=model_size_text(model)
    )
    charged = abridged(evaluation.confusion.total_loss(loss))
    return [
        markup.lead(title, scores),
        *matrix_figure(evaluation, key),
        *formula_html(Formula(_("Total loss at your costs: Σ rows × cost"), charged, decides=True)),
        *static_tree(TreeView(results.chosen_tree)),
        markup.aside(first_tree_note(model)),
    ]
