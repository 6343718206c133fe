"""Words for a model that another library fitted."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.fitted.cart import PassedOver
from engine.fitted.checks import Difference, OtherRows
from engine.fitted.descent import Unsplit
from engine.fitted.growers import AsStored, FollowingCart, Overlooked
from engine.fitted.standing import Cause
from engine.fitted.stored import Hindrance, Library, Obstacle, Share
from engine.fitted.tree import FollowedTree
from engine.terms import Named
from pages.common.locale import N_, _
from pages.common.wording.criteria import Presentation, presentation
from pages.common.wording.numbers import count, decimal
from pages.common.wording.phrases import phrase
from pages.common.wording.quantities import Words
from pages.common.wording.splits import any_of, node_label, rows_text, split_text

_CAUSES = {
    Cause.RANDOM_THRESHOLDS: N_("the random splitter did not draw it"),
    Cause.FEATURE_DRAW: N_(
        "its feature was not drawn at this node, since {setting} limits the search to a few"
    ),
    Cause.BINS: N_("{library} tries only the borders of its bins, and that cut is not one"),
    Cause.CATEGORY_RULES: N_("{library} tries only some groupings of categories, by rules of its own"),
    Cause.ESTIMATED_ROWS: N_("{library} estimates a branch's rows from its cover, and found too few"),
    Cause.MISHANDLED_MISSING: N_("scikit-learn before 1.8 can err where values are missing"),
    Cause.ROUNDING: N_(
        "{library}'s rounding hid it, or that column of X is not the one that it was fitted on"
    ),
}
_HINDRANCES = {
    Hindrance.DRAWN_ROWS: N_(
        "{library} grew it on rows that it drew ({setting}), and does not record which."
    ),
    Hindrance.SETTING: N_(
        "With {setting}, {library} works out gains or leaves in a way that SplitLab does not."
    ),
    Hindrance.LOSS: N_(
        "With {setting}, it learnt from the gradients of a loss that SplitLab does not work out."
    ),
    Hindrance.DROPOUT: N_(
        "With {setting}, each round left out some earlier trees, and {library} does not record which."
    ),
    Hindrance.FORGOTTEN: N_(
        "X and y do not give the numbers that {library} stored. It had a custom objective, or it was loaded "
        "from a file, which keeps no settings, or these are not its rows and weights."
    ),
    Hindrance.MISHANDLED_MISSING: N_(
        "X and y do not give the numbers that it stored. With missing values, scikit-learn before 1.8 can "
        "send a training row down the wrong branch. If these are its rows, upgrade it or fill them in."
    ),
    Hindrance.ADDS_NOTHING: N_(
        "It is a single leaf, to which {library} gives the value 0 whatever its residuals."
    ),
    Hindrance.UNEXPLAINED: N_("X and y do not give the numbers that {library} stored for this tree."),
}
_MOST_LISTED = 7  # splits
_SHARES = {Share.WEIGHT: N_("Weight"), Share.COVER: N_("Cover"), Share.ROWS: N_("Rows")}


def not_its_rows(detail: str) -> str:
    return _("X and y are not the rows that this model was fitted on. {detail}").format(detail=detail)


def causes_text(causes: list[Cause], library: Library) -> str:
    words = {"library": library.name, "setting": library.draws_features}
    return any_of([_(_CAUSES[cause]).format(**words) for cause in causes])


def obstacle_text(obstacle: Obstacle, library: Library) -> str:
    why = _(_HINDRANCES[obstacle.hindrance]).format(library=library.name, setting=obstacle.setting)
    return _("The tree is shown as it was stored, and is not worked out again.") + " " + why


def stored_splits(tree: FollowedTree) -> list[list[str]]:
    """A table of the top splits, under its heading: what the library stored for each."""
    inner = np.flatnonzero(~tree.is_leaf)
    top = inner[tree.depths[inner].argsort(kind="stable")][:_MOST_LISTED].tolist()
    shares, gains = tree.nodes.contents.criterion_stats.T
    numbers = {_(_SHARES[tree.grower.library.share]): shares, _("Gain"): gains}
    numbers = {title: values for title, values in numbers.items() if not np.isnan(values[top]).any()}
    lines = [
        [node_label(tree, node), split_text(tree.data, tree.split(node))]
        + [decimal(values[node]) for values in numbers.values()]
        for node in top
    ]
    return [["", _("Split"), *numbers], *lines]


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
    library = exclusion.library
    if library.draws_features and not library.binned:
        return _("better, but not drawn here")
    return _("better, but {library} missed it").format(library=library.name)


@phrase.register
def _unsplit(stop: Unsplit) -> str:
    words = _("{library} kept no split here: none that it tried met its limits and gained enough.")
    return words.format(library=stop.library)


@phrase.register
def _passed_over(stop: PassedOver) -> str:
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
    if not isinstance(tree.grower, FollowingCart):
        return []
    advice = _("Fit with a whole number as random_state to see scikit-learn's own.")
    if tree.grower.regrown:
        words = _("The branches that ccp_alpha pruned were grown again, and may differ where splits tie.")
    elif tree.grower.ccp_alpha and not tree.source:
        words = _("The branches that ccp_alpha pruned cannot be grown again, so they are not shown.")
    else:
        return []
    return [f"{words} {advice}"]


@dataclass(frozen=True, eq=False)
class _Stored(Presentation):
    criterion: AsStored

    of_residuals = True  # its colours follow its own values

    @property
    def own_words(self) -> dict[Named, Words]:
        return {}

    def key(self) -> list[str]:
        return []

    def facts(self, n: float, size: str, stats: Floats, prediction: float) -> list[str]:
        share, gain = stats
        if self.criterion.share is Share.ROWS:
            facts = [rows_text(share)]
        elif self.criterion.share is Share.COVER:
            facts = [_("cover {cover}").format(cover=decimal(share))]
        else:
            facts = [_("weight {weight}").format(weight=count(share))]
        facts = [] if np.isnan(share) else facts
        if gain == AsStored.LEAF and self.data and self.data.classes:
            return facts
        if gain == AsStored.LEAF:
            return [*facts, _("value {value}").format(value=decimal(prediction))]
        return facts if np.isnan(gain) else [*facts, _("gain {gain}").format(gain=decimal(gain))]


@presentation.register
def _stored(criterion: AsStored, data: Dataset | None = None) -> Presentation:
    return _Stored(criterion, data, "")
