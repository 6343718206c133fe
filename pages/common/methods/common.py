"""The settings and words that several descriptors share."""

from engine.evaluation.grids import Unit
from pages.common.locale import N_
from pages.common.methods.descriptor import ABOVE_ZERO, Kind, Setting

MEASURE, DEPTH = N_("Impurity measure"), N_("Maximum depth")
TO_SPLIT, IN_LEAF = N_("Minimum samples to split"), N_("Minimum samples per leaf")

_CRITERIA = {
    "gini": N_("Gini"),
    "entropy": N_("Entropy (bits)"),
    "entropy_nats": N_("Entropy (nats)"),
    "error": N_("Misclassification error"),
}

CRITERION = Setting("criterion", MEASURE, Kind.CHOICE, options=_CRITERIA, main=True, classes_only=True)
LOSS = Setting("loss", N_("Loss matrix"), Kind.LOSS, classes_only=True)
MAX_DEPTH = Setting("max_depth", DEPTH, Kind.WHOLE, 0, main=True, unit=Unit.DEPTH)
MULTIWAY = Setting("multiway", N_("A branch for each category"), Kind.FLAG, main=True)
CONFIDENCE = Setting(
    "confidence",
    N_("Confidence factor"),
    Kind.AMOUNT,
    ABOVE_ZERO,
    0.5,
    main=True,
    unit=Unit.PROBABILITY,
    prunes=True,
)
MIN_CASES = Setting("min_cases", N_("Minimum samples per branch"), Kind.WHOLE, 1, main=True, unit=Unit.SIZE)

BY_IMPURITY, BY_RATIO = N_("Impurity decrease, usually Gini"), N_("Gain ratio")
ALWAYS_TWO, UNPRUNED = N_("Always two"), N_("Does not prune")
OWN_LEVEL, SHARED_OUT = N_("Count as one more category"), N_("Go down every branch, in fractions")
