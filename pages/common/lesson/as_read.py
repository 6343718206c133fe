"""A lesson with the user's tables as they were read, in place of their files.

It grows the same tree and has the same test rows, and it leaves nothing to the reader's defaults.
"""

from collections.abc import Collection
from dataclasses import replace

import pandas as pd

from engine.reading import Cell, Column, Edits, Table
from engine.reading.problem import Marked
from engine.reading.stored import store
from engine.reading.validation import read_test_file
from pages.common.lesson.data_choice import STABLE, DataChoice, Upload, options_for_test_rows
from pages.common.lesson.results import Results


def columns_in_use(results: Results) -> list[str]:
    """In the table's order."""
    problem, given = results.problem, results.lesson.data.validation
    marks = [results.names.shown(given.column)] if isinstance(given, Marked) else []
    used = {*problem.X.columns, problem.target, *problem.counts, *marks}
    return [name for name in results.table.frame.columns if name in used]


def columns_left_out(results: Results) -> list[str]:
    """Those of the user's own table that stay behind, unless they are asked for. A sample has no secrets."""
    if not isinstance(results.lesson.data.source, Upload):
        return []
    used = columns_in_use(results)
    return [name for name in results.table.frame.columns if name not in used]


def for_oneself(results: Results) -> Results:
    """With every column, the files' names, and edits that can still be undone."""
    every = list(results.table.frame.columns)
    return results.on_same_rows(_as_read(results, every, unedited=every))


def for_others(results: Results, also: Collection[str] = ()) -> Results:
    """All that may leave: the columns in use and those in `also`, with no file's name and no replaced cell.

    Only the columns by which test rows are drawn stay unedited, since the draw comes before any edit.
    """
    choice, problem = results.lesson.data, results.problem
    if not choice.uploads:
        return results
    wanted = {*columns_in_use(results), *also}
    kept = [name for name in results.table.frame.columns if name in wanted]
    draws = choice.held_out and not choice.validation
    shared = _as_read(results, kept, unedited=[problem.target, *problem.counts] if draws else [])
    if isinstance(shared.source, Upload):
        shared = replace(shared, source=replace(shared.source, name=""))
    if isinstance(shared.validation, Upload):
        shared = replace(shared, validation=replace(shared.validation, name=""))
    return results.on_same_rows(shared)


def _as_read(results: Results, kept: list[str], unedited: Collection[str]) -> DataChoice:
    stable = replace(results, language=STABLE)
    choice, table, problem = stable.lesson.data, stable.table, stable.problem
    if isinstance(given := choice.validation, Upload):
        options, others = options_for_test_rows(choice, given), results.names.stable(kept)
        rows = read_test_file(problem, table, given.content, options, stable.names.synonyms, others)
        choice = replace(choice, validation=Upload(given.name, store(rows)))
    if not isinstance(choice.source, Upload):
        return choice
    source, edits = _source_and_edits(table, choice.edits, kept, unedited)
    return replace(
        choice,
        source=Upload(choice.source.name, store(source)),
        edits=edits,
        target=problem.target if problem.target in kept else None,  # class counts give it no column
        features=tuple(problem.X.columns),
        orders=tuple((name, levels) for name, levels in choice.orders if name in kept),
    )


def _source_and_edits(
    table: Table, edits: Edits, kept: list[str], unedited: Collection[str]
) -> tuple[Table, Edits]:
    """The changes to any column but the `unedited` go into the table. Rows keep their numbers."""
    original = table.unedited or table
    n_rows = len(original.frame)
    edited = table.frame[kept].reindex(pd.RangeIndex(n_rows + len(edits.added)))  # a removed row is blank
    values: dict[str, pd.Series] = {}
    columns: list[Column] = []
    for name in kept:
        values[name] = original.frame[name] if name in unedited else edited[name].iloc[:n_rows]
        columns.append((original if name in unedited else table).column(name))
    cells = tuple(
        (row, name, _cell(edited.at[row, name]))
        for row, name, _typed in edits.cells
        if name in unedited and row < n_rows
    )
    added = tuple(tuple(map(_cell, row)) for row in edited.iloc[n_rows:].itertuples(index=False))
    source = Table(pd.DataFrame(values), tuple(columns), dialect=table.dialect)
    return source, Edits(cells, added, edits.removed)


def _cell(value: object) -> Cell:
    if isinstance(value, str):
        return value
    return float(value) if isinstance(value, float) and pd.notna(value) else None
