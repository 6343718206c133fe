"""A table as the numbers that a tree works on."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from engine.arrays import Floats, Ints

Labels = tuple[Hashable, ...]
Inputs = pd.DataFrame | ArrayLike


@dataclass(frozen=True)
class Feature:
    name: str
    levels: Labels | None = None  # None for a numeric feature

    @property
    def numeric(self) -> bool:
        return self.levels is None

    def encode(self, cells: "pd.Series[Any]") -> Floats:
        """Numbers as they are, levels as their positions, gaps as NaN. An unseen level comes after the last."""
        if self.levels is not None:
            return np.where(cells.isna(), np.nan, _positions(cells, self.levels))
        try:
            values = pd.to_numeric(cells).to_numpy(dtype=float, na_value=np.nan)
        except (ValueError, TypeError) as error:
            raise ValueError(f"column {self.name!r} must hold numbers: {error}") from error
        if np.isinf(values).any():
            raise ValueError(f"column {self.name!r} holds an infinite value")
        return values


@dataclass(frozen=True, eq=False)
class Dataset:
    features: tuple[Feature, ...]
    values: Floats  # (feature, row)
    classes: Labels  # empty in regression
    y: Floats | Ints  # the target, or the position of each row's class
    weights: Floats

    @classmethod
    def of(cls, X: Inputs, y: ArrayLike, regression: bool, weights: ArrayLike | None = None) -> Self:
        frame, target = _as_frame(X), _as_series(y)
        row_weights = np.ones(len(frame)) if weights is None else np.array(weights, dtype=float)
        _check(frame, target, row_weights)
        features = tuple(
            Feature(str(name), None if _holds_numbers(cells) else _labels(cells))
            for name, cells in frame.items()
        )
        classes = () if regression else _labels(target)
        return cls(features, _encode(features, frame), classes, _encode_target(classes, target), row_weights)

    def __len__(self) -> int:
        return len(self.y)

    @property
    def regression(self) -> bool:
        return not self.classes

    @cached_property
    def has_gaps(self) -> bool:
        return bool(np.isnan(self.values).any())

    def encode(self, X: Inputs) -> Floats:
        """New rows, coded like these. A DataFrame's columns are found by name, an array's by position."""
        frame, names = _as_frame(X), [feature.name for feature in self.features]
        if isinstance(X, pd.DataFrame):
            if absent := [name for name in names if name not in frame.columns]:
                raise ValueError(f"X lacks the columns {absent}")
            frame = frame[names]
        elif frame.shape[1] != len(names):
            raise ValueError(f"X has {frame.shape[1]} columns, and the model was fitted on {len(names)}")
        return _encode(self.features, frame)

    def like(self, X: Inputs, y: ArrayLike) -> Self:
        """Other labelled rows, such as held-out ones. A class that is new comes after the last."""
        target = _encode_target(self.classes, _as_series(y))
        return replace(self, values=self.encode(X), y=target, weights=np.ones(len(target)))

    def take(self, index: Ints) -> Self:
        return replace(self, values=self.values[:, index], y=self.y[index], weights=self.weights[index])

    def only(self, features: list[int]) -> Self:
        return replace(self, features=tuple(self.features[j] for j in features), values=self.values[features])

    def reweighted(self, by_class: Floats) -> Self:
        return replace(self, weights=self.weights * by_class[self.y.astype(np.intp)])

    def class_totals(self, weights: Floats | None = None) -> Floats:
        return np.bincount(self.y.astype(np.intp), weights, len(self.classes)).astype(float)


def _as_frame(X: Inputs) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame):
        return X.rename(columns=str)
    array = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
    if array.ndim != 2:
        raise ValueError("X must have two dimensions: one row a case and one column a feature")
    return pd.DataFrame(array, columns=[f"x{j}" for j in range(array.shape[1])]).infer_objects()


def _as_series(y: Any) -> "pd.Series[Any]":
    return pd.Series(y.squeeze(axis=1) if getattr(y, "ndim", 1) == 2 else y)


def _check(frame: pd.DataFrame, target: "pd.Series[Any]", weights: Floats) -> None:
    if 0 in frame.shape:
        raise ValueError("X needs at least one row and one column")
    if frame.columns.has_duplicates:
        raise ValueError(f"X repeats the column {frame.columns[frame.columns.duplicated()][0]!r}")
    if len(target) != len(frame):
        raise ValueError(f"X has {len(frame)} rows and y has {len(target)}")
    if target.isna().any():
        raise ValueError(f"y is missing in {target.isna().sum()} rows")
    if weights.shape != (len(frame),) or not (np.isfinite(weights) & (weights >= 0)).all():
        raise ValueError("sample_weight needs one finite number a row, none negative")


def _holds_numbers(cells: "pd.Series[Any]") -> bool:
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return False
    return pd.api.types.infer_dtype(cells) in ("floating", "integer", "mixed-integer-float", "decimal")


def _labels(cells: "pd.Series[Any]") -> Labels:
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return tuple(cells.cat.categories.tolist())
    return tuple(sorted(cells.dropna().unique().tolist(), key=lambda label: (isinstance(label, str), label)))


def _positions(cells: "pd.Series[Any]", labels: Labels) -> Ints:
    found = pd.Index(labels, dtype=object).get_indexer(pd.Index(cells.astype(object), dtype=object))
    return np.where(found < 0, len(labels), found)


def _encode(features: tuple[Feature, ...], frame: pd.DataFrame) -> Floats:
    return np.array([feature.encode(frame.iloc[:, j]) for j, feature in enumerate(features)])


def _encode_target(classes: Labels, target: "pd.Series[Any]") -> Floats | Ints:
    return _positions(target, classes) if classes else Feature("y").encode(target).copy()
