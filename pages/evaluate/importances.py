"""The part of the Evaluate page that ranks the features: by their splits and, in a forest, by shuffling."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import streamlit as st

from engine.arrays import Floats
from engine.ensembles.adaboost import AdaBoosted
from engine.ensembles.base import StagedEnsemble
from engine.ensembles.boosting import GradientBoosted
from engine.ensembles.forest import Forest
from engine.evaluation.predictions import by_importance, importances, uses_surrogates
from engine.model import Model
from engine.tree import Tree
from pages.controls import view
from pages.controls.downloads import download
from pages.controls.static import show_html, show_lead
from pages.evaluate.figures import MOST_BARS, importance_table
from pages.figures import markup
from pages.lesson.results import Results
from pages.locale import _, ngettext
from pages.wording import escaping
from pages.wording.numbers import decimal, percent
from pages.wording.splits import all_of
from pages.wording.text import shorten

_AT_ONCE = 200_000_000  # trees × rows × features² that are shuffled without asking


def show_importances(results: Results) -> None:
    model = results.chosen
    if isinstance(model, Forest) and _pick_kind() == "permutation":
        _by_permutation(results, model)
        return

    def find() -> Floats:
        return (
            model.feature_importances.to_numpy() if isinstance(model, StagedEnsemble) else importances(model)
        )

    shares = results.memo.get(("importances", results.chosen_key), find)
    if isinstance(model, GradientBoosted):
        nothing = _("No split of this model gains anything, so no feature has any importance.")
        how = _(
            "Each split's gain in fitting the residuals goes to the feature that it asks about. "
            "A feature's importance is its share of the total, over all the trees."
        )
    else:
        nothing = _("No split of this model lowers the impurity, so no feature has any importance.")
        how = _(
            "Each split lowers rows × impurity, and that decrease goes to the feature that it asks about. "
            "A feature's importance is its share of the total."
        )
    if shares.any():
        _show(results, shares, percent, how, _notes(model))
    else:
        st.info(nothing)


def _pick_kind() -> str:
    kinds = {"impurity": _("By impurity decrease"), "permutation": _("By permutation")}
    options = {"required": True, "label_visibility": "collapsed"}
    return view.pick(st.segmented_control, _("Kind of importance"), "evaluate.importance", kinds, **options)


def _notes(model: Model) -> list[str]:
    notes = [
        _(
            "It is measured on the training rows, favours features with many values, "
            "and does not show a cause."
        )
    ]
    if uses_surrogates(model):
        notes.append(_("A surrogate earns a part of the split that it stands in for, as in rpart."))
    if isinstance(model, AdaBoosted):
        notes.append(_("The decreases of all the trees are added up, with each row at its round's weight."))
    elif not isinstance(model, Tree | GradientBoosted):
        made_from = ngettext(
            "These are the shares in the tree that the model was made from.",
            "These are the mean shares in the trees that the model was made from.",
            len(model.trees),
        )
        notes.append(made_from)
    return notes


def _by_permutation(results: Results, forest: Forest) -> None:
    key, data = ("permutation importances", results.chosen_key), results.train
    slow = len(forest.trees) * data.values.size * len(data.features) > _AT_ONCE
    if slow and not results.memo.has(key):
        question = st.empty()
        with question.container():
            st.info(_("This shuffles every feature for every tree, which can take a while on this table."))
            if not st.button(_("Shuffle them"), type="primary"):
                return
        question.empty()
    rises = results.memo.get(key, lambda: forest.permutation_importances.to_numpy())
    if np.isnan(rises).any():
        st.info(_("Every tree learnt from every row, so there is no out-of-bag error."))
    elif rises.max() <= 0:
        st.info(_("Shuffling no feature raises the trees' out-of-bag error."))
    else:
        how = _(
            "A feature's values are shuffled among the rows that a tree did not draw. Its importance is how "
            "much that tree's error on those rows rises, averaged over the trees."
        )
        note = _("Near 0 or below, the trees do as well without it. Correlated features share the credit.")
        _show(results, rises, decimal if data.regression else percent, how, [note])


def _show(
    results: Results, values: Floats, written: Callable[[float], str], how: str, notes: list[str]
) -> None:
    names, (order, leaders) = [feature.name for feature in results.train.features], by_importance(values)
    sentence = ngettext(
        "The most important feature is {features}.",
        "The most important features are {features}.",
        len(leaders),
    )
    show_lead(sentence.format(features=all_of(shorten(names[j], 40) for j in leaders[:MOST_BARS])), how)
    if len(names) > MOST_BARS:
        first = _("The first {shown} of {total} features are shown.")
        notes = [*notes, first.format(shown=MOST_BARS, total=len(names))]
    show_html([*importance_table(names, values, order, written), markup.aside(" ".join(notes))])
    if len(names) > MOST_BARS:
        table = pd.DataFrame({_("Feature"): names, _("Importance"): values})
        download(_("Download as CSV"), lambda: escaping.spreadsheet(table), "importances.csv", "text/csv")
