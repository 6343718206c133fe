"""Stopping early against growing in full and pruning, with CART on the same rows."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from engine.dataset import Dataset
from engine.evaluation.cross_validation import Folds, validate_path
from engine.evaluation.errors import mean_error
from engine.methods.cart import Cart
from engine.pruning.scales import Scale
from engine.splits import GREEDY
from engine.tree import Tree

SIGNIFICANCE = 0.05


class Approach(Enum):
    FULL = auto()
    MINIMUM_DECREASE = auto()
    CHI_SQUARED = auto()
    PRUNED = auto()


@dataclass(frozen=True)
class Contestant:
    tree: Tree
    training: float
    test: float | None


@dataclass(frozen=True)
class StoppingContest:
    price: float  # of a leaf, per row: both `ccp_alpha` and `min_impurity_decrease`
    contestants: dict[Approach, Contestant]

    @property
    def stopped(self) -> list[Approach]:
        return [
            approach
            for approach in (Approach.MINIMUM_DECREASE, Approach.CHI_SQUARED)
            if approach in self.contestants
        ]

    @property
    def too_soon(self) -> list[Approach]:
        """The stops that leave a smaller tree than pruning does, and a worse one on the test set."""
        pruned = self.contestants[Approach.PRUNED]
        return [
            approach
            for approach in self.stopped
            if self.contestants[approach].tree.n_leaves < pruned.tree.n_leaves
            and (self.contestants[approach].test or 0) > (pruned.test or 0)
        ]


def stop_or_prune(train: Dataset, test: Dataset, folds: Folds) -> StoppingContest:
    """Cross-validation sets the price of a leaf, by the one-standard-error rule.

    Pruning asks that price of a whole branch once it is grown; the minimum impurity decrease asks it
    of each split at once.
    """
    cart = Cart(criterion="squared_error" if train.regression else "gini")
    path = cart.learn(train, GREEDY).pruning_path()
    step = validate_path(cart, train, path, folds).one_standard_error
    # The root's range of α has no end, so it has no middle either.
    typical = float(min(path.typical_alphas[step], 2 * path.alphas[-1]))
    price = Scale.CCP_ALPHA.value_for(path, step, typical if path.alphas[step] else None)
    trees = {
        Approach.FULL: path.tree,
        Approach.MINIMUM_DECREASE: replace(cart, min_impurity_decrease=price).learn(train, GREEDY),
    }
    if not train.regression:
        trees[Approach.CHI_SQUARED] = replace(cart, significance=SIGNIFICANCE).learn(train, GREEDY)
    trees[Approach.PRUNED] = path.subtree(step)

    def contestant(tree: Tree) -> Contestant:
        return Contestant(tree, mean_error(tree, train), mean_error(tree, test) if len(test) else None)

    return StoppingContest(price, {approach: contestant(tree) for approach, tree in trees.items()})
