"""The target and the features of a version 1 lesson that states none. Never change these rules."""

from collections.abc import Sequence
from dataclasses import replace

from engine.reading import Column, Table, apply_edits
from engine.reading.counts import repeated, totals
from engine.reading.limits import MAX_CLASSES
from engine.reading.problem import Marked
from engine.reading.reader import Located
from pages.common.formats.values import Document
from pages.common.formats.version_1.identifiers import counts_rows, is_identifier
from pages.common.lesson.data_choice import DataChoice


def with_old_identifiers(table: Table, located: Located, edition: int) -> Table:
    columns, declared = [], table.dialect.target if table.dialect else None
    for column, heading in zip(table.columns, located.layout.headings, strict=True):
        judged = column.name != declared and is_identifier(table.frame[column.name], heading)
        columns.append(replace(column, identifier=judged or column.name in table.declared_aside))
    after_labels = columns[-2:][0].kind == "categorical" and len(table.frame) > 5
    for at in (0, -1) if after_labels else (0,):
        has_other_features = sum(not each.identifier for each in columns if each is not columns[at]) > 1
        if edition > 1 and has_other_features and counts_rows(table.frame[columns[at].name]):
            columns[at] = replace(columns[at], identifier=columns[at].name != declared)
    return replace(table, columns=tuple(columns))


def old_question(table: Table, choice: DataChoice, edition: int) -> Document:
    """`table` is unedited, and has the old types and identifiers. Raises DataError."""
    written = cases = _edited(table, choice)
    if choice.counts:
        cases = _counted(written, choice)
    if isinstance(choice.validation, Marked):
        cases = cases.without(choice.validation.column)
    by_class = len(choice.counts) > 1
    target = cases.columns[-1].name if by_class else choice.target or _target(cases, edition)
    others = [column for column in cases.columns if column.name != target]
    sums = totals(written, choice.counts)
    others = [column for column in others if column.name not in sums] or others
    useful = [column for column in others if column.distinct > 0 and not column.identifier]
    features = {"features": [column.name for column in useful or others]}
    return features if by_class else {"target": target} | features


def _edited(table: Table, choice: DataChoice) -> Table:
    """A column that edits turned into numbers was judged again."""
    edited = apply_edits(table, choice.edits)
    return _judged(
        edited, [old if old.kind == edited.column(old.name).kind else None for old in table.columns]
    )


def _counted(table: Table, choice: DataChoice) -> Table:
    """Labels that looked like identifiers were judged again among the copies, unless they stood alone."""
    cases, known = repeated(table, choice.counts), {column.name: column for column in table.columns}
    if len(cases.columns) == 2:
        return replace(cases, columns=(replace(cases.columns[0], identifier=False), *cases.columns[1:]))

    def settled(column: Column) -> Column | None:
        old = known.get(column.name, column)
        doubtful = old.identifier and old.kind == "categorical" and old.name not in table.declared_aside
        return None if doubtful else old

    return _judged(cases, [settled(column) for column in cases.columns])


def _judged(table: Table, settled: Sequence[Column | None]) -> Table:
    """Each column is an identifier if it is `settled` so, or else by its cells."""
    columns = (
        replace(
            column, identifier=old.identifier if old else is_identifier(table.frame[column.name], column.name)
        )
        for column, old in zip(table.columns, settled, strict=True)
    )
    return replace(table, columns=tuple(columns))


def _target(table: Table, edition: int) -> str:
    """The declared one, or the last that can be predicted; in edition 2, the last that is worth it."""
    possible = [
        column.name
        for column in table.columns
        if column.distinct > 0 and (column.kind == "numeric" or column.distinct <= MAX_CLASSES)
    ]
    if table.dialect and table.dialect.target in possible:
        return str(table.dialect.target)
    columns = (*table.columns, *(table.unedited or table).columns)
    varied = {column.name for column in columns if column.distinct > 1 and not column.identifier}
    if edition > 1 and len(varied.intersection(possible)) > 1:
        possible = [name for name in possible if name in varied]
    return possible[-1] if possible else table.columns[-1].name
