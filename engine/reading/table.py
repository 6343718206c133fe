"""A typed table, and the options with which a file is read into one."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from engine.reading.notes import Cause, ImpossibleChoice, Note, Remark

Kind = Literal["numeric", "categorical"]

SPACES = " "
SEPARATORS = ("\t", ";", "|", ",", SPACES)
DECIMAL_MARKS = (".", ",")
ENCODINGS = (
    *("utf_8", "utf_16", "cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "cp1253", "cp1254", "cp1256"),
    *("gb18030", "big5", "cp932", "cp949"),
)


@dataclass(frozen=True)
class ReadOptions:
    """What the user overrules. Whatever is None is worked out from the file."""

    separator: str | None = None  # a space stands for any run of spaces
    decimal: str | None = None
    header: bool | None = None
    gaps: tuple[str, ...] | None = None  # the markers of a missing value, besides blanks; a released name
    merge_labels: bool = True
    kinds: tuple[tuple[str, Kind], ...] = ()  # by column name
    sheet: str | None = None
    encoding: str | None = None  # any name by which Python knows it

    def __post_init__(self) -> None:
        if self.separator not in (None, *SEPARATORS):
            raise ValueError(f"separator must be one of {SEPARATORS}")
        if self.decimal not in (None, *DECIMAL_MARKS):
            raise ValueError(f"decimal must be one of {DECIMAL_MARKS}")
        try:
            "a".encode(self.encoding or "utf_8")
        except LookupError:
            raise ValueError(f"encoding must be a text encoding, such as one of {ENCODINGS}") from None


@dataclass(frozen=True)
class Dialect:
    """How a file turned out to be written. A workbook has sheets in place of an encoding and a separator."""

    decimal: str = "."
    header: bool = True
    missing_markers: tuple[str, ...] = ()
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    format: str | None = None  # such as ARFF, if the text is more than cells and separators
    target: str | None = None  # if the file names one


class Notation(NamedTuple):
    """How a column's numbers are written. Each part is empty if its cells do not show it."""

    decimal: str = ""
    thousands: str = ""
    unit: str = ""

    def decimal_in(self, cell: str) -> str:
        """The decimal mark of a cell such as 13.500, which could have either. Empty if that stays open."""
        mark = "," if "," in cell else "."
        return self.decimal if mark in (self.decimal, self.thousands) else ""


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    identifier: bool  # row numbers, names, dates: not a feature unless asked for
    missing: int
    distinct: int
    declared: bool = False  # its kind was given, by the user or the file, so no edit changes it
    notation: Notation = field(default=Notation(), compare=False)

    @classmethod
    def of(
        cls, values: pd.Series, identifier: bool, declared: bool = False, notation: Notation | None = None
    ) -> "Column":
        name, cells = str(values.name), values.array
        if isinstance(cells, pd.Categorical):
            missing, *counts = np.bincount(cells.codes + np.intp(1), minlength=1).tolist()
            return cls(name, "categorical", identifier, missing, len(counts) - counts.count(0), declared)
        numbers = np.asarray(cells)
        known = np.sort(numbers[~np.isnan(numbers)])
        distinct = int(np.count_nonzero(known[1:] != known[:-1])) + bool(len(known))
        return cls(
            name, "numeric", identifier, len(numbers) - len(known), distinct, declared, notation or Notation()
        )


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` has float64 and categorical columns with unique names. Missing is NaN; nothing is infinite."""

    frame: pd.DataFrame
    columns: tuple[Column, ...]
    notes: tuple[Note, ...] = ()
    dialect: Dialect | None = None  # None unless it came from a file
    unedited: "Table | None" = None  # None unless it has been edited

    def column(self, name: str) -> Column:
        if name not in self.frame.columns:
            raise ImpossibleChoice(Note(Cause.NO_SUCH_COLUMN, name, texts=tuple(self.frame.columns)))
        return self.columns[list(self.frame.columns).index(name)]

    @property
    def declared_aside(self) -> list[str]:
        """The columns that the file says are no features."""
        return [name for note in self.notes if note.kind is Remark.DECLARED_ASIDE for name in note.texts]

    def without(self, name: str) -> "Table":
        columns = tuple(column for column in self.columns if column.name != name)
        return replace(self, frame=self.frame.drop(columns=name), columns=columns)


def as_classes(values: pd.Series) -> pd.Series:
    """A column as text labels. Numbers keep their order, and whole ones lose their ".0"."""
    if isinstance(values.dtype, pd.CategoricalDtype):
        return values
    classes = (values + 0.0).astype("category")  # adding zero turns -0.0 into 0.0
    return classes.cat.rename_categories([repr(float(x)).removesuffix(".0") for x in classes.cat.categories])
