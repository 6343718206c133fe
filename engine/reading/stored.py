"""A table as it was read, in JSON. No rule of the reader applies to it, so no repair changes it."""

from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
import numpy as np
import pandas as pd

from engine.reading.limits import MAX_COLUMNS, MAX_ROWS
from engine.reading.notes import Cause, Note, UnreadableTable
from engine.reading.numbers import in_either_mark
from engine.reading.table import Column, Dialect, Kind, Notation, Table, as_classes

FORMAT = "SplitLab"
_TAG = "splitlab-table"
_Word = Annotated[str, msgspec.Meta(min_length=1)]
_Mark = Annotated[str, msgspec.Meta(pattern=r"\A[.,]?\Z")]


class StoredColumn(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    name: _Word
    type: Kind
    identifier: bool = False
    declared: bool = False
    decimal: _Mark = ""
    thousands: _Mark = ""
    unit: str = ""
    levels: tuple[_Word, ...] = ()
    cells: Annotated[list[float | None], msgspec.Meta(min_length=1, max_length=MAX_ROWS)]

    def __post_init__(self) -> None:
        if self.type == "categorical" and not set(self.cells) <= {None, *range(len(self.levels))}:
            raise ValueError("a cell is not the position of a level")
        if len(set(self.levels)) < len(self.levels):
            raise ValueError("a level is repeated")


class StoredTable(
    msgspec.Struct, tag_field="format", tag=_TAG, forbid_unknown_fields=True, omit_defaults=True, kw_only=True
):
    # These two serve whatever is typed into the table, or read beside it.
    decimal: Literal[".", ","] = "."
    missing: tuple[str, ...] = ()
    columns: Annotated[list[StoredColumn], msgspec.Meta(min_length=1, max_length=MAX_COLUMNS)]

    def __post_init__(self) -> None:
        if len({column.name for column in self.columns}) < len(self.columns):
            raise ValueError("a name is repeated")
        if len({len(column.cells) for column in self.columns}) > 1:
            raise ValueError("the columns differ in length")


def is_stored(content: bytes) -> bool:
    return content.startswith(f'{{"format":"{_TAG}"'.encode())


def store(table: Table) -> bytes:
    dialect = table.dialect or Dialect()
    columns = [_stored_column(column, table.frame[column.name]) for column in table.columns]
    decimal: Literal[".", ","] = "," if dialect.decimal == "," else "."
    return msgspec.json.encode(StoredTable(decimal=decimal, missing=dialect.missing_markers, columns=columns))


def _stored_column(column: Column, values: pd.Series) -> StoredColumn:
    levels = tuple(values.cat.categories) if column.kind == "categorical" else ()
    numbers = values.cat.codes.where(values.notna()) if column.kind == "categorical" else values
    return StoredColumn(
        name=column.name,
        type=column.kind,
        identifier=column.identifier,
        declared=column.declared,
        **column.notation._asdict(),
        levels=levels,
        cells=[_shortest(number) for number in numbers.astype(float).tolist()],
    )


def _shortest(number: float) -> float | None:
    """30, and not 30.0."""
    if number != number:
        return None
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def restore(content: bytes, kinds: Mapping[str, Kind]) -> Table:
    """`kinds` overrules the stored types. Raises UnreadableTable."""
    try:
        stored = msgspec.json.decode(content, type=StoredTable)
    except ValueError as error:
        raise UnreadableTable(Note(Cause.JSON)) from error
    values, columns = {}, []
    for column in stored.columns:
        values[column.name] = _values(column, kinds.get(column.name, column.type), stored.decimal)
        declared = column.declared or column.name in kinds
        notation = Notation(column.decimal, column.thousands, column.unit)
        columns.append(Column.of(values[column.name], column.identifier, declared, notation))
    dialect = Dialect(stored.decimal, missing_markers=stored.missing, format=FORMAT)
    return Table(pd.DataFrame(values, copy=False), tuple(columns), dialect=dialect)


def _values(column: StoredColumn, kind: Kind, decimal: str) -> pd.Series:
    numbers = pd.Series(np.array(column.cells, float), name=column.name)
    if column.type == "numeric":
        return numbers if kind == "numeric" else as_classes(numbers)
    codes = numbers.fillna(-1).to_numpy(np.intp)
    if kind == "categorical":
        return pd.Series(
            pd.Categorical.from_codes(codes, pd.Index(column.levels, dtype="str")), name=column.name
        )
    of_level = np.append(in_either_mark(list(column.levels), decimal), np.nan)  # the last, for the code -1
    return pd.Series(np.where(np.isfinite(of_level), of_level, np.nan)[codes], name=column.name)
