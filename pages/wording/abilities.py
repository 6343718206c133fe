"""What each method can do, in a few words."""

from dataclasses import dataclass

from pages.locale import N_, _


@dataclass(frozen=True)
class Abilities:
    chooses: str
    branches: str
    missing: str
    prunes: str
    extras: str = ""
    numbers: bool = True  # as features
    regression: bool = False

    def takes(self, numbers: bool, regression: bool) -> bool:
        return (self.numbers or not numbers) and (self.regression or not regression)

    def in_words(self) -> dict[str, str]:
        return {
            _("Chooses a split by"): _(self.chooses),
            _("Branches of a split"): _(self.branches),
            _("Numeric features"): _("✓ Yes") if self.numbers else _("✗ Only in bins"),
            _("Numeric target"): _("✓ Yes") if self.regression else _("✗ No"),
            _("Rows with a missing value"): _(self.missing),
            _("Pruning"): _(self.prunes),
            _("Also has"): _(self.extras) if self.extras else "–",
        }


_OWN_LEVEL, _UNPRUNED = N_("Count as one more value"), N_("Does not prune")
_TWO, _SHARED = N_("Always two"), N_("Go down every branch, in fractions")
_IMPURITY, _RATIO = N_("Fall in impurity, usually Gini"), N_("Gain ratio")

# By the ids of the methods, oldest family first.
ABILITIES = {
    "hunt": Abilities(N_("The order that you set"), N_("Two, or one for each value"), _OWN_LEVEL, _UNPRUNED),
    "id3": Abilities(N_("Information gain"), N_("One for each value"), _OWN_LEVEL, _UNPRUNED, numbers=False),
    "c45": Abilities(_RATIO, N_("One for each value, or two"), _SHARED, N_("By estimated errors")),
    "c50": Abilities(
        _RATIO,
        N_("One for each group of values"),
        _SHARED,
        N_("By estimated errors, then globally"),
        N_("Boosting, rules, costs and winnowing"),
    ),
    "cart": Abilities(
        _IMPURITY,
        _TWO,
        N_("Go to the side that scores better"),
        N_("Cost-complexity, if you ask"),
        N_("Class weights and costs"),
        regression=True,
    ),
    "rpart": Abilities(
        _IMPURITY,
        _TWO,
        N_("Follow surrogate splits"),
        N_("Cost-complexity, by cp"),
        N_("Priors and costs"),
        regression=True,
    ),
}
