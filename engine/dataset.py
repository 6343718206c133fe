"""A table as the numbers that a tree works on."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from engine.arrays import Floats, Ints, as_shares, read_only

Labels = tuple[Hashable, ...]
Inputs = pd.DataFrame | ArrayLike

_LARGEST = 1e100  # targets and weights get squared and multiplied, and a float ends at 1e308
_MOST_COUNTS = 50_000_000  # rows × classes: the search keeps a running count of each class at each row
_NUMBERS = ("floating", "integer", "mixed-integer-float", "decimal")
_NO_NUMBERS_OR_LEVELS = (
    "datetime64",
    "datetime",
    "date",
    "time",
    "timedelta64",
    "timedelta",
    "period",
    "complex",
)


@dataclass(frozen=True)
class Feature:
    name: str
    levels: Labels | None = None  # None for a numeric feature
    ordered: bool = False  # its levels are ranks, as S < M < L

    @property
    def numeric(self) -> bool:
        return self.levels is None

    @property
    def n_levels(self) -> int:
        return len(self.levels or ())

    def encode(self, cells: "pd.Series[Any]") -> Floats:
        """Numbers as they are, levels as their positions, missing as NaN. An unseen level comes last."""
        if self.levels is not None:
            return np.where(cells.isna(), np.nan, _positions(cells, self.levels))
        _check_kind(self.name, cells)
        try:
            values = pd.to_numeric(cells).to_numpy(dtype=float, na_value=np.nan)
        except (ValueError, TypeError, OverflowError) as error:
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
    hessians: Floats | None = None  # in boosting, where y holds the residuals
    sources: Ints | None = None  # in a table of counts, the row of which each is a copy

    @classmethod
    def of(cls, X: Inputs, y: ArrayLike, regression: bool, weights: ArrayLike | None = None) -> Self:
        frame, target = _as_frame(X), _as_series(y)
        row_weights = np.ones(len(frame)) if weights is None else np.array(weights, dtype=float)
        _check(frame, target, row_weights)
        features = tuple(_feature(str(name), cells) for name, cells in frame.items())
        classes = () if regression else _labels("y", target)
        if len(classes) * len(target) > _MOST_COUNTS:
            raise ValueError(
                f"y has {len(classes)} classes, too many for {len(target)} rows: a quantity needs regression"
            )
        values, codes = _encode(features, frame), _encode_target(classes, target)
        return cls(features, read_only(values), classes, read_only(codes), read_only(row_weights))

    def __len__(self) -> int:
        return self.values.shape[1]

    @property
    def regression(self) -> bool:
        return not self.classes

    @cached_property
    def features_with_missing(self) -> frozenset[int]:
        """The features that are missing in some row."""
        return frozenset(np.flatnonzero(np.isnan(self.values).any(axis=1)).tolist())

    @property
    def has_missing(self) -> bool:
        return bool(self.features_with_missing)

    def encode(self, X: Inputs) -> Floats:
        """New rows, coded like these. A DataFrame's columns are found by name, an array's by position."""
        frame, names = _as_frame(X), [feature.name for feature in self.features]
        if isinstance(X, pd.DataFrame):
            if absent := [name for name in names if name not in frame.columns]:
                raise ValueError(f"X lacks the columns {absent}")
            frame = frame[names]
            _check_names(frame)
        elif frame.shape[1] != len(names):
            raise ValueError(f"X has {frame.shape[1]} columns, and the model was fitted on {len(names)}")
        return _encode(self.features, frame)

    def like(self, X: Inputs, y: ArrayLike) -> Self:
        """Other labelled rows, such as held-out ones. A class that is new comes after the last."""
        target = _encode_target(self.classes, _as_series(y))
        return replace(self, values=self.encode(X), y=target, weights=np.ones(len(target)), sources=None)

    @property
    def has_new_class(self) -> bool:
        return not self.regression and bool(np.any(self.y >= len(self.classes)))

    def take(self, index: Ints) -> Self:
        sources = None if self.sources is None else self.sources[index]
        return replace(
            self, values=self.values[:, index], y=self.y[index], weights=self.weights[index], sources=sources
        )

    def alike(self, index: Ints, *columns: Floats | Ints) -> tuple[Ints, Ints]:
        """The first place in `index` of each set of rows that agree in `columns`, and the size of the set.

        Only a table of counts is gathered like this. In any other, each row stands alone.
        """
        if self.sources is None:
            return np.arange(len(index)), np.ones(len(index), dtype=np.intp)
        sets, starts = _runs(columns)
        sizes = np.bincount(sets, np.diff(starts, append=len(index))).astype(np.intp)
        return starts[np.unique(sets, return_index=True)[1]], sizes

    def distinct(self, index: Ints, *columns: Floats | Ints) -> tuple[Ints, Ints]:
        """The same for the copies of a counted row, which are shown once unless they differ in `columns`."""
        return (
            self.alike(index) if self.sources is None else self.alike(index, self._originals[index], *columns)
        )

    @cached_property
    def _originals(self) -> Ints:
        """A number that equal copies share. A booster may have told them apart."""
        assert self.sources is not None
        sets, starts = _runs((self.sources, self.y, *self.values))
        return np.repeat(sets, np.diff(starts, append=len(self)))

    @cached_property
    def n_distinct(self) -> int:
        """The rows that a blackboard would need."""
        return len(self.distinct(np.arange(len(self)))[0])

    def only(self, features: list[int]) -> Self:
        return replace(self, features=tuple(self.features[j] for j in features), values=self.values[features])

    def reweighted(self, by_class: Floats) -> Self:
        return replace(self, weights=self.weights * by_class[self.y.astype(np.intp)])

    def shares_by_feature(self, amounts: Floats) -> "pd.Series[Any]":
        return pd.Series(as_shares(amounts), [feature.name for feature in self.features])

    def class_totals(self, weights: Floats | None = None) -> Floats:
        return np.bincount(self.y.astype(np.intp), weights, len(self.classes)).astype(float)


def _runs(columns: tuple[Floats | Ints, ...]) -> tuple[Ints, Ints]:
    """Of each run of equal rows: a number that equal runs share, in order of appearance, and its start."""
    changes = np.arange(len(columns[0])) == 0
    for column in columns:
        both_missing = np.isnan(column[1:]) & np.isnan(column[:-1])
        changes[1:] |= (column[1:] != column[:-1]) & ~both_missing
    starts = np.flatnonzero(changes)
    sets = np.zeros(len(starts), dtype=np.intp)
    for column in columns:
        codes, _ = pd.factorize(column[starts], use_na_sentinel=False)
        sets, _ = pd.factorize(sets * len(starts) + codes)
    return sets, starts


def holds_numbers(y: ArrayLike) -> bool:
    return _as_series(y).dtype.kind in "iuf"


def _as_frame(X: Inputs) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame):
        return X.set_axis([str(name) for name in X.columns], axis=1)
    array = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
    if array.ndim != 2:
        raise ValueError("X must have two dimensions: one row a case and one column a feature")
    return pd.DataFrame(array, columns=[f"x{j}" for j in range(array.shape[1])]).infer_objects()


def _as_series(y: Any) -> "pd.Series[Any]":
    if not isinstance(y, pd.Series | pd.DataFrame | np.ndarray | pd.api.extensions.ExtensionArray | pd.Index):
        y = np.array(y, dtype=object)
    if y.shape[1:] == (1,):
        y = pd.DataFrame(y).iloc[:, 0]
    if y.ndim != 1:
        raise ValueError("y must be one column of values, with one value a row")
    return pd.Series(y).infer_objects()


def _check(frame: pd.DataFrame, target: "pd.Series[Any]", weights: Floats) -> None:
    if 0 in frame.shape:
        raise ValueError("X needs at least one row and one column")
    _check_names(frame)
    if len(target) != len(frame):
        raise ValueError(f"X has {len(frame)} rows and y has {len(target)}")
    if target.isna().any():
        raise ValueError(f"y is missing in {target.isna().sum()} of {len(target)} rows")
    if weights.shape != (len(frame),) or not (np.isfinite(weights) & (weights >= 0)).all():
        raise ValueError("sample_weight needs one finite number a row, none negative")
    if weights.any() and not 1 / _LARGEST <= weights.max() <= _LARGEST:
        raise ValueError(f"rescale sample_weight: its largest must lie between {1 / _LARGEST} and {_LARGEST}")


def _check_names(frame: pd.DataFrame) -> None:
    if frame.columns.has_duplicates:
        raise ValueError(f"X repeats the column {frame.columns[frame.columns.duplicated()][0]!r}")


def _check_kind(name: str, cells: "pd.Series[Any]") -> None:
    """Dates taken as levels would lose their order, and taken as numbers would give unreadable thresholds."""
    if (kind := pd.api.types.infer_dtype(cells)) in _NO_NUMBERS_OR_LEVELS:
        raise ValueError(f"column {name!r} holds {kind} values: turn them into plain numbers or text")


def _feature(name: str, cells: "pd.Series[Any]") -> Feature:
    _check_kind(name, cells)
    if pd.api.types.infer_dtype(cells) in _NUMBERS:
        return Feature(name)
    ordered = isinstance(cells.dtype, pd.CategoricalDtype) and bool(cells.dtype.ordered)
    return Feature(name, _labels(name, cells), ordered)


def _labels(name: str, cells: "pd.Series[Any]") -> Labels:
    """A categorical's own order; otherwise sorted, with text last."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return tuple(cells.cat.categories.tolist())
    try:
        return tuple(
            sorted(cells.dropna().unique().tolist(), key=lambda label: (isinstance(label, str), label))
        )
    except TypeError as error:
        raise ValueError(
            f"column {name!r} must hold one number or one label in each cell: {error}"
        ) from error


def _positions(cells: "pd.Series[Any]", labels: Labels) -> Ints:
    """Labels match as in Python, where 1, 1.0 and True are equal. Anything else comes after the last."""
    position = {label: number for number, label in enumerate(labels)}
    codes, found = cells.factorize(use_na_sentinel=False)
    return np.array([position.get(label, len(labels)) for label in found.tolist()], dtype=np.intp)[codes]


def _encode(features: tuple[Feature, ...], frame: pd.DataFrame) -> Floats:
    return np.array([feature.encode(frame.iloc[:, j]) for j, feature in enumerate(features)])


def _encode_target(classes: Labels, target: "pd.Series[Any]") -> Floats | Ints:
    if classes:
        return _positions(target, classes)
    values = Feature("y").encode(target).copy()
    if (np.abs(values) > _LARGEST).any():
        raise ValueError(f"rescale y: values beyond {_LARGEST} are too large to square")
    return values
