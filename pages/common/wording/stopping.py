"""Words for stopping early, for pruning and cross-validation, and for settings that do not fit."""

from enum import Enum

from engine.evaluation.cross_validation import FewerFolds, LoneClasses, TooFewToValidate
from engine.evaluation.refitting import EditedTree, HalfPruned, LaterTrial, NotLearnt
from engine.methods.cart import UnknownClasses
from engine.predictor import WrongClassCount
from engine.pruning.chi_squared import ChiQuantity, NotSignificant
from engine.pruning.decisions import Outcome
from engine.pruning.reduced_error import HeldOutDecision, HeldOutErrors
from pages.common.locale import N_, _, ngettext
from pages.common.wording.numbers import decimal, told_apart
from pages.common.wording.phrases import name, phrase

_NAMES: dict[Enum, str] = {
    ChiQuantity.STATISTIC: N_("Chi-squared"),
    ChiQuantity.DEGREES: N_("Degrees of freedom"),
    ChiQuantity.P_VALUE: N_("p-value"),
    ChiQuantity.CRITICAL: N_("Critical value"),
    HeldOutErrors.AS_LEAF: N_("Validation error as a leaf"),
    HeldOutErrors.AS_BRANCH: N_("Validation error of the branch"),
}


@name.register
def _name(quantity: ChiQuantity | HeldOutErrors) -> str:
    return _(_NAMES[quantity])


@phrase.register
def _not_significant(stop: NotSignificant) -> str:
    p_value, level = told_apart(stop.p_value, stop.level, 4)
    return ngettext(
        "The best split could be chance: χ² = {statistic} with {degrees} degree of freedom "
        "gives p = {p}, which is above {level}.",
        "The best split could be chance: χ² = {statistic} with {degrees} degrees of freedom "
        "gives p = {p}, which is above {level}.",
        stop.degrees,
    ).format(
        statistic=decimal(stop.statistic),
        degrees=stop.degrees,
        p=p_value,
        level=level,
    )


@phrase.register
def _decision(made: HeldOutDecision) -> str:
    if not made.rows:
        return _("No validation row gets here, so nothing supports the branch and it is pruned.")
    if made.outcome is Outcome.LEAF:
        sentence = _("Its validation error is {leaf} as a leaf and {branch} as a branch, so it is pruned.")
    else:
        sentence = _("Its validation error is {leaf} as a leaf and {branch} as a branch, so it is kept.")
    return sentence.format(leaf=decimal(made.as_leaf), branch=decimal(made.as_branch))


@phrase.register
def _fewer_folds(note: FewerFolds) -> str:
    return _("There are only {used} rows, so there are {used} folds of one row instead of {asked}.").format(
        used=note.used, asked=note.asked
    )


@phrase.register
def _lone_classes(note: LoneClasses) -> str:
    return ngettext(
        "Class {classes} has only one row, which cross-validation cannot get right.",
        "Classes {classes} have only one row each, which cross-validation cannot get right.",
        len(note.classes),
    ).format(classes=", ".join(map(str, note.classes)))


@phrase.register
def _too_few(refusal: TooFewToValidate) -> str:
    return _("Cross-validation needs at least two rows and two folds.")


@phrase.register
def _edited(refusal: EditedTree) -> str:
    return _(
        "Cross-validation grows a new tree in each fold, and cannot repeat your own splits. Undo them to "
        "use it."
    )


@phrase.register
def _not_learnt(refusal: NotLearnt) -> str:
    return _(
        "Cross-validation learns a new tree in each fold, and a given tree is not learnt. Use a test set."
    )


@phrase.register
def _later_trial(refusal: LaterTrial) -> str:
    return _(
        "This tree is a later trial of boosting, which cannot be grown again on its own, so it cannot be "
        "cross-validated."
    )


@phrase.register
def _half_pruned(refusal: HalfPruned) -> str:
    return _(
        "The chosen tree is only partly pruned, so cross-validation cannot repeat it. Go to the last step "
        "on the Pruning page, or undo your pruning."
    )


@phrase.register
def _wrong_class_count(refusal: WrongClassCount) -> str:
    if refusal.classes:
        sentence = _(
            "The setting “{setting}” must cover every class: it has {given} and the target has {classes}."
        )
        return sentence.format(setting=refusal.setting, given=refusal.given, classes=refusal.classes)
    return _("The setting “{setting}” is for classes, and this target is a number.").format(
        setting=refusal.setting
    )


@phrase.register
def _unknown_classes(refusal: UnknownClasses) -> str:
    return _("The class weights name {named}, but the classes are {classes}.").format(
        named=", ".join(map(str, refusal.named)), classes=", ".join(map(str, refusal.classes))
    )
