"""Which column is predicted until the user chooses."""

from engine.reading.limits import MAX_CLASSES
from engine.reading.notes import Note, Remark
from engine.reading.table import Column, Table

_TARGET_NAMES = {"class", "label", "target", "outcome", "clase", "etiqueta", "objetivo", "resultado"}


def default_target(table: Table) -> tuple[str, list[Note]]:
    """The one that the file declares, or else the last that is worth predicting, with notes."""
    possible = [column.name for column in table.columns if _can_be_predicted(column)]
    if table.dialect and table.dialect.target in possible:
        return str(table.dialect.target), []
    names = [column.name for column in table.columns]
    if table.dialect:  # a sample's is its last column, whatever the edits
        # An edit that leaves one class must not move the target.
        columns = (*table.columns, *(table.unedited or table).columns)
        varied = {column.name for column in columns if column.distinct > 1 and not column.identifier}
        if len(varied.intersection(possible)) > 1:  # or no feature would be left
            possible = [name for name in possible if name in varied]
    target, passed = (possible or names)[-1], dict[Remark, tuple[str, ...]]()
    for column in table.columns[names.index(target) + 1 :]:
        why = _why_no_target(column)
        passed[why] = (*passed.get(why, ()), column.name)
    notes = [Note(why, target, expected=MAX_CLASSES, texts=found) for why, found in passed.items()]
    named = [name for name in possible if named_as_target(name)]
    if named and target not in named:
        notes.append(Note(Remark.TARGET_SUGGESTED, target, texts=(named[0],)))
    return target, notes


def named_as_target(name: str) -> bool:
    return name.casefold() in _TARGET_NAMES


def _why_no_target(column: Column) -> Remark:
    if column.distinct < 2:
        return Remark.CONSTANT_PASSED_OVER
    return Remark.IDENTIFIER_PASSED_OVER if _can_be_predicted(column) else Remark.MANY_CLASSES_PASSED_OVER


def _can_be_predicted(column: Column) -> bool:
    return column.distinct > 0 and (column.kind == "numeric" or column.distinct <= MAX_CLASSES)
