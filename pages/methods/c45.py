"""C4.5, and its script for Weka's J48 in R."""

from engine import C45
from pages.locale import N_, _
from pages.methods import common
from pages.methods.descriptor import Abilities, Descriptor, Kind, Setting, Variant
from pages.methods.r_script import r_call, r_fit, r_script
from pages.methods.script import Recipe, Script, pruning_not_carried


def _script(recipe: Recipe) -> list[str]:
    settings = recipe.settings
    control = {"M": settings["min_cases"], "B": not settings["multiway"]}
    pruning = {"C": settings["confidence"], "S": not settings["subtree_raising"]}
    control |= pruning if settings["pruned"] else {"U": True}
    differences = [
        _("RWeka needs Java. SplitLab follows Weka 3.6, and a later J48 may differ in details."),
        *([pruning_not_carried()] if recipe.pruned else []),
    ]
    fit = r_fit("J48", ["na.action = na.pass", r_call("control = Weka_control", control)])
    return r_script(
        recipe, "RWeka", differences, [*fit, "print(model)", "predictions <- predict(model, rows)"]
    )


DESCRIPTOR = Descriptor(
    N_("C4.5"),
    N_("Gain ratio, gaps shared among the branches, and pruning by estimated errors, as in Weka's J48."),
    C45,
    (
        common.CONFIDENCE,
        common.MIN_CASES,
        common.MULTIWAY,
        Setting("pruned", N_("Prune"), Kind.FLAG),
        Setting("subtree_raising", N_("Raise subtrees"), Kind.FLAG, prunes=True),
    ),
    Abilities(
        common.BY_RATIO, N_("One for each value, or two"), common.SHARED_OUT, N_("By estimated errors")
    ),
    {"c45_binary": Variant(N_("two-way"), {"multiway": False})},
    Script("R (RWeka)", "tree.R", _script),
)
