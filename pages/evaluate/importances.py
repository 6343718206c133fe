"""The part of the Evaluate page that ranks the features: by their splits and, in a forest, by shuffling."""

import pandas as pd
import streamlit as st

from engine.ensembles.forest import Forest
from pages.common.controls import view
from pages.common.controls.downloads import download
from pages.common.controls.static import show_html
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.evaluate.figures import MOST_BARS
from pages.evaluate.ranking import KIND, Ranking, by_impurity, by_permutation, permutation_key

_AT_ONCE = 200_000_000  # trees × rows × features² that are shuffled without asking


def show_importances(results: Results) -> None:
    model = results.chosen
    if isinstance(model, Forest) and _pick_kind() == "permutation":
        _by_permutation(results, model)
    else:
        _show(results, by_impurity(results))


def _pick_kind() -> str:
    kinds = {"impurity": _("By impurity decrease"), "permutation": _("By permutation")}
    options = {"required": True, "label_visibility": "collapsed"}
    return view.pick(st.segmented_control, _("Kind of importance"), KIND, kinds, **options)


def _by_permutation(results: Results, forest: Forest) -> None:
    key, data = permutation_key(results), results.train
    slow = len(forest.trees) * data.values.size * len(data.features) > _AT_ONCE
    if slow and not results.memo.has(key):
        question = st.empty()
        with question.container():
            st.info(_("This shuffles every feature for every tree, which can take a while on this table."))
            if not st.button(_("Shuffle them"), type="primary"):
                return
        question.empty()
    _show(results, by_permutation(results, forest))


def _show(results: Results, ranking: Ranking | str) -> None:
    if isinstance(ranking, str):
        st.info(ranking)
        return
    show_html(ranking.figure)
    if len(ranking.values) > MOST_BARS:
        names = [feature.name for feature in results.train.features]
        table = pd.DataFrame({_("Feature"): names, _("Importance"): ranking.values})
        download(_("Download as CSV"), lambda: escaping.spreadsheet(table), "importances.csv", "text/csv")
