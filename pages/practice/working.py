"""The arithmetic that several cards' solutions share."""

from engine.explain.criteria import node_working
from engine.explain.methods import split_working
from engine.measures import Measure
from engine.record import Record, ScoredSplit
from pages.common.wording.formulas import Formula
from pages.common.wording.impurity import line_formulas
from pages.common.wording.splits import condition_text, counts_text


def node_formulas(record: Record) -> list[Formula]:
    criterion, rows = record.grower.criterion, record.rows
    return line_formulas(criterion, node_working(criterion, rows), (), counts_text(rows.data, rows.total))


def split_formulas(record: Record, scored: ScoredSplit, last: Measure) -> list[Formula]:
    criterion, rows, data = record.grower.criterion, record.rows, record.rows.data
    lines = split_working(record.grower, rows, scored)
    lines = lines[: [line.quantity for line in lines].index(last) + 1]
    branches = [condition_text(data, condition) for condition in scored.split.conditions()]
    if data.regression:
        return line_formulas(criterion, lines, branches)
    branches = [f"{branch} · {counts_text(data, scored.children[at])}" for at, branch in enumerate(branches)]
    parent = [] if last is Measure.WEIGHTED else node_working(criterion, rows)
    return line_formulas(criterion, parent + lines, branches, counts_text(data, rows.total))
