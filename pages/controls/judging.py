"""The choices that the parts of the Evaluate page share: which rows judge a model, and which class counts."""

from collections.abc import Collection, Hashable
from dataclasses import replace

import streamlit as st
from markupsafe import Markup

from engine.evaluation import Evaluation, predict, usual_positive
from pages import escaping
from pages.controls import state, view
from pages.controls.offers import offer_held_out
from pages.controls.stills import show_html
from pages.controls.study import Study
from pages.figures import markup
from pages.locale import _
from pages.wording.evaluation import JUDGED_NAMES, Judged
from pages.wording.phrases import phrase

_AT_ONCE = 500_000  # trees × rows × features that are worked through without asking
_MOST_FOLDS = 50


def show_lead(sentence: str, detail: str = "") -> None:
    """The one thing to take away, at the top."""
    show_html(
        [Markup('<div class="sl-lead">{}{}</div>').format(sentence, markup.aside(detail) if detail else "")]
    )


def pick_rows(study: Study, among: Collection[Judged] = tuple(Judged), key: str = "evaluate.rows") -> Judged:
    """Held-out rows come first, and so are the usual choice, where there are any."""
    order = sorted(among, key=lambda rows: not (rows is Judged.HELD_OUT and len(study.test)))
    labels = {str(rows): _(JUDGED_NAMES[rows]) for rows in order}
    options = {"required": True, "label_visibility": "collapsed", "wrap": True}
    rows = Judged(view.pick(st.segmented_control, _("Judge the model on"), key, labels, **options))
    if rows is Judged.CROSS_VALIDATED:
        pick_folds(study)
    return rows


def pick_folds(study: Study) -> None:
    counts = sorted({2, 3, 5, 10, 20, _MOST_FOLDS, study.lesson.folds})
    labels = {k: _("{n} folds").format(n=k) for k in counts}
    state.control(
        st.selectbox,
        _("Number of folds"),
        key="evaluate_folds",
        value=study.lesson.folds,
        on_change=lambda k: state.change(replace(state.lesson(), folds=k)),
        options=counts,
        format_func=labels.get,
        label_visibility="collapsed",
        filter_mode=None,
        width=140,
    )


def pick_positive(study: Study) -> int:
    classes, usual = study.train.classes, usual_positive(study.train)
    order = sorted(range(len(classes)), key=lambda code: code != usual)
    labels = {str(code): _("Positive class: {label}").format(label=classes[code]) for code in order}
    options = {"label_visibility": "collapsed", "width": 250}
    return int(view.pick(st.selectbox, _("Positive class"), "evaluate.positive", labels, **options))


def requested(study: Study, key: Hashable, fits: int) -> bool:
    """Whether to go ahead with `fits` more fits: at once if they are quick, and otherwise after a click."""
    trees = fits * len(study.model.trees)
    asked: set[int] = st.session_state.setdefault("evaluate_requests", set())
    if trees * study.train.values.size <= _AT_ONCE or hash(key) in asked:
        return True
    st.info(_("This grows {n} trees, which can take a while on a table of this size.").format(n=trees))
    st.button(_("Grow them"), type="primary", on_click=asked.add, args=(hash(key),))
    return False


def ready(study: Study, rows: Judged) -> bool:
    """Whether there are predictions to judge. If not, it offers the way to get them."""
    if rows is Judged.HELD_OUT and not len(study.test):
        st.info(_("No rows are held out yet."))
        offer_held_out()
        return False
    return rows is not Judged.CROSS_VALIDATED or requested(
        study, evaluation_key(study, rows), len(study.folds)
    )


def evaluation_key(study: Study, rows: Judged) -> Hashable:
    return (
        "evaluation",
        study.chosen_key,
        rows,
        study.lesson.folds if rows is Judged.CROSS_VALIDATED else None,
    )


def evaluation(study: Study, rows: Judged) -> Evaluation:
    def build() -> Evaluation:
        data = study.test if rows is Judged.HELD_OUT else study.train
        crossed = rows is Judged.CROSS_VALIDATED
        return Evaluation(
            study.train, data.y, study.cross_predictions() if crossed else predict(study.chosen, data.values)
        )

    return study.memo.get(evaluation_key(study, rows), build)


def fold_notes(study: Study) -> None:
    notes = [phrase(note) for note in study.folds.notes]
    if study.lesson.imposed:
        notes.append(_("Your own splits are not repeated: each of these trees is grown by the method alone."))
    if notes:
        st.caption(escaping.label(" ".join(notes)))
