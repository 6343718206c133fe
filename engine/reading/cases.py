"""New cases, typed or from a second file, made to look like the rows that a model learnt from."""

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from engine.arrays import Bools, Floats
from engine.dataset import Dataset, Feature, Labels
from engine.reading import Cell, Kind, Note, ReadOptions, Remark, Table, UnreadableTable, read_table
from engine.reading.columns import AMBIGUOUS_MARKERS, USUAL_MARKERS
from engine.reading.problem import as_classes
from engine.reading.reader import read_lone_column


class MissingColumns(ValueError):
    def __init__(self, missing: tuple[str, ...], found: tuple[str, ...]) -> None:
        super().__init__(f"the file lacks the columns {list(missing)}")
        self.missing, self.found = missing, found


@dataclass(frozen=True, eq=False)
class Cases:
    frame: pd.DataFrame  # all the file's columns
    values: Floats  # (feature, row), coded like the training rows
    unseen: Bools  # (feature, row): a level that the training table does not have
    truth: Floats | None  # coded like the target, and NaN where it is missing; None without that column
    notes: tuple[Note, ...]

    def rows_with_unknowns(self, features: list[int]) -> int:
        """How many have a missing value or an unseen level in one of these features."""
        return int((np.isnan(self.values[features]) | self.unseen[features]).any(axis=0).sum())


def read_cases(
    content: bytes, table: Table, train: Dataset, target: str, needed: Collection[int], merge: bool = True
) -> Cases:
    """Read a file with the types and missing values of the training `table`.

    Raises UnreadableTable, or MissingColumns if it lacks a `needed` feature. Any other may be left out.
    """
    options = _options_like(table, train)
    wanted = (*(feature.name for feature in train.features), target)
    reader = read_lone_column if len(needed) < 2 and _is_lone_column(content, wanted) else read_table
    found = tuple(reader(content, options).frame.columns)
    own_name = {name: own for name in wanted if (own := _own_name(name, found, wanted)) is not None}
    if missing := tuple(wanted[j] for j in needed if wanted[j] not in own_name):
        raise MissingColumns(missing, found)
    # The other columns are read as text, so that they come back as they were written.
    kinds: dict[str, Kind] = dict.fromkeys(found, "categorical")
    kinds |= {own: table.column(name).kind for name, own in own_name.items()}
    read = reader(content, replace(options, kinds=tuple(kinds.items())))
    cells = {name: read.frame[own] for name, own in own_name.items()}
    absent = pd.Series(np.nan, read.frame.index)
    values = np.array(
        [_encode(feature, cells.get(feature.name, absent), merge) for feature in train.features]
    )
    sizes = np.array([np.nan if each.levels is None else len(each.levels) for each in train.features])
    truth = _truth(train, cells[target], merge) if target in cells else None
    in_use = ("", *own_name.values())
    notes = tuple(
        note for note in read.notes if note.column in in_use and note.kind != Remark.MARKER_AS_LABEL
    )
    return Cases(read.frame, values, values == sizes[:, None], truth, notes)


def encode_case(train: Dataset, cells: Mapping[str, Cell]) -> Floats:
    """One case, from a number or a label for each feature; None is a missing value."""
    return np.array([_encode(each, pd.Series([cells[each.name]]), True).item() for each in train.features])


def _is_lone_column(content: bytes, names: tuple[str, ...]) -> bool:
    try:
        (column,) = read_lone_column(content, ReadOptions()).columns
    except UnreadableTable:
        return False
    return column.name.casefold() in map(str.casefold, names)


def _options_like(table: Table, train: Dataset) -> ReadOptions:
    """NA and its like are missing values, unless training took them for labels."""
    labels = {label for each in train.features for label in each.levels or ()} | set(train.classes)
    missing_markers = (
        *(table.dialect.missing_markers if table.dialect else USUAL_MARKERS),
        *AMBIGUOUS_MARKERS,
    )
    header = table.dialect.header if table.dialect else True
    return ReadOptions(
        header=header,
        gaps=tuple(marker for marker in missing_markers if marker not in labels),
        merge_labels=False,
    )


def _plain(text: object) -> str:
    return unicodedata.normalize("NFC", str(text).replace("\u00a0", " ").strip())


def _own_name(name: str, found: tuple[str, ...], wanted: tuple[str, ...]) -> str | None:
    """The file's column of that name, or else one that differs from it only in capitals."""
    alike = (own for own in found if own not in wanted and own.casefold() == name.casefold())
    return name if name in found else next(alike, None)


def _respelt(cells: pd.Series, labels: Labels, merge: bool) -> pd.Series:
    """Each cell as the label that it stands for. With `merge`, capitals do not matter."""
    spellings = {_plain(label): label for label in labels}
    folded = {plain.casefold(): label for plain, label in spellings.items()} if merge else {}
    exact = set(labels)

    def match(cell: object) -> object:
        plain = _plain(cell)
        return cell if cell in exact else spellings.get(plain, folded.get(plain.casefold(), cell))

    return cells.astype(object).map({cell: match(cell) for cell in cells.dropna().unique()})


def _encode(feature: Feature, cells: pd.Series, merge: bool) -> Floats:
    return feature.encode(cells if feature.levels is None else _respelt(cells, feature.levels, merge))


def _truth(train: Dataset, cells: pd.Series, merge: bool) -> Floats:
    if train.regression:
        return cells.to_numpy(dtype=float)
    return _encode(Feature("y", train.classes), as_classes(cells), merge)
