"""From a table and the user's choices to the rows that a tree learns from and the rows it is tested on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.dataset import Dataset
from engine.reading import Cause, Column, ImpossibleChoice, Note, Remark, Table
from engine.reading.counts import Counts, repeated, source_rows, totals
from engine.reading.limits import MAX_CLASSES, MAX_FEATURE, MAX_TARGET
from engine.reading.table import as_classes
from engine.reading.target import default_target
from engine.reading.target_cuts import Cuts, cut_into_classes

Task = Literal["classification", "regression"]
Orders = tuple[tuple[str, tuple[str, ...]], ...]  # columns, each with its levels from the lowest up

MOST_CLASS_CODES = 10
LARGEST_CLASS_CODE = 100


@dataclass(frozen=True)
class Marked:
    """The test rows are those that have one of these values in a column."""

    column: str
    values: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Problem:
    """The frames keep the table's index, which the copies of a counted row share.

    For classification `y_test` has the categories of `y`, and then any that training lacks.
    """

    target: str
    regression: bool
    X: pd.DataFrame
    y: pd.Series
    X_test: pd.DataFrame
    y_test: pd.Series
    notes: tuple[Note, ...] = ()
    columns: tuple[Column, ...] = ()  # those that can be the target or a feature
    counts: Counts = ()
    test_notes: tuple[Note, ...] = ()  # on test rows that were given
    cuts: Cuts = ()  # at which the target's numbers became classes

    def training_set(self) -> Dataset:
        return replace(Dataset.of(self.X, self.y, self.regression), sources=self._sources(self.y))

    def test_set(self, train: Dataset) -> Dataset:
        return replace(train.like(self.X_test, self.y_test), sources=self._sources(self.y_test))

    def _sources(self, y: pd.Series) -> NDArray[np.intp] | None:
        return y.index.to_numpy() if self.counts else None

    def tested_on(self, X: pd.DataFrame, y: pd.Series) -> "Problem":
        """With given test rows, which must not change the training rows' levels or classes."""
        notes = []
        if not self.regression:
            known = y.isin(self.y.cat.categories).to_numpy()
            unseen = tuple(y[~known].unique())
            if unseen and not known.any():
                raise ImpossibleChoice(Note(Cause.NO_KNOWN_CLASS, texts=unseen))
            notes += [Note(Remark.UNSEEN_CLASSES, count=int(np.sum(~known)), texts=unseen)] * bool(unseen)
            y = y.cat.set_categories([*self.y.cat.categories, *unseen])
        for name, cells in self.X.select_dtypes("category").items():
            if new := tuple(x for x in X[name].dropna().unique() if x not in cells.cat.categories):
                notes.append(Note(Remark.UNSEEN_LEVELS, str(name), texts=new))
        return replace(self, X_test=X, y_test=y, test_notes=tuple(notes))


def make_problem(
    table: Table,
    target: str | None = None,
    features: Sequence[str] | None = None,
    task: Task | None = None,
    dropped_classes: Sequence[str] = (),
    held_out: float | Marked = 0.0,
    seed: int = 0,
    counts: Counts = (),
    orders: Orders = (),
    cuts: Cuts = (),
) -> Problem:
    """Whatever is None gets its default. Raises ImpossibleChoice if no tree could be grown."""
    marked, share = (held_out, 0.0) if isinstance(held_out, Marked) else (None, held_out)
    taken = [*counts, *([marked.column] if marked else [])]
    for name in taken:
        if name in (target, *(features or ())) or taken.count(name) > 1:
            raise ImpossibleChoice(Note(Cause.TWO_ROLES, column=name))
    written, notes = table, list[Note]()
    if counts:
        table = repeated(written, counts)
        notes += table.notes
        if len(counts) > 1:
            target = table.columns[-1].name
    if marked:
        marks = as_classes(table.frame[table.column(marked.column).name])
        table = table.without(marked.column)
    if len(table.columns) < 2:
        raise ImpossibleChoice(Note(Cause.NO_FEATURES))
    if target is None:
        target, guessed = default_target(table)
        notes += guessed
    values, empty = _target_column(table, target, cuts)
    regression = (task or default_task(values)) == "regression"
    y, left_out = target_values(values, regression, dropped_classes)
    notes += empty + left_out
    if task is None and not regression and values.dtype != "category":
        notes.append(Note(Remark.CODES_AS_CLASSES, column=target))
    if features is None and (sums := totals(written, counts)) and len(table.columns) > len(sums) + 1:
        features = default_features(reduce(Table.without, sums, table), target)
        notes.append(Note(Remark.TOTALS_LEFT_OUT, texts=sums))
    X, left_out = _feature_values(table, target, features, y.index)
    notes += left_out + _feature_notes(table, target, X, written.declared_aside)

    if marked:
        test = marks[y.index].isin(marked.values).to_numpy()
        if test.all():
            raise ImpossibleChoice(Note(Cause.ALL_MARKED, marked.column, texts=marked.values))
        notes += [Note(Remark.NONE_MARKED, marked.column, texts=marked.values)] * (not test.any())
    elif table.unedited is None:
        test = held_out_rows(y, share, seed)
    else:
        unedited = cut_into_classes(table.unedited.frame[target], cuts)
        test = y.index.isin(_test_rows(unedited, task, dropped_classes, share, seed))
        if len(moved := _needed_in_training(y, test)):
            test[moved] = False
            notes.append(Note(Remark.MOVED_TO_TRAINING, count=len(moved)))
    if share > 0 and not test.any():
        notes.append(Note(Remark.TOO_FEW_TO_HOLD_OUT))
    if counts:
        X, y = X.set_axis(source_rows(X.index)), y.set_axis(source_rows(y.index))
    X = _in_given_order(X, orders)
    problem = Problem(
        target,
        regression,
        X[~test],
        y[~test],
        X[test],
        y[test],
        tuple(notes),
        table.columns,
        counts,
        cuts=cuts,
    )
    if not marked:
        return problem
    alone = replace(problem, X=problem.X.apply(_own_levels), y=_own_levels(problem.y))
    return alone.tested_on(problem.X_test, problem.y_test)


def _target_column(table: Table, target: str, cuts: Cuts) -> tuple[pd.Series, list[Note]]:
    """With a note on the classes that the cuts leave empty."""
    column = table.column(target)
    if not cuts:
        return table.frame[target], []
    if column.kind != "numeric":
        raise ImpossibleChoice(Note(Cause.TEXT_CUT, target))
    values = cut_into_classes(table.frame[target], cuts)
    sizes = values.value_counts(sort=False)
    empty = tuple(str(label) for label, size in sizes.items() if not size)
    return values, [Note(Remark.EMPTY_CLASSES, target, texts=empty)] * bool(empty)


def _feature_values(
    table: Table, target: str, features: Sequence[str] | None, rows: pd.Index
) -> tuple[pd.DataFrame, list[Note]]:
    wanted = default_features(table, target) if features is None else features
    if not (chosen := {table.column(name).name for name in wanted} - {target}):
        raise ImpossibleChoice(Note(Cause.NO_FEATURES))
    X = table.frame.loc[rows, [name for name in table.frame.columns if name in chosen]]
    huge = tuple(str(name) for name, x in X.select_dtypes(float).items() if x.abs().max() > MAX_FEATURE)
    note = Note(Remark.HUGE_FEATURES, texts=huge)
    if len(huge) == len(chosen):
        raise ImpossibleChoice(note)
    return (X.drop(columns=list(huge)), [note]) if huge else (X, [])


def _in_given_order(X: pd.DataFrame, orders: Orders) -> pd.DataFrame:
    """Levels that an order does not name follow those that it does."""
    for name, given in orders:
        if name in X.columns and X[name].dtype == "category":
            found = X[name].cat.categories
            levels = dict.fromkeys([*(level for level in given if level in found), *found])
            X[name] = X[name].cat.reorder_categories(list(levels), ordered=True)
    return X


def _own_levels(cells: pd.Series) -> pd.Series:
    return cells.cat.remove_unused_categories() if cells.dtype == "category" else cells


def default_features(table: Table, target: str) -> list[str]:
    """Every other column, but identifiers and empty columns only if there is nothing else."""
    others = [column for column in table.columns if column.name != target]
    useful = [column for column in others if column.distinct > 0 and not column.identifier]
    return [column.name for column in useful or others]


def default_task(values: pd.Series) -> Task:
    """Labels are classes, and so are a few small whole numbers that recur, such as 0 and 1."""
    if isinstance(values.dtype, pd.CategoricalDtype):
        return "classification"
    codes = values.dropna().unique()
    small_and_whole = np.all((codes == np.floor(codes)) & (np.abs(codes) <= LARGEST_CLASS_CODE))
    few = len(codes) <= min(MOST_CLASS_CODES, max(2, values.count() / 2))
    return "classification" if small_and_whole and few else "regression"


def held_out_rows(y: pd.Series, share: float, seed: int) -> NDArray[np.bool_]:
    """Mark about `share` of the rows, in proportion from each class. Every class keeps a training row."""
    test = np.zeros(len(y), dtype=bool)
    if share <= 0:
        return test
    strata = _strata(y)
    sizes = np.bincount(strata)
    quotas = np.minimum(np.floor(share * sizes), sizes - 1).astype(int)
    # The rows lost by rounding down go to the classes with the largest remainders.
    owed = max(1, round(share * len(y))) - quotas.sum()
    by_remainder = np.argsort(quotas - share * sizes, kind="stable")
    quotas[by_remainder[(quotas < sizes - 1)[by_remainder]][:owed]] += 1
    shuffled = np.random.default_rng(seed).permutation(len(y))
    for stratum, quota in enumerate(quotas):
        test[shuffled[strata[shuffled] == stratum][:quota]] = True
    return test


def _strata(y: pd.Series) -> NDArray[np.integer]:
    has_classes = isinstance(y.dtype, pd.CategoricalDtype) and len(y.cat.categories) <= MAX_CLASSES
    return y.cat.codes.to_numpy() if has_classes else np.zeros(len(y), int)


def _test_rows(
    unedited: pd.Series, task: Task | None, dropped_classes: Sequence[str], share: float, seed: int
) -> pd.Index:
    """They are drawn before any edit, so a row keeps its side, and an added row is a training row."""
    y = unedited.dropna()
    if (task or default_task(y)) == "classification":
        y = as_classes(y)
        y = y[~y.isin(dropped_classes)].cat.remove_unused_categories()
    return y.index[held_out_rows(y, share if len(y) else 0, seed)]


def _needed_in_training(y: pd.Series, test: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The first row of each class that has no training row."""
    strata = _strata(y)
    found, first = np.unique(strata, return_index=True)
    return first[~np.isin(found, strata[~test])]


def check_squarable(y: pd.Series) -> None:
    if (y.abs() > MAX_TARGET).any():
        largest = max(y.min(), y.max(), key=abs)
        raise ImpossibleChoice(Note(Cause.HUGE_TARGET, str(y.name), texts=(f"{largest:g}",)))


def target_values(
    values: pd.Series, regression: bool, dropped_classes: Sequence[str]
) -> tuple[pd.Series, list[Note]]:
    target, y, notes = str(values.name), values.dropna(), []
    if len(y) < len(values):
        notes.append(Note(Remark.NO_TARGET, column=target, count=len(values) - len(y)))
    if regression and isinstance(y.dtype, pd.CategoricalDtype):
        raise ImpossibleChoice(Note(Cause.TEXT_TARGET, column=target))
    if regression:
        check_squarable(y)
        if 0 < y.max() - y.min() < 1 / MAX_TARGET:
            raise ImpossibleChoice(Note(Cause.TINY_TARGET, column=target))
    else:
        y = as_classes(y)
        dropped = y.isin(dropped_classes)
        if dropped.any():
            notes.append(Note(Remark.CLASSES_DROPPED, count=int(dropped.sum()), texts=tuple(dropped_classes)))
        y = y[~dropped].cat.remove_unused_categories()
        if (count := len(y.cat.categories)) > MAX_CLASSES:
            raise ImpossibleChoice(Note(Cause.TOO_MANY_CLASSES, target, count=count, expected=MAX_CLASSES))
    if y.empty:
        raise ImpossibleChoice(Note(Cause.NO_ROWS_LEFT, column=target))
    return y, notes


def _feature_notes(table: Table, target: str, X: pd.DataFrame, aside: list[str]) -> list[Note]:
    others = [column for column in table.columns if column.name != target]
    names = {
        Remark.IDENTIFIERS_LEFT_OUT: [c.name for c in others if c.identifier and c.name not in {*X, *aside}],
        Remark.IDENTIFIERS_USED: [c.name for c in others if c.identifier and c.name in X.columns],
        Remark.CANNOT_SPLIT: [c.name for c in others if c.distinct + (c.missing > 0) < 2],
        Remark.HAS_MISSING: list(X.columns[X.isna().any()]),
    }
    return [Note(remark, count=len(found), texts=tuple(found)) for remark, found in names.items() if found]
