"""The flags that say how a table is read and what is learnt from it."""

import argparse
import csv
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.practice.answers import read_numbers
from engine.reading import Kind, ReadOptions, Table
from engine.reading.problem import Marked
from engine.reading.reader import read_file
from engine.reading.stored import is_stored
from engine.reading.table import DECIMAL_MARKS, as_classes
from engine.reading.target_cuts import Cuts
from pages.common.lesson.data_choice import STABLE, DataChoice, Upload, freeing, names_of
from pages.common.wording.reading import quoted

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "bar": "|", "space": " "}
_KINDS: tuple[Kind, ...] = ("numeric", "categorical")


def _list(text: str) -> list[str]:
    """As a line of a CSV file, so a name with a comma goes in double quotes."""
    return [name.strip() for name in next(csv.reader([text], skipinitialspace=True), [])]


def _column_values(text: str) -> tuple[str, tuple[str, ...]]:
    column, _equals, values = text.partition("=")
    if not (column and values):
        raise argparse.ArgumentTypeError("write a column, = and its values, as in size=S,M,L")
    return column.strip(), tuple(_list(values))


def _cuts(text: str) -> Cuts:
    """Commas part the values, unless semicolons do."""
    if not (numbers := read_numbers(text if ";" in text else text.replace(",", " "))):
        raise argparse.ArgumentTypeError("write numbers, as in 8 or 5,7.5 or, with decimal commas, '5;7,5'")
    return tuple(sorted({number.value for number in numbers}))


_COLUMNS: dict[str, Any] = {"type": _list, "action": "extend", "metavar": "COL,COL"}


def add_reading_flags(command: argparse.ArgumentParser) -> None:
    flags = command.add_argument_group("reading the file", "What is not given is worked out from the file.")
    flags.add_argument("--encoding", help="of a text file, such as cp850 or mac_roman")
    flags.add_argument("--sheet", help="of a workbook")
    flags.add_argument(
        "--separator",
        type=lambda name: _SEPARATORS.get(name, name),
        help="comma, semicolon, tab, bar or space",
    )
    flags.add_argument("--decimal", choices=DECIMAL_MARKS, metavar="MARK", help="the decimal mark, . or ,")
    flags.add_argument("--header", action=argparse.BooleanOptionalAction, help="the first row holds names")
    flags.add_argument("--missing", type=_list, metavar="CELL,CELL", help="what means a missing value")
    flags.add_argument("--numeric", **_COLUMNS, help="read these columns as numbers")
    flags.add_argument("--categorical", **_COLUMNS, help="read these columns as categories")
    flags.add_argument(
        "--merge-labels",
        action=argparse.BooleanOptionalAction,
        help="that differ in case or spaces (default)",
    )


def add_problem_flags(command: argparse.ArgumentParser) -> None:
    flags = command.add_argument_group("what to learn")
    flags.add_argument("--target", metavar="COL", help="the column to predict (default: the last)")
    flags.add_argument("--features", **_COLUMNS, help="default: the others, but for identifiers")
    flags.add_argument(
        "--task", choices=["classification", "regression"], help="default: as the target suggests"
    )
    flags.add_argument(
        "--target-cuts", type=_cuts, metavar="X,X", help="cut a numeric target into classes at these values"
    )
    counts = flags.add_mutually_exclusive_group()
    counts.add_argument("--counts", metavar="COL", help="this column counts the rows")
    counts.add_argument("--class-counts", **_COLUMNS, help="these columns are the classes' counts")
    given = flags.add_mutually_exclusive_group()
    given.add_argument("--validation", type=Path, metavar="FILE", help="a table of test or validation rows")
    given.add_argument(
        "--validation-rows", type=_column_values, metavar="COL=VALUE", help="the rows of FILE to test on"
    )
    flags.add_argument("--validation-sheet", metavar="SHEET", help="of the workbook given as --validation")
    flags.add_argument(
        "--ordered",
        type=_column_values,
        action="append",
        metavar="COL=LOW,HIGH",
        help="an ordered category, as in size=S,M,L",
    )


def _given(**values: Any) -> dict[str, Any]:
    return {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in values.items()
        if value is not None
    }


def read_options(flags: argparse.Namespace, usual: ReadOptions) -> ReadOptions:
    same = ("encoding", "sheet", "separator", "decimal", "header", "merge_labels")
    kinds = dict(usual.kinds) | {name: kind for kind in _KINDS for name in getattr(flags, kind) or ()}
    changes = _given(**{name: getattr(flags, name) for name in same}, gaps=flags.missing)
    return replace(usual, **changes, kinds=tuple(kinds.items()))


def check_kinds(flags: argparse.Namespace, table: Table) -> None:
    """The reader passes over a type for a column that it does not have."""
    for name in (*(flags.numeric or ()), *(flags.categorical or ())):
        table.column(name)


def data_choice(flags: argparse.Namespace, usual: DataChoice) -> DataChoice:
    """`usual` with what the flags say. A sample's names may be in either language."""
    stable, source = names_of(usual, STABLE).stable, usual.source
    if isinstance(source, Upload):
        source = replace(source, options=read_options(flags, source.options))
        if is_stored(source.content) and source.options != ReadOptions(kinds=source.options.kinds):
            raise ValueError("this lesson's table is already read; only its columns' types can be changed")
    elif read_options(flags, ReadOptions()) != ReadOptions():
        raise ValueError("this lesson uses a sample, so it has no file to read in another way")
    if flags.class_counts is not None and len(flags.class_counts) < 2:
        raise ValueError("--class-counts: name two columns or more, as in C1,C2")
    if flags.class_counts and flags.target:
        raise ValueError("--target: with --class-counts, the classes are those columns")
    if flags.target_cuts and flags.task == "regression":
        raise ValueError("--target-cuts: the cuts make classes, so the task cannot be regression")
    if flags.validation_sheet and not flags.validation:
        raise ValueError("--validation-sheet: give the workbook as --validation")
    validation: Upload | Marked | None = flags.validation_rows and Marked(*stable(flags.validation_rows))
    if file := flags.validation:
        validation = Upload(
            file.name, read_file(file), ReadOptions(decimal=flags.decimal, sheet=flags.validation_sheet)
        )
    named = _given(
        target=flags.target,
        features=flags.features,
        counts=flags.class_counts or (flags.counts and [flags.counts]),
        orders=flags.ordered,
    )
    named = {name: stable(value) for name, value in named.items()}
    if named.get("target", usual.target) != usual.target:
        usual = usual.with_target(named["target"])
    if flags.target_cuts or (usual.cuts and flags.task == "regression"):
        usual = replace(usual.with_target(usual.target), cuts=flags.target_cuts or ())
    usual = freeing(usual, named.get("counts", ()))
    return replace(usual, source=source, **named, **_given(task=flags.task, validation=validation))


def check_values(flags: argparse.Namespace, table: Table, shown: Callable[[Any], Any]) -> None:
    """A lesson passes over a value that an edit has removed. In a flag it is a slip of the keys."""

    def check(flag: str, column: str, values: Sequence[str]) -> None:
        found = as_classes(table.frame[table.column(column).name]).cat.categories
        if absent := [value for value in values if value not in found]:
            raise ValueError(f"{flag}: {quoted(column)} has no {quoted(*absent)}. It has {quoted(*found)}.")

    for column, values in shown(flags.ordered or []):
        if table.column(column).kind == "numeric":
            raise ValueError(f"--ordered: {quoted(column)} holds numbers, which are in order already")
        check("--ordered", column, values)
    if flags.validation_rows:
        check("--validation-rows", *shown(flags.validation_rows))
