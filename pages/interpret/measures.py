"""Each ranking of the features, in words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats
from engine.evaluation.predictions import by_importance, uses_rules, uses_surrogates
from engine.explain.rankings import Unseen, importance_kinds
from engine.model import Ensemble, Model
from engine.terms import Term
from pages.common.locale import N_, _, ngettext
from pages.common.wording.importance import importance_meaning, importance_name
from pages.common.wording.numbers import percent
from pages.interpret.rankings import Rankings
from pages.interpret.wording import amount, sample_note

_UNSEEN = {
    Unseen.TEST: N_("The rows are those of the test set."),
    Unseen.TABLE: N_("This tree was given, so it has seen none of the table's rows."),
    Unseen.OUT_OF_BAG: N_("Each tree is tried on its out-of-bag rows, and the trees' errors are averaged."),
    Unseen.FOLDS: N_("Each row is predicted by a model that learnt from the other folds only."),
}


@dataclass(frozen=True, eq=False)
class Measure:
    title: str
    idea: str
    how: str
    nothing: str  # if no feature matters by it
    values: Floats  # NaN if they cannot be had
    written: Callable[[float], str] = amount
    line: str = ""  # what the worked line does
    working: Callable[[int], Term] | None = None  # for a feature
    on_noise: str = ""  # why noise gets anything
    notes: Sequence[str] = ()

    @cached_property
    def leaders(self) -> list[int]:
        return by_importance(self.values / self.values.max())[1] if (self.values > 0).any() else []


def measures_of(rankings: Rankings) -> list[Measure]:
    return [_by_splits(rankings), _by_shuffling(rankings), _by_shapley(rankings)]


def _by_splits(rankings: Rankings) -> Measure:
    found = rankings.by_splits
    bias = _("It is measured on the training rows, and favours features with many values.")
    return Measure(
        title=importance_name(found.kind),
        idea=_("Which features did the splits use while the model learnt?"),
        how=importance_meaning(found.kind),
        nothing=_("No split of this model gains anything, so no feature has any importance."),
        values=found.values,
        written=percent,
        line=_("what it earns, over what all the features earn"),
        working=found.working if found.credits.any() else None,
        on_noise=_("It is fooled: among so many possible splits, some fit the training rows by chance."),
        notes=[*_model_notes(rankings.model), bias],
    )


def _model_notes(model: Model) -> list[str]:
    notes, kinds = [], importance_kinds(model)
    if uses_surrogates(model):
        notes.append(_("A surrogate earns a part of the split that it stands in for, as in rpart."))
    if len(kinds) > 1:
        words = _("This method's library reports this kind: {kind}.")
        notes.append(words.format(kind=importance_name(kinds[0])))
    elif isinstance(model, Ensemble) and model.tree_weights is not None:
        notes.append(_("Each tree's shares are averaged, and a tree counts as much as its vote, α."))
    elif len(model.trees) > 1 or uses_rules(model):
        made_from = ngettext(
            "These are the shares in the tree that the model was made from.",
            "These are the mean shares in the trees that the model was made from.",
            len(model.trees),
        )
        notes.append(made_from)
    return notes


def _by_shuffling(rankings: Rankings) -> Measure:
    found, model = rankings.by_shuffling, rankings.model
    title, idea = (
        _("Permutation"),
        _("How much worse does the model do on new rows if a feature is shuffled?"),
    )
    how = _(
        "Shuffle one feature's values among rows that the model has not seen. "
        "Its importance is the rise in the error."
    )
    if found is None:
        nothing = _("That needs rows that it has not seen, such as a test set.")
        return Measure(title, idea, how, nothing, np.full(len(model.data.features), np.nan))
    is_share = not model.data.regression and model.loss is None
    if model.data.regression:
        line = _("mean squared error after shuffling, minus before")
    else:
        line = (
            _("error rate after shuffling, minus before")
            if is_share
            else _("mean loss after shuffling, minus before")
        )
    repeats = _("Each feature is shuffled {n} times, and the errors are averaged.").format(n=found.repeats)
    return Measure(
        title=title,
        idea=idea,
        how=how,
        nothing=_("No feature raises the error."),
        values=found.values,
        written=(lambda rise: percent(rise).replace("-", "−")) if is_share else amount,
        line=line,
        working=found.working,
        on_noise=_("This is chance: on new rows, shuffled noise is as good as any other noise."),
        notes=[
            _(_UNSEEN[found.unseen]),
            repeats * (found.repeats > 1),
            sample_note(found.rows, found.available),
            _("Near 0 or below, the model does as well without it. Correlated features share the credit."),
        ],
    )


def _by_shapley(rankings: Rankings) -> Measure:
    found = rankings.by_shapley
    return Measure(
        title=_("Mean |Shapley value|"),
        idea=_("How far does each feature move the predictions, up or down?"),
        how=_("Take a feature's Shapley value in each training row, drop its sign, and average."),
        nothing=_("No feature moves any prediction."),
        values=found.values,
        line=_("its values without their signs, over the rows"),
        working=found.working,
        on_noise=_(
            "It is true to the model, which does use the noise. It cannot tell that this is of no help."
        ),
        notes=[
            _("The values are also averaged over the classes.") * (len(rankings.model.classes) > 2),
            sample_note(len(found.sizes), found.available),
        ],
    )
