"""Test or validation rows from a second file."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import pandas as pd

from engine.dataset import Feature
from engine.reading import Cause, ImpossibleChoice, Note, ReadOptions, Table
from engine.reading.cases import read_matched
from engine.reading.cells import Spelling
from engine.reading.counts import class_column, repeated, source_rows
from engine.reading.matching import Matcher, MissingColumns
from engine.reading.problem import Problem, target_values
from engine.reading.stored import is_stored, restore
from engine.reading.table import Column
from engine.reading.target_cuts import cut_into_classes


def read_test_file(
    problem: Problem,
    table: Table,
    content: bytes,
    options: ReadOptions,
    synonyms: Mapping[str, str],
    others: Sequence[str] = (),
) -> Table:
    """The columns in use and any of `others`, named, typed and spelt as in `table`. Raises DataError.

    The file may lack the counts: each row is then one case, whose class is in the last column if counts
    gave it.
    """
    counts, by_class = problem.counts, len(problem.counts) > 1
    target = Feature(problem.target) if problem.cuts else _feature(problem.y)
    columns = [_feature(problem.X[name]) for name in problem.X] + ([] if by_class else [target])
    needed = (*(column.name for column in columns), *(counts if by_class else ()))
    matcher = Matcher(table, (*map(Feature, counts), *columns), needed, synonyms, options)
    if optional := [_feature(table.frame[name]) for name in others if name not in (*needed, *counts)]:
        with suppress(MissingColumns):  # with no header, it may hold just the columns in use
            return _read(content, replace(matcher, columns=(*optional, *matcher.columns)))
    try:
        return _read(content, matcher)
    except MissingColumns as error:
        if by_class and error.missing == counts and error.found[-1] not in table.frame:
            frame = table.frame.drop(columns=list(counts)).assign(**{problem.target: problem.y.iloc[0]})
            long = replace(table, frame=frame, columns=problem.columns)
            named = {**synonyms, error.found[-1]: problem.target}
            return read_test_file(replace(problem, counts=()), long, content, options, named)
        raise ImpossibleChoice(Note(Cause.VALIDATION_LACKS, texts=error.missing)) from None


def _feature(cells: pd.Series) -> Feature:
    return Feature(str(cells.name), tuple(cells.cat.categories) if cells.dtype == "category" else None)


def _read(content: bytes, matcher: Matcher) -> Table:
    notes: tuple[Note, ...]
    if is_stored(content):
        cells, notes, any_case = _stored_cells(content, matcher), (), False
    else:
        matched = read_matched(content, matcher)
        cells, notes, any_case = matched.cells, matched.notes, matcher.options.merge_labels
    spelling, frame = Spelling(any_case, matcher.synonyms), pd.DataFrame(cells)
    for column in matcher.columns:
        if column.name in frame and frame[column.name].dtype == "category":
            frame[column.name] = spelling.respelt(frame[column.name], column.levels or ()).astype("category")
    return Table(frame, tuple(Column.of(frame[name], identifier=False) for name in frame), notes)


def _stored_cells(content: bytes, matcher: Matcher) -> dict[str, pd.Series]:
    kinds = {column.name: column.kind for column in matcher.table.columns}
    frame = restore(content, kinds).frame.rename(columns=matcher.synonyms)
    if missing := tuple(name for name in matcher.needed if name not in frame):
        raise MissingColumns(missing, tuple(frame.columns))
    return {column.name: frame[column.name] for column in matcher.columns if column.name in frame}


def with_test_file(
    problem: Problem,
    table: Table,
    content: bytes,
    options: ReadOptions,
    dropped_classes: Sequence[str],
    synonyms: Mapping[str, str],
) -> Problem:
    """The file is laid out like `table`, and its rows are numbered after that one's. Raises DataError."""
    read, counts = read_test_file(problem, table, content, options, synonyms), problem.counts
    frame, notes = read.frame.set_axis(read.frame.index + int(table.frame.index.max()) + 1), list[Note]()
    if counts and counts[0] in frame:
        cases = repeated(replace(read, frame=frame), counts)
        frame, notes = cases.frame.set_axis(source_rows(cases.frame.index)), list(cases.notes)
        frame = frame.rename(columns={class_column(read, counts): problem.target} if len(counts) > 1 else {})
    frame, rows = frame.reset_index(drop=True), frame.index
    values = cut_into_classes(frame[problem.target], problem.cuts)
    y, left_out = target_values(values, problem.regression, dropped_classes)
    X = frame.loc[y.index, problem.X.columns]
    tested = problem.tested_on(X.set_axis(rows[y.index]), y.set_axis(rows[y.index]))
    return replace(tested, test_notes=(*tested.test_notes, *left_out, *notes, *read.notes))
