"""The parts of the Evaluate page that score the chosen model: its errors and its ROC curve."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from engine.evaluation.predictions import Evaluation
from pages.common.controls.downloads import download
from pages.common.controls.page import TABS_PX
from pages.common.controls.player import TOOLBAR_PX, play
from pages.common.controls.static import show_blocks
from pages.common.figures.blocks import Block
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.evaluation import class_names
from pages.evaluate import evaluation_sets, evaluations
from pages.evaluate.confusion import MOST_TABULATED
from pages.evaluate.errors import errors_figure
from pages.evaluate.evaluations import EvaluationSet


def show_errors(results: Results, display: Callable[[], list[Block]]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        rows = evaluation_sets.pick_rows(results)
        positive = None if results.train.regression else evaluation_sets.pick_positive(results)
    if not evaluation_sets.ready(results, rows):
        if rows is EvaluationSet.CROSS_VALIDATION:
            meanwhile = _("Until then, on the training set:")
            st.markdown(f"**{meanwhile}**")
            show_blocks(errors_figure(results, EvaluationSet.TRAINING, positive))
        return
    show_blocks(display())
    evaluation = evaluations.evaluation(results, rows)
    if positive is not None and len(names := class_names(evaluation)) > MOST_TABULATED:
        _download_matrix(evaluation, names)
    if rows is EvaluationSet.CROSS_VALIDATION:
        evaluation_sets.show_fold_notes(results)


def _download_matrix(evaluation: Evaluation, names: list[str]) -> None:
    table = pd.DataFrame(evaluation.confusion.cells, columns=names)
    table.insert(0, _("True class (rows), predicted class (columns)"), names, allow_duplicates=True)
    download(_("Download as CSV"), lambda: escaping.spreadsheet(table), "confusion-matrix.csv", "text/csv")


def show_roc(results: Results, display: Callable[[], Playback | None]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        rows, positive = evaluation_sets.pick_rows(results), evaluation_sets.pick_positive(results)
    if not evaluation_sets.ready(results, rows):
        return
    if not (playback := display()):
        words = _(
            "A ROC curve needs rows of class “{label}” and rows of another class. "
            "Choose other rows or another class."
        )
        st.info(escaping.label(words.format(label=results.train.classes[positive])))
    else:
        play(playback, above=TABS_PX + TOOLBAR_PX)
    if rows is EvaluationSet.CROSS_VALIDATION:
        evaluation_sets.show_fold_notes(results)
