"""What each decision of a node-by-node pruning rests on."""

from functools import singledispatch

from markupsafe import Markup

from engine.methods.quinlan.error_based import MARGIN, Collapse, Comparison
from engine.methods.quinlan.global_pruning import GlobalCut, Regrouping
from engine.pruning.decisions import Decision
from engine.pruning.reduced_error import HeldOutDecision
from engine.tree import Tree
from pages.common.locale import _
from pages.common.wording.numbers import count, decimal


@singledispatch
def grounds(made: Decision) -> str:
    """The numbers that the arithmetic starts from, and the rule that it serves."""
    raise NotImplementedError(type(made))


@singledispatch
def evidence(made: Decision, grown: Tree) -> list[Markup]:
    """A table, if the arithmetic starts from one."""
    return []


@grounds.register
def _collapse_grounds(made: Collapse) -> str:
    return _("Before any estimate, a subtree that does no better than a leaf on its own rows is cut.")


@grounds.register
def _comparison_grounds(made: Comparison) -> str:
    return _(
        "N = {n} rows, of which a leaf gets E = {wrong} wrong; CF = {confidence}. "
        "A simpler tree wins unless it is more than {margin} worse."
    ).format(
        n=count(made.weight), wrong=count(made.wrong), confidence=decimal(made.confidence), margin=MARGIN
    )


@grounds.register
def _global_grounds(made: GlobalCut) -> str:
    return _(
        "When this pass began, the tree had E = {errors} errors in n = {n} rows. It may make a few more, "
        "and they are spent where a leaf saved costs least."
    ).format(errors=count(made.errors), n=count(made.weight))


@grounds.register
def _regrouping_grounds(made: Regrouping) -> str:
    return _("This last pass only tidies the tree: no training row gets another answer.")


@grounds.register
def _validation_grounds(made: HeldOutDecision) -> str:
    return _(
        "Validation rows that get here: {rows}. The branch's error is the sum of its children's. A tie "
        "goes to the smaller tree."
    ).format(rows=count(made.rows))
