"""What `explain` was handed, as the results of a lesson, from which the app's own scenes are drawn."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from engine import Cart
from engine.dataset import Dataset
from engine.ensembles.base import EnsembleMethod
from engine.fitted.precision import single
from engine.fitted.tree import FollowedTree
from engine.model import Ensemble, Method, Model
from engine.reading.problem import Problem
from engine.tree import Tree
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.methods import METHODS
from pages.common.wording.fitted import not_its_rows, recovery_notes
from pages.common.wording.splits import all_of


@dataclass(frozen=True, kw_only=True)
class _FittedResults(Results):
    """The model is given, and its rows with it. Nothing is read or fitted."""

    given: Model
    given_method: Method
    target: str

    @property
    def train(self) -> Dataset:
        return self.given.data

    @property
    def test(self) -> Dataset:
        return self.train.take(np.zeros(0, np.intp))

    @property
    def problem(self) -> Problem:
        """The scenes take only the target's name and the rows' numbers from it."""
        X, y = pd.DataFrame(index=range(len(self.train))), pd.Series(self.train.y)
        return Problem(self.target, self.train.regression, X, y, X[:0], y[:0])

    @property
    def _is_given(self) -> bool:
        """An ensemble's scene also asks for a single tree, to compare with."""
        return isinstance(self.given_method, self.lesson.descriptor.make)

    @property
    def method(self) -> Method:
        return self.given_method if self._is_given else super().method

    @property
    def model(self) -> Model:
        return self.given if self._is_given else super().model


@dataclass(frozen=True)
class Subject:
    model: Model
    results: Results
    notes: tuple[str, ...] = ()  # what the reader must know of how it relates to what they fitted


def subject_of(fitted: Any, X: Any, y: Any, sample_weight: Any, tree: int | None) -> Subject:
    if isinstance(fitted, Tree | Ensemble):
        return _of_ours(fitted, X, y, sample_weight, tree)
    if isinstance(fitted, Method):
        raise _unfitted(fitted)
    if not hasattr(fitted, "get_params"):
        raise _unsupported(fitted)
    from splitlab.notebook import scikit_learn  # slow to import, and our own models do without it

    _check_fitted(fitted)
    model, rows, _sparse = end = scikit_learn.unwrapped(fitted, X)
    if isinstance(ours := getattr(model, "model_", None), Tree | Ensemble):
        subject = _of_ours(ours, rows, y, sample_weight, tree, by_name=hasattr(model, "feature_names_in_"))
    elif not isinstance(model, scikit_learn.SUPPORTED):
        raise _unsupported(model)
    elif X is None or y is None:
        raise TypeError(
            _("scikit-learn does not keep the training rows, so pass them: explain(model, X, y).")
        )
    else:
        count = len(model.estimators_) if isinstance(model, scikit_learn.FORESTS) else None
        if count and tree is None:
            raise ValueError(
                _("Choose one of the forest's trees, from tree=0 to tree={last}.").format(last=count - 1)
            )
        _check_member(tree, count or 1)
        frame = scikit_learn.features(model, rows)
        followed = scikit_learn.followed(end._replace(X=frame), tree if count else None, y, sample_weight)
        results = _results(followed, Cart(), y, "scikit-learn")
        notes = _member_notes(model, tree) if count else []
        subject = Subject(
            followed, results, (*notes, *_rounding_notes(frame), *_pruning_notes(followed, results))
        )
    if rows is not X:
        note = _("The features are those that the Pipeline hands to the tree, after its other steps.")
        return replace(subject, notes=(note, *subject.notes))
    return subject


def _check_fitted(fitted: Any) -> None:
    from sklearn.exceptions import NotFittedError
    from sklearn.utils.validation import check_is_fitted

    check_is_fitted(fitted)
    if hasattr(fitted, "cv_results_") and not hasattr(fitted, "best_estimator_"):
        raise NotFittedError(_("This search kept no best model. Run it with refit=True."))


def _unfitted(method: Method) -> TypeError:
    words = _("{name} holds only settings. Pass the model that its fit(X, y) returns.")
    return TypeError(words.format(name=type(method).__name__))


def _unsupported(model: Any) -> TypeError:
    words = _(
        "SplitLab cannot explain a {name}. It takes its own models, and scikit-learn's decision trees and "
        "random forests, also at the end of a Pipeline or as the best of a search."
    )
    return TypeError(words.format(name=type(model).__name__))


def _check_member(tree: Any, count: int) -> None:
    if tree is not None and not (isinstance(tree, Integral) and 0 <= int(tree) < count):
        words = _("There is no tree={tree}: this model's trees are 0 to {last}.")
        raise ValueError(words.format(tree=repr(tree), last=count - 1))


def _results(model: Model, method: Method, y: Any, name: str = "", trial: int = 0) -> Results:
    key = next(key for kind in type(method).mro() for key, own in METHODS.items() if own.make is kind)
    lesson = Lesson(DataChoice(Upload(name, b"")), key, trial=trial, sliced=True)
    target = y.columns[0] if isinstance(y, pd.DataFrame) else getattr(y, "name", None)
    return _FittedResults(
        lesson, Memo(32), given=model, given_method=method, target="y" if target is None else str(target)
    )


def _of_ours(
    model: Model, X: Any, y: Any, sample_weight: Any, tree: int | None, by_name: bool = True
) -> Subject:
    _check_member(tree, len(model.trees))
    if X is not None:
        _check_rows(model.data, X if by_name else np.asarray(X, dtype=object), y)
    method = model.fitted_by or model.trees[0].grown.fitted_by or Cart()
    if isinstance(model, Tree) and isinstance(method, EnsembleMethod):
        if model.data.hessians is not None:
            raise TypeError(
                _("This tree is one round of boosting. Pass the whole model, and its number as tree=.")
            )
        method = Cart()
    return Subject(model if tree is None else model.trees[tree], _results(model, method, y, trial=tree or 0))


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


def _member_notes(forest: Any, tree: int | None) -> list[str]:
    if forest.bootstrap:
        words = _(
            "This is tree={tree} of the forest, on its own sample: a row's weight is how often it was drawn."
        )
    else:
        words = _("This is tree={tree} of the forest.")
    return [words.format(tree=tree)]


def _rounding_notes(X: pd.DataFrame) -> list[str]:
    values = X.to_numpy().T
    merged = [
        str(name) for name, x in zip(X, values, strict=True) if len(np.unique(single(x))) < len(np.unique(x))
    ]
    words = _("scikit-learn rounds to about seven digits, so it takes some values of {features} as equal.")
    return [words.format(features=all_of(merged[:3] + ["…"] * (len(merged) > 3)))] if merged else []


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
