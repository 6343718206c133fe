"""The rows that were handed to `explain`, as the model at the end of any pipeline saw them."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from engine.arrays import Ints, read_only
from engine.dataset import Dataset, Feature
from engine.fitted.precision import Comparison
from engine.fitted.rows import LibraryRows, dense
from engine.model import Model
from pages.common.locale import _
from pages.common.wording.fitted import not_its_rows

Labels = Mapping[int, Mapping[int, Hashable]]  # of each categorical feature, by the library's code


class Given(NamedTuple):
    X: Any
    y: Any
    sample_weight: Any
    names: list[str] | None = None  # of the columns, if a pipeline named them and X does not


class Followed(NamedTuple):
    model: Model
    held_out: Dataset | None = None  # by early stopping
    places: Ints | None = None  # in X, of the training rows and then of those


def unwrapped(fitted: Any, given: Given) -> tuple[Any, Given]:
    """The model at the end of any searches and pipelines, and the rows that reach it."""
    while True:
        if isinstance(fitted, type):
            return fitted, given
        if hasattr(fitted, "best_estimator_"):
            fitted = fitted.best_estimator_
        elif hasattr(fitted, "refit") and hasattr(fitted, "cv"):
            from sklearn.exceptions import NotFittedError  # a search is scikit-learn's

            raise NotFittedError(_("This search has no best model. Fit it, with refit=True."))
        elif hasattr(fitted, "named_steps"):
            if len(fitted) > 1 and given.X is not None:
                given = given._replace(X=fitted[:-1].transform(given.X), names=_names(fitted[:-1], given))
            fitted = fitted[-1]
        else:
            return fitted, given


def _names(steps: Any, given: Given) -> list[str] | None:
    try:
        names = list(steps.get_feature_names_out(given.names))
    except AttributeError:  # a step that does not name its columns
        return None
    return names if len(set(names)) == len(names) else None


def cannot_follow(library: str, what: str) -> ValueError:
    return ValueError(_("SplitLab cannot follow {library} with {what}.").format(library=library, what=what))


def unfitted(model: Any) -> ValueError:
    return ValueError(_("This {name} is not fitted yet.").format(name=type(model).__name__))


def columns(given: Given, count: int, names: Iterable[str] | None, absent: float = 0.0) -> pd.DataFrame:
    """The model's columns in its order, under their names if it or X has any."""
    if given.X is None or given.y is None:
        raise TypeError(_("The model does not keep its training rows, so pass them: explain(model, X, y)."))
    wanted = [] if names is None else list(names)
    if not hasattr(given.X, "shape") and not isinstance(given.X, Sequence):
        words = _("X must be a DataFrame or an array, not a {name}.")
        raise TypeError(words.format(name=type(given.X).__name__))
    frame = pd.DataFrame(dense(given.X, absent))
    if isinstance(given.X, pd.DataFrame):
        frame = frame.rename(columns=str)
        frame = _by_name(frame, wanted) if wanted else frame
    elif frame.shape[1] == count:
        frame = frame.set_axis(given.names or wanted or [f"x{j}" for j in range(count)], axis=1)
    if frame.shape[1] != count:
        sizes = {"found": frame.shape[1], "fitted": count}
        raise ValueError(not_its_rows(_("X has {found} columns, and it had {fitted}.").format(**sizes)))
    return frame


def _by_name(frame: pd.DataFrame, wanted: list[str]) -> pd.DataFrame:
    own = {name.replace(" ", "_"): name for name in frame.columns}  # as LightGBM writes it
    own |= {name: name for name in frame.columns}
    if lacking := [name for name in wanted if name not in own]:
        raise ValueError(not_its_rows(_("X lacks these columns: {names}.").format(names=", ".join(lacking))))
    return frame[[own[name] for name in wanted]]


def labels_by_code(cells: "pd.Series[Any]") -> dict[int, Hashable]:
    """A categorical's codes are positions. Whole numbers are their own."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return dict(enumerate(cells.cat.categories.tolist()))
    codes = pd.to_numeric(cells, errors="coerce").dropna().unique()
    return {int(code): int(code) for code in sorted(codes) if code >= 0}


def training_rows(
    frame: pd.DataFrame,
    given: Given,
    classes: Iterable[Hashable],
    comparison: Comparison,
    labels: Labels | None = None,
    absent: float = 0.0,
    missing: float = math.nan,
) -> LibraryRows:
    """With the classes in the model's order, and the values as it saw them. A regression has no classes."""
    labels, theirs = labels or {}, tuple(classes)
    features = tuple(
        Feature(str(name), tuple(labels[j].values()) if j in labels else None)
        for j, name in enumerate(frame.columns)
    )
    weights = (
        np.full(len(frame), given.sample_weight) if np.isscalar(given.sample_weight) else given.sample_weight
    )
    target = Dataset.of(np.zeros((len(frame), 1)), given.y, not theirs, weights)
    data = LibraryRows(features, target.values, (), target.y, target.weights, absent=absent, missing=missing)
    try:
        values = data.encode(frame)
    except ValueError as error:
        advice = _("X holds more than numbers ({detail}). Pass the encoded rows, or the whole Pipeline.")
        raise ValueError(not_its_rows(advice.format(detail=error))) from error
    for j, feature in enumerate(features):
        known = math.inf if feature.levels is None else len(feature.levels)
        values[j] = np.where(values[j] < known, comparison.as_seen(values[j]), np.nan)
    data = replace(data, values=read_only(values))
    return _with_classes(data, target.classes, theirs) if theirs else data


def _with_classes(data: LibraryRows, own: tuple[Hashable, ...], theirs: tuple[Hashable, ...]) -> LibraryRows:
    """Under y's own labels: a library turns a nullable True into 1.0."""
    place = {label: code for code, label in enumerate(theirs)}
    places = np.array([place.get(label, place.get(str(label), -1)) for label in own])
    codes = places[data.y.astype(np.intp)]
    if (codes < 0).any():
        words = _("y has the class {label}, and its classes are {classes}.")
        stranger = own[int(data.y[codes.argmin()])]
        raise ValueError(not_its_rows(words.format(label=repr(stranger), classes=list(theirs))))
    labels = dict(zip(places.tolist(), own, strict=True))
    classes = tuple(labels.get(code, label) for code, label in enumerate(theirs))
    return replace(data, classes=classes, y=read_only(codes))


def flattened(root: Any, children: Callable[[Any], Sequence[Any]]) -> tuple[list[Any], Ints, Ints]:
    """A tree of nested nodes as a list, with the places of each one's left and right child."""
    nodes, left = [root], []
    for node in nodes:  # the list grows as it is read
        below = children(node)
        left.append(len(nodes) if below else -1)
        nodes += below
    lefts = np.array(left)
    return nodes, lefts, np.where(lefts < 0, -1, lefts + 1)
