"""The part of the Evaluate page that draws the error against one setting."""

import streamlit as st

from engine.evaluation.validation_curve import ValidationCurve, validation_curve, values_in
from pages.controls import state, view
from pages.controls.refits import may_grow, pick_folds
from pages.controls.static import show_chart, show_html, show_lead
from pages.controls.suggestions import suggest_test_set
from pages.evaluate import judging
from pages.evaluate.figures import validation_chart
from pages.figures import markup
from pages.figures.sections import folded
from pages.lesson.lesson import Lesson
from pages.lesson.results import Results
from pages.locale import _
from pages.methods.descriptor import Kind, Setting
from pages.wording.evaluation import Judged
from pages.wording.numbers import count, error_text, in_full
from pages.wording.splits import leaves_text


def variable_settings(results: Results) -> dict[str, Setting]:
    return {
        each.name: each for each in results.lesson.descriptor.offered(results.train.regression) if each.unit
    }


def values_to_try(results: Results, setting: Setting) -> list[float]:
    """Those that suit this table, with the present one among them."""
    assert setting.unit
    suitable, present = values_in(setting.unit, results.tree), results.lesson.setting(setting.name)
    values = {value for value in suitable if setting.least <= value <= setting.most}
    is_share = setting.kind is Kind.ROWS_OR_SHARE and present < 1
    return sorted(values if present is None or is_share else values | {present})


def show_validation_curve(results: Results) -> None:
    if not (settings := variable_settings(results)):
        st.info(_("This method has no setting that stops its growth early, so there is nothing to vary."))
        st.button(
            _("Use CART with its usual settings"), on_click=state.change, args=(Lesson(results.lesson.data),)
        )
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        setting, crossed = _pick(results, settings)
        suggest_test_set()
    values = values_to_try(results, setting)
    lessons = [results.lesson.with_setting(setting.name, value) for value in values]
    folds = results.folds if crossed else None
    key = ("sweep", tuple(lesson.fit for lesson in lessons), results.lesson.folds if crossed else None)
    if not may_grow(results, key, len(values) * (1 + len(folds or ())) * len(results.model.trees)):
        return
    methods = [results.but(lesson).method for lesson in lessons]
    result = results.memo.get(key, lambda: validation_curve(methods, results.train, results.test, folds))
    _show(results, setting, values, result)
    if crossed:
        judging.show_fold_notes(results)


def _pick(results: Results, settings: dict[str, Setting]) -> tuple[Setting, bool]:
    """The setting, and whether to cross-validate: without held-out rows there is no other judge."""
    labels = {name: f"{_(setting.label)} ({name})" for name, setting in settings.items()}
    options = {"label_visibility": "collapsed", "filter_mode": None, "width": 380}
    setting = settings[view.pick(st.selectbox, _("Setting to vary"), "evaluate.setting", labels, **options)]
    if not len(results.test):
        pick_folds(results)
        return setting, True
    judge = judging.pick_rows(results, (Judged.HELD_OUT, Judged.CROSS_VALIDATED), "evaluate.judge")
    return setting, judge is Judged.CROSS_VALIDATED


def _show(results: Results, setting: Setting, values: list[float], result: ValidationCurve) -> None:
    texts, best, regression = [in_full(value) for value in values], result.best, results.train.regression
    if result.validated is None:
        sentence = _("The held-out error is least, {error}, with {setting} = {value} ({leaves}).")
    else:
        sentence = _("The cross-validated error is least, {error}, with {setting} = {value} ({leaves}).")
    show_lead(
        sentence.format(
            error=error_text(result.judge[best], regression),
            setting=setting.name,
            value=texts[best],
            leaves=leaves_text(int(result.leaves[best])),
        ),
        _(
            "Each point is a new model, with the other settings as they are. Where the training error "
            "falls and the other rises, the model overfits."
        ),
    )
    baseline = judging.evaluation(
        results, Judged.HELD_OUT if result.validated is None else Judged.TRAINING
    ).baseline
    chart = validation_chart(result, _(setting.label), texts, regression, baseline.error)
    show_chart(chart, key="sweep", height=340)
    st.button(
        _("Use {setting} = {value}").format(setting=setting.name, value=texts[best]),
        on_click=state.change,
        args=(results.lesson.with_setting(setting.name, values[best]),),
        disabled=results.lesson.setting(setting.name) == values[best],
    )
    rows = [
        markup.row(
            [
                text,
                count(result.leaves[at]),
                error_text(result.training[at], regression),
                error_text(result.judge[at], regression),
            ],
            0,
            "strong" if at == best else "",
        )
        for at, text in enumerate(texts)
    ]
    judge = _("Held-out rows") if result.validated is None else _("Cross-validation")
    show_html(
        folded(
            _("The numbers"), markup.table([setting.name, _("Leaves"), _("Training rows"), judge], rows, 0)
        )
    )
