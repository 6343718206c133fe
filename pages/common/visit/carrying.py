"""What still applies when a lesson's data changes."""

from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from engine.checks import Unsuitable
from engine.dataset import Dataset
from engine.practice.decisions import Decisions, without
from engine.reading import DataError, Edits, Table, read_table
from pages.common.formats.imposed import read_decision, write_decision
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.results import Results
from pages.common.methods.descriptor import Kind
from pages.common.visit.differences import table_of


def carried(old: Results, new: Results) -> Lesson:
    """The old lesson on the data of `new`. Both have the stable names."""
    lesson, data = old.lesson, new.lesson.data
    names = {feature.name for feature in new.train.features}
    related = old.problem.target == new.problem.target and names & {f.name for f in old.train.features}
    if not related or old.train.regression != new.train.regression:
        # A typed tree stays, since its table may well come after it.
        settings = lesson.settings_but(lambda kind: kind.names_the_data and kind is not Kind.TREE)
        scaled = {setting.name for setting in lesson.descriptor.settings if setting.of_target}
        kept = tuple((name, value) for name, value in settings if name not in scaled)
        return lesson.afresh(data=data, settings=kept, axes=())
    moved = replace(
        lesson,
        data=data,
        settings=_settings(lesson, old.train, new.train),
        imposed=_decisions(lesson.imposed, old.train, new.train),
        axes=lesson.axes if names.issuperset(lesson.axes) else (),
    )
    if table_of(lesson.data) != table_of(data):
        return replace(moved, trial=0, subtree=None)
    return replace(moved, subtree=_subtree(old, new.but(moved)))


def _settings(lesson: Lesson, old: Dataset, new: Dataset) -> tuple[tuple[str, Any], ...]:
    kinds = {setting.name: setting.kind for setting in lesson.descriptor.settings}
    values = ((name, _setting(kinds[name], value, old, new)) for name, value in lesson.settings)
    return tuple((name, value) for name, value in values if value != ())


def _setting(kind: Kind, value: Any, old: Dataset, new: Dataset) -> Any:
    """An empty tuple if nothing of it applies."""
    if not isinstance(value, tuple):
        return value
    places = [old.classes.index(label) for label in new.classes if label in old.classes]
    match kind:
        case Kind.FEATURE_ORDER:
            names = {feature.name for feature in new.features}
            return tuple(name for name in value if name in names)
        case Kind.CLASS_WEIGHTS:
            return tuple((label, weight) for label, weight in value if label in new.classes)
        case Kind.CLASS_SHARES if len(places) == len(new.classes) == len(value):
            return tuple(value[place] for place in places)
        case Kind.LOSS if len(places) == len(new.classes) > 1:
            return tuple(tuple(value[truth][said] for said in places) for truth in places)
    return ()


def _decisions(decisions: Decisions, old: Dataset, new: Dataset) -> Decisions:
    """Features and levels are found again by name. A decision that is lost takes those below it along."""
    kept, lost = [], []
    for path, split in decisions:
        try:
            kept.append(read_decision(write_decision(path, split, old), new))
        except ValueError:
            lost.append(path)
    left = tuple(kept)
    for path in lost:
        left = without(left, path)
    return left


def _subtree(old: Results, new: Results) -> int | None:
    """The tree of the same α for each row, as in cross-validation; or, node by node, as many decisions."""
    if old.lesson.subtree is None:
        return None
    with suppress(Unsuitable):
        if old.pruning != new.pruning:
            return None
        if old.pruning in old.path_methods:
            is_root = 0 < old.step == len(old.path) - 1
            alpha = float(old.path.alphas[old.step]) * len(new.train) / len(old.train)
            return len(new.path) - 1 if is_root else new.path.step(alpha)
        if old.decisions and new.decisions:
            finished, most = old.lesson.subtree >= len(old.decisions.decisions), len(new.decisions.decisions)
            return most if finished else min(old.lesson.subtree, most)
    return None


def revised_text(choice: DataChoice, typed: Upload) -> DataChoice | None:
    """Under the same first line as before, the choices stay, and the edits that still apply. Else None."""
    old = choice.source
    if not isinstance(old, Upload) or old.content.partition(b"\n")[0] != typed.content.partition(b"\n")[0]:
        return None
    new = typed if old.name else replace(typed, options=old.options)
    if not choice.edits:
        return replace(choice, source=new)
    try:
        before, after = (read_table(upload.content, upload.options) for upload in (old, new))
    except DataError:
        return None
    return replace(choice, source=new, edits=_edits(choice.edits, before, after))


def _edits(edits: Edits, old: Table, new: Table) -> Edits:
    """The edits of `old` that apply to `new`, a later text of the same table. Neither is edited.

    Rows are found again as in a comparison of two files. Where the text has changed a cell, the text wins.
    """
    if list(old.frame.columns) != list(new.frame.columns):
        return Edits()
    before, after = _rows(old), _rows(new)
    places = {len(before) + added: len(after) + added for added in range(len(edits.added))}
    for _kind, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if end - start == new_end - new_start:
            places.update(zip(range(start, end), range(new_start, new_end), strict=True))

    def stays(row: int, columns: slice) -> bool:
        return row in places and (row >= len(before) or before[row][columns] == after[places[row]][columns])

    position = {name: slice(at, at + 1) for at, name in enumerate(old.frame.columns)}
    cells = [(places[row], name, cell) for row, name, cell in edits.cells if stays(row, position[name])]
    removed = [places[row] for row in edits.removed if stays(row, slice(None))]
    return Edits(tuple(cells), edits.added, tuple(removed))


def _rows(table: Table) -> list[tuple[str, ...]]:
    """As text, so that missing values are equal. A number reads alike in a column that held a slip."""
    cells = table.frame.itertuples(index=False)
    return [tuple(str(cell).removesuffix(".0") for cell in row) for row in cells]
