"""The part of a lesson that says which data it uses."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.reading import Cell, Edits, Table
from engine.reading.counts import Counts
from engine.reading.limits import MAX_CLASSES
from engine.reading.problem import Marked, Orders
from engine.reading.table import as_classes
from engine.reading.target_cuts import Cuts, cut_into_classes
from pages.common.formats.values import (
    Document,
    Unread,
    each,
    names,
    number,
    one_of,
    record,
    require,
    text,
    whole,
)
from pages.common.lesson.data_choice import (
    ANGLE_RANGE,
    MAX_SEED,
    MOST_HELD_OUT,
    NOISE_RANGE,
    POINTS_RANGE,
    DataChoice,
    Generated,
    Sample,
    Source,
    Upload,
)
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from sample_data import GENERATORS, SAMPLES

OWN_TABLE = "own"  # in place of a sample's id: the user's table


def write_data(choice: DataChoice) -> Document:
    """With the defaults still in it, and without the user's tables."""
    marked = choice.validation if isinstance(choice.validation, Marked) else None
    return _write_source(choice.source) | {
        "cells": [[row, column, _write_cell(cell)] for row, column, cell in choice.edits.cells],
        "added": [list(map(_write_cell, row)) for row in choice.edits.added],
        "removed": list(choice.edits.removed),
        "target": choice.target,
        "features": choice.features and list(choice.features),
        "task": choice.task,
        "target_cuts": list(choice.cuts),
        "without": list(choice.dropped_classes),
        "held_out": choice.held_out,
        "seed": choice.seed,
        "counts": choice.counts[0] if len(choice.counts) == 1 else None,
        "class_counts": list(choice.counts) if len(choice.counts) > 1 else None,
        "validation_rows": marked and {marked.column: list(marked.values)},
        "ordered": {column: list(levels) for column, levels in choice.orders},
    }


def _write_source(source: Source) -> Document:
    points = source if isinstance(source, Generated) else Generated()
    name = (
        source.id if isinstance(source, Sample) else OWN_TABLE if isinstance(source, Upload) else source.shape
    )
    return {
        "data": name,
        "points": points.size,
        "noise": points.noise,
        "angle": points.angle,
        "points_seed": points.seed,
    }


def _write_cell(cell: Cell) -> Cell:
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def read_data(unread: Unread, upload: Upload | None, memo: Memo) -> DataChoice:
    """A choice from which a tree can be grown. Raises DataError if the upload allows none.

    Whoever stored a table of test rows has put it back as an Upload, under `validation`.
    """
    plain = DataChoice(_read_source(unread, upload))
    choice = _what_works(plain, _changes(unread, Results(Lesson(plain), memo).table), unread, memo)
    if choice.dropped_classes:
        results = Results(Lesson(choice), memo)
        column = results.table.frame.get(results.problem.target)
        classes = None if column is None else as_classes(cut_into_classes(column.dropna(), choice.cuts))
        labels = choice.counts if classes is None else classes.cat.categories
        dropped, choice = choice.dropped_classes, replace(choice, dropped_classes=())
        with unread.trying("without"):
            choice = replace(choice, dropped_classes=names(list(dropped), set(labels)))
    return choice


def wanted_data(document: Document, upload: Upload, table: Table) -> DataChoice:
    """All that a document asks of an upload's `table`, whether or not a tree can be grown so."""
    return _all_at_once(DataChoice(upload), _changes(Unread(document), table))


def _all_at_once(choice: DataChoice, changes: dict[str, Document]) -> DataChoice:
    return replace(choice, **{name: new for one in changes.values() for name, new in one.items()})


def _changes(unread: Unread, table: Table) -> dict[str, Document]:
    """The fields of a DataChoice that each key sets."""
    columns = list(table.frame.columns)
    asked: dict[str, tuple[str, Callable[[Any], Any]]] = {
        "counts": ("counts", lambda value: (one_of(value, columns),)),
        "class_counts": ("counts", lambda value: _class_counts(value, columns)),
        "target": ("target", lambda value: one_of(value, columns)),
        "features": ("features", lambda value: names(value, columns)),
        "target_cuts": ("cuts", _cuts),
        "task": ("task", lambda value: one_of(value, ("classification", "regression"))),
        "without": ("dropped_classes", lambda value: each(value, text)),
        "held_out": ("held_out", lambda value: number(value, 0, MOST_HELD_OUT)),
        "seed": ("seed", lambda value: whole(value, 0, MAX_SEED)),
        "ordered": ("orders", lambda value: _levels_by_column(value, columns)),
        "validation_rows": ("validation", lambda value: _marked(value, columns)),
        "validation": ("validation", _table),
    }
    changes = {"cells, added, removed": {"edits": _read_edits(unread, len(table.frame), columns)}}
    for key, (name, check) in asked.items():
        if (value := unread.take(key, check, None)) is not None:
            changes[key] = {name: value}
    return changes


def _cuts(value: Any) -> Cuts:
    cuts = set(each(value if isinstance(value, list) else [value], number))
    require(len(cuts) < MAX_CLASSES)
    return tuple(sorted(cuts))


def _class_counts(value: Any, columns: list[str]) -> Counts:
    require(len(chosen := names(value, columns)) > 1)
    return chosen


def _levels_by_column(value: Any, columns: list[str]) -> Orders:
    return tuple((column, each(levels, text)) for column, levels in record(value, columns).items())


def _marked(value: Any, columns: list[str]) -> Marked:
    [(column, values)] = _levels_by_column(value, columns)
    require(values)
    return Marked(column, values)


def _table(value: Any) -> Upload:
    require(isinstance(value, Upload))
    return value


def _what_works(choice: DataChoice, changes: dict[str, Document], unread: Unread, memo: Memo) -> DataChoice:
    """All the changes at once, since one may need another; failing that, those that work in turn."""

    def usable(wanted: DataChoice) -> DataChoice:
        require(Results(Lesson(wanted), memo).train)
        return wanted

    try:
        return usable(_all_at_once(choice, changes))
    except ValueError:
        usable(choice)
    for key, change in changes.items():
        with unread.trying(key):
            choice = usable(replace(choice, **change))
    return choice


def _read_source(unread: Unread, upload: Upload | None) -> Source:
    known = [OWN_TABLE] if upload else [*SAMPLES, *GENERATORS]
    name = unread.take("data", lambda value: one_of(value, known), Sample().id)
    if upload or name in SAMPLES:
        return upload or Sample(name)
    usual = Generated()
    return Generated(
        name,
        unread.take("points", lambda value: whole(value, *POINTS_RANGE), usual.size),
        unread.take("noise", lambda value: number(value, *NOISE_RANGE), usual.noise),
        unread.take("points_seed", lambda value: whole(value, 0, MAX_SEED), usual.seed),
        unread.take("angle", lambda value: number(value, *ANGLE_RANGE), usual.angle),
    )


def _read_edits(unread: Unread, n_rows: int, columns: list[str]) -> Edits:
    def cell(value: Any) -> Cell:
        if value is not None:
            (text if isinstance(value, str) else number)(value)
        return value

    def row(value: Any) -> int:
        return whole(value, 0, n_rows + len(added) - 1)

    def change(value: Any) -> tuple[int, str, Cell]:
        at, column, new = each(value, cell, 3)
        return row(at), one_of(column, columns), new

    def new_row(value: Any) -> tuple[Cell, ...]:
        return each(value, cell, len(columns))

    none = Edits()
    added = unread.take("added", lambda value: each(value, new_row), none.added)
    cells = unread.take("cells", lambda value: each(value, change), none.cells)
    return Edits(cells, added, unread.take("removed", lambda value: each(value, row), none.removed))
