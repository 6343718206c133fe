"""What a format's own reader hands on: a header and its rows, and what the file says of the columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.reading.notes import Note
from engine.reading.records import Records
from engine.reading.table import Kind


@dataclass(frozen=True)
class Declaration:
    """What a file says of one column."""

    kind: Kind | None = None
    levels: tuple[str, ...] = ()
    target: bool = False
    aside: bool = False  # no feature
    weight: bool = False


@dataclass(frozen=True)
class Parsed:
    format: str
    records: Records
    notes: list[Note] = field(default_factory=list)
    header: bool | None = None  # None if the format leaves that open
    columns: Mapping[int, Declaration] = field(default_factory=dict)  # by position; none unless it has types
