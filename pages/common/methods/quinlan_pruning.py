"""Words for the pruning of C4.5 and C5.0, decision by decision."""

from enum import Enum

from engine.methods.quinlan.error_based import MARGIN, Collapse, Collapsed, Comparison, Training
from engine.methods.quinlan.global_pruning import Global, GlobalCut, Joined, Regrouping
from engine.methods.quinlan.pessimistic import Estimate
from engine.methods.quinlan.raising import Refilled
from engine.pruning.decisions import Outcome
from pages.common.locale import N_, _
from pages.common.wording.numbers import count
from pages.common.wording.phrases import name, phrase

_NAMES: dict[Enum, str] = {
    Training.AS_LEAF: N_("Training errors as a leaf"),
    Training.AS_SUBTREE: N_("Training errors of the subtree"),
    Estimate.Z: N_("z for this confidence factor"),
    Estimate.RATE: N_("Error rate, with half an error added"),
    Estimate.UPPER_RATE: N_("Upper limit of the error rate"),
    Estimate.CLEAN_RATE: N_("Upper limit with no error, 1 − CF^(1/N)"),
    Estimate.NO_ERROR: N_("Estimate with no error"),
    Estimate.ONE_ERROR: N_("Estimate with one error"),
    Estimate.AS_LEAF: N_("Estimated errors as a leaf"),
    Estimate.AS_SUBTREE: N_("Estimated errors of the subtree"),
    Estimate.AS_RAISED: N_("Estimated errors with a branch raised"),
    Global.ALLOWANCE: N_("Extra errors allowed"),
    Global.LEFT: N_("Allowance left"),
    Global.ADDED: N_("Errors added by pruning it"),
    Global.PER_LEAF: N_("Errors added for each leaf saved"),
    Global.BRANCHES_BEFORE: N_("Branches before"),
    Global.BRANCHES_AFTER: N_("Branches after"),
}


@name.register
def _name(quantity: Training | Estimate | Global) -> str:
    return _(_NAMES[quantity])


@phrase.register
def _collapsed(stop: Collapsed) -> str:
    return _("The splits grown beneath it corrected no training error, so they were removed.")


@phrase.register
def _refilled(stop: Refilled) -> str:
    return _("Its branch was raised in the pruning, so it holds other rows than it was grown on.")


@phrase.register
def _joined(stop: Joined) -> str:
    return _("It joins sibling leaves that predicted the same class.")


@phrase.register
def _collapse(decision: Collapse) -> str:
    return _(
        "The subtree makes no fewer training errors than a leaf ({subtree} against {leaf}), so it "
        "becomes a leaf."
    ).format(subtree=count(decision.as_subtree), leaf=count(decision.as_leaf))


@phrase.register
def _comparison(decision: Comparison) -> str:
    if decision.outcome is Outcome.KEPT:
        sentence = _("The subtree is kept: its estimated errors are {subtree}, against {leaf} as a leaf.")
    elif decision.outcome is Outcome.LEAF:
        sentence = _(
            "The node becomes a leaf: its estimated errors, {leaf}, are no more than the subtree's "
            "{subtree} plus {margin}."
        )
    elif decision.regrows:
        sentence = _(
            "A branch is raised into the node's place, with {raised} estimated errors against the "
            "subtree's {subtree}. What lies under its split is grown and pruned again."
        )
    else:
        sentence = _(
            "A branch is raised into the node's place, with {raised} estimated errors against the "
            "subtree's {subtree}. It takes all the node's rows and is pruned again."
        )
    errors = decision.compared
    return sentence.format(
        leaf=count(errors[Estimate.AS_LEAF]),
        subtree=count(errors[Estimate.AS_SUBTREE]),
        raised=count(errors.get(Estimate.AS_RAISED, 0)),
        margin=MARGIN,
    )


@phrase.register
def _global_cut(decision: GlobalCut) -> str:
    return _(
        "Global pruning removes the subtree that adds the fewest errors for each leaf saved. It adds "
        "{added}, and the allowance left is {left}."
    ).format(added=count(decision.compared[Global.ADDED]), left=count(decision.compared[Global.LEFT]))


@phrase.register
def _regrouping(decision: Regrouping) -> str:
    if decision.before == decision.after:
        return _("Categories that cannot reach this node are taken off its branches.")
    return _(
        "Leaves that answer alike are joined, and any that no row could reach go: {before} branches "
        "become {after}."
    ).format(before=decision.before, after=decision.after)
