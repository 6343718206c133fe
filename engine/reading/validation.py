"""Test or validation rows from a second file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from engine.dataset import Feature
from engine.reading import Cause, ImpossibleChoice, Note, ReadOptions, Table
from engine.reading.cases import read_matched
from engine.reading.counts import class_column, repeated, source_rows
from engine.reading.matching import Matcher, MissingColumns, Spelling
from engine.reading.problem import Problem, target_values
from engine.reading.table import Column


def with_test_file(
    problem: Problem,
    table: Table,
    content: bytes,
    options: ReadOptions,
    dropped_classes: Sequence[str],
    synonyms: Mapping[str, str],
) -> Problem:
    """The file is laid out like `table`, and its rows are numbered after that one's. Raises DataError.

    It may lack the counts: each row is then one case, whose class is in the last column if counts gave it.
    """
    counts, by_class = problem.counts, len(problem.counts) > 1
    parts = [*(problem.X[name] for name in problem.X), *([] if by_class else [problem.y])]
    columns = [
        Feature(str(x.name), tuple(x.cat.categories) if x.dtype == "category" else None) for x in parts
    ]
    needed = (*(column.name for column in columns), *(counts if by_class else ()))
    matcher = Matcher(table, (*map(Feature, counts), *columns), needed, synonyms, options)
    try:
        matched = read_matched(content, matcher)
    except MissingColumns as error:
        if by_class and error.missing == counts and error.found[-1] not in table.frame:
            frame = table.frame.drop(columns=list(counts)).assign(**{problem.target: problem.y.iloc[0]})
            long = replace(table, frame=frame, columns=problem.columns)
            named = {**synonyms, error.found[-1]: problem.target}
            tested = with_test_file(
                replace(problem, counts=()), long, content, options, dropped_classes, named
            )
            return replace(tested, counts=counts)
        raise ImpossibleChoice(Note(Cause.VALIDATION_LACKS, texts=error.missing)) from None
    spelling, frame, notes = Spelling(options.merge_labels, synonyms), pd.DataFrame(matched.cells), []
    for column in columns:
        if frame[column.name].dtype == "category":
            frame[column.name] = spelling.respelt(frame[column.name], column.levels or ()).astype("category")
    frame.index += int(table.frame.index.max()) + 1
    if counts and counts[0] in frame:
        read = Table(frame, tuple(Column.of(cells, identifier=False) for _name, cells in frame.items()))
        cases = repeated(read, counts)
        frame, notes = cases.frame.set_axis(source_rows(cases.frame.index)), list(cases.notes)
        frame = frame.rename(columns={class_column(read, counts): problem.target} if by_class else {})
    frame, rows = frame.reset_index(drop=True), frame.index
    y, left_out = target_values(frame[problem.target], problem.regression, dropped_classes)
    X = frame.loc[y.index, problem.X.columns]
    tested = problem.tested_on(X.set_axis(rows[y.index]), y.set_axis(rows[y.index]))
    return replace(tested, test_notes=(*tested.test_notes, *left_out, *notes, *matched.notes))
