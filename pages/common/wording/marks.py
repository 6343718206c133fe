"""What a student is told about a reply."""

from engine.impurity import Criterion
from engine.practice.answers import PLACES
from engine.practice.questions import Mark
from pages.common.locale import N_, _
from pages.common.wording.criteria import presentation

_FEEDBACK = {
    Mark.RIGHT: N_("Right."),
    Mark.BLANK: N_("No answer yet."),
    Mark.UNREADABLE: N_("That cannot be read as a number. Write it like 0.375, 0,375 or 3/8."),
    Mark.WRONG: N_("That is not it."),
    Mark.ROUNDING: N_("Close: rounding explains the difference. Keep more decimals, in every step."),
    Mark.UNWEIGHTED: N_(
        "It looks as if the children were not weighted. Each counts by its share of the rows."
    ),
    Mark.WEIGHTS_SWAPPED: N_("It looks as if each child was given the other child's weight."),
    Mark.LOG_2: N_("That comes from logarithms in base 2. Here they are natural logarithms (ln)."),
    Mark.LOG_E: N_("That comes from natural logarithms (ln). Here they are in base 2: log₂ p = ln p / ln 2."),
    Mark.LOG_10: N_("That comes from logarithms in base 10, which is what a calculator's log key gives."),
    Mark.SIGN: N_("The size is right, but the sign is not."),
    Mark.NOT_FROM_ONE: N_("One step is missing: take that number away from 1."),
    Mark.OTHER_MEASURE: N_("That is the impurity by another measure. Check which one is asked for."),
    Mark.GAIN_FOR_IMPURITY: N_("That is how much the impurity decreases. Give what is left after the split."),
    Mark.IMPURITY_FOR_GAIN: N_("That is the weighted impurity. Subtract it from the node's impurity."),
    Mark.MEAN_FOR_SUM: N_("That is the mean of the squares. Give their sum, without dividing by the rows."),
    Mark.OTHER_BRANCH: N_("That number belongs to another branch. Check which rows go where."),
    Mark.HIGHEST_FOR_LOWEST: N_("You chose the highest value, but here the lowest wins."),
    Mark.LOWEST_FOR_HIGHEST: N_("You chose the lowest value, but here the highest wins."),
    Mark.VALUES_FOR_MIDPOINTS: N_("Those are the values themselves. A threshold lies halfway between two."),
    Mark.UNSORTED: N_("Those are midpoints in the table's order. Sort the values first, and drop repeats."),
    Mark.TOO_FEW: N_("Those are right, but some are missing."),
    Mark.TOO_MANY: N_("They are all there, but so is an extra one. None lies between equal values."),
    Mark.ON_THE_THRESHOLD: N_("A value exactly on a threshold takes the ≤ branch, not the other."),
    Mark.OTHER_CLASS: N_("That is the figure for the other class."),
    Mark.ALL_LEAVES: N_("You divided by all the branch's leaves. One leaf remains, so divide by one fewer."),
    Mark.NOT_PER_LEAF: N_("That is the number of errors added. Divide it by the number of leaves saved."),
    Mark.PER_ROW: N_("That is α per row, as scikit-learn scales it. Here errors are counted, not averaged."),
    Mark.AXES_SWAPPED: N_(
        "It looks as if the axes were swapped. Check which is the truth and which the prediction."
    ),
    Mark.ROWS_FOR_WEIGHTS: N_("That is the share of the rows that are wrong. Add up their weights instead."),
    Mark.RIGHT_FOR_WRONG: N_("That is the weight of the right rows. ε is the weight of the wrong ones."),
    Mark.ALPHA_HALVED: N_("That is α with the factor ½ of many textbooks. Here it is asked for without it."),
    Mark.ALPHA_NOT_HALVED: N_("That is α as scikit-learn has it. Here it is asked for with the factor ½."),
    Mark.CONVENTIONS_MIXED: N_(
        "That mixes two conventions. When α has the ½, the right rows are also multiplied by exp(−α)."
    ),
    Mark.NOT_NORMALISED: N_("One step is missing: divide by the sum of all the new weights."),
    Mark.RESIDUAL_SIGN: N_("The sign is the wrong way round: a residual is the target less the prediction."),
    Mark.SUM_FOR_MEAN: N_("That is the sum of the leaf's residuals. Divide it by the leaf's rows."),
    Mark.TARGET_FOR_RESIDUAL: N_("That is the mean of the targets. This tree is fitted to the residuals."),
    Mark.RESIDUAL_FOR_LEAF: N_("That uses the row's own residual. Use the value of its leaf."),
    Mark.NO_RATE: N_("The learning rate is missing: multiply the leaf value by it before you add."),
    Mark.NO_START: N_("That is only the change. Add it to the prediction so far."),
    Mark.SQUARES_ADDED: N_("That comes from Σr². Add the residuals first and then square: (Σr)²."),
    Mark.NO_LAMBDA: N_("It looks as if λ was left out of the denominator."),
    Mark.PARENT_KEPT: N_("One step is missing: take the parent's score away from the children's."),
    Mark.GAIN_HALVED: N_(
        "That has the factor ½ of the XGBoost paper. The program, like SplitLab, leaves it out."
    ),
    Mark.SCORE_FOR_VALUE: N_("That is the similarity score. For the leaf value, the sum is not squared."),
    Mark.VOTE_FOR_MEAN: N_("That comes from counting the votes. Here the probabilities are averaged."),
    Mark.MEAN_FOR_VOTE: N_(
        "That comes from the mean probability. In a vote each tree counts once, however sure it is."
    ),
    Mark.EQUAL_SHARES: N_("That gives each branch a half. Share the row as the training rows were shared."),
    Mark.FIRST_ORDER_ONLY: N_("That is what it adds when it comes first. Average it with what it adds last."),
    Mark.LAST_ORDER_ONLY: N_("That is what it adds when it comes last. Average it with what it adds first."),
    Mark.ORDERS_ADDED: N_("That is the sum of its two contributions. Each has a weight of 1/2."),
    Mark.CLASSES_FOR_BRANCHES: N_(
        "That is the entropy of the classes. Split information takes each branch's share of the rows."
    ),
    Mark.EQUAL_BRANCHES: N_("That takes the branches to be of one size. Count the rows in each."),
    Mark.GAIN_FOR_RATIO: N_("One step is missing: divide the gain by the split information."),
    Mark.RATIO_INVERTED: N_("The ratio is upside down: the gain goes on top."),
    Mark.OVER_ENTROPY: N_("You divided by the node's entropy. Divide by the split information."),
    Mark.SIDES_SWAPPED: N_("A cut has its sides swapped. The ≤ branch lies to the left, or below."),
    Mark.CUT_ACROSS: N_("A cut runs too far. A split divides only the region of its own node."),
    Mark.FEATURES_SWAPPED: N_(
        "The features are swapped. A split on the horizontal feature makes a vertical cut."
    ),
}


def diagnosis(mark: Mark) -> str:
    return _(_FEEDBACK[mark])


def feedback(mark: Mark) -> str:
    sign = "✓ " if mark is Mark.RIGHT else "✗ " if mark.is_wrong else ""
    return sign + diagnosis(mark)


def convention(criterion: Criterion) -> str:
    """Which measure is meant, with its logarithm and its constants."""
    presented = presentation(criterion)
    return " ".join([_(presented.convention), *presented.constants()])


def how_to_answer(places: int = PLACES, tiny: bool = False) -> str:
    if places != PLACES:
        return _("These numbers need {places} decimals, after a point or a comma.").format(places=places)
    usual = _("Answer with a fraction or to three decimals, with a point or a comma.")
    small = _("Give a tiny number with three digits, as in 1.23e-8.")
    return f"{usual} {small}" if tiny else usual
