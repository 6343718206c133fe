"""From a table and the user's choices to the rows that a tree learns from and the rows it is tested on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.reading import Cause, ImpossibleChoice, Note, Remark, Table
from engine.reading.limits import MAX_CLASSES, MAX_FEATURE, MAX_TARGET
from engine.reading.target import default_target

Task = Literal["classification", "regression"]

MOST_CLASS_CODES = 10
LARGEST_CLASS_CODE = 100


@dataclass(frozen=True, eq=False)
class Problem:
    """The frames keep the table's index. For classification `y` and `y_test` share their categories."""

    target: str
    regression: bool
    X: pd.DataFrame
    y: pd.Series
    X_test: pd.DataFrame
    y_test: pd.Series
    notes: tuple[Note, ...] = ()


def make_problem(
    table: Table,
    target: str | None = None,
    features: Sequence[str] | None = None,
    task: Task | None = None,
    dropped_classes: Sequence[str] = (),
    held_out: float = 0.0,
    seed: int = 0,
) -> Problem:
    """Whatever is None gets its default. Raises ImpossibleChoice if no tree could be grown."""
    target, guessed = default_target(table) if target is None else (target, [])
    for name in (target, *(features or ())):
        if name not in table.frame.columns:
            raise ImpossibleChoice(Note(Cause.NO_SUCH_COLUMN, column=name))
    regression = (task or default_task(table.frame[target])) == "regression"
    y, notes = _target_values(table.frame[target], regression, dropped_classes)
    notes = guessed + notes
    if task is None and not regression and table.column(target).kind == "numeric":
        notes.append(Note(Remark.CODES_AS_CLASSES, column=target))

    chosen = set(default_features(table, target) if features is None else features) - {target}
    if not chosen:
        raise ImpossibleChoice(Note(Cause.NO_FEATURES))
    X = table.frame.loc[y.index, [name for name in table.frame.columns if name in chosen]]
    if huge := tuple(str(name) for name, x in X.select_dtypes(float).items() if x.abs().max() > MAX_FEATURE):
        X = X.drop(columns=list(huge))
        notes.append(Note(Remark.HUGE_FEATURES, texts=huge))
        if X.columns.empty:
            raise ImpossibleChoice(notes[-1])
    notes += _feature_notes(table, target, X)

    if table.unedited is None:
        test = held_out_rows(y, held_out, seed)
    else:
        test = y.index.isin(_test_rows(table.unedited.frame[target], task, dropped_classes, held_out, seed))
        if len(moved := _needed_in_training(y, test)):
            test[moved] = False
            notes.append(Note(Remark.MOVED_TO_TRAINING, count=len(moved)))
    if held_out > 0 and not test.any():
        notes.append(Note(Remark.TOO_FEW_TO_HOLD_OUT))
    return Problem(target, regression, X[~test], y[~test], X[test], y[test], tuple(notes))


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


def as_classes(values: pd.Series) -> pd.Series:
    """A column as text labels. Numbers keep their order, and whole ones lose their ".0"."""
    if isinstance(values.dtype, pd.CategoricalDtype):
        return values
    classes = (values + 0.0).astype("category")  # adding zero turns -0.0 into 0.0
    return classes.cat.rename_categories([repr(float(x)).removesuffix(".0") for x in classes.cat.categories])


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


def _target_values(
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


def _feature_notes(table: Table, target: str, X: pd.DataFrame) -> list[Note]:
    others = [column for column in table.columns if column.name != target]
    aside = [name for note in table.notes if note.kind is Remark.DECLARED_ASIDE for name in note.texts]
    names = {
        Remark.IDENTIFIERS_LEFT_OUT: [c.name for c in others if c.identifier and c.name not in {*X, *aside}],
        Remark.IDENTIFIERS_USED: [c.name for c in others if c.identifier and c.name in X.columns],
        Remark.CANNOT_SPLIT: [c.name for c in others if c.distinct + (c.missing > 0) < 2],
        Remark.HAS_MISSING: list(X.columns[X.isna().any()]),
    }
    return [Note(remark, count=len(found), texts=tuple(found)) for remark, found in names.items() if found]
