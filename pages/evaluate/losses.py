"""The part of the Evaluate page that edits the loss matrix, and shows the model before and after."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from engine.arrays import Floats
from engine.evaluation.predictions import Evaluation
from pages.controls import state, view
from pages.controls.number_box import number_box
from pages.controls.static import show_html, show_lead
from pages.evaluate import evaluation_sets
from pages.evaluate.evaluation_sets import EvaluationSet
from pages.evaluate.scores import show_matrix
from pages.figures import markup
from pages.figures.formulas import formula_html
from pages.figures.tree import static_tree
from pages.lesson.results import Results
from pages.locale import _
from pages.methods import METHODS
from pages.methods.descriptor import Descriptor, Kind
from pages.wording import escaping
from pages.wording.evaluation import PLACES, first_tree_note, model_size_text
from pages.wording.formulas import Formula, abridged
from pages.wording.numbers import decimal, in_full
from pages.wording.text import shorten

_MOST_IN_A_GRID = 4  # classes
_MOST_LISTED = 12
_DEAREST = 1e6
_TREE_SIZE = (520, 420)


def _has_loss(descriptor: Descriptor) -> bool:
    return any(setting.kind is Kind.LOSS for setting in descriptor.settings)


def _equal_losses(k: int) -> Floats:
    return 1 - np.eye(k)


def show_losses(results: Results) -> None:
    if not _has_loss(results.lesson.descriptor):
        _suggest_other_methods(results)
        return
    if (k := len(results.train.classes)) < 2:
        st.info(_("With only one class there is no mistake to put a cost on."))
        return
    chosen = results.lesson.setting("loss")
    loss = _equal_losses(k) if chosen is None or len(chosen) != k else np.array(chosen)
    words, editor = st.columns(2, gap="medium")
    with editor:  # first, so that costs which the method refuses can still be changed
        names = [shorten(str(name), 20) for name in results.train.classes]
        (_grid if k <= _MOST_IN_A_GRID else _one_cell)(names, loss)
    with words:
        _introduce(results)
        after = results.but(replace(results.lesson, subtree=None, trial=0))
        with st.container(horizontal=True, vertical_alignment="center"):
            rows = evaluation_sets.pick_rows(after)
    _before_and_after(after, rows, loss)


def _introduce(results: Results) -> None:
    show_lead(
        _("Each box holds the cost of one kind of mistake."),
        _("Raise one, and the model tends to make that mistake less often, and the others more often."),
    )
    if results.choice is not None:
        st.caption(_("Both sides show the method's own pruning, not yours. Changing a cost undoes yours."))
    elif not evaluation_sets.evaluation(results, EvaluationSet.TRAINING).error:
        st.caption(
            _(
                "This model gets every training row right, so costs have little to change. "
                "Make it smaller in the sidebar to see them at work."
            )
        )


def _suggest_other_methods(results: Results) -> None:
    words = _("{method} takes no loss matrix: it counts every mistake alike. These methods take one:")
    st.info(escaping.label(words.format(method=_(results.lesson.descriptor.title))))
    with st.container(horizontal=True):
        for name, descriptor in METHODS.items():
            if _has_loss(descriptor):
                label = _("Use {method}").format(method=_(descriptor.title))
                st.button(label, on_click=state.change, args=(results.lesson.with_method(name),))


def _store(loss: Floats, truth: int, answer: int, cost: float) -> None:
    changed = loss.copy()
    changed[truth, answer] = cost
    plain = (changed == _equal_losses(len(loss))).all()
    state.change(state.lesson().with_setting("loss", None if plain else tuple(map(tuple, changed.tolist()))))


def _cost(names: list[str], loss: Floats, truth: int, answer: int) -> None:
    number_box(
        escaping.widget_name(
            _("True {truth} → predicted {answer}").format(truth=names[truth], answer=names[answer])
        ),
        key=f"loss_{truth}_{answer}",
        value=float(loss[truth, answer]),
        on_change=partial(_store, loss, truth, answer),
        min_value=0.0,
        max_value=max(_DEAREST, float(loss.max())),
        disabled=truth == answer,
    )


def _grid(names: list[str], loss: Floats) -> None:
    for truth in range(len(names)):
        for answer, column in enumerate(st.columns(len(names), vertical_alignment="bottom")):
            with column:
                _cost(names, loss, truth, answer)


def _one_cell(names: list[str], loss: Floats) -> None:
    """With many classes, a mistake is picked and then given its cost."""
    labels = {str(code): name for code, name in enumerate(names)}
    columns = st.columns(3, vertical_alignment="bottom")
    with columns[0]:
        truth = view.pick(st.selectbox, _("True class"), "evaluate.truth", labels, of_table=True)
    with columns[1]:
        others = {code: name for code, name in labels.items() if code != truth}
        answer = view.pick(st.selectbox, _("Predicted class"), "evaluate.answer", others, of_table=True)
    with columns[2]:
        _cost(names, loss, int(truth), int(answer))
    changed = np.argwhere(loss != _equal_losses(len(loss))).tolist()
    listed = [f"{names[i]} → {names[j]}: {in_full(loss[i, j])}" for i, j in changed[:_MOST_LISTED]]
    listed += ["…"] * (len(changed) > _MOST_LISTED)
    if listed:
        st.caption(
            escaping.label(_("Every mistake costs 1, except: {costs}").format(costs="; ".join(listed)))
        )


def _before_and_after(after: Results, rows: EvaluationSet, loss: Floats) -> None:
    before = after.but(after.lesson.with_setting("loss", None))
    if not evaluation_sets.ready(after, rows):
        return
    left, right = st.columns(2, gap="medium")
    with left:
        _side(
            before, evaluation_sets.evaluation(before, rows), loss, _("Before: every mistake alike"), "before"
        )
    with right:
        if after.lesson.setting("loss") is None:
            st.info(_("Change a cost above, and the new model appears here."))
        else:
            _side(after, evaluation_sets.evaluation(after, rows), loss, _("After: with your costs"), "after")
    if rows is EvaluationSet.CROSS_VALIDATION:
        evaluation_sets.show_fold_notes(after)


def _side(results: Results, evaluation: Evaluation, loss: Floats, title: str, key: str) -> None:
    """Both sides are charged by the same matrix, so that their losses can be compared."""
    model = results.chosen
    scores = _("Accuracy: {score}. The model: {size}.").format(
        score=decimal(1 - evaluation.error, PLACES), size=model_size_text(model)
    )
    show_lead(title, scores)
    show_matrix(evaluation, key)
    charged = abridged(evaluation.confusion.total_loss(loss))
    show_html(
        [
            *formula_html(Formula(_("Total loss at your costs: Σ rows × cost"), charged, decides=True)),
            *static_tree(results.chosen_tree, _TREE_SIZE),
            markup.aside(first_tree_note(model)),
        ]
    )
