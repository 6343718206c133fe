"""Which column is predicted until the user chooses, and which others the user is likely to want."""

from engine.reading.identifiers import counts_rows, is_date, is_named_as_identifier, name_words
from engine.reading.limits import MAX_CLASSES
from engine.reading.notes import Note, Remark
from engine.reading.table import Column, Table

_TARGET_NAMES = {"class", "label", "target", "outcome", "clase", "etiqueta", "objetivo", "resultado"}
# What courses predict. Some of these are features too, so they only put a column forward.
_OUTCOME_WORDS = {
    *_TARGET_NAMES,
    *(
        "survived",
        "survival",
        "churn",
        "exited",
        "attrition",
        "diagnosis",
        "disease",
        "default",
        "fraud",
        "spam",
    ),
    *(
        "approved",
        "admit",
        "admitted",
        "purchased",
        "response",
        "result",
        "decision",
        "species",
        "quality",
        "price",
    ),
    *(
        "sobrevivio",
        "sobrevive",
        "abandono",
        "diagnostico",
        "aprobado",
        "especie",
        "calidad",
        "precio",
        "classe",
    ),
}
_MOST_LIKELY = 3
_MOST_CLASSES_AT_A_GLANCE = 10
_MOST_TOLD_APART = 30  # rows, if each is a class of its own


def default_target(table: Table) -> tuple[str, list[Note]]:
    """The one that the file declares, or else the last that is worth predicting, with notes."""
    possible = [column.name for column in table.columns if _can_be_predicted(column)]
    if table.dialect and table.dialect.target in possible:
        return str(table.dialect.target), []
    names = [column.name for column in table.columns]
    if table.dialect and not _tells_rows_apart(table.unedited or table):  # a sample's is its last column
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
    if table.dialect and (rivals := _rivals(table, table.column(target))):
        notes.append(Note(Remark.TARGET_SUGGESTED, target, texts=rivals))
    return target, notes


def likely_targets(table: Table) -> list[str]:
    """A few, the likeliest first. The default is among them."""
    target, notes = default_target(table)
    rivals = [name for note in notes if note.kind is Remark.TARGET_SUGGESTED for name in note.texts]
    first = next((column.name for column in table.columns if not column.identifier), target)
    ahead = [name for name in rivals if _fame(name) or name == first]
    return list(dict.fromkeys([*ahead, target, *rivals]))


def named_as_target(name: str) -> bool:
    return name.casefold() in _TARGET_NAMES


def _fame(name: str) -> int:
    """How surely its name is a target's."""
    return 2 if named_as_target(name) else int(name == "y" or bool(name_words(name) & _OUTCOME_WORDS))


def _rivals(table: Table, target: Column) -> tuple[str, ...]:
    """Those with a likelier name. For a doubtful target, else the first column or the only labels."""
    usable = [each for each in table.columns if each.distinct > 1 and _can_be_predicted(each)]
    others = [each for each in usable if not each.identifier and each is not target]
    classes = [each for each in others if _looks_like_classes(table, each)]
    sound = target.identifier or (_looks_like_classes(table, target) and not target.missing)
    amounts = [each for each in others if each not in classes and (not sound or named_as_target(each.name))]
    named = [each.name for each in classes + amounts if _fame(each.name) > _fame(target.name)]
    if named or sound or _fame(target.name):
        return tuple(sorted(named, key=_fame, reverse=True)[:_MOST_LIKELY])
    labels = [each for each in classes if each.kind == "categorical" and len(classes) < _MOST_LIKELY]
    return tuple(each.name for each in classes if each in labels or each is others[0])


def _looks_like_classes(table: Table, column: Column) -> bool:
    """A few labels that recur, or two numbers."""
    most = _MOST_CLASSES_AT_A_GLANCE if column.kind == "categorical" else 2
    return column.distinct <= most and column.distinct < len(table.frame) - column.missing


def _tells_rows_apart(table: Table) -> bool:
    """As in a game of twenty questions: the last column names each row, and a few answers single it out."""
    *others, last = table.columns
    if last.kind != "categorical" or not last.identifier or len(table.frame) > _MOST_TOLD_APART:
        return False
    labels, questions = table.frame[last.name], [each for each in others if not each.identifier]
    if is_named_as_identifier(last.name) or counts_rows(labels) or all(map(is_date, labels.cat.categories)):
        return False
    if last.name in table.declared_aside or not questions or any(_fame(each.name) for each in questions):
        return False
    return not table.frame[[each.name for each in questions]].duplicated().any()


def _why_no_target(column: Column) -> Remark:
    if column.distinct < 2:
        return Remark.CONSTANT_PASSED_OVER
    return Remark.IDENTIFIER_PASSED_OVER if _can_be_predicted(column) else Remark.MANY_CLASSES_PASSED_OVER


def _can_be_predicted(column: Column) -> bool:
    return column.distinct > 0 and (column.kind == "numeric" or column.distinct <= MAX_CLASSES)
