"""rpart, and its script for R."""

from engine import Rpart
from engine.evaluation.validation_curve import Unit
from engine.methods.rpart.method import RpartPath
from pages.locale import N_, _
from pages.methods import common
from pages.methods.descriptor import Abilities, Descriptor, Kind, Setting
from pages.methods.r_script import r_call, r_fit, r_matrix, r_script, r_vector
from pages.methods.rpart_wording import listing
from pages.methods.script import Recipe, Script, alpha_within, pruning_not_carried


def _script(recipe: Recipe) -> list[str]:
    settings, regression = recipe.settings, recipe.train.regression
    control = {each.name: settings[each.name] for each in DESCRIPTOR.settings if not each.classes_only}
    differences = [_("Where two splits tie, rounding may make R choose the other one.")]
    pruning = []
    if recipe.pruned:
        path = recipe.path
        if isinstance(path, RpartPath) and path.n_leaves[recipe.step] <= recipe.tree.n_leaves:
            cp = alpha_within(path, recipe.step) / float(path.node_risks[0] or 1)
            pruning.append(f"model <- prune(model, cp = {cp})")
        else:
            differences.append(pruning_not_carried())
    arguments = [
        f'method = "{"anova" if regression else "class"}"',
        r_call("control = rpart.control", control),
    ]
    if not regression:
        prior, loss = settings["prior"], settings["loss"]
        parms = {"split": f'"{settings["split"]}"', "prior": prior and r_vector(prior)}
        arguments.append(r_call("parms = list", parms | {"loss": loss and r_matrix(loss, by_row=True)}))
    kind = "vector" if regression else "class"
    ending = ["print(model)", f'predictions <- predict(model, rows, type = "{kind}")']
    return r_script(recipe, "rpart", differences, r_fit("rpart", arguments) + pruning + ending)


_SPLITS = {"gini": N_("Gini"), "information": N_("Entropy (nats)")}
_DEFAULT = N_("rpart's default")

DESCRIPTOR = Descriptor(
    N_("rpart"),
    N_("CART as R runs it: surrogate splits for gaps, and pruning by cp."),
    Rpart,
    (
        Setting("cp", N_("Complexity parameter"), Kind.AMOUNT, 0, 1, main=True, unit=Unit.SHARE),
        Setting("minsplit", common.TO_SPLIT, Kind.WHOLE, 2, main=True, unset=_DEFAULT, unit=Unit.SIZE),
        Setting("minbucket", common.IN_LEAF, Kind.WHOLE, 1, unset=_DEFAULT, unit=Unit.SIZE),
        Setting("maxdepth", common.DEPTH, Kind.WHOLE, 1, 30, unit=Unit.DEPTH),
        Setting("split", common.MEASURE, Kind.CHOICE, options=_SPLITS, classes_only=True),
        Setting("maxsurrogate", N_("Most surrogates"), Kind.WHOLE, 0, 50),
        Setting("prior", N_("Priors"), Kind.CLASS_SHARES, classes_only=True),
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
    script=Script("R (rpart)", "tree.R", _script),
    own_path=Rpart.path,
    listing=listing,
)
