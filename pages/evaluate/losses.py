"""The part of the Evaluate page that edits the loss matrix, and shows the model before and after."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from engine.arrays import Floats
from pages.common.controls import state, view
from pages.common.controls.number_box import number_box
from pages.common.controls.static import show_blocks, show_lead
from pages.common.figures.blocks import Columns
from pages.common.lesson.results import Results
from pages.common.lesson.syllabus import syllabus
from pages.common.locale import _
from pages.common.methods import METHODS
from pages.common.wording import escaping
from pages.common.wording.text import shorten
from pages.evaluate import evaluation_sets, evaluations
from pages.evaluate.display import ANSWER, TRUTH
from pages.evaluate.evaluations import EvaluationSet
from pages.evaluate.loss_effect import (
    costs_text,
    equal_losses,
    has_loss,
    loss_matrix,
    unpruned,
)

_MOST_IN_A_GRID = 4  # classes
_DEAREST = 1e6


def show_losses(results: Results, display: Callable[[], list[Columns]]) -> None:
    if not has_loss(results.lesson.descriptor):
        _suggest_other_methods(results)
        return
    if (k := len(results.train.classes)) < 2:
        st.info(_("With only one class there is no mistake to put a cost on."))
        return
    loss = loss_matrix(results)
    words, editor = st.columns(2, gap="medium")
    # First, so that costs which the method refuses can still be changed.
    with editor, st.container(key="costs"):
        names = [shorten(str(name), 20) for name in results.train.classes]
        (_grid if k <= _MOST_IN_A_GRID else _one_cell)(names, loss)
    with words:
        _introduce(results)
        after = unpruned(results)
        with st.container(horizontal=True, vertical_alignment="center"):
            rows = evaluation_sets.pick_rows(after)
    if not evaluation_sets.ready(after, rows):
        return
    left, right = st.columns(2, gap="medium")
    before, *changed = display()[0].columns
    with left:
        show_blocks(before)
    with right, st.container(key="with_costs"):
        if changed:
            show_blocks(changed[0])
        else:
            st.info(_("Change a cost above, and the new model appears here."))
    if rows is EvaluationSet.CROSS_VALIDATION:
        evaluation_sets.show_fold_notes(after)


def _introduce(results: Results) -> None:
    show_lead(
        _("Each box holds the cost of one kind of mistake."),
        _("Raise one, and the model tends to make that mistake less often, and the others more often."),
    )
    if results.choice is not None:
        st.caption(_("Both sides show the method's own pruning, not yours. Changing a cost undoes yours."))
    elif not evaluations.evaluation(results, EvaluationSet.TRAINING).error:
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
            if has_loss(descriptor) and syllabus.get().has_method(name):
                label = _("Use {method}").format(method=_(descriptor.title))
                st.button(label, on_click=state.change_method, args=(name,))


def _store(drawn: Results, truth: int, answer: int, cost: float) -> None:
    if not state.is_current(drawn):
        return
    changed = loss_matrix(state.results()).copy()
    changed[truth, answer] = cost
    plain = (changed == equal_losses(len(changed))).all()
    state.change(state.lesson().with_setting("loss", None if plain else tuple(map(tuple, changed.tolist()))))


def _cost(names: list[str], loss: Floats, truth: int, answer: int) -> None:
    number_box(
        escaping.widget_name(
            _("True {truth} → predicted {answer}").format(truth=names[truth], answer=names[answer])
        ),
        key=f"loss_{truth}_{answer}",
        value=float(loss[truth, answer]),
        on_change=partial(_store, state.results(), truth, answer),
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
        truth = view.pick(st.selectbox, _("True class"), TRUTH, labels)
    with columns[1]:
        others = {code: name for code, name in labels.items() if code != truth}
        answer = view.pick(st.selectbox, _("Predicted class"), ANSWER, others)
    with columns[2]:
        _cost(names, loss, int(truth), int(answer))
    if costs := costs_text(names, loss):
        st.caption(escaping.label(costs))
