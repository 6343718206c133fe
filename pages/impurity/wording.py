"""The arithmetic of typed counts, and what is wrong with them."""

from engine.demos.concavity import CountedSplit
from engine.demos.counts import MOST_COUNTS, BadCounts, Fault
from pages.common.locale import N_, _
from pages.common.wording.formulas import Formula
from pages.common.wording.impurity import line_formulas

_FAULTS = {
    Fault.NOTHING: N_("Type at least one line of counts, such as 3 4."),
    Fault.TOO_MANY: N_("There is room for {most} counts in all."),
    Fault.NOT_A_COUNT: N_(
        "Line {line}: “{word}” is not a count. Use a number from 0 to 999999, with at most two "
        "decimals and no mark between the thousands."
    ),
    Fault.RAGGED: N_(
        "Line {line} needs as many counts as the first line: one for each class, even if it is 0."
    ),
    Fault.NO_ROWS: N_("Line {line} has no rows. At least one of its counts must be above 0."),
}


def fault_text(error: BadCounts) -> str:
    return _(_FAULTS[error.fault]).format(line=error.line, word=error.word[:30], most=MOST_COUNTS)


def branch_names(n: int) -> list[str]:
    if n == 2:
        return [_("left child"), _("right child")]
    return [_("child {number}").format(number=number) for number in range(1, n + 1)]


def split_formulas(split: CountedSplit) -> list[Formula]:
    return line_formulas(split.criterion, split.working, branch_names(len(split.children)), _("parent"))
