"""What follows from a lesson: its table, its model and its pruning. Each is computed once. No Streamlit."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

from engine.costs import Estimate, estimate
from engine.dataset import Dataset
from engine.evaluation.cross_validation import (
    Folds,
    Predictions,
    ValidatedPath,
    cross_predict,
    make_folds,
    validate_path,
)
from engine.evaluation.refitting import EditedTree, HalfPruned, LaterTrial, NotLearnt, PrunedLike, ThenPruned
from engine.explain.replay import Replay
from engine.model import Method, Model
from engine.pruning.chi_squared_pruning import chi_squared_pruning
from engine.pruning.cost_complexity import PruningPath, Risk
from engine.pruning.decisions import Pruning, own_pruning
from engine.pruning.penalties import description_length_pruning, pessimistic_pruning
from engine.pruning.reduced_error import reduced_error
from engine.reading import Table
from engine.reading.problem import Problem
from engine.tree import Tree
from pages.common.lesson.data_choice import (
    STABLE,
    DataChoice,
    load_problem,
    load_table,
    names_of,
    question_text,
)
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo, Result
from pages.common.lesson.names import Names

# The ways to prune, besides the risks of the weakest link. Links store these words.
OWN, ONE_PASS, REDUCED_ERROR = "own", "one_pass", "reduced_error"
PESSIMISTIC, DESCRIPTION_LENGTH, CHI_SQUARED = RULES = "pessimistic", "description_length", "chi_squared"


class _Translated(Memo):
    """The part of a memo that holds what has one language's names in it."""

    def __init__(self, whole: Memo, language: str) -> None:
        self.whole, self._language = whole, language

    def get(self, key: Hashable, build: Callable[[], Result]) -> Result:
        return self.whole.get((self._language, key), build)

    def has(self, key: Hashable) -> bool:
        return self.whole.has((self._language, key))


@dataclass(frozen=True)
class Results:
    """The lesson has a sample's stable names. All that follows from it has those of `language`."""

    lesson: Lesson
    cache: Memo
    language: str = STABLE

    @property
    def memo(self) -> Memo:
        """A user's own table is the same in every language, so it is read and fitted once."""
        whole = self.cache.whole if isinstance(self.cache, _Translated) else self.cache
        return _Translated(whole, self.language) if self.names.translated else whole

    @property
    def names(self) -> Names:
        return names_of(self.lesson.data, self.language)

    @property
    def question(self) -> str:
        return question_text(self.lesson.data, self.table, self.problem.target)

    @property
    def settings(self) -> dict[str, Any]:
        """Those that differ from the defaults, with features and classes named as in `train`."""
        return {
            name: self.names.shown(value) if isinstance(value, tuple) else value
            for name, value in self.lesson.settings
        }

    def but(self, lesson: Lesson) -> "Results":
        """The same for a variant of the lesson, on the same data."""
        return replace(self, lesson=lesson)

    def on_same_rows(self, choice: DataChoice) -> "Results":
        """For another choice of data that gives the very same training rows, so nothing is fitted again."""
        same = self.but(replace(self.lesson, data=choice))
        if self.is_fitted and choice != self.lesson.data:
            self.memo.get(("train", choice), lambda: self.train)
            self.memo.get(("model", same.lesson.fit), lambda: self.model)
        return same

    @property
    def table(self) -> Table:
        choice = self.lesson.data
        return self.memo.get(
            ("table", choice.source, choice.edits), lambda: load_table(choice, self.language)
        )

    @property
    def problem(self) -> Problem:
        return self.memo.get(
            ("problem", self.lesson.data), lambda: load_problem(self.lesson.data, self.table, self.language)
        )

    @property
    def train(self) -> Dataset:
        return self.memo.get(("train", self.lesson.data), self.problem.training_set)

    @property
    def test(self) -> Dataset:
        """The test rows, of which there may be none."""
        return self.memo.get(("test", self.lesson.data), lambda: self.problem.test_set(self.train))

    @property
    def folds(self) -> Folds:
        """The same on every page, so that cross-validated errors can be compared."""
        return make_folds(self.train, self.lesson.folds, self.lesson.data.seed)

    @property
    def method(self) -> Method:
        return self.lesson.descriptor.build(self.settings, self.train, self.names.synonyms)

    def estimate(self, fits: int = 1, kept: int = 1) -> Estimate:
        """Of fitting the method so many times, and showing the result. Whatever fits it checks this first."""
        return estimate(self.method, self.train, fits, kept, scenes=1)

    @property
    def validation_estimate(self) -> Estimate:
        return self.estimate(min(self.lesson.folds, len(self.train)))

    @property
    def model(self) -> Model:
        """As the method leaves it. Raises Unsuitable if it cannot learn from this table within the limits."""

        def fit() -> Model:
            self.estimate().check()
            return self.method.learn(self.train, dict(self.lesson.imposed))

        return self.memo.get(("model", self.lesson.fit), fit)

    @property
    def is_fitted(self) -> bool:
        """Whether the model can be had without waiting."""
        return self.memo.has(("model", self.lesson.fit))

    @property
    def tree(self) -> Tree:
        """The model's tree; of a boosted model, the trial in view."""
        return self.model.trees[self.tree_number]

    @property
    def tree_number(self) -> int:
        return min(self.lesson.trial, len(self.model.trees) - 1)

    @property
    def tree_key(self) -> Hashable:
        return self.lesson.fit, self.lesson.trial

    @property
    def replay(self) -> Replay:
        return self.memo.get(("replay", self.tree_key), lambda: Replay(self.tree))

    @property
    def path_methods(self) -> list[str]:
        """The ways to prune that give a subtree for each α, the usual one first."""
        ways = [ONE_PASS] if self.lesson.descriptor.own_path else []
        ways += [Risk.IMPURITY] if self.train.regression else [Risk.IMPURITY, Risk.ERRORS]
        return ways + ([] if self.tree.loss is None else [Risk.LOSS])

    @property
    def prunings(self) -> list[str]:
        """All the ways to prune that apply, the usual one first."""
        rules = () if self.tree.data.regression else RULES  # a booster's trees predict numbers
        return [*([OWN] if self._own_decisions else []), *self.path_methods, REDUCED_ERROR, *rules]

    @property
    def pruning(self) -> str:
        return self.lesson.pruning if self.lesson.pruning in self.prunings else self.prunings[0]

    def pruned_by(self, way: str) -> "Results":
        return self.but(replace(self.lesson, pruning=str(way), subtree=None))

    @property
    def _path_method(self) -> str:
        return self.lesson.pruning if self.lesson.pruning in self.path_methods else self.path_methods[0]

    @property
    def path_key(self) -> Hashable:
        return self.tree_key, self._path_method

    @property
    def path(self) -> PruningPath:
        """The sequence of subtrees of the grown tree; the usual one while the pruning goes node by node."""

        def build() -> PruningPath:
            if self._path_method == ONE_PASS and (own_path := self.lesson.descriptor.own_path):
                return own_path(self.method, self.tree)
            return self.tree.grown.pruning_path(self._path_method)

        return self.memo.get(("path", self.path_key), build)

    @property
    def step(self) -> int:
        """The place on the path: the one chosen, or else the nearest to the method's own tree."""
        if self.lesson.subtree is not None and self.pruning in self.path_methods:
            return min(self.lesson.subtree, len(self.path) - 1)
        return int(abs(self.path.n_leaves - self.tree.n_leaves).argmin())

    @property
    def _own_decisions(self) -> Pruning | None:
        return self.memo.get(("decisions", self.tree_key), lambda: own_pruning(self.tree))

    @property
    def decisions(self) -> Pruning | None:
        """The pruning, if it goes node by node. Reduced-error pruning has none until rows are held out."""
        if self.pruning in RULES or (self.pruning == REDUCED_ERROR and len(self.test)):
            return self.memo.get(("pruned", self.decisions_key), lambda: self._prune(self.tree, self.test))
        return self._own_decisions if self.pruning == OWN else None

    @property
    def decisions_key(self) -> Hashable:
        return self.tree_key, self.pruning, self.lesson.leaf_penalty, self.lesson.pruning_level

    def _prune(self, tree: Tree, validation: Dataset) -> Pruning:
        """By the rule that was chosen, of those that suit any tree."""
        if self.pruning == PESSIMISTIC:
            return pessimistic_pruning(tree, self.lesson.leaf_penalty)
        if self.pruning == CHI_SQUARED:
            return chi_squared_pruning(tree, self.lesson.pruning_level)
        if self.pruning == DESCRIPTION_LENGTH:
            return description_length_pruning(tree)
        return reduced_error(tree, validation, tree.loss)

    @property
    def choice(self) -> int | None:
        """The step, or the number of decisions, that gives the chosen tree; None for the model itself."""
        if self.lesson.subtree is None:
            return None
        if self.pruning in self.path_methods:
            return self.step
        if not (pruning := self.decisions):
            return None
        taken = min(self.lesson.subtree, len(pruning.decisions))
        return None if self.pruning == OWN and taken == len(pruning.decisions) else taken

    @property
    def chosen_key(self) -> Hashable:
        return self.lesson.fit if self.choice is None else (self.decisions_key, self.choice)

    @property
    def chosen(self) -> Model:
        """What Predict and Evaluate use: the tree chosen on the Pruning page, or else the model."""
        if (choice := self.choice) is None:
            return self.model
        stage = self.decisions.after if self.decisions else self.path.subtree
        return self.memo.get(("chosen", self.chosen_key), lambda: stage(choice))

    @property
    def chosen_tree(self) -> Tree:
        """For what can show only a tree. Of an ensemble it is the one in view, which the page must say."""
        return self.chosen if isinstance(self.chosen, Tree) else self.tree

    def check_regrowable(self) -> None:
        """Cross-validation grows the tree again in each fold, which only the method's first tree allows."""
        if not self.lesson.descriptor.learns:
            raise NotLearnt
        if self.lesson.imposed:
            raise EditedTree
        if self.tree_number:
            raise LaterTrial

    def validated(self) -> ValidatedPath:
        """The cross-validated error at each step of the path."""
        self.check_regrowable()
        self.validation_estimate.check()
        key = ("validated", self.path_key, self.lesson.folds)
        return self.memo.get(key, lambda: validate_path(self.method, self.train, self.path, self.folds))

    def chosen_method(self, validation: Dataset) -> Method:
        """What makes the chosen model again on other rows. Raises Unsuitable if nothing can."""
        choice = self.choice
        if choice is not None or self.lesson.imposed or not self.lesson.descriptor.learns:
            self.check_regrowable()
        if choice is None:
            return self.method
        if not self.decisions:
            return PrunedLike(self.method, self.path, choice)
        if choice < len(self.decisions.decisions):
            raise HalfPruned
        return ThenPruned(self.method, lambda tree: self._prune(tree, validation))

    def cross_predictions(self) -> Predictions:
        """Each training row's prediction by the chosen model, as refitted without the row's fold."""
        self.validation_estimate.check()
        method, key = self.chosen_method(self.test), ("cross", self.chosen_key, self.lesson.folds)
        return self.memo.get(key, lambda: cross_predict(method, self.train, self.folds))
