"""Words for a tree that scikit-learn fitted."""

from engine.fitted.growth import Difference, OtherRows, Unsplit
from engine.fitted.tree import FollowedTree, Overlooked
from pages.common.locale import _
from pages.common.wording.numbers import decimal
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import any_of


def not_its_rows(detail: str) -> str:
    return _("X and y are not the rows that this model was fitted on. {detail}").format(detail=detail)


@phrase.register
def _other_rows(error: OtherRows) -> str:
    words = {
        Difference.ROWS: _("{node} gets {found} of these rows, and had {fitted} in training."),
        Difference.WEIGHTS: _("{node} weighs {found} with these rows, and weighed {fitted} in training."),
        Difference.TARGETS: _(
            "{node} gets as many rows as in training, but their y or their weights differ."
        ),
        Difference.THRESHOLDS: _("{node} has its threshold at {fitted}, which is no midpoint of these rows."),
    }[error.difference]
    node = _("Node {number}").format(number=error.node) if error.node else _("The root")
    advice = _("Pass what you gave to fit, with sample_weight if you used it.")
    return f"{words.format(node=node, found=decimal(error.found), fitted=decimal(error.fitted))} {advice}"


@phrase.register
def _overlooked(exclusion: Overlooked) -> str:
    return _("better, but not drawn here") if exclusion.undrawn else _("better, but scikit-learn missed it")


@phrase.register
def _unsplit(stop: Unsplit) -> str:
    causes = [_("ccp_alpha pruned its branch")] * stop.pruned
    if stop.leaves:
        causes.append(_("the tree had reached max_leaf_nodes={leaves}").format(leaves=stop.leaves))
    if stop.draws:
        causes.append(_("no split that scikit-learn drew here met the limits"))
    if not causes:
        return _("A split exists, but the differences are too small for scikit-learn's precision.")
    return _("A split exists, but {causes}.").format(causes=any_of(causes))


def recovery_notes(tree: FollowedTree) -> list[str]:
    """scikit-learn keeps no pruned branch, so those on show may not be its own."""
    advice = _("Fit with a whole number as random_state to see scikit-learn's own.")
    if tree.grower.regrown:
        words = _("The branches that ccp_alpha pruned were grown again, and may differ where splits tie.")
    elif tree.grower.ccp_alpha and not tree.source:
        words = _("The branches that ccp_alpha pruned cannot be grown again, so they are not shown.")
    else:
        return []
    return [f"{words} {advice}"]
