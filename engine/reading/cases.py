"""New cases, typed or from a second file, made to look like the rows that a model learnt from."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
import pandas as pd

from engine.arrays import Bools, Floats
from engine.dataset import Dataset, Feature
from engine.reading import Cell, Kind, Note, ReadOptions, Remark, Table
from engine.reading.cells import Spelling, missing_markers
from engine.reading.header import name_columns
from engine.reading.matching import Matcher, MissingColumns, match_columns
from engine.reading.problem import check_squarable
from engine.reading.reader import Located, typed
from engine.reading.table import as_classes
from engine.reading.target_cuts import Cuts, cut_into_classes

__all__ = ["Cases", "MissingColumns", "encode_case", "read_cases", "read_matched"]

_UNSAID = (Remark.MARKER_AS_LABEL, Remark.DECLARED_ASIDE)
_NO_SYNONYMS: Mapping[str, str] = MappingProxyType({})


@dataclass(frozen=True, eq=False)
class Cases:
    frame: pd.DataFrame  # all the file's columns, as they are written
    values: Floats  # (feature, row), coded like the training rows
    unseen: Bools  # (feature, row): a level that the training table does not have
    truth: Floats | None  # coded like the target, and NaN where it is missing; None without that column
    notes: tuple[Note, ...]

    def rows_with_unknowns(self, features: list[int]) -> int:
        """How many have a missing value or an unseen level in one of these features."""
        return int((np.isnan(self.values[features]) | self.unseen[features]).any(axis=0).sum())


def read_cases(
    content: bytes,
    table: Table,
    train: Dataset,
    target: str,
    needed: Collection[int],
    merge: bool = True,
    synonyms: Mapping[str, str] = _NO_SYNONYMS,
    cuts: Cuts = (),
) -> Cases:
    """Read a file with the types and missing values of the training `table`.

    `synonyms` leads from other words that the file may use to the table's own names and labels.
    Raises DataError, or MissingColumns if it lacks a `needed` feature. Any other may be left out.
    """
    spelling, answers = Spelling(merge, synonyms), Feature(target, train.classes or None)
    in_file = Feature(target) if cuts else answers
    columns = tuple(each for each in (*train.features, in_file) if each.name in table.frame.columns)
    matched = read_matched(content, Matcher(table, columns, tuple(columns[j].name for j in needed), synonyms))
    cells, read = matched.cells, matched.table
    absent = pd.Series(np.nan, read.frame.index)
    values = np.array([_encode(each, cells.get(each.name, absent), spelling) for each in train.features])
    sizes = np.array([np.nan if each.levels is None else len(each.levels) for each in train.features])
    truth = _truth(answers, cut_into_classes(cells[target], cuts), spelling) if target in cells else None
    written = zip(read.frame.columns, matched.located.layout.columns, strict=True)
    frame = pd.DataFrame({name: cells.to_pandas().replace("", None) for name, cells in written})
    return Cases(frame, values, values == sizes[:, None], truth, matched.notes)


class Matched(NamedTuple):
    located: Located
    table: Table  # all the file's columns, under its own names
    cells: dict[str, pd.Series]  # those that were looked for, under the training table's names
    notes: tuple[Note, ...]


def read_matched(content: bytes, matcher: Matcher) -> Matched:
    located, places = match_columns(content, matcher)
    found, _notes = name_columns(located.layout.headings)
    own_name = {name: found[place] for name, place in places.items()}
    kinds: dict[str, Kind] = dict.fromkeys(found, "categorical")
    kinds |= {own: matcher.table.column(name).kind for name, own in own_name.items()}
    notations = {own: matcher.table.column(name).notation for name, own in own_name.items()}
    read = typed(located, replace(_options_like(matcher), kinds=tuple(kinds.items())), notations)
    in_use = ("", *own_name.values())
    notes = tuple(note for note in read.notes if note.column in in_use and note.kind not in _UNSAID)
    return Matched(located, read, {name: read.frame[own] for name, own in own_name.items()}, notes)


def encode_case(train: Dataset, cells: Mapping[str, Cell]) -> Floats:
    """One case, from a number or a label for each feature; None is a missing value."""
    spelling = Spelling()
    return np.array(
        [_encode(each, pd.Series([cells[each.name]]), spelling).item() for each in train.features]
    )


def _options_like(matcher: Matcher) -> ReadOptions:
    labels = {label for each in matcher.columns for label in each.levels or ()}
    markers = missing_markers(matcher.table, labels)
    return ReadOptions(decimal=matcher.options.decimal, gaps=markers, merge_labels=False)


def _encode(feature: Feature, cells: pd.Series, spelling: Spelling) -> Floats:
    return feature.encode(cells if feature.levels is None else spelling.respelt(cells, feature.levels))


def _truth(target: Feature, cells: pd.Series, spelling: Spelling) -> Floats:
    if target.numeric:
        check_squarable(cells)
    return _encode(target, cells if target.numeric else as_classes(cells), spelling)
