"""The Pruning page's toolbar, and how it chooses a tree."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

import streamlit as st

from engine.checks import Unsuitable
from engine.evaluation.cross_validation import ValidatedPath
from engine.pruning.cost_complexity import Risk
from engine.pruning.scales import Scale
from pages.common.controls import state, view, work
from pages.common.controls.number_box import number_box
from pages.common.controls.setting_widgets import setting_widget
from pages.common.lesson.costs import wait_text
from pages.common.lesson.lesson import LEVEL_RANGE, PENALTY_RANGE
from pages.common.lesson.results import (
    CHI_SQUARED,
    DESCRIPTION_LENGTH,
    ONE_PASS,
    OWN,
    PESSIMISTIC,
    REDUCED_ERROR,
    Results,
)
from pages.common.locale import N_, _
from pages.common.wording.splits import leaves_text
from pages.pruning import display
from pages.pruning.display import ALPHA, SCALE

PRUNING_METHODS = {
    OWN: N_("The method's own pruning"),
    ONE_PASS: N_("rpart's one pass"),
    Risk.IMPURITY: N_("Weakest link, by impurity"),
    Risk.ERRORS: N_("Weakest link, by errors"),
    Risk.LOSS: N_("Weakest link, by loss"),
    REDUCED_ERROR: N_("Reduced-error pruning"),
    PESSIMISTIC: N_("Pessimistic error"),
    DESCRIPTION_LENGTH: N_("Description length"),
    CHI_SQUARED: N_("Chi-squared pruning"),
}
_EXTRA_STOP, _ASKED = "pruning.extra_stop", "pruning.validation_asked"


def choose_step(step: int | None) -> None:
    state.change(replace(state.lesson(), subtree=step))


def extra_stop(results: Results, validated: ValidatedPath | None) -> int:
    """A step that was reached without the slider gets a stop, and keeps it when the slider moves on."""
    if results.step not in display.slider_steps(
        results.pruned_by(results.pruning), view.current(), validated
    ):
        work.put(_EXTRA_STOP, results.step)
    return int(work.get(_EXTRA_STOP, 0))


def jump(method: str, alpha: float) -> None:
    results, alpha = state.results().pruned_by(method), min(alpha, ALPHA.most)
    view.choose(ALPHA, alpha)
    state.change(replace(results.lesson, subtree=results.path.step(alpha)))


def pruning_for(results: Results, scale: Scale) -> str:
    """The pruning method in use if the scale belongs to it, or else the first one to which it does."""
    methods = (results.pruning, *results.path_methods)
    return next(method for method in methods if scale.fits(results.pruned_by(method).path))


def _job(results: Results) -> str:
    return work.digest(results.lesson.fit, results.lesson.folds)


def _is_wanted(results: Results) -> bool:
    """Whether cross-validation is quick, or was asked for. Raises TooLarge."""
    needed = results.validation_estimate
    needed.check()
    return needed.is_quick or work.get(_ASKED) == _job(results)


def may_validate(results: Results, key: str = "pruning_validate") -> bool:
    """If it is neither quick nor asked for, a button asks. Raises TooLarge."""
    if _is_wanted(results):
        return True
    st.button(
        _("Cross-validate"),
        key=key,
        on_click=work.put,
        args=(_ASKED, _job(results)),
        help=wait_text(results.validation_estimate),
    )
    return False


def pick_pruning(results: Results) -> None:
    labels = {method: _(PRUNING_METHODS[method]) for method in results.prunings}
    state.control(
        st.selectbox,
        _("Pruning method"),
        key="pruning",
        value=results.pruning,
        on_change=lambda method: state.change(state.results().pruned_by(method).lesson),
        options=list(labels),
        format_func=labels.get,
        label_visibility="collapsed",
        filter_mode=None,
        width=240,
    )


def pick_settings(results: Results) -> None:
    """Those of the method's settings that steer its own pruning."""
    with st.popover(_("Pruning settings")):
        for setting in results.lesson.descriptor.settings:
            if setting.prunes:
                setting_widget(setting, key="pruning")


_PARAMETERS = {
    PESSIMISTIC: ("leaf_penalty", N_("Penalty for each leaf"), PENALTY_RANGE),
    CHI_SQUARED: ("pruning_level", N_("Significance level"), LEVEL_RANGE),
}


def pick_parameter(results: Results) -> None:
    """Of a rule that has one. The player keeps its place, since the nodes come in the same order."""
    if results.pruning not in _PARAMETERS:
        return
    field, label, (least, most) = _PARAMETERS[results.pruning]
    st.markdown(_(label), width="content")
    number_box(
        _(label),
        key=field,
        value=getattr(results.lesson, field),
        on_change=lambda value: state.change(replace(state.lesson(), **{field: value})),
        min_value=least,
        max_value=most,
        label_visibility="collapsed",
        width=90,
    )


def type_alpha(results: Results) -> None:
    names, path = {scale.name.lower(): scale.value for scale in Scale}, results.path
    scale, alpha = Scale(names[view.get(SCALE)]), view.get(ALPHA)
    in_use = alpha is not None and path.step(alpha) == results.choice and scale.fits(path)

    def typed(value: float | None) -> None:
        if value is None:
            view.forget(ALPHA)
        else:
            method = pruning_for(results, scale)
            jump(method, value * scale.unit(results.pruned_by(method).path))

    with st.container(horizontal=True, gap="xxsmall", width="content"):
        view.pick(
            st.selectbox,
            _("The scale of the number that you type"),
            SCALE,
            names,
            label_visibility="collapsed",
            filter_mode=None,
            width=120,
        )
        prompt = _("Type {scale}").format(scale=scale)
        number_box(
            prompt,
            key="alpha",
            value=alpha / scale.unit(path) if alpha is not None and in_use else None,
            on_change=typed,
            min_value=0,
            optional=True,
            placeholder=prompt,
            label_visibility="collapsed",
            width=135,
        )


def validated_by_now(results: Results) -> ValidatedPath | None:
    """Where cross-validation cannot run, its section says why."""
    try:
        results.check_regrowable()
        return results.validated() if len(results.path) > 1 and _is_wanted(results) else None
    except Unsuitable:
        return None


def offer_validation(results: Results) -> None:
    with suppress(Unsuitable):
        results.check_regrowable()
        if len(results.path) > 1:
            may_validate(results)


def pick_simplest(results: Results, validated: ValidatedPath) -> None:
    explanation = _(
        "Cross-validation takes the smallest tree whose error is within one standard error of the lowest "
        "(the one-SE rule): {leaves}."
    )
    _pick(results, _("Choose a tree for me"), explanation, validated.one_standard_error, "primary")


def pick_minimum(results: Results, validated: ValidatedPath) -> None:
    explanation = _("The tree with the lowest cross-validation error: {leaves}.")
    _pick(results, _("CV minimum"), explanation, validated.minimum, "secondary")


def _pick(
    results: Results, label: str, explanation: str, step: int, look: Literal["primary", "secondary"]
) -> None:
    leaves = leaves_text(int(results.path.n_leaves[step]))
    st.button(label, type=look, on_click=choose_step, args=(step,), help=explanation.format(leaves=leaves))
