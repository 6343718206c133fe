"""What `explain` was handed, as the results of a lesson, from which the app's own scenes are drawn."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from engine import Cart
from engine.dataset import Dataset
from engine.ensembles.base import EnsembleMethod
from engine.ensembles.boosting import GradientBoosted
from engine.ensembles.forest import Forest
from engine.evaluation.refitting import NotLearnt
from engine.fitted.precision import Comparison, single
from engine.fitted.rows import dense
from engine.fitted.tree import FollowedTree
from engine.model import Method, Model
from engine.reading.problem import Problem
from engine.tree import Tree
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.members import member_text
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.methods import METHODS
from pages.common.wording.fitted import not_its_rows, recovery_notes
from pages.common.wording.splits import all_of, rows_text
from splitlab.notebook import adapters
from splitlab.notebook.adapters.given import Followed, Given, unwrapped

# The method under whose words a library's model is told. The first that fits is taken.
_TOLD_AS = {Tree: "cart", Forest: "random_forest", GradientBoosted: "gradient_boosting", object: "adaboost"}


@dataclass(frozen=True, kw_only=True)
class _FittedResults(Results):
    """The model is given, and its rows with it. Nothing is read or fitted."""

    given: Followed
    key: str  # of its method
    target: str

    @property
    def train(self) -> Dataset:
        return self.given.model.data

    @property
    def test(self) -> Dataset:
        return self.given.held_out or self.train.take(np.zeros(0, np.intp))

    @property
    def problem(self) -> Problem:
        """The scenes take only the target's name and the rows' numbers from it."""
        n, places = len(self.train), self.given.places
        X = pd.DataFrame(index=range(n) if places is None else places)
        return Problem(
            self.target, self.train.regression, X[:n], pd.Series(self.train.y), X[n:], pd.Series(self.test.y)
        )

    @property
    def _is_given(self) -> bool:
        """An ensemble's scene also asks for a single tree, to compare with."""
        return self.lesson.method == self.key

    @property
    def method(self) -> Method:
        own = _method_of(self.given.model) if self._is_given else None
        return own or super().method

    @property
    def model(self) -> Model:
        return self.given.model if self._is_given else super().model

    def chosen_method(self, validation: Dataset) -> Method:
        """Only for a model that our own method's `fit` returned."""
        if self.model.fitted_by is not self.method or isinstance(self.model.trees[0], FollowedTree):
            raise NotLearnt
        return super().chosen_method(validation)


@dataclass(frozen=True)
class Subject:
    model: Model
    results: _FittedResults
    notes: tuple[str, ...] = ()  # what the reader must know of how it relates to what they fitted
    opens: str = ""  # the field of the tab to show first, if not the first tab
    test: Dataset | None = None  # that the user gave

    @property
    def tested(self) -> Results:
        """With those rows as the test set."""
        results = self.results
        return replace(results, given=results.given._replace(held_out=self.test or results.given.held_out))


def with_test_set(subject: Subject, fitted: Any, X: Any, y: Any) -> Subject:
    if X is None and y is None:
        return subject
    if X is None or y is None or np.shape(X)[0] != len(y):
        raise ValueError(_("Pass both X_test and y_test, with the same number of rows."))
    _model, given = unwrapped(fitted, Given(X, y, None))
    return replace(subject, test=subject.results.train.like(given.X, y))


def subject_of(fitted: Any, X: Any, y: Any, sample_weight: Any, tree: int | None) -> Subject:
    if isinstance(fitted, Method):
        words = _("{name} holds only settings. Pass the model that its fit(X, y) returns.")
        raise TypeError(words.format(name=type(fitted).__name__))
    model, given = unwrapped(fitted, Given(X, y, sample_weight))
    ours = getattr(model, "model_", model)
    if isinstance(ours, Model):
        by_name = ours is model or hasattr(model, "feature_names_in_")
        subject = _of_ours(
            ours, given.X if by_name or X is None else np.asarray(dense(given.X), object), y, tree
        )
    else:
        subject = _of_theirs(model, given, tree)
    subject = subject if tree is None else replace(subject, opens="member")
    if given.X is X:
        return subject
    note = _("The features are those that the Pipeline hands to the tree, after its other steps.")
    return replace(subject, notes=(note, *subject.notes))


def _check_member(tree: Any, count: int) -> None:
    if tree is not None and not (isinstance(tree, Integral) and 0 <= int(tree) < count):
        words = _("There is no tree={tree}: this model's trees are 0 to {last}.")
        raise ValueError(words.format(tree=repr(tree), last=count - 1))


def _method_of(model: Model) -> Method | None:
    """A tree that was taken out of its ensemble is told as CART's."""
    method: Method | None = model.fitted_by or model.trees[0].grown.fitted_by
    return Cart() if isinstance(model, Tree) and isinstance(method, EnsembleMethod) else method


def _results(given: Followed, y: Any, name: str = "", trial: int = 0) -> _FittedResults:
    kinds = type(_method_of(given.model)).__mro__
    keys = [key for kind in kinds for key, own in METHODS.items() if own.make is kind]
    keys += [key for kind, key in _TOLD_AS.items() if isinstance(given.model, kind)]
    lesson = Lesson(DataChoice(Upload(name, b"")), keys[0], trial=trial, sliced=True)
    target = y.columns[0] if isinstance(y, pd.DataFrame) else getattr(y, "name", None)
    return _FittedResults(
        lesson, Memo(32), given=given, key=keys[0], target="y" if target is None else str(target)
    )


def _of_ours(model: Model, X: Any, y: Any, tree: int | None) -> Subject:
    _check_member(tree, len(model.trees))
    if X is not None:
        _check_rows(model.data, X, y)
    if isinstance(model, Tree) and model.data.hessians is not None:
        raise TypeError(
            _("This tree is one round of boosting. Pass the whole model, and its number as tree=.")
        )
    return Subject(
        model if tree is None else model.trees[tree], _results(Followed(model), y, trial=tree or 0)
    )


def _of_theirs(fitted: Any, given: Given, tree: int | None) -> Subject:
    followed, name = adapters.follow(fitted, given), type(fitted).__name__
    model = followed.model
    _check_member(tree, len(model.trees))
    member, results = model.trees[tree or 0], _results(followed, given.y, name, tree or 0)
    assert isinstance(member, FollowedTree)
    notes = _rounding_notes(given.X, member)
    if followed.held_out:
        words = _("Early stopping held out {rows}. They are the test set here.")
        notes.append(words.format(rows=rows_text(len(followed.held_out))))
    if tree is not None and isinstance(model, Forest) and not member.obstacle:  # it stands on its own
        notes.insert(0, f"tree={tree}: {member_text(results)}")
        results = _results(Followed(member), given.y, name)
    if results.model is member and not member.obstacle:
        notes += _pruning_notes(member, results)
    return Subject(model if tree is None else member, results, tuple(notes))


def _check_rows(data: Dataset, X: Any, y: Any) -> None:
    """In any order."""

    def table(values: Any, target: Any) -> Any:
        rows = values if y is None else np.vstack([values, target])
        return rows[:, np.lexsort(rows)]

    try:
        given = replace(data, values=data.encode(X)) if y is None else data.like(X, y)
        same = np.array_equal(table(given.values, given.y), table(data.values, data.y), equal_nan=True)
    except ValueError as error:
        raise ValueError(not_its_rows(f"{error}.")) from error
    if not same:
        raise ValueError(not_its_rows(_("It holds its own, so you may leave X and y out.")))


def _rounding_notes(X: Any, tree: FollowedTree) -> list[str]:
    library, names = tree.grower.library, [feature.name for feature in tree.data.features]
    frame = X if isinstance(X, pd.DataFrame) else pd.DataFrame(dense(X), columns=names)
    if library.comparison is Comparison.DOUBLE:
        return []
    merged = []
    for name, cells in frame.select_dtypes("number").items():
        values = cells.dropna().unique().astype(float)
        if len(np.unique(single(values))) < len(values):
            merged.append(str(name))
    words = _("{library} rounds to about seven digits, so it takes some values of {features} as equal.")
    listed = all_of(merged[:3] + ["…"] * (len(merged) > 3))
    return [words.format(library=library.name, features=listed)] if merged else []


def _pruning_notes(tree: FollowedTree, results: Results) -> list[str]:
    notes = recovery_notes(tree)
    if tree.source and results.path.n_leaves[results.step] != tree.n_leaves:
        notes.append(
            _(
                "At this ccp_alpha several links are equally weak, and scikit-learn's rounding cut only "
                "some. The pruning slider cuts them together."
            )
        )
    return notes
