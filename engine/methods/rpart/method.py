"""CART as R's rpart does it: priors, losses by altered priors, surrogate splits, and pruning by `cp`."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from engine import checks
from engine.arrays import Floats
from engine.checks import Unsuitable
from engine.dataset import Dataset, Inputs, holds_numbers
from engine.evaluation.cross_validation import Folds, validate_path
from engine.growth import grow
from engine.impurity import CRITERIA
from engine.methods.rpart.grower import RpartGrower
from engine.methods.rpart.one_pass import complexities
from engine.methods.rpart.tree import RpartTree
from engine.model import Method
from engine.predictor import Loss, WrongClassCount, checked_loss, loss_for
from engine.pruning.cost_complexity import PruningPath, Risk, node_risks
from engine.rows import Rows
from engine.splits import Imposed
from engine.tree import Tree
from engine.workload import Workload

SPLITS = {"gini": CRITERIA["gini"], "information": CRITERIA["entropy_nats"]}
DEEPEST = 30


class CostlessClass(Unsuitable):
    """A row of the loss matrix is all zeros, so the search would give that class no weight."""

    def __init__(self, label: Hashable) -> None:
        super().__init__(f"loss makes no mistake on class {label!r} cost anything")
        self.label = label


class NothingKnown(Unsuitable):
    def __init__(self) -> None:
        super().__init__("no row has a value for any feature")


@dataclass(frozen=True, kw_only=True)
class Rpart(Method):
    method: Literal["class", "anova"] | None = None  # by default, "anova" for a numeric target
    split: str = "gini"
    minsplit: int | None = None  # 20, or three times a given minbucket
    minbucket: int | None = None  # a third of minsplit
    cp: float = 0.01  # below 0, even the splits that lower no risk stay
    maxdepth: int = DEEPEST
    maxsurrogate: int = 5
    usesurrogate: int = (
        2  # a row with a missing value 0: stops; 1: follows the surrogates; 2: and then the larger side
    )
    surrogatestyle: int = 0  # 1: a surrogate is judged only on the rows where it is known
    prior: Sequence[float] | None = None
    loss: Loss | None = None  # [true class][predicted class]

    def __post_init__(self) -> None:
        checks.one_of("method", self.method, [None, "class", "anova"])
        checks.one_of("split", self.split, list(SPLITS))
        checks.whole("minsplit", self.minsplit, 0, optional=True)
        checks.whole("minbucket", self.minbucket, 0, optional=True)
        checks.within("cp", self.cp, -math.inf)
        checks.whole("maxdepth", self.maxdepth, 1)
        checks.within("maxdepth", self.maxdepth, 1, DEEPEST)
        checks.whole("maxsurrogate", self.maxsurrogate, 0)
        checks.one_of("usesurrogate", self.usesurrogate, [0, 1, 2])
        checks.one_of("surrogatestyle", self.surrogatestyle, [0, 1])
        if self.prior is not None:
            object.__setattr__(self, "prior", _checked_prior(self.prior))
        if self.loss is not None:
            object.__setattr__(self, "loss", checked_loss(self.loss))

    @property
    def sizes(self) -> tuple[int, int]:
        """`minsplit` and `minbucket`, each taking its default from the other."""
        minsplit = self.minsplit
        if minsplit is None:
            minsplit = 20 if self.minbucket is None else 3 * self.minbucket
        return minsplit, round(minsplit / 3) if self.minbucket is None else self.minbucket

    if TYPE_CHECKING:

        def fit(self, X: Inputs, y: ArrayLike, sample_weight: ArrayLike | None = None) -> RpartTree: ...

    def regresses(self, y: ArrayLike) -> bool:
        if self.method:
            return self.method == "anova"
        return holds_numbers(y)

    def workload(self, data: Dataset) -> Workload:
        return Workload(max_depth=self.maxdepth, min_leaf=self.sizes[1], settings=("maxdepth",))

    def grower(self, data: Dataset, whole: RpartGrower | None = None) -> RpartGrower:
        """Rows with no feature at all get weight 0, which leaves them out.

        A fold keeps the class weights of the `whole` table, and its α in proportion to the rows.
        """
        cases = replace(data, weights=data.weights * ~np.isnan(data.values).all(axis=0))
        if data.weights.any() and not cases.weights.any():
            raise NothingKnown
        loss, by_prior = loss_for(data, self.loss), whole.by_prior if whole else self._by_prior(cases)
        minsplit, minbucket = self.sizes
        grower = RpartGrower(
            data=cases if data.regression else _altered(cases, by_prior, loss),
            criterion=CRITERIA["squared_error"] if data.regression else SPLITS[self.split],
            max_depth=self.maxdepth,
            min_split=minsplit,
            min_leaf=minbucket,
            loss=loss,
            cases=cases,
            by_prior=by_prior,
            alpha=0.0,
            max_surrogates=self.maxsurrogate,
            use_surrogates=self.usesurrogate,
            among_known=self.surrogatestyle == 1,
        )
        root = grower.contents(Rows.of(grower.data, features=()))
        if whole:
            return replace(
                grower, alpha=whole.alpha * float(root.n[0]) / np.count_nonzero(whole.data.weights)
            )
        return replace(grower, alpha=self.cp * float(grower.risks(root)[0]))

    def _by_prior(self, cases: Dataset) -> Floats:
        """prior[k] × n / n[k]."""
        if self.prior is None:
            return np.ones(len(cases.classes))
        if len(self.prior) != len(cases.classes):
            raise WrongClassCount("prior", len(self.prior), len(cases.classes))
        totals = cases.class_totals(cases.weights)
        return np.array(self.prior) * totals.sum() / np.where(totals > 0, totals, np.inf)

    def learn(self, data: Dataset, imposed: Imposed) -> RpartTree:
        path = self.path(RpartTree.of(grow(self.grower(data), imposed)))
        return RpartTree.of(path.prune(path.alpha))

    def path(self, tree: Tree) -> "RpartPath":
        """The one-pass sequence of the tree as it was grown."""
        grown = tree.grown
        assert isinstance(grown.grower, RpartGrower)
        found = complexities(grown, node_risks(grown, Risk.LOSS).tolist(), grown.grower.alpha)
        return RpartPath.from_collapses(grown, Risk.LOSS, found)

    def matching_path(self, path: PruningPath, data: Dataset) -> PruningPath:
        if not isinstance(path, RpartPath):
            return super().matching_path(path, data)
        grown = RpartTree.of(grow(self.grower(data, path.grower)))
        return self.path(grown.for_held_out_rows() if self.usesurrogate == 2 else grown)

    def cp_table(self, tree: Tree, folds: Folds | None = None) -> pd.DataFrame:
        """rpart's table, from the root alone to the fitted tree. Its index is the step of `path`."""
        path = self.path(tree)
        root = path.node_risks[0] or math.nan
        cps = np.append(np.maximum(path.cps[:-1], self.cp), path.cps[-1])
        if self.cp < 0 and len(path) > 1:
            cps[0] = self.cp
        table = pd.DataFrame({"cp": cps, "nsplit": path.n_leaves - 1, "rel_error": path.risks / root})
        if folds is not None:
            validated = validate_path(self, path.grower.cases, path, folds)
            table["xerror"] = validated.errors * path.total_weight / root
            table["xstd"] = validated.standard_errors * path.total_weight / root
        return table.iloc[path.step(path.alpha) :].iloc[::-1]


class RpartPath(PruningPath):
    """The steps before the one that `cp` selects undo what rpart itself has already pruned."""

    @property
    def grower(self) -> RpartGrower:
        assert isinstance(self.tree.grower, RpartGrower)
        return self.tree.grower

    @property
    def alpha(self) -> float:
        return self.grower.alpha

    def step(self, alpha: float) -> int:
        """Even α = 0 cuts the splits that save nothing."""
        return super().step(alpha or np.finfo(float).tiny)

    @property
    def typical_alphas(self) -> Floats:
        """The fitted tree's range starts at `cp`, and the root stands at ten times the start of its own."""
        starts, fitted = self.alphas.copy(), self.step(self.alpha)
        starts[fitted] = max(self.alpha, 0)
        return np.append(np.sqrt(starts[:-1]) * np.sqrt(starts[1:]), 10 * starts[-1])


def _checked_prior(prior: Sequence[float]) -> tuple[float, ...]:
    if np.ndim(prior) != 1:
        raise ValueError(f"prior must be a list with a share for each class, not {prior!r}")
    for share in prior:
        checks.within("each prior", share, 0, 1)
    if min(prior, default=0) == 0 or not math.isclose(sum(prior), 1, rel_tol=1e-6):
        raise ValueError(f"prior must be shares above 0 that add up to 1, not {list(prior)}")
    return tuple(map(float, prior))


def _altered(cases: Dataset, by_prior: Floats, loss: Floats | None) -> Dataset:
    """Altered priors: in the search a class also weighs what its mistakes cost. The total is unchanged."""
    if loss is None or len(loss) == 1:
        return cases.reweighted(by_prior)
    costs, totals = loss.sum(axis=1), cases.class_totals(cases.weights) * by_prior
    costless = np.flatnonzero((costs == 0) & (totals > 0))
    if len(costless):
        raise CostlessClass(cases.classes[costless[0]])
    return cases.reweighted(by_prior * costs * totals.sum() / (totals @ costs))
