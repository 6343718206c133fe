"""What the parts of the Evaluate page share: which rows judge a model, and which class counts."""

from collections.abc import Collection, Hashable

import streamlit as st

from engine.evaluation.predictions import Evaluation, predict, usual_positive
from pages.controls import view
from pages.controls.refits import may_grow, pick_folds
from pages.controls.suggestions import offer_held_out
from pages.lesson.results import Study
from pages.locale import _
from pages.wording import escaping
from pages.wording.evaluation import JUDGED_NAMES, Judged
from pages.wording.phrases import phrase


def pick_rows(study: Study, among: Collection[Judged] = tuple(Judged), key: str = "evaluate.rows") -> Judged:
    """Held-out rows come first, and so are the usual choice, where there are any."""
    order = sorted(among, key=lambda rows: not (rows is Judged.HELD_OUT and len(study.test)))
    labels = {str(rows): _(JUDGED_NAMES[rows]) for rows in order}
    options = {"required": True, "label_visibility": "collapsed", "wrap": True}
    rows = Judged(view.pick(st.segmented_control, _("Judge the model on"), key, labels, **options))
    if rows is Judged.CROSS_VALIDATED:
        pick_folds(study)
    return rows


def pick_positive(study: Study) -> int:
    classes, usual = study.train.classes, usual_positive(study.train)
    order = sorted(range(len(classes)), key=lambda code: code != usual)
    labels = {str(code): _("Positive class: {label}").format(label=classes[code]) for code in order}
    options = {"label_visibility": "collapsed", "width": 250}
    return int(view.pick(st.selectbox, _("Positive class"), "evaluate.positive", labels, **options))


def ready(study: Study, rows: Judged) -> bool:
    """Whether there are predictions to judge. If not, it offers the way to get them."""
    if rows is Judged.HELD_OUT and not len(study.test):
        st.info(_("No rows are held out yet."))
        offer_held_out()
        return False
    return rows is not Judged.CROSS_VALIDATED or may_grow(
        study, evaluation_key(study, rows), len(study.folds) * len(study.model.trees)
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


def show_fold_notes(study: Study) -> None:
    notes = [phrase(note) for note in study.folds.notes]
    if study.lesson.imposed:
        notes.append(_("Your own splits are not repeated: each of these trees is grown by the method alone."))
    if notes:
        st.caption(escaping.label(" ".join(notes)))
