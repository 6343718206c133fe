"""C4.5, and its script for Weka's J48 in R."""

from collections.abc import Iterator

from engine import C45
from engine.dataset import Dataset
from pages.common.locale import N_, _
from pages.common.methods import common
from pages.common.methods.descriptor import Abilities, Descriptor, Kind, Setting, Variant
from pages.common.methods.r_script import r_call, r_fit, r_script
from pages.common.methods.script import Recipe, Script, Settings, pruning_not_carried


def _call(settings: Settings, data: Dataset) -> list[str]:
    control = {"M": settings["min_cases"], "B": not settings["multiway"]}
    pruning = {"C": settings["confidence"], "S": not settings["subtree_raising"]}
    control |= pruning if settings["pruned"] else {"U": True}
    return r_fit("J48", ["na.action = na.pass", r_call("control = Weka_control", control)])


def _script(recipe: Recipe) -> list[str]:
    ending = ["print(model)", "predictions <- predict(model, rows)"]
    return r_script(recipe, "RWeka", _call(recipe.settings, recipe.train) + ending)


def _differences(recipe: Recipe) -> Iterator[str]:
    yield _("RWeka needs Java. SplitLab follows Weka 3.6, and a later J48 may differ in details.")
    if recipe.pruned:
        yield pruning_not_carried()


DESCRIPTOR = Descriptor(
    N_("C4.5"),
    N_("Gain ratio, missing values shared among the branches, and error-based pruning, as in Weka's J48."),
    C45,
    (
        common.CONFIDENCE,
        common.MIN_CASES,
        common.MULTIWAY,
        Setting("pruned", N_("Prune"), Kind.FLAG),
        Setting("subtree_raising", N_("Subtree raising"), Kind.FLAG, prunes=True),
    ),
    Abilities(
        common.BY_RATIO, N_("One for each category, or two"), common.SHARED_OUT, N_("By estimated errors")
    ),
    {"c45_binary": Variant(N_("two-way"), {"multiway": False})},
    Script("R (RWeka)", "tree.R", _call, _script, _differences),
)
