"""The kinds of feature importance that are counted from a model's splits."""

from engine.importance import Importance
from pages.common.locale import N_, _

# Each kind's name, and how a feature earns it.
_KINDS = {
    Importance.IMPURITY: (
        N_("Impurity decrease"),
        N_("Each split lowers rows × impurity, and that decrease goes to the feature that it asks about."),
    ),
    Importance.TOTAL_GAIN: (
        N_("Total gain"),
        N_("Each split's gain in fitting the residuals goes to the feature that it asks about."),
    ),
    Importance.MEAN_GAIN: (
        N_("Mean gain"),
        N_("A feature earns the mean gain of its splits, however many or few they are."),
    ),
    Importance.SPLITS: (
        N_("Number of splits"),
        N_("A feature earns 1 for each of its splits, however much or little they gain."),
    ),
    Importance.VALUE_CHANGE: (
        N_("Change in the leaf values"),
        N_(
            "A feature earns the squared differences between the leaves that it "
            "parts, weighted by their rows."
        ),
    ),
}


def importance_name(kind: Importance) -> str:
    return _(_KINDS[kind][0])


def importance_meaning(kind: Importance) -> str:
    return _(_KINDS[kind][1])
