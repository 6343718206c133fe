"""The words for the shared engine's plans and reasons to stop."""

from engine.candidates import Plan
from engine.checks import Unsuitable
from engine.impurity import Criterion
from engine.node import (
    DepthLimit,
    Empty,
    LeafLimit,
    NoSplitAllowed,
    NothingToSplit,
    OutOfBudget,
    Pruned,
    Pure,
    SmallDecrease,
    StoppedByUser,
    TooFewRows,
)
from engine.terms import Named
from pages.common.locale import N_, _
from pages.common.wording.criteria import presentation
from pages.common.wording.numbers import count, told_apart
from pages.common.wording.phrases import phrase


def quantity_name(criterion: Criterion, quantity: Named) -> str:
    return presentation(criterion).name(quantity)


_PLANS = {
    Plan.CUTS: N_(
        "Sort the rows by {feature}: a threshold lies halfway between each two neighbouring values."
    ),
    Plan.ALL_GROUPINGS: N_(
        "The values of {feature} can be put into two groups in several ways, and we try each."
    ),
    Plan.ORDERED_LEVELS: N_(
        "Order the values of {feature} by their mean or their share of one class, and split along that order."
    ),
    Plan.RANKED_LEVELS: N_(
        "The values of {feature} have an order, so a split can only cut that order in two."
    ),
    Plan.PROJECTED_LEVELS: N_(
        "{feature} has too many groupings to try. Its values are ordered along the direction in which their "
        "class shares differ most, a shortcut that can miss the best grouping."
    ),
    Plan.BRANCH_PER_LEVEL: N_("Each value of {feature} gets a branch of its own."),
    Plan.MERGED_LEVELS: N_(
        "Start with a branch for each value of {feature}, then keep merging the two that lose the least "
        "information gain."
    ),
    Plan.DRAWN: N_("The splits to try on {feature} are drawn at random."),
    Plan.GIVEN: N_("These are the splits on {feature} that the method allows."),
}


def plan_text(plan: Plan, feature: str) -> str:
    return _(_PLANS[plan]).format(feature=feature)


@phrase.register
def _pure(stop: Pure) -> str:
    return _("It is pure: all its rows have the same answer.")


@phrase.register
def _empty(stop: Empty) -> str:
    return _("No row reaches it, so it answers as its parent does.")


@phrase.register
def _nothing(stop: NothingToSplit) -> str:
    return _("Its rows have different answers, but for this method no feature tells them apart.")


@phrase.register
def _depth(stop: DepthLimit) -> str:
    return _("It lies at the maximum depth, {depth}.").format(depth=stop.depth)


@phrase.register
def _few(stop: TooFewRows) -> str:
    return _("It has fewer rows than the minimum samples to split, {minimum}.").format(
        minimum=count(stop.minimum)
    )


@phrase.register
def _none_allowed(stop: NoSplitAllowed) -> str:
    return _("Every split would leave too few rows in a branch.")


@phrase.register
def _small(stop: SmallDecrease) -> str:
    sentence = _(
        "Its best impurity decrease times its share of the rows is {decrease}, "
        "below the minimum impurity decrease, {minimum}."
    )
    decrease, minimum = told_apart(stop.decrease, stop.minimum, 4)
    return sentence.format(decrease=decrease, minimum=minimum)


@phrase.register
def _leaves(stop: LeafLimit) -> str:
    sentence = _("The tree has reached its maximum leaf nodes, {leaves}: better splits came first.")
    return sentence.format(leaves=stop.leaves)


@phrase.register
def _budget(stop: OutOfBudget) -> str:
    return _("The tree had used up its budget of work, so growth stopped early.")


@phrase.register
def _by_user(stop: StoppedByUser) -> str:
    return _("You chose to stop here.")


@phrase.register
def _pruned(stop: Pruned) -> str:
    return _("Its branch was pruned.")


@phrase.register
def _unsuitable(error: Unsuitable) -> str:
    return _("This method's settings do not fit the table: {detail}").format(detail=error)
