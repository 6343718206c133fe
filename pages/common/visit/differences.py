"""What a change was, and what work it could not keep, both told from the two lessons."""

from dataclasses import fields

from engine.reading import Edits
from pages.common.lesson.course_tables import is_own_table
from pages.common.lesson.data_choice import DataChoice, Generated, Upload, source_id
from pages.common.lesson.lesson import Lesson
from pages.common.locale import N_

OWN, COURSE = "own", "course"  # places on the shelf
OPENED, DECISION_UNDONE = N_("Opening a lesson"), N_("Undoing a decision")
ROW_ADDED, ROW_DELETED = N_("Added row"), N_("Deleted row")

# One choice may alter several fields, and is named after the first of them here. A test finds any omission.
SUBJECTS = {
    "source": N_("Data set"),
    "edits": N_("Changes to the table"),
    "counts": N_("Counts"),
    "validation": N_("Test set"),
    "held_out": N_("Test set"),
    "target": N_("Target"),
    "cuts": N_("Cuts of the target"),
    "task": N_("Kind of prediction"),
    "features": N_("Features"),
    "dropped_classes": N_("Classes left out"),
    "seed": N_("Seed"),
    "orders": N_("Order of categories"),
    "method": N_("Method"),
    "settings": N_("Settings"),
    "imposed": N_("Your own splits"),
    "trial": N_("Tree shown"),
    "pruning": N_("Pruning method"),
    "subtree": N_("Chosen pruning"),
    "leaf_penalty": N_("Penalty for each leaf"),
    "pruning_level": N_("Significance level"),
    "folds": N_("Number of folds"),
    "axes": N_("Axes"),
    "sliced": N_("Refit or slice"),
    "ask": N_("Ask me first"),
    "decimals": N_("Decimals"),
}


def choices(lesson: Lesson) -> dict[str, object]:
    """Every field of the lesson and of its data, by name."""
    values = {each.name: getattr(part, each.name) for part in (lesson.data, lesson) for each in fields(part)}
    del values["data"]
    return values


def _chosen_field(old: Lesson, new: Lesson) -> str | None:
    """The one that the user changed. The others followed from it."""
    before, after = choices(old), choices(new)
    return next((name for name in SUBJECTS if before[name] != after[name]), None)


def subject(old: Lesson, new: Lesson) -> str:
    """Still to be translated."""
    match name := _chosen_field(old, new):
        case "source" if table_of(old.data) == table_of(new.data):
            return N_("How the file is read")
        case "source" if isinstance(old.data.source, Generated) and shelf_id(old.data) == shelf_id(new.data):
            return N_("Generated points")
        case "target" if new.data.cuts:  # the first cut names the target too
            return SUBJECTS["cuts"]
        case "edits":
            return _edit(old.data.edits, new.data.edits)
        case "settings":
            changed = (s for s in new.descriptor.settings if old.setting(s.name) != new.setting(s.name))
            return next((setting.label for setting in changed), SUBJECTS[name])
    return SUBJECTS[name or "settings"]


def _edit(old: Edits, new: Edits) -> str:
    if len(new.added) > len(old.added):
        return ROW_ADDED
    if len(new.removed) > len(old.removed):
        return ROW_DELETED
    return N_("Edited cell") if new else SUBJECTS["edits"]


def set_aside(old: Lesson, new: Lesson, displaced: DataChoice, *, opened: bool = False) -> tuple[str, ...]:
    """The names of the work that `new` lacks, but for what the user removed on purpose.

    Data that is left goes on the shelf, so only what the new data has `displaced` there can be lost.
    In a lesson that was `opened`, the user chose no one field.
    """
    lost = _lost_data(displaced, new.data) | _lost_choices(old, new, opened)
    chosen = None if opened else _chosen_field(old, new)
    on_purpose = {"pruning": "subtree", "held_out": "validation"}.get(chosen or "", chosen)
    return tuple(name for name, field in lost.items() if field != on_purpose)


def _lost_data(old: DataChoice, new: DataChoice) -> dict[str, str]:
    """Each name, with the field whose change would mean that the loss was wanted."""
    lost = {}
    if is_own_table(old.source) and table_of(old) != table_of(new):
        lost[N_("Your previous table")] = ""
    if _count(new.edits) < _count(old.edits):
        lost[SUBJECTS["edits"]] = "edits"
    if is_own_table(old.validation) and not is_own_table(new.validation):
        lost[N_("Your table of test rows")] = "validation"
    return lost


def _lost_choices(old: Lesson, new: Lesson, opened: bool) -> dict[str, str]:
    """Nobody expects another method or another lesson to keep a plain setting."""
    dropped = dict(old.settings).keys() - dict(new.settings).keys()
    expected = old.method == new.method and not opened
    made = (setting for setting in old.descriptor.settings if expected or setting.kind.names_the_data)
    lost = {setting.label: "settings" for setting in made if setting.name in dropped}
    if dict(old.imposed).keys() - dict(new.imposed).keys():
        lost[SUBJECTS["imposed"]] = "imposed"
    if old.subtree is not None and new.subtree is None:
        lost[SUBJECTS["subtree"]] = "subtree"
    return lost


def _count(edits: Edits) -> int:
    return len(edits.cells) + len(edits.added) + len(edits.removed)


def table_of(choice: DataChoice) -> object:
    """The same for two ways of reading one file."""
    return choice.source.content if isinstance(choice.source, Upload) else choice.source


def shelf_id(choice: DataChoice) -> str:
    """The shelf has a place for each sample and generator, for the user's table and for a course's."""
    if isinstance(choice.source, Upload):
        return OWN if is_own_table(choice.source) else COURSE
    return source_id(choice.source)
