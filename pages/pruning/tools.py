"""The Pruning page's toolbar, and the ways in which it chooses a tree."""

from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from engine.checks import Unsuitable
from engine.evaluation.cross_validation import ValidatedPath
from engine.pruning.cost_complexity import Risk
from engine.pruning.scales import Scale
from pages.controls import state, view
from pages.controls.scratch import recall, remember
from pages.controls.setting_widgets import setting_widget
from pages.lesson.results import ONE_PASS, OWN, REDUCED_ERROR, Results
from pages.locale import N_, _
from pages.wording.splits import leaves_text

PRUNING_METHODS = {
    OWN: N_("The method's own pruning"),
    ONE_PASS: N_("rpart's one pass"),
    Risk.IMPURITY: N_("Weakest link, by impurity"),
    Risk.ERRORS: N_("Weakest link, by errors"),
    Risk.LOSS: N_("Weakest link, by loss"),
    REDUCED_ERROR: N_("Reduced-error pruning"),
}
_QUICK_NODES, _QUICK_CELLS = 15_000, 50_000  # grown in all the folds, and in the table
_LARGEST = 1e300


class Jump(NamedTuple):
    """A step that was reached without the slider, which then gets a stop for it."""

    step: int
    alpha: float | None  # as typed


def choose_step(step: int | None) -> None:
    state.change(replace(state.lesson(), subtree=step))


def last_jump(results: Results) -> Jump:
    if (last := recall("pruning_jump", results.path_key)) is None:
        remember("pruning_jump", results.path_key, last := Jump(results.step, None))
    return last


def jump(way: str, alpha: float) -> None:
    results = state.results().pruned_by(way)
    remember("pruning_jump", results.path_key, Jump(results.path.step(alpha), alpha))
    state.change(replace(results.lesson, subtree=results.path.step(alpha)))


def pruning_for(results: Results, scale: Scale) -> str:
    """The way in use if the scale belongs to it, or else the first one to which it does."""
    return next(
        way for way in (results.pruning, *results.path_methods) if scale.fits(results.pruned_by(way).path)
    )


def may_validate(results: Results, key: str = "pruning_validate") -> bool:
    """Whether cross-validation is quick, or has been asked for. If neither, a button asks."""
    nodes = sum(len(tree.grown.nodes) for tree in results.model.trees)
    quick = nodes * len(results.folds) <= _QUICK_NODES and results.train.values.size <= _QUICK_CELLS
    job = results.lesson.fit, results.lesson.folds
    if quick or recall("pruning_asked", job):
        return True
    st.button(
        _("Cross-validate"),
        key=key,
        on_click=remember,
        args=("pruning_asked", job, True),
        help=_("It grows the tree once for each of the {n} folds.").format(n=len(results.folds)),
    )
    return False


def pick_pruning(results: Results) -> None:
    labels = {way: _(PRUNING_METHODS[way]) for way in results.prunings}
    state.control(
        st.selectbox,
        _("How to prune"),
        key="pruning",
        value=results.pruning,
        on_change=lambda way: state.change(state.results().pruned_by(way).lesson),
        options=list(labels),
        format_func=labels.get,
        label_visibility="collapsed",
        filter_mode=None,
        width=240,
    )


def pick_settings(results: Results) -> None:
    """Those of the method's settings that steer its own pruning."""
    for setting in results.lesson.descriptor.settings:
        if setting.prunes:
            is_number = not isinstance(results.lesson.setting(setting.name), bool)
            box = (
                st.container(key="pruning_setting", width=310) if is_number else st.container(width="content")
            )
            with box:
                setting_widget(setting, key="pruning")


def type_alpha(results: Results) -> None:
    names = {scale.name.lower(): scale.value for scale in Scale}
    scale = Scale(names[view.chosen("pruning.scale", names)])
    step, alpha = last_jump(results)
    in_use = alpha is not None and step == results.choice and scale.fits(results.path)

    def typed(value: float | None) -> None:
        if value is not None:
            way = pruning_for(results, scale)
            jump(way, min(value * scale.unit(results.pruned_by(way).path), _LARGEST / len(results.train)))

    with st.container(horizontal=True, gap="xxsmall", width="content"):
        view.pick(
            st.selectbox,
            _("The scale of the number that you type"),
            "pruning.scale",
            names,
            label_visibility="collapsed",
            filter_mode=None,
            width=120,
        )
        prompt = _("Type {scale}").format(scale=scale)
        state.control(
            lambda label, **options: st.number_input(label, value=None, **options),
            prompt,
            key="alpha",
            value=alpha / scale.unit(results.path) if alpha is not None and in_use else None,
            on_change=typed,
            min_value=0.0,
            format="%g",
            placeholder=prompt,
            label_visibility="collapsed",
            width=118,
        )


def pick_validated(results: Results) -> ValidatedPath | None:
    """Buttons for the two trees that cross-validation picks. Where it cannot run, its section says why."""
    try:
        results.check_regrowable()
        if len(results.path) == 1 or not may_validate(results):
            return None
        validated = results.validated()
    except Unsuitable:
        return None
    least = _("The tree with the least cross-validated error: {leaves}.")
    simplest = _("The smallest tree within one standard error of that minimum: {leaves}.")
    picks = (
        (_("CV minimum"), least, validated.minimum),
        (_("One-SE tree"), simplest, validated.one_standard_error),
    )
    for label, explanation, step in picks:
        leaves = leaves_text(int(results.path.n_leaves[step]))
        st.button(label, on_click=choose_step, args=(step,), help=explanation.format(leaves=leaves))
    return validated
