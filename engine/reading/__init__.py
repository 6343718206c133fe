"""A user's file to a typed table, with notes on how it was read."""

from engine.reading.cells import Cell
from engine.reading.edits import Edits, apply_edits
from engine.reading.notes import Cause, DataError, ImpossibleChoice, Note, Remark, UnreadableTable
from engine.reading.reader import read_table
from engine.reading.table import Column, Dialect, Kind, ReadOptions, Table

__all__ = [
    "Cause",
    "Cell",
    "Column",
    "DataError",
    "Dialect",
    "Edits",
    "ImpossibleChoice",
    "Kind",
    "Note",
    "ReadOptions",
    "Remark",
    "Table",
    "UnreadableTable",
    "apply_edits",
    "read_table",
]
