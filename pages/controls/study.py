"""What follows from a lesson: its table, its model and its pruning. Each is computed once. No Streamlit."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from engine.dataset import Dataset
from engine.model import Method, Model
from engine.problem import Problem
from engine.pruning.cost_complexity import PruningPath, Risk
from engine.reading import Table
from engine.replay import Replay
from engine.tree import Tree
from engine.validation import Folds, Predictions, cross_predict, make_folds
from pages.controls.data_choice import load_problem, load_table
from pages.controls.lesson import Lesson
from pages.controls.memo import Memo

ONE_PASS = "one_pass"


@dataclass(frozen=True)
class Study:
    lesson: Lesson
    memo: Memo

    def but(self, lesson: Lesson) -> "Study":
        """The same for a variant of the lesson, on the same data."""
        return replace(self, lesson=lesson)

    @property
    def table(self) -> Table:
        choice = self.lesson.data
        return self.memo.get(("table", choice.source, choice.edits), lambda: load_table(choice))

    @property
    def problem(self) -> Problem:
        return self.memo.get(
            ("problem", self.lesson.data), lambda: load_problem(self.lesson.data, self.table)
        )

    @property
    def train(self) -> Dataset:
        problem = self.problem
        return self.memo.get(
            ("train", self.lesson.data), lambda: Dataset.of(problem.X, problem.y, problem.regression)
        )

    @property
    def test(self) -> Dataset:
        """The held-out rows, of which there may be none."""
        problem = self.problem
        return self.memo.get(
            ("test", self.lesson.data), lambda: self.train.like(problem.X_test, problem.y_test)
        )

    @property
    def folds(self) -> Folds:
        """The same on every page, so that cross-validated errors can be compared."""
        return make_folds(self.train, self.lesson.folds, self.lesson.data.seed)

    @property
    def method(self) -> Method:
        return self.lesson.entry.build(dict(self.lesson.settings), self.train)

    @property
    def model(self) -> Model:
        """As the method leaves it. Raises Unsuitable if the method cannot learn from this table."""
        imposed = dict(self.lesson.imposed)
        return self.memo.get(("model", self.lesson.fit), lambda: self.method.learn(self.train, imposed))

    @property
    def tree(self) -> Tree:
        """The model's tree; of a boosted model, the trial in view."""
        trees = self.model.trees
        return trees[min(self.lesson.trial, len(trees) - 1)]

    @property
    def tree_key(self) -> Hashable:
        return self.lesson.fit, self.lesson.trial

    @property
    def replay(self) -> Replay:
        return self.memo.get(("replay", self.tree_key), lambda: Replay(self.tree))

    @property
    def prunings(self) -> list[str]:
        """The ways to prune that apply, the usual one first."""
        ways = [ONE_PASS] if self.lesson.entry.own_path else []
        ways += [Risk.IMPURITY] if self.train.regression else [Risk.IMPURITY, Risk.ERRORS]
        return ways + ([] if self.tree.parts.loss is None else [Risk.LOSS])

    @property
    def pruning(self) -> str:
        return self.lesson.pruning if self.lesson.pruning in self.prunings else self.prunings[0]

    @property
    def path(self) -> PruningPath:
        """The sequence of subtrees of the grown tree."""

        def build() -> PruningPath:
            if self.pruning == ONE_PASS and (own_path := self.lesson.entry.own_path):
                return own_path(self.method, self.tree)
            return self.tree.grown.pruning_path(self.pruning)

        return self.memo.get(("path", self.tree_key, self.pruning), build)

    @property
    def step(self) -> int:
        """The place on the path: the one chosen, or else that of the method's own tree."""
        if self.lesson.subtree is not None:
            return min(self.lesson.subtree, len(self.path) - 1)
        return int(abs(self.path.n_leaves - self.tree.n_leaves).argmin())

    def cross_predictions(self) -> Predictions:
        """Each training row's prediction by the chosen model, as refitted without the row's fold."""
        like = None if self.lesson.subtree is None else (self.path, self.step)
        key = ("cross", self.chosen_key, self.lesson.folds)
        return self.memo.get(key, lambda: cross_predict(self.method, self.train, self.folds, like))

    @property
    def chosen_key(self) -> Hashable:
        return self.lesson.fit if self.lesson.subtree is None else (self.tree_key, self.pruning, self.step)

    @property
    def chosen(self) -> Model:
        """What Predict and Evaluate use: the subtree chosen on the Pruning page, or else the model."""
        if self.lesson.subtree is None:
            return self.model
        return self.memo.get(
            ("chosen", self.tree_key, self.pruning, self.step), lambda: self.path.subtree(self.step)
        )
