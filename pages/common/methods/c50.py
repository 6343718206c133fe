"""C5.0, and its script for R."""

from collections.abc import Iterator
from dataclasses import replace

from engine import C50
from engine.dataset import Dataset
from engine.evaluation.grids import Unit
from pages.common.locale import N_, _
from pages.common.methods import common
from pages.common.methods.descriptor import Abilities, Descriptor, Kind, Setting, Variant
from pages.common.methods.r_script import r_call, r_fit, r_matrix, r_script, r_value
from pages.common.methods.script import Recipe, Script, Settings, pruning_not_carried


def _call(settings: Settings, data: Dataset) -> list[str]:
    control = {
        "subset": settings["subset"],
        "winnow": settings["winnow"],
        "noGlobalPruning": not settings["global_pruning"],
        "CF": settings["confidence"],
        "minCases": settings["min_cases"],
        "earlyStopping": settings["early_stopping"],
    }
    if any(feature.name == "outcome" for feature in data.features):  # C5.0's own name for the target
        control["label"] = 'make.unique(c(names(train), "outcome"), "_")[ncol(train) + 1]'
    arguments = [f"trials = {settings['trials']}", f"rules = {r_value(settings['rules'])}"]
    arguments.append(r_call("control = C5.0Control", control))
    costs = []
    if loss := settings["loss"]:
        costs = [
            f"costs <- {r_matrix(loss, by_row=False)}  # " + _("C50 has the true class in the columns"),
            "dimnames(costs) <- rep(list(levels(train[[target]])), 2)",
        ]
        arguments.append("costs = costs")
    return costs + r_fit("C5.0", arguments)


def _script(recipe: Recipe) -> list[str]:
    ending = ["print(summary(model))", "predictions <- predict(model, rows)"]
    return r_script(recipe, "C50", _call(recipe.settings, recipe.train) + ending)


def _differences(recipe: Recipe) -> Iterator[str]:
    yield _(
        "SplitLab's rules, winnowing, costs and early end of boosting follow published descriptions, "
        "and can differ from C5.0's own."
    )
    yield _("C5.0 may refuse labels that hold punctuation or accents.")
    if recipe.pruned:
        yield pruning_not_carried()


DESCRIPTOR = Descriptor(
    N_("C5.0"),
    N_(
        "C4.5's successor: it merges categories into groups, and can boost or make rules. Its rules, "
        "winnowing and costs follow published descriptions, so they can differ from the real program's."
    ),
    C50,
    (
        Setting("trials", N_("Boosting trials"), Kind.WHOLE, 1, 100, main=True, unit=Unit.COUNT),
        Setting("rules", N_("Make a rule set"), Kind.FLAG, main=True),
        Setting("subset", N_("Group categories"), Kind.FLAG, main=True),
        replace(common.CONFIDENCE, main=False, most=1),
        replace(common.MIN_CASES, main=False),
        Setting("global_pruning", N_("Global pruning"), Kind.FLAG, prunes=True),
        Setting("winnow", N_("Winnow the features first"), Kind.FLAG),
        Setting("early_stopping", N_("Let boosting stop early"), Kind.FLAG),
        common.LOSS,
    ),
    Abilities(
        common.BY_RATIO,
        N_("One for each group of categories"),
        common.SHARED_OUT,
        N_("By estimated errors, then globally"),
        N_("Boosting, rules, costs and winnowing"),
    ),
    {"c50_boosted": Variant(N_("boosted"), {"trials": 10})},
    Script("R (C50)", "tree.R", _call, _script, _differences),
)
