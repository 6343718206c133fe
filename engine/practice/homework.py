"""A student's own working for any split, checked line by line."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from engine.explain.criteria import branch_sizes
from engine.practice.mistakes import node_question, split_questions
from engine.practice.questions import Mark, NumberQuestion
from engine.record import Record, ScoredSplit
from engine.splits import Grouping, Split, Threshold
from engine.terms import Line, number

MOST_COUNTED = 6  # classes; with more, a branch's rows are counted all together


class Count(Enum):
    ROWS = auto()
    CLASS = auto()


@dataclass(frozen=True)
class HomeworkEntry:
    """One number of the homework."""

    line: Line
    question: NumberQuestion
    label: int | None = None  # the position of the class that is counted


def entries(record: Record, scored: ScoredSplit) -> list[HomeworkEntry]:
    """In the order of working: the node, then each branch from its counts on, then the result."""
    ordered = [HomeworkEntry(*node_question(record))]
    own = ordered[0].line.quantity, None  # a booster's working repeats it
    pairs = split_questions(record, scored)
    worked = [HomeworkEntry(line, asked) for line, asked in pairs if (line.quantity, line.branch) != own]
    for branch in np.flatnonzero(scored.sizes).tolist():
        ordered += _counts(record, scored, branch) + [
            entry for entry in worked if entry.line.branch == branch
        ]
    return ordered + [entry for entry in worked if entry.line.branch is None]


def _counts(record: Record, scored: ScoredSplit, branch: int) -> list[HomeworkEntry]:
    def counted(kind: Count, by_branch: list[float], label: int | None = None) -> HomeworkEntry:
        own = round(by_branch[branch], 9)
        others = tuple((Mark.OTHER_BRANCH, other) for other in by_branch if len(by_branch) == 2)
        question = NumberQuestion(own, others, exact=own.is_integer())
        return HomeworkEntry(Line(kind, number(own), branch), question, label)

    present = np.flatnonzero(record.rows.total).tolist()
    if record.rows.data.regression or len(present) > MOST_COUNTED:
        return [counted(Count.ROWS, branch_sizes(record.grower.criterion, scored).tolist())]
    return [counted(Count.CLASS, scored.children[:, label].tolist(), label) for label in present]


def first_difference(asked: Sequence[HomeworkEntry], replies: Sequence[str]) -> tuple[int, Mark] | None:
    """Blank lines are skipped. None if all the others are right."""
    marks = (entry.question.mark(reply) for entry, reply in zip(asked, replies, strict=True))
    return next(((at, mark) for at, mark in enumerate(marks) if mark not in (Mark.RIGHT, Mark.BLANK)), None)


def known_values(record: Record, feature: int) -> list[float]:
    """The different values that a feature takes in the node, rising."""
    values = record.rows.values(feature)
    return np.unique(values[~np.isnan(values)]).tolist()


def has_missing(record: Record, feature: int) -> bool:
    return bool(np.isnan(record.rows.values(feature)).any())


def cut_at(record: Record, feature: int, threshold: float) -> Threshold:
    """With < or ≤, as the method writes its own cuts."""
    scored_splits = record.scored_splits(feature)
    own = scored_splits.split(0) if scored_splits else None
    return Threshold(feature, threshold, strict=isinstance(own, Threshold) and own.strict)


def grouping(record: Record, feature: int, left: Sequence[int] | None) -> Grouping:
    """Some levels against the node's others; with None, a branch for each."""
    codes = [int(code) for code in known_values(record, feature)]
    if left is None:
        return Grouping(feature, tuple((code,) for code in codes))
    return Grouping(feature, (tuple(sorted(left)), tuple(code for code in codes if code not in left)))


def divides(record: Record, split: Split) -> bool:
    """Whether at least two branches get a row."""
    branches = split.branches(record.rows.values(split.feature))
    return len(np.unique(branches[branches >= 0])) > 1
