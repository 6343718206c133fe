"""What a tree is about to learn, in plain text: the target, the features, and what is left out and why."""

from collections.abc import Iterable

from engine.reading import Column, Remark, Table
from engine.reading.problem import Problem
from pages.common.locale import N_, _
from pages.common.wording.reading import counts_text, note_text, order_text, quoted
from pages.common.wording.splits import rows_text

_LEFT_OUT = {
    "declared": N_("Left out, since the file says that they are not features: {columns}."),
    "empty": N_("Left out, since they are empty: {columns}."),
    "unchosen": N_("Left out, since they are not among the chosen features: {columns}."),
    "marker": N_("The test rows are marked in {columns}, which is therefore no feature."),
}
_SAID_BY_NOTES = (Remark.IDENTIFIERS_LEFT_OUT, Remark.HUGE_FEATURES, Remark.TOTALS_LEFT_OUT)


def _all(names: Iterable[object]) -> str:
    return ", ".join(quoted(str(name)) for name in names)


def problem_text(problem: Problem) -> list[str]:
    words = {"target": quoted(problem.target), "features": _all(problem.X.columns)}
    if problem.regression:
        lines = [_("Predicting {target}, a number, from {features}.").format(**words)]
    else:
        lines = [_("Predicting {target} from {features}.").format(**words)]
        lines.append(_("Its classes are {classes}.").format(classes=quoted(*problem.y.cat.categories)))
    lines += [counts_text(problem)] if problem.counts else []
    sizes = (
        _("Training set: {rows}. Test set: {test}.") if len(problem.y_test) else _("Training set: {rows}.")
    )
    lines.append(sizes.format(rows=rows_text(len(problem.y)), test=rows_text(len(problem.y_test))))
    return lines + order_text(problem)


def left_out_text(table: Table, problem: Problem) -> list[str]:
    """Every column that is not used, with the reason, and the notes on the rows."""
    said = {name for note in problem.notes if note.kind in _SAID_BY_NOTES for name in note.texts}
    accounted = {*said, *problem.X.columns, problem.target, *problem.counts}
    usable = {column.name for column in problem.columns}

    def reason(column: Column) -> str:
        if column.name not in usable:
            return "marker"
        if column.name in table.declared_aside:
            return "declared"
        return "unchosen" if column.distinct else "empty"

    reasons = {column.name: reason(column) for column in table.columns if column.name not in accounted}
    lines = [
        _(sentence).format(columns=_all(name for name in reasons if reasons[name] == why))
        for why, sentence in _LEFT_OUT.items()
        if why in reasons.values()
    ]
    in_test = [_("In the test rows:") + " " + note_text(note) for note in problem.test_notes]
    return [*map(note_text, problem.notes), *lines, *in_test]
