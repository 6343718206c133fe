"""The part of the Evaluate page that ranks the features: by their splits and, in a forest, by shuffling."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from engine.ensembles.forest import Forest
from pages.common.controls import view
from pages.common.controls.downloads import download
from pages.common.controls.static import show_blocks
from pages.common.figures.blocks import Block
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.evaluate.display import KIND, chosen_ranking
from pages.evaluate.figures import MOST_BARS
from pages.evaluate.ranking import permutation_key

_AT_ONCE = 200_000_000  # trees × rows × features² that are shuffled without asking


def show_importances(results: Results, display: Callable[[], list[Block]]) -> None:
    model = results.chosen
    if isinstance(model, Forest) and _pick_kind() == "permutation" and not _may_shuffle(results, model):
        return
    ranking = chosen_ranking(results, view.current())
    if isinstance(ranking, str):
        st.info(ranking)
        return
    show_blocks(display())
    if len(ranking.values) > MOST_BARS:
        names = [feature.name for feature in results.train.features]
        table = pd.DataFrame({_("Feature"): names, _("Importance"): ranking.values})
        download(_("Download as CSV"), lambda: escaping.spreadsheet(table), "importances.csv", "text/csv")


def _pick_kind() -> str:
    kinds = {"impurity": _("By impurity decrease"), "permutation": _("By permutation")}
    options = {"required": True, "label_visibility": "collapsed"}
    return view.pick(st.segmented_control, _("Kind of importance"), KIND, kinds, **options)


def _may_shuffle(results: Results, forest: Forest) -> bool:
    key, data = permutation_key(results), results.train
    slow = len(forest.trees) * data.values.size * len(data.features) > _AT_ONCE
    if slow and not results.memo.has(key):
        question = st.empty()
        with question.container():
            st.info(_("This shuffles every feature for every tree, which can take a while on this table."))
            if not st.button(_("Shuffle them"), type="primary"):
                return False
        question.empty()
    return True
