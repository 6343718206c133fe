"""rpart, and its script for R."""

import textwrap
from collections.abc import Iterable, Iterator

from engine import Rpart
from engine.dataset import Dataset
from engine.evaluation.grids import Unit
from engine.methods.rpart.method import RpartPath
from engine.methods.rpart.tree import RpartTree
from engine.node import Chooser
from engine.pruning.scales import Scale
from pages.common.locale import N_, _
from pages.common.methods import common
from pages.common.methods.descriptor import Abilities, Descriptor, Kind, Setting
from pages.common.methods.r_script import r_call, r_fit, r_matrix, r_script, r_vector
from pages.common.methods.rpart_wording import listing
from pages.common.methods.script import Recipe, Script, Settings, pruning_not_carried


def _call(settings: Settings, data: Dataset) -> list[str]:
    control = {each.name: settings[each.name] for each in DESCRIPTOR.settings if not each.classes_only}
    arguments = [
        f'method = "{"anova" if data.regression else "class"}"',
        r_call("control = rpart.control", control),
    ]
    if data.regression:
        return r_fit("rpart", arguments)
    prior, loss, priors = settings["prior"], settings["loss"], []
    if prior:
        # The others add up to at least a half, so that subtracting them from 1 rounds nothing.
        least = prior.index(min(prior)) + 1
        priors = [
            f"prior <- {r_vector(prior)}",
            f"prior[{least}] <- 1 - sum(prior[-{least}])  # " + _("R needs a sum of exactly 1"),
        ]
    parms = {"split": f'"{settings["split"]}"', "prior": prior and "prior"}
    arguments.append(r_call("parms = list", parms | {"loss": loss and r_matrix(loss, by_row=True)}))
    return priors + r_fit("rpart", arguments)


def _wrapped(numbers: Iterable[int]) -> list[str]:
    return textwrap.wrap(", ".join(map(str, numbers)), 96, initial_indent="  ", subsequent_indent="  ")


def _cross_validation(recipe: Recipe) -> list[str]:
    if len(recipe.train) < 2:
        return []
    return [
        "folds <- c(  # " + _("SplitLab's, so that xerror can be compared"),
        *_wrapped(recipe.fold_numbers() + 1),
        ")",
        "printcp(update(model, control = modifyList(model$control, list(xval = folds))))",
    ]


def _pruning(recipe: Recipe) -> list[str]:
    """By cp if that can give the chosen tree. If not, R grows all that it can and cuts at its leaves."""
    path, chosen = recipe.path, recipe.chosen
    if isinstance(path, RpartPath) and chosen.n_leaves <= recipe.tree.n_leaves:
        cp = Scale.CP.value_for(path, recipe.step) if recipe.step else recipe.settings["cp"]
        return [f"model <- prune(model, cp = {cp})"]
    if not recipe.pruned or Chooser.USER in chosen.grown.nodes.chosen_by.tolist():
        return []
    leaves = sorted(number for node, number in RpartTree.of(chosen).listed() if chosen.is_leaf[node])
    return [
        "# " + _("The tree that you chose: lower cp so that no split is lost, then cut at its leaves."),
        "model <- update(model, control = modifyList(model$control, list(cp = -1)))",
        "leaves <- c(",
        *_wrapped(leaves),
        ")",
        "model <- snip.rpart(model, toss = leaves)",
    ]


def _script(recipe: Recipe) -> list[str]:
    kind = "vector" if recipe.train.regression else "class"
    ending = ["print(model)", f'predictions <- predict(model, rows, type = "{kind}")']
    body = _call(recipe.settings, recipe.train) + _cross_validation(recipe) + _pruning(recipe) + ending
    return r_script(recipe, "rpart", body, cuts_in_order=True)


def _differences(recipe: Recipe) -> Iterator[str]:
    if recipe.pruned and not _pruning(recipe):
        yield pruning_not_carried()


_SPLITS = {"gini": N_("Gini"), "information": N_("Entropy (nats)")}
_SURROGATE_USES = {
    2: N_("Follows surrogates, then the majority"),
    1: N_("Follows surrogates, or stops"),
    0: N_("Stops at the node"),
}
_SURROGATE_STYLES = {0: N_("All the rows"), 1: N_("The rows where it is known")}
_DEFAULT = N_("rpart's default")

DESCRIPTOR = Descriptor(
    N_("rpart"),
    N_("CART as R runs it: surrogate splits for missing values, and pruning by cp."),
    Rpart,
    (
        Setting("cp", N_("Complexity parameter"), Kind.AMOUNT, -1e9, main=True, unit=Unit.SHARE),
        Setting("minsplit", common.TO_SPLIT, Kind.WHOLE, 0, main=True, unset=_DEFAULT, unit=Unit.SIZE),
        Setting("minbucket", common.IN_LEAF, Kind.WHOLE, 0, unset=_DEFAULT, unit=Unit.SIZE),
        Setting("maxdepth", common.DEPTH, Kind.WHOLE, 1, 30, unit=Unit.DEPTH),
        Setting("split", common.MEASURE, Kind.CHOICE, options=_SPLITS, classes_only=True),
        Setting("maxsurrogate", N_("Maximum surrogate splits"), Kind.WHOLE, 0, unit=Unit.COUNT),
        Setting("usesurrogate", N_("A row with a missing value"), Kind.CHOICE, options=_SURROGATE_USES),
        Setting("surrogatestyle", N_("A surrogate is judged on"), Kind.CHOICE, options=_SURROGATE_STYLES),
        Setting("prior", N_("Prior probabilities"), Kind.CLASS_SHARES, classes_only=True),
        common.LOSS,
    ),
    Abilities(
        common.BY_IMPURITY,
        common.ALWAYS_TWO,
        N_("Follow surrogate splits"),
        N_("Cost-complexity, by cp"),
        N_("Priors and costs"),
        regression=True,
    ),
    script=Script("R (rpart)", "tree.R", _call, _script, _differences),
    own_path=Rpart.path,
    listing=listing,
)
