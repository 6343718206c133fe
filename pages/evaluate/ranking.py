"""The features by importance, or a sentence on why none has any. No Streamlit."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from engine.arrays import Floats
from engine.ensembles.adaboost import AdaBoosted
from engine.ensembles.boosting import GradientBoosted
from engine.ensembles.forest import Forest
from engine.evaluation.predictions import by_importance, uses_surrogates
from engine.model import Model
from engine.tree import Tree
from pages.common.figures import markup
from pages.common.lesson.results import Results
from pages.common.locale import _, ngettext
from pages.common.wording.numbers import decimal, percent
from pages.common.wording.splits import all_of
from pages.common.wording.text import shorten
from pages.evaluate.figures import MOST_BARS, importance_table


class Ranking(NamedTuple):
    values: Floats
    figure: list[Markup]


def by_impurity(results: Results) -> Ranking | str:
    model = results.chosen
    shares = results.memo.get(
        ("importances", results.chosen_key), lambda: model.feature_importances.to_numpy()
    )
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
    return _ranking(results, shares, percent, how, _notes(model)) if shares.any() else nothing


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


def permutation_key(results: Results) -> Hashable:
    return "permutation importances", results.chosen_key


def by_permutation(results: Results, forest: Forest) -> Ranking | str:
    rises = results.memo.get(permutation_key(results), lambda: forest.permutation_importances.to_numpy())
    if np.isnan(rises).any():
        return _("Every tree learnt from every row, so there is no out-of-bag error.")
    if rises.max() <= 0:
        return _("Shuffling no feature raises the trees' out-of-bag error.")
    how = _(
        "A feature's values are shuffled among the rows that a tree did not draw. Its importance is how "
        "much that tree's error on those rows rises, averaged over the trees."
    )
    note = _("Near 0 or below, the trees do as well without it. Correlated features share the credit.")
    return _ranking(results, rises, decimal if results.train.regression else percent, how, [note])


def _ranking(
    results: Results, values: Floats, written: Callable[[float], str], how: str, notes: list[str]
) -> Ranking:
    names, (order, leaders) = [feature.name for feature in results.train.features], by_importance(values)
    sentence = ngettext(
        "The most important feature is {features}.",
        "The most important features are {features}.",
        len(leaders),
    )
    lead = markup.lead(
        sentence.format(features=all_of(shorten(names[j], 40) for j in leaders[:MOST_BARS])), how
    )
    if len(names) > MOST_BARS:
        first = _("The first {shown} of {total} features are shown.")
        notes = [*notes, first.format(shown=MOST_BARS, total=len(names))]
    return Ranking(
        values, [lead, *importance_table(names, values, order, written), markup.aside(" ".join(notes))]
    )
