"""What the parts of the Evaluate page share: which rows judge a model, and which class counts."""

from collections.abc import Collection, Hashable

import streamlit as st

from engine.evaluation.predictions import Evaluation, predict, usual_positive
from pages.controls import view
from pages.controls.refits import may_grow, pick_folds
from pages.controls.suggestions import suggest_test_set
from pages.lesson.results import Results
from pages.locale import _
from pages.wording import escaping
from pages.wording.evaluation import JUDGED_NAMES, Judged
from pages.wording.phrases import phrase


def pick_rows(
    results: Results, among: Collection[Judged] = tuple(Judged), key: str = "evaluate.rows"
) -> Judged:
    """Held-out rows come first, and so are the usual choice, where there are any."""
    order = sorted(among, key=lambda rows: not (rows is Judged.HELD_OUT and len(results.test)))
    labels = {str(rows): _(JUDGED_NAMES[rows]) for rows in order}
    options = {"required": True, "label_visibility": "collapsed", "wrap": True}
    rows = Judged(view.pick(st.segmented_control, _("Judge the model on"), key, labels, **options))
    if rows is Judged.CROSS_VALIDATED:
        pick_folds(results)
    return rows


def pick_positive(results: Results) -> int:
    classes, usual = results.train.classes, usual_positive(results.train)
    order = sorted(range(len(classes)), key=lambda code: code != usual)
    labels = {str(code): _("Positive class: {label}").format(label=classes[code]) for code in order}
    options = {"label_visibility": "collapsed", "width": 250}
    return int(view.pick(st.selectbox, _("Positive class"), "evaluate.positive", labels, **options))


def ready(results: Results, rows: Judged) -> bool:
    """Whether there are predictions to judge. If not, it offers the way to get them."""
    if rows is Judged.HELD_OUT and not len(results.test):
        st.info(_("No rows are held out yet."))
        suggest_test_set()
        return False
    return rows is not Judged.CROSS_VALIDATED or may_grow(
        results, evaluation_key(results, rows), len(results.folds) * len(results.model.trees)
    )


def evaluation_key(results: Results, rows: Judged) -> Hashable:
    return (
        "evaluation",
        results.chosen_key,
        rows,
        results.lesson.folds if rows is Judged.CROSS_VALIDATED else None,
    )


def evaluation(results: Results, rows: Judged) -> Evaluation:
    def build() -> Evaluation:
        data = results.test if rows is Judged.HELD_OUT else results.train
        crossed = rows is Judged.CROSS_VALIDATED
        return Evaluation(
            results.train,
            data.y,
            results.cross_predictions() if crossed else predict(results.chosen, data.values),
        )

    return results.memo.get(evaluation_key(results, rows), build)


def show_fold_notes(results: Results) -> None:
    notes = [phrase(note) for note in results.folds.notes]
    if results.lesson.imposed:
        notes.append(_("Your own splits are not repeated: each of these trees is grown by the method alone."))
    if notes:
        st.caption(escaping.label(" ".join(notes)))
