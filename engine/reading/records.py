"""A file's rows as text, before anything is known about them. A row may have any number of cells."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from engine import jobs
from engine.reading.limits import MAX_COLUMNS, Shape
from engine.reading.notes import Cause, Note, UnreadableTable

# The most lines that a title or a footer may have.
MARGIN = 30
_BATCH = 2_000

Integers = NDArray[np.intp]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Records:
    """All the cells lie in one Arrow array, which takes a fifth of the memory of Python's strings."""

    cells: pa.Array
    starts: Integers  # where each row begins in `cells`
    widths: Integers  # how many cells it has
    extents: Integers  # how many, up to the last that is not blank
    lines: Integers  # its line in the file
    stride: int = 1  # from one cell of a row to the next: more than 1 if `cells` goes column by column

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: slice | Mask) -> "Records":
        return Records(
            self.cells,
            self.starts[rows],
            self.widths[rows],
            self.extents[rows],
            self.lines[rows],
            self.stride,
        )

    def narrowed(self, width: int) -> "Records":
        """Without the cells beyond `width`."""
        return replace(self, widths=np.minimum(self.widths, width), extents=np.minimum(self.extents, width))

    def headed(self, names: list[str]) -> "Records":
        """With these cells in place of the first row's."""
        first = np.isin(np.arange(len(self.cells)), self.starts[0] + self.stride * np.arange(len(names)))
        return replace(self, cells=pc.replace_with_mask(self.cells, pa.array(first), pa.array(names)))

    def rows(self) -> list[list[str]]:
        within = np.arange(self.widths.max(initial=0))
        places = (self.starts[:, None] + self.stride * within)[within < self.widths[:, None]]
        cells = map(str.strip, self.cells.take(places).to_numpy(zero_copy_only=False))
        return [list(islice(cells, width)) for width in self.widths.tolist()]

    def row(self, position: int) -> list[str]:
        return self[position : position + 1].rows()[0]

    def filled(self, position: int) -> list[str]:
        return [cell for cell in self.row(position) if cell]

    def texts(self, position: int) -> list[str]:
        return [cell.strip() for cell in self.column(position).to_pylist()]

    def column(self, position: int) -> pa.Array:
        absent = self.widths <= position
        places = self.starts + self.stride * position
        if len(self) and not absent.any() and places[-1] - places[0] == len(self) - 1:
            return self.cells.slice(places[0], len(self))
        return self.cells.take(pa.array(places, mask=absent)).fill_null("")


def check_with_margins(n_lines: int, width: int) -> None:
    """Refuse what would be past a limit even without a title, a footer and a column of row names."""
    Shape(n_lines - 2 * MARGIN, min(width, MAX_COLUMNS)).check()


def collect(rows: Iterable[tuple[int, list[str]]], expected: int = 0) -> Records:
    """Gather numbered rows, a batch at a time. About how many are `expected` tells the progress."""
    rows, batches, lines, by_batch = iter(rows), [], [], []
    n_filled = widest = 0
    while batch := list(islice(rows, _BATCH)):
        lines.append(np.array([line for line, _ in batch]))
        batches.append(pa.array([cells for _, cells in batch], pa.list_(pa.string())))
        by_batch.append(_extents(batches[-1]))
        n_filled += int(np.count_nonzero(by_batch[-1]))
        widest = max(widest, int(by_batch[-1].max()))
        check_with_margins(n_filled, widest)
        jobs.advance(n_filled / expected if expected else 0)
    if not batches:
        raise UnreadableTable(Note(Cause.EMPTY))
    extents = np.concatenate(by_batch)
    lists = pa.concat_arrays(batches)
    offsets = lists.offsets.to_numpy().astype(np.intp)
    records = Records(lists.flatten(), offsets[:-1], np.diff(offsets), extents, np.concatenate(lines))
    if not extents.any():
        raise UnreadableTable(Note(Cause.EMPTY))
    return records


def from_columns(columns: list[pa.ChunkedArray]) -> Records:
    """Rows of one width, each on its own line."""
    n_rows, width = len(columns[0]), len(columns)
    cells = pa.concat_arrays([chunk for column in columns for chunk in column.chunks])
    extents, empty = np.zeros(n_rows, np.intp), np.arange(n_rows)
    for position in reversed(range(width)):
        blank = is_blank(cells.take(empty + position * n_rows))
        extents[empty[~blank]], empty = position + 1, empty[blank]
    if not extents.any():
        raise UnreadableTable(Note(Cause.EMPTY))
    return Records(cells, np.arange(n_rows), np.full(n_rows, width), extents, np.arange(n_rows) + 1, n_rows)


def as_mask(flags: pa.Array) -> Mask:
    return flags.to_numpy(zero_copy_only=False)


def characters(cells: pa.Array) -> tuple[bytes, NDArray[np.int32]]:
    """The cells end to end, and their offsets. One pass over these is far quicker than one a cell."""
    _nulls, offsets, data = cells.buffers()
    ends = np.frombuffer(offsets, np.int32)[cells.offset :][: len(cells) + 1]
    return data[ends[0] : ends[-1]].to_pybytes() if data else b"", ends - ends[0]


def is_blank(cells: pa.Array) -> Mask:
    return as_mask(pc.or_(pc.equal(cells, ""), pc.utf8_is_space(cells)))


def _extents(rows: pa.ListArray) -> Integers:
    offsets = rows.offsets.to_numpy()
    ends = np.append(0, np.flatnonzero(~is_blank(rows.flatten())) + 1)
    last_end = ends[np.searchsorted(ends, offsets[1:], side="right") - 1]
    return np.maximum(last_end - offsets[:-1], 0)
